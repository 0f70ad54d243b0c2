#pragma once

#include "core/rtps/cdr/layout.h"
#include "core/types/definitions.h"
#include "core/types/member_names.h"

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

namespace reprowire::rtps {

/// A type that DDS samples can have. It owns the descriptors of its fields.
class SampleType final : public wire::DescriptorOwner {
public:
    /// `referred` keeps the targets of the type's references alive.
    SampleType(types::Definitions::Named named, std::shared_ptr<const std::vector<types::TypePtr>> referred)
        : name(std::move(named.name)),
          type(std::move(named.type)),
          origin(std::move(named.origin)),
          m_referred(std::move(referred))
    {
    }

    /// The layout is made when it is first needed, because a project can have thousands of types.
    const cdr::CdrLayout& layout() const;
    /// Whether this is one of the common ROS 2 types that are built in. Any other definition takes precedence.
    bool isFallback() const;

    /// Later versions of a type have a suffix, as in "Pose #2".
    const std::string name;
    const types::TypePtr type;
    /// The origin has no file if the type comes from the capture.
    const types::Origin origin;

private:
    std::shared_ptr<const std::vector<types::TypePtr>> m_referred;
    mutable std::mutex m_layoutMutex;
    mutable std::unique_ptr<const cdr::CdrLayout> m_layout;
    /// Lets `layout` skip the mutex once the layout exists.
    mutable std::atomic<bool> m_hasLayout = false;
};
using SampleTypes = std::vector<std::shared_ptr<const SampleType>>;

/// The DDS types in the user's files. It never changes, so any thread may use it.
class DdsTypeRegistry {
public:
    explicit DdsTypeRegistry(const types::Definitions& definitions);

    const SampleTypes& all() const { return m_all; }
    const types::MemberNames& memberNames() const { return m_memberNames; }
    /// Takes the name as discovery announces it, or as ROS 2 or IDL writes it.
    SampleTypes find(std::string_view name) const;

private:
    SampleTypes m_all;
    std::multimap<std::string, std::size_t, std::less<>> m_byName;
    types::MemberNames m_memberNames;
};

/// Returns "a::msg::B" for "a::msg::dds_::B_", "a/msg/B", "a/B", "::a::msg::B" and "a::msg::B #2".
std::string plainTypeName(std::string_view name);

/// Looks in `ddsTypes`, which may be null, under AMENT_PREFIX_PATH, and among the built-in types. Hold the result while
/// you use it: nothing else may own an installed ROS 2 type.
SampleTypes findTypes(const DdsTypeRegistry* ddsTypes, std::string_view name);
/// Like `findTypes`. The error suggests the nearest name.
Result<SampleTypes> requireTypes(const DdsTypeRegistry* ddsTypes, std::string_view name);
types::MemberNames memberNamesOf(const SampleTypes& sampleTypes);

} // namespace reprowire::rtps
