#pragma once

#include "core/rtps/discovery_database.h"
#include "core/rtps/sample_decoder.h"
#include "core/util/lookup_cache.h"

namespace reprowire::rtps {

/// The user's choice of types: by topic, or by a writer's GUID in hex.
using Bindings = std::map<std::string, std::string>;

/// Finds the type of a writer's samples. It tries the user's binding, then the announced type name, and then the types
/// that the capture describes. It is not thread-safe.
class TypeResolver {
public:
    /// `ddsTypes` may be null. All three arguments must outlive the resolver.
    TypeResolver(const DiscoveryDatabase& discoveryDatabase, const DdsTypeRegistry* ddsTypes, const Bindings& bindings)
        : m_discoveryDatabase(discoveryDatabase), m_ddsTypes(ddsTypes), m_bindings(bindings)
    {
    }

    /// Empty if no type is known. The reference is valid until the discovery database changes.
    const SampleTypes& typesOf(const Submessage& data);
    /// While this number stays the same, `typesOf` gives the same result for a writer.
    u64 revision() const { return m_discoveryDatabase.revision(); }
    /// Returns the decoder for the payload of a DATA, or for the sample that a DATA_FRAG completes. If the
    /// payload is compressed, it is replaced by its plain form, which is valid until the next call.
    SampleDecoder read(const Submessage& data, ByteView& payload);
    /// Returns the decoder for a payload that is edited where it lies, which a compressed one cannot be.
    SampleDecoder readForEditing(const Submessage& data);

private:
    SampleTypes typesNamed(const std::string& name) const;
    SampleTypes lookUp(const Submessage& data) const;

    const DiscoveryDatabase& m_discoveryDatabase;
    const DdsTypeRegistry* m_ddsTypes;
    const Bindings& m_bindings;
    Bytes m_uncompressed;
    u64 m_revision = 0;
    std::unordered_map<Guid, SampleTypes, net::Hash> m_known;
    LookupCache<Guid, SampleTypes> m_recent;
};

} // namespace reprowire::rtps
