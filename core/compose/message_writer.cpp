#include "core/compose/message_writer.h"

#include "core/compose/field_yaml.h"
#include "core/compose/keys.h"
#include "core/compose/message_reader.h"
#include "core/util/text.h"
#include "core/wire/cursor.h"
#include "core/wire/value_text.h"

namespace reprowire::compose {

using namespace wire;
using yaml::Item;

namespace {

bool isAsInitial(const Node& leaf)
{
    const Field& field = *leaf.field;
    if (leaf.pinned || leaf.variation || leaf.laidOutAs)
        return false;
    if (isPadding(field))
        return std::all_of(leaf.bytes.begin(), leaf.bytes.end(), [](u8 byte) { return byte == 0; });
    const Node initial = initialNode(field);
    return field.traits.derived != Derived::No || (leaf.bits == initial.bits && leaf.bytes == initial.bytes);
}

std::optional<std::string> shorthandOf(const Node* group)
{
    const Shorthand* shorthand = group ? group->field->traits.shorthand : nullptr;
    if (!shorthand)
        return std::nullopt;
    std::string text = shorthand->write(*group);
    const Result<std::vector<Node>> fields = shorthand->read(text);
    const auto same = [](const Node& read, const Node& own) {
        return areAlike(*read.field, *own.field) && read.bits == own.bits && read.bytes == own.bytes &&
               !own.variation && !own.laidOutAs;
    };
    if (!fields || !std::equal(fields->begin(), fields->end(), group->children.begin(), group->children.end(), same))
        return std::nullopt;
    return text;
}

/// Notes what a walk of the tree asks for and gets. The reader is asked the same, in the same order.
class Describer final : public ValueSource {
public:
    explicit Describer(const Node& tree) : m_tree(tree, TreeValueSource::Lacking::CutOff) {}

    Item take() { return close(); }

    bool has(const Field& optional) override
    {
        const bool present = m_tree.has(optional);
        if (present)
            m_levels.back().required = &optional;
        return present;
    }

    bool more(const Field& item) override
    {
        Level& level = m_levels.back();
        if (!std::exchange(level.item, &item)) {
            level.listPlace = level.map.children.size();
            noteMain(listKeyOf(item));
        }
        return m_tree.more(item);
    }

    void enter(const Field& group) override
    {
        m_levels.push_back({&group, m_tree.peek(group)});
        m_tree.enter(group);
    }

    void leave() override
    {
        m_tree.leave();
        const Field& group = *m_levels.back().group;
        const Node* node = m_levels.back().node;
        const bool sentinel = node && endsList(*node);
        Item item = close();
        Level& parent = m_levels.back();
        parent.sentinels += sentinel ? 1 : 0;
        parent.endsPlainly = sentinel && item.kind == Item::Kind::Text;
        if (group.traits.nullable && item.kind == Item::Kind::Nothing)
            item.kind = Item::Kind::Map;
        const bool matters = item.kind != Item::Kind::Nothing;
        place(group, std::move(item), matters);
    }

    const Node& give(const Field& field) override
    {
        const Node& given = m_tree.give(field);
        if (given.field == &Cursor::cutOff) {
            place(field, Item().add("cut", toHex(given.bytes)), true);
        } else if (isTitle(field)) {
            m_levels.back().title = editText(field, {given.laidOutAs.value_or(given.bits)});
            place(field, writeField(given), given.variation || given.laidOutAs);
        } else {
            const bool matters = !isAsInitial(given);
            const bool automatic = field.traits.derived != Derived::No && !matters;
            place(field, automatic ? Item::of("auto") : writeField(given), matters);
        }
        return given;
    }

private:
    struct Level {
        const Field* group = nullptr;
        const Node* node = nullptr;
        Item map{};
        Keys keys{};
        std::string mainKey{};
        int mains = 0;
        std::string title = "unknown";
        /// An optional field that is present, so that it is written whatever its value.
        const Field* required = nullptr;
        const Field* item = nullptr;
        Item list{};
        std::size_t listPlace = 0;
        int sentinels = 0;
        bool endsPlainly = false;
    };

    void noteMain(const std::string& key)
    {
        if (m_levels.back().mains++ == 0)
            m_levels.back().mainKey = key;
    }

    void place(const Field& field, Item item, bool matters)
    {
        Level& level = m_levels.back();
        if (level.item == &field) {
            level.list.push(std::move(item));
            return;
        }
        std::string key = level.keys.take(field);
        if (isMain(field))
            noteMain(key);
        if (matters || level.required == &field)
            level.map.add(std::move(key), std::move(item));
    }

    Item close()
    {
        Level level = std::move(m_levels.back());
        m_levels.pop_back();
        if (std::optional<std::string> text = shorthandOf(level.node))
            return level.map.children.empty() ? Item() : Item::of(std::move(*text));
        if (level.endsPlainly && level.sentinels == 1)
            level.list.children.pop_back();
        std::vector<Item>& entries = level.map.children;
        if (!level.list.children.empty()) {
            level.map.add(listKeyOf(*level.item), std::move(level.list));
            std::rotate(entries.begin() + static_cast<std::ptrdiff_t>(level.listPlace), entries.end() - 1,
                        entries.end());
        }
        const bool onlyMain = entries.size() == 1 && level.mains == 1 && entries.front().key == level.mainKey &&
                              entries.front().kind != Item::Kind::Map && entries.front().kind != Item::Kind::Nothing;
        // A message, a header or a submessage reads better with its keys.
        const bool brief = onlyMain && (m_levels.size() > 2 || entries.front().kind == Item::Kind::List);
        Item body = brief ? std::move(entries.front()) : std::move(level.map);
        body.kind = body.kind == Item::Kind::Nothing && level.item && m_levels.size() > 1 &&
                            m_levels.back().required == level.group
                        ? Item::Kind::List
                        : body.kind;
        body.key.clear();
        if (!level.group || !level.group->traits.titled)
            return body;
        return body.kind == Item::Kind::Nothing ? Item::of(level.title) : Item().add(level.title, std::move(body));
    }

    TreeValueSource m_tree;
    std::vector<Level> m_levels{1};
};

std::size_t variationsIn(const Node& tree)
{
    std::size_t count = 0;
    forAll(tree, [&](const Node& node) { count += node.variation ? 1U : 0U; });
    return count;
}

} // namespace

Result<Item> writeMessage(const Draft& draft, const Variables& variables)
{
    const Node tree = draft.tree();
    Describer describer(tree);
    walkTree(draft.messageFormat(), describer);
    Item item = describer.take();
    const bool single = draft.format() == Format::SomeIp ? item.kind == Item::Kind::List && item.children.size() == 1
                                                         : draft.format() != Format::Headers && !item.children.empty();
    if (single)
        item = Item(std::move(item.children.front()));
    else if (draft.format() == Format::SomeIp && item.children.empty())
        item.kind = Item::Kind::List;
    else if (draft.format() == Format::Bytes)
        item = Item::of("");

    yaml::Mistakes mistakes;
    const Draft again = readMessage(draft.messageFormat(), item, mistakes, variables);
    // A varying field has no one value to compare.
    const bool same =
        draft.varies() ? variationsIn(again.tree()) == variationsIn(tree) : again.bytes() == draft.bytes();
    if (!mistakes.any() && same)
        return item;
    if (draft.varies() || !draft.error().empty()) {

        return failure("this message cannot be written by field name{}",
                       mistakes.any() ? ": " + mistakes.text() : "; reset the fields that vary");
    }
    return Item().add("hex", toHex(draft.bytes()));
}

} // namespace reprowire::compose
