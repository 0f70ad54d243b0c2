#pragma once

#include "core/compose/draft.h"

namespace reprowire::compose {

/// Edits of the lists in a message: submessages, parameters, entries, options and the messages of a datagram.

/// Something that can be added to a list.
struct Addition {
    std::string name;
    wire::Node item;
};

/// Whether the path leads to an item of a list, or to an optional member.
bool isItem(const wire::Node& tree, const wire::Path& path);
bool takesAdditions(const wire::Node& group);
/// The kinds of item that the list at that path takes, filled in as the templates have them.
std::vector<Addition> additionsTo(const Draft& draft, const wire::Path& list);

/// The edited draft, and where the item is in it.
struct Placed {
    Draft draft;
    wire::Path path;
};

/// Adds after the child at that index or, with none, as the last before any sentinel.
Placed withItem(const Draft& draft, const wire::Path& list, const wire::Node& item,
                std::optional<std::size_t> after = {});
Placed withDuplicate(const Draft& draft, const wire::Path& item);
Placed withoutItem(const Draft& draft, const wire::Path& item);
/// Swaps it with the next item, or the one before. At the end of the list nothing changes.
Placed withMoved(const Draft& draft, const wire::Path& item, bool down);

} // namespace reprowire::compose
