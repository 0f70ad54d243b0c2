#pragma once

#include "core/rtps/message.h"

namespace reprowire::rtps {

extern const wire::Group payloadGroup;
extern const wire::Octets serializedData;

/// The two fields of an encapsulation header.
wire::U16 encapsulationField(u16 initial);
wire::U16 optionsField(wire::Traits traits);

/// Walks a serialized sample or key to the end of the cursor's limit. Fills `announcement` if it is discovery data.
void walkPayload(wire::Cursor& cursor, const Submessage& data, std::optional<Announcement>& announcement,
                 const DecodeContext& decodeContext = {});

} // namespace reprowire::rtps
