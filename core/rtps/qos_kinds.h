#pragma once

#include "core/wire/field.h"

/// The kinds of each QoS policy, with their numbers on the wire and their names in the DDS API.
namespace reprowire::rtps::kinds {

// Old stacks sent 3 for RELIABLE.
inline const wire::ValueNames reliability{{1, "BEST_EFFORT"}, {2, "RELIABLE"}, {3, "RELIABLE"}};
inline const wire::ValueNames durability{{0, "VOLATILE"}, {1, "TRANSIENT_LOCAL"}, {2, "TRANSIENT"}, {3, "PERSISTENT"}};
inline const wire::ValueNames liveliness{{0, "AUTOMATIC"}, {1, "MANUAL_BY_PARTICIPANT"}, {2, "MANUAL_BY_TOPIC"}};
inline const wire::ValueNames ownership{{0, "SHARED"}, {1, "EXCLUSIVE"}};
inline const wire::ValueNames destinationOrder{{0, "BY_RECEPTION_TIMESTAMP"}, {1, "BY_SOURCE_TIMESTAMP"}};
inline const wire::ValueNames presentation{{0, "INSTANCE"}, {1, "TOPIC"}, {2, "GROUP"}};
inline const wire::ValueNames history{{0, "KEEP_LAST"}, {1, "KEEP_ALL"}};
inline const wire::ValueNames representation{{0, "XCDR1"}, {1, "XML"}, {2, "XCDR2"}};

} // namespace reprowire::rtps::kinds
