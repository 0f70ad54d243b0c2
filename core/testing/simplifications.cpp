#include "core/testing/simplifications.h"

#include "core/compose/list_edits.h"
#include "core/compose/value_edits.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

#include <algorithm>

namespace reprowire::testing {

using compose::Step;
using wire::Node;
using wire::Path;

namespace {

/// Visits later nodes first, and children before their parent. So removing a node leaves the remaining paths valid.
void visitBackwards(const Node& node, Path& path, const std::function<void(const Node&, const Path&)>& visit)
{
    for (std::size_t index = node.isGroup() ? node.children.size() : 0; index-- > 0;) {
        path.push_back(index);
        visitBackwards(node.children[index], path, visit);
        visit(node.children[index], path);
        path.pop_back();
    }
}

void visitMessage(const Step& step, const std::function<void(const Node& tree, const Node&, const Path&)>& visit)
{
    if (step.action)
        return;
    const Node tree = step.message.tree();
    Path path;
    visitBackwards(tree, path, [&](const Node& node, const Path& place) { visit(tree, node, place); });
}

bool isPlainLeaf(const Node& node)
{
    return !node.isGroup() && !node.generated && !node.field->traits.affectsLayout &&
           node.field->traits.derived == wire::Derived::No;
}

/// Changes the leaf alone, so that the paths of all other nodes stay valid.
void changeLeaf(Step& step, const Path& path, const std::function<void(Node&)>& change)
{
    Node tree = step.message.tree();
    Node& leaf = tree.at(path);
    change(leaf);
    leaf.variation.reset();
    leaf.refreshBits();
    step.message = {step.message.messageFormat(), std::move(tree)};
}

using ByteChange = std::function<void(Bytes& bytes, std::ptrdiff_t begin, std::ptrdiff_t end)>;

Simplifications changesOfPayloads(const Step& step, bool skipsZeros, const ByteChange& change)
{
    constexpr std::size_t parts = 8;
    Simplifications all;
    visitMessage(step, [&](const Node& /*tree*/, const Node& node, const Path& path) {
        if (!isPlainLeaf(node) || node.field->width != 0)
            return;
        const std::size_t size = (node.bytes.size() + parts - 1) / parts;
        for (std::size_t end = node.bytes.size(); end > 0; end -= std::min(size, end)) {
            const std::size_t begin = end - std::min(size, end);
            if (skipsZeros && std::ranges::all_of(clip(node.bytes, begin, end - begin), std::logical_not()))
                continue;
            all.push_back({printable(node.label()), [=](Step& changed) {
                               changeLeaf(changed, path, [&](Node& leaf) {
                                   change(leaf.bytes, static_cast<std::ptrdiff_t>(begin),
                                          static_cast<std::ptrdiff_t>(end));
                               });
                           }});
        }
    });
    return all;
}

} // namespace

Simplifications removalsIn(const Step& step)
{
    Simplifications all;
    if (step.after > 0)
        all.push_back({phrase("the pause"), [](Step& changed) { changed.after = 0; }});
    if (step.repeat.times != 1)
        all.push_back({phrase("the repetitions"), [](Step& changed) { changed.repeat = {}; }});
    if (step.split.size != 0)
        all.push_back({phrase("the split"), [](Step& changed) { changed.split = {}; }});
    for (const yaml::Item& value : step.settings.children) {
        // Without its filter, a fault would hit other messages, and so become another fault.
        if (const compose::Setting* setting = step.action ? step.action->setting(value.key) : nullptr;
            setting && !setting->required && setting->kind != compose::Setting::Kind::Filter)
            all.push_back({value.key, [key = value.key](Step& changed) {
                               std::erase_if(changed.settings.children,
                                             [&](const yaml::Item& one) { return one.key == key; });
                           }});
    }
    visitMessage(step, [&](const Node& tree, const Node& node, const Path& path) {
        const bool isOnlyMessage = path.size() == 1 && tree.children.size() == 1;
        if (compose::isItem(tree, path) && !isOnlyMessage)
            all.push_back({printable(node.label()), [path](Step& changed) {
                               changed.message = compose::withoutItem(changed.message, path).draft;
                           }});
    });
    return all;
}

Simplifications resetsIn(const Step& step)
{
    Simplifications all;
    visitMessage(step, [&](const Node& /*tree*/, const Node& node, const Path& path) {
        if (node.pinned) {
            all.push_back({printable(node.label()),
                           [path](Step& changed) { changed.message = compose::withReset(changed.message, path); }});
        }
        if (!isPlainLeaf(node))
            return;
        const bool holdsBytes = wire::holdsBytes(node.field->type);
        const u64 bits = holdsBytes ? node.bits : node.field->traits.initial;
        const Bytes bytes = holdsBytes ? Bytes(node.field->width) : node.bytes;
        if (node.bits == bits && node.bytes == bytes && !node.variation)
            return;
        all.push_back({printable(node.label()), [=](Step& changed) {
                           changeLeaf(changed, path, [&](Node& leaf) {
                               leaf.bits = bits;
                               leaf.bytes = bytes;
                           });
                       }});
    });
    return all;
}

Simplifications payloadCutsIn(const Step& step)
{
    return changesOfPayloads(step, false, [](Bytes& bytes, std::ptrdiff_t begin, std::ptrdiff_t end) {
        bytes.erase(bytes.begin() + begin, bytes.begin() + end);
    });
}

Simplifications payloadBlanksIn(const Step& step)
{
    return changesOfPayloads(step, true, [](Bytes& bytes, std::ptrdiff_t begin, std::ptrdiff_t end) {
        std::fill(bytes.begin() + begin, bytes.begin() + end, u8{0});
    });
}

} // namespace reprowire::testing
