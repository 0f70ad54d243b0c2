#pragma once

#include "core/compose/draft.h"

namespace reprowire::compose {

/// Edits of the lists in a message: submessages, parameters, entries, options and the messages of a datagram.

/// An item that the user can add to a list.
struct Addition {
    std::string name;
    wire::Node item;
};

/// Whether the path leads to an item of a list, or to an optional member.
bool isItem(const wire::Node& tree, const wire::Path& path);
bool takesAdditions(const wire::Node& group);
/// The kinds of item that the list at the path accepts. An item takes its values from the templates where they have one
/// of that kind.
std::vector<Addition> additionsTo(const Draft& draft, const wire::Path& list);

/// The edited draft, and the path of the item to select in it.
struct Placed {
    Draft draft;
    wire::Path path;
};

/// Inserts the item after the child with index `after`. Without `after`, the item goes to the end of the list, but
/// before a sentinel.
Placed withItem(const Draft& draft, const wire::Path& list, const wire::Node& item,
                std::optional<std::size_t> after = {});
Placed withDuplicate(const Draft& draft, const wire::Path& item);
Placed withoutItem(const Draft& draft, const wire::Path& item);
/// Swaps the item with the next or the previous item. Nothing changes if there is no such neighbour.
Placed withMoved(const Draft& draft, const wire::Path& item, bool down);

} // namespace reprowire::compose
