#pragma once

#include "core/rtps/cdr/walk.h"

namespace reprowire::rtps::cdr {

using KeyHash = std::array<u8, 16>;

/// XTypes 1.3 hashes XCDR2 with members in the order of their ids, while older stacks hash XCDR1 with
/// members in the order of their declaration.
KeyHash hashOf(const CdrLayout& layout, KeyValues key, bool xcdr2);
/// Printable text such as "wheel_id = 1, label = front".
std::string textOf(const KeyValues& key);
/// The text of the key that a short key hash contains. Empty if the hash is an MD5 digest.
std::string textOf(const CdrLayout& layout, const KeyHash& hash);

} // namespace reprowire::rtps::cdr
