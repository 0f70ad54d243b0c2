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

/// Pairs the fields of two trees. The group `frame` is left out. With `onlyCommonLayers`, so are the headers that only
/// one side has, as when a draft is compared with a captured message.
std::vector<FieldDifference> differencesOf(const Node& left, const Node& right, bool onlyCommonLayers);
/// The fields that differ, one on each line, under the groups that hold them.
std::string outline(const std::vector<FieldDifference>& differences);

} // namespace reprowire::wire
