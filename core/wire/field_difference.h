#pragma once

#include "core/wire/tree.h"

namespace reprowire::wire {

/// A field of two messages. A side is absent if that message lacks the field.
struct FieldDifference {
    std::string label{};
    std::optional<std::string> left{};
    std::optional<std::string> right{};
    /// The field or one of the fields in it differs.
    bool differs = false;
    std::vector<FieldDifference> children{};
};

/// Pairs the fields of two trees. The group `frame` is left out. If one side is a draft, so is what only a captured
/// message has: the headers below its protocol, and the fields that are not on the wire.
std::vector<FieldDifference> differencesOf(const Node& left, const Node& right, bool isWithDraft);
/// The fields that differ, one on each line, under the groups that hold them.
std::string outline(const std::vector<FieldDifference>& differences);

} // namespace reprowire::wire
