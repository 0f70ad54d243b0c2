#pragma once

#include "core/rtps/directory.h"
#include "core/rtps/reading.h"
#include "core/wire/memo.h"

namespace reprowire::rtps {

/// The user's choice of types: by topic, or by a writer's GUID in hex.
using Bindings = std::map<std::string, std::string>;

/// Knows the types of writers' samples: by the user's binding, or else by the announced name, or else from the wire.
/// One thread uses it.
class Typist {
public:
    /// The library may be null. All three must outlast this.
    Typist(const Directory& directory, const Library* library, const Bindings& bindings)
        : m_directory(directory), m_library(library), m_bindings(bindings)
    {
    }

    /// Empty if none is known. They last until the directory learns more.
    const SampleTypes& typesOf(const Submessage& data);
    /// How to read the payload of a DATA, or the sample that a DATA_FRAG completes.
    Reading read(const Submessage& data, ByteView payload);

private:
    SampleTypes lookUp(const Submessage& data) const;

    const Directory& m_directory;
    const Library* m_library;
    const Bindings& m_bindings;
    u64 m_revision = 0;
    std::unordered_map<Guid, SampleTypes, net::Hash> m_known;
    Memo<Guid, SampleTypes> m_recent;
};

} // namespace reprowire::rtps
