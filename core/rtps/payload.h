#pragma once

#include "core/rtps/announcement.h"

namespace reprowire::rtps {

extern const wire::Group payloadGroup;

/// Walks a serialized sample or key to the end of the cursor's limit. Fills `announcement` if it is discovery data.
void walkPayload(wire::Cursor& cursor, EntityId writer, VendorId sender, std::optional<Announcement>& announcement);

} // namespace reprowire::rtps
