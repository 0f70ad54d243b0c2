#include "core/compose/message_reader.h"

#include "core/compose/field_yaml.h"
#include "core/compose/format_record.h"
#include "core/compose/keys.h"
#include "core/util/text.h"

#include <algorithm>

namespace reprowire::compose {

using namespace wire;
using yaml::Item;

namespace {

/// Whether a map is one value, as `{fill: 00, size: 8}` is, and not the fields of the group around that value.
bool isValueMap(const Item& item)
{
    constexpr auto forms = std::to_array<std::string_view>({"fill", "hex", "count", "list", "random"});
    return std::any_of(item.children.begin(), item.children.end(),
                       [&](const Item& one) { return std::find(forms.begin(), forms.end(), one.key) != forms.end(); });
}

/// Supplies a walk with values from a scenario file. The valid keys are exactly those that the walk asks for.
class YamlValueSource final : public ValueSource {
public:
    YamlValueSource(const Item& root, yaml::Mistakes& mistakes, const Variables& variables)
        : m_mistakes(mistakes), m_variables(variables), m_latest(&root)
    {
        open(nullptr, &root);
    }

    bool has(const Field& optional) override
    {
        OpenGroup& current = m_openGroups.back();
        const Item* item = current.map.peek(current.keys.peek(optional));
        return (item && !(optional.traits.nullable && item->kind == Item::Kind::Nothing)) ||
               (current.main && isMain(optional));
    }

    bool more(const Field& item) override
    {
        OpenGroup& current = m_openGroups.back();
        if (!current.item) {
            if (const Item* list = current.main ? current.main : current.map.take(listKeyOf(item)))
                current.list = m_mistakes.listOf(*list);
            current.main = nullptr;
        }
        current.item = &item;
        return !current.list.empty() && !m_mistakes.any();
    }

    void enter(const Field& group) override { open(&group, next(group)); }

    void leave() override
    {
        OpenGroup& current = m_openGroups.back();
        if (current.main)
            m_mistakes.add(*current.main, phrase("give keys and values here, as in {{key: value}}"));
        if (!current.list.empty())
            m_mistakes.add(current.list.front(),
                           phrase("this item cannot be sent, because the message is cut off before it"));
        current.map.finish(translatable("Some fields exist only with a certain flag, message type or definition file"));
        m_openGroups.pop_back();
    }

    const Node& give(const Field& field) override
    {
        OpenGroup& current = m_openGroups.back();
        if (current.shorthandValues)
            return current.shorthandValues->give(field);
        const Item* item = next(field);
        m_latest = item ? item : m_latest;
        if (!item && isTitle(field) && current.title)
            item = &*current.title;
        const bool automatic = item && field.traits.derived != Derived::No && equalIgnoringCase(item->text, "auto");
        const Node& node = m_ownedNodes.emplace_back(!item || automatic || m_mistakes.any()
                                                         ? initialNode(field)
                                                         : readField(field, *item, m_mistakes, m_variables));
        if (item && (m_size += node.bytes.size()) > Draft::largestSize)
            m_mistakes.add(*item, phrase("a message has at most {}", counted(Draft::largestSize, "byte")));
        return node;
    }

    void refuse(std::string_view reason) override { m_mistakes.add(*m_latest, reason); }

private:
    struct OpenGroup {
        yaml::Reader map;
        /// A value that was written in place of the whole group. The group's main field takes it.
        const Item* main = nullptr;
        std::optional<Item> title{};
        std::unique_ptr<TreeValueSource> shorthandValues{};
        Keys keys{};
        const Field* item = nullptr;
        std::span<const Item> list{};
    };

    const Item* next(const Field& field)
    {
        OpenGroup& current = m_openGroups.back();
        if (current.item == &field) {
            const Item* item = current.list.empty() ? nullptr : &current.list.front();
            current.list = current.list.subspan(item ? 1 : 0);
            return item;
        }
        const Item* item = current.map.take(current.keys.take(field));
        return current.main && isMain(field) ? std::exchange(current.main, nullptr) : item;
    }

    void open(const Field* group, const Item* item)
    {
        std::optional<Item> title;
        if (item && group && group->traits.titled) {
            const bool hasBody = item->kind == Item::Kind::Map && item->children.size() == 1;
            if (!hasBody && item->kind != Item::Kind::Text)
                m_mistakes.add(
                    *item,
                    phrase("give the kind of the item with its fields under it, as in \"- HEARTBEAT: {{count: 1}}\""));
            title = Item{.kind = Item::Kind::Text,
                         .text = hasBody ? item->children.front().key : item->text,
                         .line = item->line};
            item = hasBody ? &item->children.front() : nullptr;
        }
        const bool isShortForm = item && (item->kind == Item::Kind::Text || item->kind == Item::Kind::List ||
                                          (group && group->traits.role == Role::Holder && isValueMap(*item)));
        OpenGroup& current = m_openGroups.emplace_back(
            OpenGroup{{isShortForm ? nullptr : item, m_mistakes}, isShortForm ? item : nullptr, std::move(title)});
        if (isShortForm && group && group->traits.shorthand) {
            const Node& shorthandValues = m_ownedNodes.emplace_back(Node{
                .children = m_mistakes.valueOf(*item, group->traits.shorthand->read).value_or(std::vector<Node>())});
            current.shorthandValues = std::make_unique<TreeValueSource>(shorthandValues);
            current.main = nullptr;
        }
    }

    yaml::Mistakes& m_mistakes;
    const Variables& m_variables;
    const Item* m_latest;
    std::deque<OpenGroup> m_openGroups;
    std::deque<Node> m_ownedNodes;
    std::size_t m_size = 0;
};

/// Gives a walk some leaves from the program, and asks another source for everything else.
class PresetValueSource final : public ValueSource {
public:
    PresetValueSource(const Nodes& preset, ValueSource& rest) : m_preset(preset), m_rest(rest) {}

    bool has(const Field& optional) override { return find(optional) != nullptr || m_rest.has(optional); }
    bool more(const Field& item) override { return m_rest.more(item); }
    void refuse(std::string_view reason) override { m_rest.refuse(reason); }

    /// The other source starts inside the outermost group.
    void enter(const Field& group) override
    {
        if (m_depth++ > 0)
            m_rest.enter(group);
    }
    void leave() override
    {
        --m_depth;
        m_rest.leave();
    }

    const Node& give(const Field& field) override
    {
        const Node* leaf = find(field);
        return leaf ? *leaf : m_rest.give(field);
    }

private:
    const Node* find(const Field& field) const
    {
        const auto found =
            std::ranges::find_if(m_preset, [&](const Node& leaf) { return areAlike(*leaf.field, field); });
        return found == m_preset.end() ? nullptr : &*found;
    }

    const Nodes& m_preset;
    ValueSource& m_rest;
    int m_depth = 0;
};

} // namespace

Draft readMessage(const MessageFormat& format, const Item& item, yaml::Mistakes& mistakes, const Variables& variables)
{
    if (item.kind == Item::Kind::Map && item.children.size() == 1 &&
        equalIgnoringCase(item.children.front().key, "hex")) {
        return mistakes
            .valueOf(item.children.front(),
                     [&](std::string_view digits) {
                         return parseHex(digits).and_then(
                             [&](const Bytes& bytes) { return Draft::decode(format, bytes); });
                     })
            .value_or(Draft());
    }
    Item root;
    const FormatRecord& record = recordOf(format);
    if (record.topLevel == FormatRecord::TopLevel::OneItem)
        root.add(std::string(record.key), item);
    else if (record.topLevel == FormatRecord::TopLevel::MessageList && item.kind != Item::Kind::List)
        root.push(item);
    else
        root = item;
    YamlValueSource valueSource(root, mistakes, variables);
    Node tree = walkTree(format, valueSource);
    valueSource.leave();
    return {format, std::move(tree)};
}

Node readPart(const WalkFunction& walk, const Item& item, const Nodes& preset, yaml::Mistakes& mistakes)
{
    const Variables none;
    YamlValueSource fromItem(item, mistakes, none);
    PresetValueSource source(preset, fromItem);
    return buildTree(source, walk);
}

} // namespace reprowire::compose
