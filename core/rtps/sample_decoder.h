#pragma once

#include "core/rtps/cdr/key.h"
#include "core/rtps/dds_type_registry.h"

namespace reprowire::rtps {

constexpr std::size_t encapsulationSize = 4;

/// Reads the encapsulation header at the start of a payload. Returns nothing if the payload is too short or is not CDR.
std::optional<cdr::CdrEncoding> encodingOf(ByteView payload);

/// A type, a dialect and an encoding to decode a serialized sample or key with.
/// Each `payload` starts with its encapsulation header.
struct SampleDecoder {
    /// Takes the first type and dialect that fit the payload, or else the likeliest pair. The result is empty if the
    /// payload is not CDR. It points at one of `types` and does not own it.
    static SampleDecoder choose(const SampleTypes& types, ByteView payload, VendorId sender, bool keyOnly);

    explicit operator bool() const { return type != nullptr; }
    /// The cursor must stand after the encapsulation header. Returns false if the payload does not fit.
    bool walk(wire::Cursor& cursor, cdr::KeyValues* key = nullptr) const;
    bool fits(ByteView payload, cdr::KeyValues* key = nullptr) const;
    /// The group of the payload's values.
    wire::Node tree(ByteView payload) const;
    /// Says why the payload does not fit the type, and names another encoding that would fit if one is found. Empty if
    /// the payload fits.
    std::string explainMismatch(ByteView payload) const;
    /// The key hash that the sender would compute.
    cdr::KeyHash hashOf(const cdr::KeyValues& key) const { return cdr::hashOf(type->layout(), key, encoding.xcdr2); }

    const SampleType* type = nullptr;
    u8 dialect = 0;
    cdr::CdrEncoding encoding{};
};

} // namespace reprowire::rtps
