#pragma once

#include "core/rtps/cdr/walk.h"

namespace reprowire::rtps::cdr {

using KeyHash = std::array<u8, 16>;

/// XTypes 1.3 hashes XCDR2 with members in the order of their ids, and older stacks XCDR1 in that of their declaration.
KeyHash hashOf(const CdrLayout& layout, KeyValues key, bool xcdr2);
/// "wheel_id = 1, label = front"; printable.
std::string textOf(const KeyValues& key);
/// The same from a hash that is the key itself. Empty if it is an MD5.
std::string textOf(const CdrLayout& layout, const KeyHash& hash);

} // namespace reprowire::rtps::cdr
