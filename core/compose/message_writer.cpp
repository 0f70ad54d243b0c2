#include "core/compose/message_writer.h"

#include "core/compose/field_yaml.h"
#include "core/compose/format_record.h"
#include "core/compose/keys.h"
#include "core/compose/message_reader.h"
#include "core/util/text.h"
#include "core/wire/cursor.h"
#include "core/wire/value_text.h"

namespace reprowire::compose {

using namespace wire;
using yaml::Item;

namespace {

bool hasInitialValue(const Node& leaf)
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

/// Records which fields a walk of the tree asks for, with their values. When the file is read, the walk asks for the
/// same fields in the same order.
class RecordingValueSource final : public ValueSource {
public:
    explicit RecordingValueSource(const Node& tree) : m_tree(tree, TreeValueSource::Lacking::CutOff) {}

    Item take() { return close(); }

    bool has(const Field& optional) override
    {
        const bool present = m_tree.has(optional);
        if (present)
            m_openGroups.back().required = &optional;
        return present;
    }

    bool more(const Field& item) override
    {
        RecordedGroup& current = m_openGroups.back();
        if (!current.item) {
            current.listPosition = current.map.children.size();
            countMainField(listKeyOf(item));
        }
        current.item = &item;
        return m_tree.more(item);
    }

    void enter(const Field& group) override
    {
        m_openGroups.push_back({&group, m_tree.peek(group)});
        m_tree.enter(group);
    }

    void leave() override
    {
        m_tree.leave();
        const Field& group = *m_openGroups.back().group;
        const Node* node = m_openGroups.back().node;
        const bool sentinel = node && endsList(*node);
        Item item = close();
        RecordedGroup& parent = m_openGroups.back();
        parent.sentinels += sentinel ? 1 : 0;
        parent.endsWithDefaultSentinel = sentinel && item.kind == Item::Kind::Text;
        if (group.traits.nullable && item.kind == Item::Kind::Nothing)
            item.kind = Item::Kind::Map;
        const bool mustWrite = item.kind != Item::Kind::Nothing;
        place(group, std::move(item), mustWrite);
    }

    const Node& give(const Field& field) override
    {
        const Node& given = m_tree.give(field);
        if (given.field == &Cursor::cutOff) {
            place(field, Item().add("cut", toHex(given.bytes)), true);
        } else if (isTitle(field)) {
            m_openGroups.back().title = editText(field, {given.laidOutAs.value_or(given.bits)});
            place(field, writeField(given), given.variation || given.laidOutAs);
        } else {
            const bool mustWrite = !hasInitialValue(given);
            const bool automatic = field.traits.derived != Derived::No && !mustWrite;
            place(field, automatic ? Item::of("auto") : writeField(given), mustWrite);
        }
        return given;
    }

private:
    struct RecordedGroup {
        bool mustWrite(const Field& field) const { return required && areAlike(*required, field); }

        const Field* group = nullptr;
        const Node* node = nullptr;
        Item map{};
        Keys keys{};
        std::string mainKey{};
        int mainFieldCount = 0;
        std::string title = "unknown";
        /// An optional field that is present. It is written even if it has its initial value.
        const Field* required = nullptr;
        const Field* item = nullptr;
        Item list{};
        std::size_t listPosition = 0;
        int sentinels = 0;
        bool endsWithDefaultSentinel = false;
    };

    void countMainField(const std::string& key)
    {
        if (m_openGroups.back().mainFieldCount++ == 0)
            m_openGroups.back().mainKey = key;
    }

    void place(const Field& field, Item item, bool mustWrite)
    {
        RecordedGroup& current = m_openGroups.back();
        if (current.item == &field) {
            current.list.push(std::move(item));
            return;
        }
        std::string key = current.keys.take(field);
        if (isMain(field))
            countMainField(key);
        if (mustWrite || current.mustWrite(field))
            current.map.add(std::move(key), std::move(item));
    }

    Item close()
    {
        RecordedGroup current = std::move(m_openGroups.back());
        m_openGroups.pop_back();
        if (std::optional<std::string> text = shorthandOf(current.node))
            return current.map.children.empty() ? Item() : Item::of(std::move(*text));
        if (current.endsWithDefaultSentinel && current.sentinels == 1)
            current.list.children.pop_back();
        std::vector<Item>& entries = current.map.children;
        if (!current.list.children.empty()) {
            current.map.add(listKeyOf(*current.item), std::move(current.list));
            std::rotate(entries.begin() + static_cast<std::ptrdiff_t>(current.listPosition), entries.end() - 1,
                        entries.end());
        }
        const bool onlyMain = entries.size() == 1 && current.mainFieldCount == 1 &&
                              entries.front().key == current.mainKey && entries.front().kind != Item::Kind::Map &&
                              entries.front().kind != Item::Kind::Nothing;
        // The short form is kept for inner groups, because a message, a header or a submessage is clearer with its
        // keys.
        const bool useShortForm = onlyMain && (m_openGroups.size() > 2 || entries.front().kind == Item::Kind::List);
        Item body = useShortForm ? std::move(entries.front()) : std::move(current.map);
        // An optional list that is present but empty is written as [].
        if (body.kind == Item::Kind::Nothing && current.item && m_openGroups.size() > 1 &&
            m_openGroups.back().mustWrite(*current.group))
            body.kind = Item::Kind::List;
        body.key.clear();
        if (!current.group || !current.group->traits.titled)
            return body;
        return body.kind == Item::Kind::Nothing ? Item::of(current.title) : Item().add(current.title, std::move(body));
    }

    TreeValueSource m_tree;
    std::vector<RecordedGroup> m_openGroups{1};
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
    RecordingValueSource recorder(tree);
    walkTree(draft.messageFormat(), recorder);
    Item item = recorder.take();
    const FormatRecord::TopLevel topLevel = recordOf(draft.format()).topLevel;
    const bool isList = topLevel == FormatRecord::TopLevel::MessageList;
    const bool single = isList ? item.kind == Item::Kind::List && item.children.size() == 1
                               : topLevel == FormatRecord::TopLevel::OneItem && !item.children.empty();
    if (single)
        item = Item(std::move(item.children.front()));
    else if (isList && item.children.empty())
        item.kind = Item::Kind::List;
    else if (draft.format() == Format::Bytes)
        item = Item::of("");

    yaml::Mistakes mistakes;
    const Draft readBack = readMessage(draft.messageFormat(), item, mistakes, variables);
    // The bytes of a varying message cannot be compared, so its variations are counted.
    const bool same =
        draft.varies() ? variationsIn(readBack.tree()) == variationsIn(tree) : readBack.bytes() == draft.bytes();
    if (!mistakes.any() && same)
        return item;
    if (draft.varies() || !draft.error().empty()) {
        if (mistakes.any())
            return failure("this message cannot be written by field name: {}", mistakes.text());
        return failure("this message cannot be written by field name; reset the fields that vary");
    }
    return Item().add("hex", toHex(draft.bytes()));
}

} // namespace reprowire::compose
