#include "core/yaml/reader.h"

#include "core/util/nearest.h"
#include "core/util/text.h"

namespace reprowire::yaml {

namespace {

constexpr std::size_t longestKey = 60;

} // namespace

void Mistakes::add(const Item& where, std::string_view text)
{
    constexpr std::size_t longestText = 600;
    if (any())
        return;
    m_line = std::max(where.line, 1);
    m_first = fmt::format("{}{}{}", printable(where.key.substr(0, longestKey)), where.key.empty() ? "" : ": ",
                          text.substr(0, longestText));
}

void Mistakes::countBytes(const Item& where, std::size_t bytes)
{
    constexpr std::size_t most = std::size_t{256} << 20;
    m_expandedBytes += bytes;
    if (m_expandedBytes > most)
        add(where, phrase("the values of this file expand to more than the limit of {} MB", most >> 20));
}

std::string Mistakes::textOf(const Item& item)
{
    if (item.kind > Item::Kind::Text)
        add(item, phrase("give one value here; text that starts with [ or {{ needs quotes"));
    return item.text;
}

const std::vector<Item>& Mistakes::listOf(const Item& item)
{
    if (item.kind != Item::Kind::List && item.kind != Item::Kind::Nothing)
        add(item, phrase("give a list here, with a dash before each item"));
    return item.children;
}

std::span<const Item> Mistakes::entriesOf(const Item* map)
{
    const Reader checked(map, *this);
    return map ? std::span(map->children) : std::span<const Item>();
}

Result<bool> parseSwitch(std::string_view text)
{
    return parseChoice(text, {"false", "true", "no", "yes"}).map([](std::size_t index) { return index % 2 == 1; });
}

Result<std::size_t> parseChoice(std::string_view text, const std::vector<std::string_view>& words)
{
    const auto found =
        std::find_if(words.begin(), words.end(), [&](std::string_view word) { return equalIgnoringCase(text, word); });
    if (found == words.end())
        return failure("give one of {}", joined(words, ", "));
    return static_cast<std::size_t>(found - words.begin());
}

Reader::Reader(const Item* map, Mistakes& mistakes) : m_mistakes(mistakes)
{
    if (!map || map->kind == Item::Kind::Nothing)
        return;
    if (map->kind != Item::Kind::Map)
        mistakes.add(*map, phrase("give keys and values here, as in {{key: value}}"));
    for (auto child = map->children.rbegin(); child != map->children.rend(); ++child)
        m_left.push_back(&*child);
}

const Item* Reader::peek(std::string_view key)
{
    if (m_asked.empty() || m_asked.back() != key)
        m_asked.emplace_back(key);
    const auto found = std::find_if(m_left.rbegin(), m_left.rend(),
                                    [&](const Item* item) { return equalIgnoringCase(item->key, key); });
    return found == m_left.rend() ? nullptr : *found;
}

const Item* Reader::take(std::string_view key)
{
    const Item* item = peek(key);
    if (item)
        m_left.erase(std::find(m_left.rbegin(), m_left.rend(), item).base() - 1);
    return item;
}

std::string Reader::text(std::string_view key)
{
    const Item* item = take(key);
    return item ? m_mistakes.textOf(*item) : std::string();
}

void Reader::finish(std::string_view hint)
{
    if (m_left.empty() || m_mistakes.any())
        return;
    const Item& unknown = *m_left.back();
    const std::string key = unknown.key.substr(0, longestKey);
    const auto nearest = nearestTo(key, m_asked);
    if (nearest == m_asked.end())
        m_mistakes.add(unknown, phrase("no keys are allowed here"));
    else if (equalIgnoringCase(*nearest, key))
        m_mistakes.add(unknown, phrase("this key is given twice"));
    else if (hint.empty() || editDistance(key, *nearest) <= 2)
        m_mistakes.add(unknown, phrase("there is no such key here; the nearest is {}", *nearest));
    else
        m_mistakes.add(unknown, phrase("there is no such key here; the nearest is {}. {}", *nearest, translated(hint)));
}

} // namespace reprowire::yaml
