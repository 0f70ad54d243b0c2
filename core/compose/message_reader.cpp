#include "core/compose/message_reader.h"

#include "core/compose/field_yaml.h"
#include "core/compose/keys.h"
#include "core/util/text.h"

namespace reprowire::compose {

using namespace wire;
using yaml::Item;

namespace {

/// A map that is a form of one value, not the keys of the group around that value.
bool givesValue(const Item& item)
{
    constexpr auto forms = std::to_array<std::string_view>({"fill", "hex", "count", "list", "random"});
    return std::any_of(item.children.begin(), item.children.end(),
                       [&](const Item& one) { return std::find(forms.begin(), forms.end(), one.key) != forms.end(); });
}

/// Answers a walk from a file. The keys that the walk asks for are the valid ones.
class YamlValueSource final : public ValueSource {
public:
    YamlValueSource(const Item& root, yaml::Mistakes& mistakes, const Variables& variables)
        : m_mistakes(mistakes), m_variables(variables), m_latest(&root)
    {
        open(nullptr, &root);
    }

    bool has(const Field& optional) override
    {
        Level& level = m_levels.back();
        const Item* item = level.map.peek(level.keys.peek(optional));
        return (item && !(optional.traits.nullable && item->kind == Item::Kind::Nothing)) ||
               (level.main && isMain(optional));
    }

    bool more(const Field& item) override
    {
        Level& level = m_levels.back();
        if (!std::exchange(level.item, &item)) {
            if (const Item* list = level.main ? std::exchange(level.main, nullptr) : level.map.take(listKeyOf(item)))
                level.list = m_mistakes.listOf(*list);
        }
        return !level.list.empty() && !m_mistakes.any();
    }

    void enter(const Field& group) override { open(&group, next(group)); }

    void leave() override
    {
        Level& level = m_levels.back();
        if (level.main)
            m_mistakes.add(*level.main, "give keys and values here, as in {key: value}");
        if (!level.list.empty())
            m_mistakes.add(level.list.front(), "the message is cut before this");
        level.map.finish(". Some fields come only with the flag, type or definition that calls for them");
        m_levels.pop_back();
    }

    const Node& give(const Field& field) override
    {
        Level& level = m_levels.back();
        if (level.typed)
            return level.typed->give(field);
        const Item* item = next(field);
        m_latest = item ? item : m_latest;
        if (!item && isTitle(field) && level.title)
            item = &*level.title;
        const bool automatic = item && field.traits.derived != Derived::No && equalIgnoringCase(item->text, "auto");
        const Node& node = m_made.emplace_back(!item || automatic || m_mistakes.any()
                                                   ? initialNode(field)
                                                   : readField(field, *item, m_mistakes, m_variables));
        if (item && (m_size += node.bytes.size()) > Draft::largestSize)
            m_mistakes.add(*item, fmt::format("a message has at most {}", counted(Draft::largestSize, "byte")));
        return node;
    }

    void refuse(std::string_view reason) override { m_mistakes.add(*m_latest, reason); }

private:
    struct Level {
        yaml::Reader map;
        /// What stands for the whole group, until its main field takes it.
        const Item* main = nullptr;
        std::optional<Item> title{};
        std::unique_ptr<TreeValueSource> typed{};
        Keys keys{};
        const Field* item = nullptr;
        std::span<const Item> list{};
    };

    const Item* next(const Field& field)
    {
        Level& level = m_levels.back();
        if (level.item == &field) {
            const Item* item = level.list.empty() ? nullptr : &level.list.front();
            level.list = level.list.subspan(item ? 1 : 0);
            return item;
        }
        const Item* item = level.map.take(level.keys.take(field));
        return level.main && isMain(field) ? std::exchange(level.main, nullptr) : item;
    }

    void open(const Field* group, const Item* item)
    {
        std::optional<Item> title;
        if (item && group && group->traits.titled) {
            const bool hasBody = item->kind == Item::Kind::Map && item->children.size() == 1;
            if (!hasBody && item->kind != Item::Kind::Text)
                m_mistakes.add(*item, "give its kind, with its fields indented under it, as in: - KIND: {key: value}");
            title = Item{.kind = Item::Kind::Text,
                         .text = hasBody ? item->children.front().key : item->text,
                         .line = item->line};
            item = hasBody ? &item->children.front() : nullptr;
        }
        const bool brief = item && (item->kind == Item::Kind::Text || item->kind == Item::Kind::List ||
                                    (group && group->traits.role == Role::Holder && givesValue(*item)));
        Level& level = m_levels.emplace_back(
            Level{{brief ? nullptr : item, m_mistakes}, brief ? item : nullptr, std::move(title)});
        if (brief && group && group->traits.shorthand) {
            const Node& typed = m_made.emplace_back(Node{
                .children = m_mistakes.valueOf(*item, group->traits.shorthand->read).value_or(std::vector<Node>())});
            level.typed = std::make_unique<TreeValueSource>(typed);
            level.main = nullptr;
        }
    }

    yaml::Mistakes& m_mistakes;
    const Variables& m_variables;
    const Item* m_latest;
    std::deque<Level> m_levels;
    std::deque<Node> m_made;
    std::size_t m_size = 0;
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
    if (format == Format::Headers || (format == Format::SomeIp && item.kind == Item::Kind::List))
        root = item;
    else if (format == Format::SomeIp)
        root.push(item);
    else
        root.add(format == Format::Rtps ? "rtps" : "bytes", item);
    YamlValueSource valueSource(root, mistakes, variables);
    Node tree = walkTree(format, valueSource);
    valueSource.leave();
    return {format, std::move(tree)};
}

} // namespace reprowire::compose
