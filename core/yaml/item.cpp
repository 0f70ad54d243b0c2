#include "core/yaml/item.h"

#include "core/util/text.h"

#include <yaml-cpp/emitter.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <optional>
#include <sstream>
#include <utility>

namespace reprowire::yaml {

namespace {

/// The approximate width of the item if it is written on one line.
std::size_t widthOf(const Item& item)
{
    std::size_t width = item.key.size() + item.text.size() + 4;
    for (const Item& child : item.children)
        width += widthOf(child);
    return width;
}

/// The text is valid YAML, but it goes beyond what a file of ours may hold. The message is already translated.
struct LimitError : YAML::ParserException {
    using YAML::ParserException::ParserException;
};

class ItemBuilder final : public YAML::EventHandler {
public:
    Item take()
    {
        return m_open.front().item.children.empty() ? Item() : std::move(m_open.front().item.children.front());
    }

    void OnDocumentStart(const YAML::Mark& mark) override
    {
        if (!m_open.front().item.children.empty())
            throw LimitError(mark, phrase("a second YAML document starts here, but a file may hold only one"));
    }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add({.line = mark.line + 1}, anchor); }
    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& text) override
    {
        add({.kind = Item::Kind::Text, .text = text, .line = mark.line + 1}, anchor);
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        constexpr std::size_t mostRepeated = std::size_t{4} << 20;
        const auto found = m_anchors.find(anchor);
        if (found == m_anchors.end())
            throw LimitError(mark, phrase("this alias refers to an anchor that contains the alias itself"));
        m_repeated += widthOf(found->second);
        if (m_repeated > mostRepeated)
            throw LimitError(mark, phrase("the aliases of this file repeat more than {} MB", mostRepeated >> 20));
        add(found->second, YAML::NullAnchor);
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override
    {
        open(Item::Kind::List, mark, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override
    {
        open(Item::Kind::Map, mark, anchor);
    }
    void OnSequenceEnd() override { OnMapEnd(); }
    void OnMapEnd() override
    {
        OpenCollection closed = std::move(m_open.back());
        m_open.pop_back();
        add(std::move(closed.item), closed.anchor);
    }

private:
    struct OpenCollection {
        Item item{};
        YAML::anchor_t anchor = YAML::NullAnchor;
        std::optional<Item> key{};
    };

    void open(Item::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor)
    {
        if (constexpr std::size_t deepest = 100; m_open.size() > deepest)
            throw LimitError(mark, phrase("maps and lists are nested more than {} levels deep", deepest));
        m_open.push_back({{.kind = kind, .line = mark.line + 1}, anchor});
    }

    void add(Item item, YAML::anchor_t anchor)
    {
        if (anchor != YAML::NullAnchor)
            m_anchors[anchor] = item;
        OpenCollection& parent = m_open.back();
        if (parent.item.kind == Item::Kind::Map && !parent.key) {
            parent.key = std::move(item);
            return;
        }
        if (const std::optional<Item> key = std::exchange(parent.key, {})) {
            item.key = key->text;
            item.line = key->line;
        }
        parent.item.children.push_back(std::move(item));
    }

    std::vector<OpenCollection> m_open{1};
    std::map<YAML::anchor_t, Item> m_anchors;
    std::size_t m_repeated = 0;
};

/// Looks for common slips for which the messages of yaml-cpp do not help.
std::optional<std::string> likelyCause(std::string_view text)
{
    for (const auto& [symptom, cause] :
         {std::pair("\n\t", translatable("indent with spaces, not tabs")),
          {":\xC2\xA0", translatable("a no-break space follows a colon; replace it with a normal space")},
          {"```", translatable("remove the ``` lines around the text")}}) {
        if (text.find(symptom) != std::string_view::npos)
            return translated(cause);
    }
    if (text.find('\r') != std::string_view::npos && text.find('\n') == std::string_view::npos)
        return translated("the lines end in CR alone; save the file with LF or CRLF line ends");
    return std::nullopt;
}

bool holdsList(const Item& item)
{
    return std::any_of(item.children.begin(), item.children.end(), [](const Item& child) {
        return (child.kind == Item::Kind::List && child.children.size() > 1) || holdsList(child);
    });
}

void emit(YAML::Emitter& out, const Item& item, std::size_t depth, bool inList)
{
    constexpr std::size_t lineWidth = 116;
    if (item.kind == Item::Kind::Text) {
        if (item.key == "idl" && depth == 1)
            out << YAML::Literal;
        out << item.text;
        return;
    }
    const bool isList = item.kind == Item::Kind::List;
    const bool titled = inList && item.children.size() == 1;
    const bool holdsOnlyText = std::all_of(item.children.begin(), item.children.end(),
                                           [](const Item& child) { return child.kind == Item::Kind::Text; });
    if (item.children.empty() || (depth > 1 && !titled && (!isList || holdsOnlyText) && !holdsList(item) &&
                                  2 * depth + widthOf(item) < lineWidth))
        out << YAML::Flow;
    out << (isList ? YAML::BeginSeq : YAML::BeginMap);
    for (const Item& child : item.children) {
        if (!isList)
            out << YAML::Key << child.key << YAML::Value;
        emit(out, child, depth + 1, isList);
    }
    out << (isList ? YAML::EndSeq : YAML::EndMap);
}

} // namespace

Item& Item::add(std::string name, Item value)
{
    value.key = std::move(name);
    push(std::move(value)).kind = Kind::Map;
    return *this;
}

Item& Item::push(Item value)
{
    kind = Kind::List;
    children.push_back(std::move(value));
    return *this;
}

Result<Item> parse(std::string_view text)
{
    try {
        std::istringstream stream{std::string(text)};
        YAML::Parser parser(stream);
        ItemBuilder builder;
        while (parser.HandleNextDocument(builder)) {
        }
        return builder.take();
    } catch (const LimitError& error) {
        return failure("line {}: {}", error.mark.line + 1, error.msg);
    } catch (const YAML::Exception& error) {
        return failure("line {}: this is not valid YAML: {}", error.mark.line + 1,
                       likelyCause(text).value_or(printable(error.msg)));
    }
}

std::string writeLine(const Item& item)
{
    YAML::Emitter out;
    out.SetMapFormat(YAML::Flow);
    out.SetSeqFormat(YAML::Flow);
    emit(out, item, 2, false);
    return out.c_str();
}

std::string write(const Item& root)
{
    YAML::Emitter out;
    emit(out, root, 0, false);
    return std::string(out.c_str()) + '\n';
}

} // namespace reprowire::yaml
