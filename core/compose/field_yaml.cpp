#include "core/compose/field_yaml.h"

#include "core/compose/draft.h"
#include "core/compose/keys.h"
#include "core/compose/scenario.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/cursor.h"
#include "core/wire/value_text.h"
#include <functional>

namespace reprowire::compose {

using namespace wire;
using yaml::Item;
using Kind = Variation::Kind;

namespace {

/// Writes groups of four bytes. The spaces also keep long values from looking like a number.
std::string spacedHex(ByteView bytes)
{
    std::string text;
    for (std::size_t offset = 0; offset < bytes.size(); offset += 4)
        text += (offset ? " " : "") + toHex(clip(bytes, offset, 4));
    return text;
}

std::optional<std::string> patternOf(ByteView bytes)
{
    constexpr std::size_t shortest = 32;
    constexpr std::size_t longestPattern = 8;
    if (bytes.size() < shortest)
        return std::nullopt;
    for (std::size_t period = 1; period <= longestPattern; ++period) {
        if (std::equal(bytes.begin() + static_cast<std::ptrdiff_t>(period), bytes.end(), bytes.begin()))
            return toHex(bytes.first(period));
    }
    u8 next = 0;
    return std::all_of(bytes.begin(), bytes.end(), [&](u8 byte) { return byte == next++; }) ? std::optional("count")
                                                                                            : std::nullopt;
}

Item writeValue(const Field& field, Value value)
{
    if (field.type == FieldType::Blob) {
        constexpr std::size_t shortestText = 5;
        if (const std::optional<std::string> pattern = field.width ? std::nullopt : patternOf(value.bytes))
            return Item().add("fill", *pattern).add("size", std::to_string(value.bytes.size()));
        const bool isPrintable =
            !field.width && value.bytes.size() >= shortestText &&
            std::all_of(value.bytes.begin(), value.bytes.end(), [](u8 byte) { return byte >= ' ' && byte <= '~'; });
        return isPrintable ? Item().add("text", printable(asText(value.bytes))) : Item::of(spacedHex(value.bytes));
    }
    const std::string text = editText(field, value);
    if (field.traits.coding && parseValue(field, text) != OwnedValue{0, {value.bytes.begin(), value.bytes.end()}})
        return Item().add("hex", spacedHex(value.bytes));
    if (field.type == FieldType::CString && (value.bytes.empty() || value.bytes.back() != 0))
        return Item().add("hex", spacedHex(value.bytes));
    return text.starts_with("${") ? Item::of("\\x24" + text.substr(1)) : Item::of(text);
}

/// If only a few parts of a word, such as flags, differ from its initial value, only those parts are written.
Item writeWord(const Node& leaf)
{
    constexpr std::size_t mostParts = 4;
    const Field& field = *leaf.field;
    Item parts;
    u64 differing = leaf.bits ^ field.traits.initial;
    for (const Field* part : field.traits.bits) {
        if (differing & part->mask)
            parts.add(keyOf(*part), writeValue(*part, {part->extract(leaf.bits)}));
        differing &= ~part->mask;
    }
    const bool byParts =
        field.traits.names.empty() && differing == 0 && !parts.children.empty() && parts.children.size() <= mostParts;
    return byParts ? parts : writeValue(field, leaf.value());
}

Item asMap(Item item)
{
    if (item.kind == Item::Kind::Map)
        return item;
    return Item().add("value", std::move(item));
}

Item writeVariation(const Field& field, const Variation& variation, Value value)
{
    Item item;
    Item values;
    switch (variation.kind) {
    case Kind::Count:
        item.add("count", writeValue(field, value));
        if (variation.step != 1)
            item.add("step", std::to_string(variation.step));
        break;
    case Kind::List:
        for (const OwnedValue& one : variation.values)
            values.push(writeValue(field, one.view()));
        return item.add("list", std::move(values));
    case Kind::Random: item.add("random", std::to_string(variation.seed)); break;
    case Kind::Now: item.add("now", exactDurationText(variation.offset)); break;
    case Kind::Variable: return Item::of("${" + variation.variable + "}");
    }
    if (variation.kind != Kind::Count && field.type == FieldType::Blob && !field.width)
        item.add("value", writeValue(field, value));
    for (const auto& [key, end] : {std::pair("from", variation.from), std::pair("to", variation.to)}) {
        if (end)
            item.add(key, plainText(field, {*end}));
    }
    return item;
}

class YamlFieldReader {
public:
    YamlFieldReader(Node& leaf, yaml::Mistakes& mistakes, const Variables& variables)
        : m_leaf(leaf), m_mistakes(mistakes), m_variables(variables)
    {
    }

    void read(const Field& field, const Item& item)
    {
        if (item.kind == Item::Kind::Map)
            return readMap(field, item);
        if (item.kind == Item::Kind::List && field.type == FieldType::Blob) {
            OwnedValue octets;
            for (const Item& number : item.children)
                octets.bytes.push_back(static_cast<u8>(
                    m_mistakes.valueOf(number, [](std::string_view text) { return parseUnsigned(text, UINT8_MAX); })
                        .value_or(0)));
            return set(field, item, octets);
        }
        std::string text = m_mistakes.textOf(item);
        if (text.starts_with("${") && text.ends_with('}')) {
            Variation variation{.kind = Kind::Variable, .variable = text.substr(2, text.size() - 3)};
            const auto found = m_variables.find(variation.variable);
            if (found == m_variables.end())
                return m_mistakes.add(item, phrase("there is no variable named {}", printable(variation.variable)));
            text = found->second;
            vary(field, item, std::move(variation));
            if (Scenario::isUnset(text))
                return;
        }
        set(field, item, parseValue(field, text));
    }

private:
    const Field* partOf(const Field& field) const { return field.mask ? &field : nullptr; }

    void set(const Field& field, const Item& item, Result<OwnedValue> value)
    {
        if (value && field.width && holdsBytes(field.type) && value->bytes.size() != field.width)
            value = failure("{} needs exactly {}", field.label, counted(field.width, "byte"));
        m_mistakes.countBytes(item, value ? value->bytes.size() : 0);
        if (value)
            assign(m_leaf, partOf(field), std::move(*value));
        else
            m_mistakes.add(item, value.error());
    }

    void vary(const Field& field, const Item& item, Variation variation)
    {
        if (m_leaf.variation)
            m_mistakes.add(
                item,
                phrase("a field varies in one way only; give just one of count, list, random, now or a variable"));
        else if (!Variation::suits(variation.kind, field) || (!field.traits.choice.empty() && !field.traits.place))
            m_mistakes.add(item, phrase("{} cannot vary in this way", field.label));
        variation.part = partOf(field);
        m_leaf.variation = std::make_shared<Variation>(std::move(variation));
    }

    void readMap(const Field& field, const Item& item)
    {
        yaml::Reader map(&item, m_mistakes);
        if (const Item* value = map.take("value"))
            read(field, *value);
        for (const Field* part : field.traits.bits) {
            if (const Item* value = map.take(keyOf(*part)))
                read(*part, *value);
        }
        if (holdsBytes(field.type))
            readBytes(field, map);
        else if (!field.mask)
            m_leaf.laidOutAs = map.value("laid_out_as", bitsOf(field));
        readVariation(field, map);
        if (const std::optional<Bytes> rest = field.mask ? std::nullopt : map.value("cut", parseHex))
            m_leaf = {.field = &Cursor::cutOff, .bytes = *rest};
        map.finish();
    }

    void readBytes(const Field& field, yaml::Reader& map)
    {
        const auto owned = [](const Bytes& bytes) { return OwnedValue{0, bytes}; };
        if (const Item* digits = map.take("hex"))
            set(field, *digits, parseHex(m_mistakes.textOf(*digits)).map(owned));
        if (const Item* literal = map.take("text"))
            set(field, *literal, unescape(m_mistakes.textOf(*literal)).map([](const std::string& text) {
                return OwnedValue{0, {text.begin(), text.end()}};
            }));
        if (const Item* pattern = map.take("fill"))
            set(field, *pattern, filled(m_mistakes.textOf(*pattern), map.text("size")).map(owned));
    }

    static std::function<Result<u64>(std::string_view)> bitsOf(const Field& field)
    {
        return [&field](std::string_view text) {
            return parseValue(field, text).map([](const OwnedValue& value) { return value.bits; });
        };
    }

    void readRange(const Field& field, yaml::Reader& map, const Item& item, Variation variation)
    {
        if (holdsBytes(field.type) && m_leaf.bytes.empty())
            m_mistakes.add(
                item,
                phrase(
                    "there are no bytes to vary; also give a value or a fill, as in {{random: 1, fill: 00, size: 8}}"));
        if (!holdsBytes(field.type)) {
            variation.from = map.value("from", bitsOf(field));
            variation.to = map.value("to", bitsOf(field));
        }
        if (variation.from && variation.to &&
            (isSigned(field.type) ? static_cast<i64>(*variation.from) > static_cast<i64>(*variation.to)
                                  : *variation.from > *variation.to))
            m_mistakes.add(item, phrase("the range is empty, because \"from\" is greater than \"to\""));
        vary(field, item, std::move(variation));
    }

    void readList(const Field& field, const Item& list)
    {
        Variation variation{Kind::List};
        for (const Item& item : m_mistakes.listOf(list)) {
            if (m_mistakes.any())
                return;
            Node one = initialNode(*m_leaf.field);
            YamlFieldReader(one, m_mistakes, m_variables).read(field, item);
            variation.values.push_back({field.mask ? field.extract(one.bits) : one.bits, one.bytes});
        }
        set(field, list,
            variation.values.empty() ? failure("the list is empty; give at least one value")
                                     : Result<OwnedValue>(variation.values.front()));
        vary(field, list, std::move(variation));
    }

    void readVariation(const Field& field, yaml::Reader& map)
    {
        if (const Item* start = map.take("count")) {
            read(field, *start);
            readRange(field, map, *start, {.step = map.value("step", parseInteger).value_or(1)});
        }
        if (const Item* list = map.take("list"))
            readList(field, *list);
        if (const Item* seed = map.take("random"))
            readRange(
                field, map, *seed,
                {.kind = Kind::Random,
                 .seed =
                     m_mistakes.valueOf(*seed, [](std::string_view text) { return parseUnsigned(text); }).value_or(0)});
        if (const Item* offset = map.take("now"))
            vary(field, *offset, {.kind = Kind::Now, .offset = m_mistakes.valueOf(*offset, parseDuration).value_or(0)});
    }

    Node& m_leaf;
    yaml::Mistakes& m_mistakes;
    const Variables& m_variables;
};

} // namespace

Item writeField(const Node& leaf)
{
    const Variation* variation = leaf.variation.get();
    Item item;
    if (!variation) {
        item = writeWord(leaf);
    } else if (const Field* part = variation->part) {
        item.add("value", writeValue(*leaf.field, leaf.value()))
            .add(keyOf(*part), writeVariation(*part, *variation, {part->extract(leaf.bits)}));
    } else {
        item = writeVariation(*leaf.field, *variation, leaf.value());
    }
    if (!leaf.laidOutAs)
        return item;
    return asMap(std::move(item)).add("laid_out_as", editText(*leaf.field, {*leaf.laidOutAs}));
}

Node readField(const Field& field, const Item& item, yaml::Mistakes& mistakes, const Variables& variables)
{
    Node leaf = initialNode(field);
    YamlFieldReader(leaf, mistakes, variables).read(field, item);
    leaf.pinned = leaf.field->traits.derived != Derived::No;
    return leaf;
}

Result<Bytes> filled(std::string_view pattern, std::string_view size)
{
    const Result<u64> count = parseUnsigned(trimmed(size), Draft::largestSize);
    if (!count)
        return failure("a fill needs a size: {}", count.error());
    const bool counts = equalIgnoringCase(trimmed(pattern), "count");
    const Result<Bytes> unit = counts ? Bytes() : parseHex(trimmed(pattern));
    if (!counts && (!unit || unit->empty()))
        return failure("a fill is either hex bytes, such as \"ff 00\", or the word \"count\"");
    Bytes bytes(*count);
    for (std::size_t i = 0; i < bytes.size(); ++i)
        bytes[i] = counts ? static_cast<u8>(i) : (*unit)[i % unit->size()];
    return bytes;
}

} // namespace reprowire::compose
