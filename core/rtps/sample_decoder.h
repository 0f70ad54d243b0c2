#pragma once

#include "core/rtps/cdr/key.h"
#include "core/rtps/dds_type_registry.h"

namespace reprowire::rtps {

constexpr std::size_t encapsulationSize = 4;

/// One way to read a serialized sample or key. Payloads here start with their encapsulation header.
struct SampleDecoder {
    /// Of the types and dialects, the first that fits, or else the likeliest. Empty if the payload is not CDR.
    static SampleDecoder choose(const SampleTypes& types, ByteView payload, VendorId sender, bool keyOnly);

    explicit operator bool() const { return type != nullptr; }
    /// The cursor is behind the header. False if the payload does not fit.
    bool walk(wire::Cursor& cursor, cdr::KeyValues* key = nullptr) const;
    bool fits(ByteView payload, cdr::KeyValues* key = nullptr) const;
    /// The group of its values.
    wire::Node tree(ByteView payload) const;
    /// Why it does not fit, and how it would if in any way that is tried.
    std::string explainMismatch(ByteView payload) const;
    /// As its sender would hash the key.
    cdr::KeyHash hashOf(const cdr::KeyValues& key) const { return cdr::hashOf(type->layout(), key, encoding.xcdr2); }

    const SampleType* type = nullptr;
    u8 dialect = 0;
    cdr::CdrEncoding encoding{};
};

} // namespace reprowire::rtps
