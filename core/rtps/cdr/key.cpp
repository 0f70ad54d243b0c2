#include "core/rtps/cdr/key.h"

#include "core/util/md5.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

namespace reprowire::rtps::cdr {

namespace {

// A key is serialized here rather than by the walk and the encoder. They would build a tree for each keyed sample
// during indexing, and a key has no headers or lengths for them to compute.
void appendAligned(Bytes& out, u64 number, std::size_t width, bool xcdr2)
{
    out.resize(out.size() + paddingFor(out.size(), std::min<std::size_t>(width, xcdr2 ? 4 : 8)));
    appendNumber(out, number, width, ByteOrder::Big);
}

void appendValue(Bytes& out, const KeyValue& one, bool xcdr2)
{
    if (!one.field || !wire::holdsBytes(one.field->type))
        return appendAligned(out, one.value.bits, one.field ? one.field->width : 4, xcdr2);
    const wire::TextCoding* coding = one.field->traits.coding;
    if (!coding)
        return append(out, one.value.bytes);
    out.resize(out.size() + (coding->isNumber() ? paddingFor(out.size(), xcdr2 ? 4 : 8) : 0));
    // The big-endian descriptors have the even indices.
    const auto place = static_cast<std::size_t>(std::find(one.part->bytes.begin(), one.part->bytes.end(), one.field) -
                                                one.part->bytes.begin());
    append(out,
           one.part->bytes[place / 2 * 2]->traits.coding->encode(coding->decode(one.value.bytes)).value_or(Bytes()));
}

} // namespace

KeyHash hashOf(const CdrLayout& layout, KeyValues key, bool xcdr2)
{
    if (key.size() > 1)
        std::stable_sort(key.begin(), key.end(), [&](const KeyValue& left, const KeyValue& right) {
            return left.part->ranks[xcdr2] < right.part->ranks[xcdr2];
        });
    thread_local Bytes serialized;
    serialized.clear();
    for (const KeyValue& one : key)
        appendValue(serialized, one, xcdr2);
    if (layout.hasLongKey[xcdr2])
        return md5(serialized);
    serialized.resize(KeyHash().size());
    return toArray<16>(serialized);
}

std::string textOf(const KeyValues& key)
{
    constexpr std::size_t longest = 200;
    std::string text;
    std::string_view path;
    for (const KeyValue& one : key) {
        if (!one.field || text.size() > longest)
            continue;
        if (path == one.part->path)
            text += ' ';
        else
            text += fmt::format("{}{} = ", text.empty() ? "" : ", ", one.part->path);
        path = one.part->path;
        text += wire::briefText(*one.field, one.value);
    }
    return text;
}

std::string textOf(const CdrLayout& layout, const KeyHash& hash)
{
    for (const bool xcdr2 : {true, false}) {
        if (layout.hasLongKey[xcdr2])
            continue;
        KeyValues key;
        wire::Cursor cursor(hash);
        walk(cursor, layout, {.order = ByteOrder::Big, .xcdr2 = xcdr2, .quirks = flatKeys, .keyOnly = true}, &key);
        if (cursor.errorCount() == 0 && hashOf(layout, key, xcdr2) == hash)
            return textOf(key);
    }
    return {};
}

} // namespace reprowire::rtps::cdr
