#pragma once

#include "core/wire/field.h"

#include <mutex>
#include <set>

namespace reprowire::wire {

/// Descriptors for what the user's definitions describe. Trees, filters and undo all refer to descriptors, so these
/// last as long as the program; the same description always gives the same one. Their names start with "value",
/// unless they are made before `main`.

struct Description {
    std::string name;
    std::string label;
    /// Its `names` and `bits` come from the two lists below.
    Traits traits{};
    std::vector<std::pair<u64, std::string>> names{};
    std::vector<const Field*> bits{};
};

const Field& internNumber(const Description& description, Type type, u8 width);
const Field& internBits(const Description& description, u64 mask);
const Octets& internOctets(const Description& description, Type type = Type::Blob);
const Group& internGroup(const Description& description);

/// An immortal copy, for descriptors to point at.
template <class T>
const T& intern(const T& value)
{
    static std::mutex mutex;
    static auto& values = *new std::set<T>;
    const std::lock_guard lock(mutex);
    return *values.insert(value).first;
}

} // namespace reprowire::wire
