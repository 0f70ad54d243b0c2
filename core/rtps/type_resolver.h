#pragma once

#include "core/rtps/discovery_database.h"
#include "core/rtps/sample_decoder.h"
#include "core/util/lookup_cache.h"

namespace reprowire::rtps {

/// The user's choice of types: by topic, or by a writer's GUID in hex.
using Bindings = std::map<std::string, std::string>;

/// Knows the types of writers' samples: by the user's binding, or else by the announced name, or else from the wire.
/// One thread uses it.
class TypeResolver {
public:
    /// The library may be null. All three must outlast this.
    TypeResolver(const DiscoveryDatabase& discoveryDatabase, const DdsTypeRegistry* ddsTypes, const Bindings& bindings)
        : m_discoveryDatabase(discoveryDatabase), m_ddsTypes(ddsTypes), m_bindings(bindings)
    {
    }

    /// Empty if none is known. They last until the directory learns more.
    const SampleTypes& typesOf(const Submessage& data);
    /// How to read the payload of a DATA, or the sample that a DATA_FRAG completes.
    SampleDecoder read(const Submessage& data, ByteView payload);

private:
    SampleTypes lookUp(const Submessage& data) const;

    const DiscoveryDatabase& m_discoveryDatabase;
    const DdsTypeRegistry* m_ddsTypes;
    const Bindings& m_bindings;
    u64 m_revision = 0;
    std::unordered_map<Guid, SampleTypes, net::Hash> m_known;
    LookupCache<Guid, SampleTypes> m_recent;
};

} // namespace reprowire::rtps
