#pragma once

#include "core/wire/tree.h"

#include <map>

namespace reprowire::compose {

/// How fields are named in a scenario file. The writer and the reader of a message share these rules.

/// The field's label in lower case with underscores: "TTL (seconds)" is `ttl`.
std::string keyOf(const wire::Field& field);
/// The key of a list of such items: `submessages`, `entries`.
std::string listKeyOf(const wire::Field& item);

/// Adds a number to a key that occurs again in the same group: `size`, `size_2`.
class Keys {
public:
    std::string peek(const wire::Field& field) const;
    std::string take(const wire::Field& field);

private:
    std::map<std::string, int> m_taken;
};

/// Whether the value of the field names the list item that it is in, as in `- HEARTBEAT:`.
bool isTitle(const wire::Field& field);
/// The child of the item that `isTitle`; null if there is none.
const wire::Node* titleOf(const wire::Node& item);
/// Whether a scenario may give the value of this field in place of its whole group. Only the first such field counts.
bool isMain(const wire::Field& field);
/// Whether the item is the sentinel of its list.
bool endsList(const wire::Node& item);

} // namespace reprowire::compose
