#pragma once

#include "core/rtps/cdr/layout.h"
#include "core/types/definitions.h"

#include <atomic>

namespace reprowire::rtps {

/// A type that samples can have.
class SampleType {
public:
    /// `referred` keeps what its references stand for.
    SampleType(types::Definitions::Named named, std::shared_ptr<const std::vector<types::TypePtr>> referred)
        : name(std::move(named.name)),
          type(std::move(named.type)),
          origin(std::move(named.origin)),
          m_referred(std::move(referred))
    {
    }

    /// Made when first needed, since a project has very many.
    const cdr::CdrLayout& layout() const;

    /// Versions of one type are told apart as in "Pose #2".
    const std::string name;
    const types::TypePtr type;
    /// It has no file if the capture describes it.
    const types::Origin origin;

private:
    std::shared_ptr<const std::vector<types::TypePtr>> m_referred;
    mutable std::atomic<const cdr::CdrLayout*> m_layout = nullptr;
};
using SampleTypes = std::vector<std::shared_ptr<const SampleType>>;

/// The DDS types of the user's files. It never changes, and any thread may ask.
class DdsTypeRegistry {
public:
    explicit DdsTypeRegistry(const types::Definitions& definitions);

    const SampleTypes& all() const { return m_all; }
    /// Takes a name as it is announced, or as ROS 2 or IDL writes it.
    SampleTypes find(std::string_view name) const;

private:
    SampleTypes m_all;
    std::multimap<std::string, std::size_t, std::less<>> m_byName;
};

/// Those of the library, which may be null; and those that need none: ROS 2's graph, and what AMENT_PREFIX_PATH has.
SampleTypes findTypes(const DdsTypeRegistry* ddsTypes, std::string_view name);
/// The error offers the nearest name.
Result<SampleTypes> requireTypes(const DdsTypeRegistry* ddsTypes, std::string_view name);

} // namespace reprowire::rtps
