#pragma once

#include "core/util/bytes.h"

namespace reprowire::index {

/// The rows of one flow that have the same writers, readers and kinds of submessages, or the same SOME/IP service,
/// method and type, form a group. Some fields have the same set of values in all rows of a group, so a filter tests
/// them once for each group.
struct RowGroup {
    /// Which fields the rows have in common. Each level includes the ones before it.
    enum class Shared : u8 {
        Nothing,
        /// Addresses, ports, and the ids of writers, readers, submessages, services and methods.
        Headers,
        /// Also the fields that discovery data can have, such as the topic. The rows carry no discovery data.
        Subjects,
    };

    // With default values for these bit fields, GCC 12 rejects `{}`. That value shares nothing.
    u32 id : 30;
    Shared shared : 2;
};

/// The level from which the rows of a group share the field with that filter name. `Nothing` if they never do. With
/// `onlyPresence`, the question is whether the rows have the field, and not which values it has.
RowGroup::Shared levelThatShares(std::string_view name, bool onlyPresence);

} // namespace reprowire::index
