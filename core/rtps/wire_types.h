#pragma once

#include "core/rtps/dds_type_registry.h"
#include "core/rtps/type_objects.h"

#include <map>
#include <mutex>
#include <set>

namespace reprowire::rtps {

/// The type identifiers in an endpoint's TypeInformation, as JSON. An identifier that is not given is empty.
struct TypeIds {
    std::string minimal{};
    std::string complete{};
};

/// Owns the types that one capture describes with TypeLookup, and the installed types that it names. A type's id is its
/// hash, so a known type never changes. Any thread may use this.
class WireTypes {
public:
    /// The result is valid as long as this object.
    const TypeIds& idsOf(ByteView information);
    /// Takes the payload of a TypeLookup reply, and returns whether it had a new TypeObject.
    bool learn(ByteView reply);

    /// Null unless the capture has the complete TypeObjects of the type and of all types in it.
    std::shared_ptr<const SampleType> complete(const TypeIds& ids) const;
    /// The complete type, or else the minimal one, which is enough to compare types. A minimal type has only hashes of
    /// its member names, so the names are guessed from the capture and from `defined`, which may be null.
    std::shared_ptr<const SampleType> any(const TypeIds& ids, const DdsTypeRegistry* defined) const;
    /// The ids of the complete TypeObjects that must be requested next to complete the type.
    std::vector<std::string> missing(const TypeIds& ids) const;
    /// The complete structs and unions, sorted by name.
    SampleTypes all() const;

    /// The built-in or installed ROS 2 types of that name. They are looked up once, and then kept.
    SampleTypes installed(const std::string& name) const;
    /// The members of `all` and of the types that `installed` has found.
    std::shared_ptr<const types::MemberNames> memberNames() const;

private:
    std::shared_ptr<const SampleType> build(const std::string& id, const std::vector<std::string>& words) const;
    /// The caller of these three must hold the mutex.
    std::shared_ptr<const SampleType> completeLocked(const std::string& id) const;
    SampleTypes allLocked() const;
    const std::shared_ptr<const types::MemberNames>& memberNamesLocked() const;

    mutable std::mutex m_mutex;
    std::map<Bytes, TypeIds> m_ids;
    xtypes::Objects m_objects;
    /// The member names in all TypeObjects, including those of types that are not complete.
    std::set<std::string> m_seenNames;
    /// An entry is null if a TypeObject that it needs is missing. Those entries are dropped when more is learnt.
    mutable std::map<std::string, std::shared_ptr<const SampleType>> m_complete;
    mutable std::map<std::string, SampleTypes> m_installed;
    /// Null if it must be collected again.
    mutable std::shared_ptr<const types::MemberNames> m_memberNames;
};

/// IDL for all complete types. It fails if there are none.
Result<std::string> idlOf(const WireTypes& types);

} // namespace reprowire::rtps
