#pragma once

#include "core/wire/tree.h"

#include <map>

namespace reprowire::compose {

/// How fields are named in a scenario file. The writer and the reader of a message share these rules.

/// Its label in lower case with underscores: "TTL (seconds)" is `ttl`.
std::string keyOf(const wire::Field& field);
/// For a list of them: `submessages`, `entries`.
std::string listKeyOf(const wire::Field& item);

/// Numbers the fields of one group that have the same key: `size`, `size_2`.
class Keys {
public:
    std::string peek(const wire::Field& field) const;
    std::string take(const wire::Field& field);

private:
    std::map<std::string, int> m_taken;
};

/// It gives its name to its item, as in `- HEARTBEAT:`.
bool isTitle(const wire::Field& field);
const wire::Node* titleOf(const wire::Node& item);
/// The first such field of a group may be written in place of the whole group.
bool isMain(const wire::Field& field);
/// Whether it is a sentinel.
bool endsList(const wire::Node& item);

} // namespace reprowire::compose
