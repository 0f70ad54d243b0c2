#pragma once

#include "core/rtps/dds_type_registry.h"
#include "core/rtps/type_objects.h"

#include <mutex>

namespace reprowire::rtps {

/// What an endpoint's TypeInformation names. Either is empty if it names none.
struct TypeIds {
    std::string minimal{};
    std::string complete{};
};

/// The types that a capture describes. A type's id is its hash, so nothing that is known ever changes. Any thread may
/// ask.
class WireTypes {
public:
    /// It lasts as long as this does.
    const TypeIds& idsOf(ByteView information);
    /// Takes the payload of a TypeLookup reply, and says whether it held news.
    bool learn(ByteView reply);

    /// Null unless all of it has crossed the wire in its complete form.
    std::shared_ptr<const SampleType> complete(const TypeIds& ids) const;
    /// Failing that, the minimal form serves to compare types. It has the member names that can be guessed.
    std::shared_ptr<const SampleType> any(const TypeIds& ids) const;
    /// The ids, as JSON, of the complete objects that it needs next.
    std::vector<std::string> missing(const TypeIds& ids) const;
    /// The complete structs and unions, by name.
    SampleTypes all() const;

private:
    std::shared_ptr<const SampleType> build(const std::string& id, const std::vector<std::string>& words) const;
    std::shared_ptr<const SampleType> completeLocked(const std::string& id) const;

    mutable std::mutex m_mutex;
    std::map<Bytes, TypeIds> m_ids;
    xtypes::Objects m_objects;
    /// Null for one that lacks a part, until more is learnt.
    mutable std::map<std::string, std::shared_ptr<const SampleType>> m_complete;
};

/// IDL for all of them; an error if there are none.
Result<std::string> idlOf(const WireTypes& types);

} // namespace reprowire::rtps
