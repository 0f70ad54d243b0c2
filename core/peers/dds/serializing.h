#pragma once

#include "core/peers/dds/writer.h"
#include "core/rtps/sample_decoder.h"
#include "core/rtps/xtypes.h"

/// Serializes values that have the form of `dump --json`. A value that does not fit its type throws a `StepError`.
namespace reprowire::peers::dds {

/// The payload starts with its encapsulation header.
Bytes serializedPayload(const rtps::cdr::CdrLayout& layout, const rtps::cdr::CdrEncoding& encoding,
                        const nlohmann::ordered_json& value);
/// The structures of XTypes are always little-endian XCDR2.
Bytes serializedPayload(rtps::xtypes::Structure structure, const nlohmann::ordered_json& value);
/// Without the encapsulation header and the padding at the end.
Bytes serializedValue(rtps::xtypes::Structure structure, const nlohmann::ordered_json& value);

/// Absent if the type has no key, or if the payload does not fit.
std::optional<rtps::Guid> keyHashOf(const rtps::SampleDecoder& decoder, ByteView payload);
/// The same sample in another encoding or dialect.
CacheChange transcoded(CacheChange change, const rtps::SampleDecoder& from, const rtps::SampleDecoder& to);

} // namespace reprowire::peers::dds
