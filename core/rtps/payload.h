#pragma once

#include "core/rtps/message.h"

namespace reprowire::rtps {

extern const wire::Group payloadGroup;
extern const wire::Octets serializedData;

/// These make descriptors for the two fields of an encapsulation header.
wire::U16 encapsulationField(u16 initial);
wire::U16 optionsField(wire::Traits traits);

/// Walks a serialized sample or key, up to the cursor's limit. Fills `announcement` if the payload is discovery data.
void walkPayload(wire::Cursor& cursor, const Submessage& data, std::optional<Announcement>& announcement,
                 const DecodeContext& decodeContext = {});

} // namespace reprowire::rtps
