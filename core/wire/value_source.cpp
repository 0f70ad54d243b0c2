#include "core/wire/value_source.h"

#include "core/wire/cursor.h"
#include "core/wire/encoder.h"
#include "core/wire/text_coding.h"
#include "core/wire/variation.h"

#include <algorithm>
#include <functional>

namespace reprowire::wire {

namespace {

/// Each definition has its own descriptors, so the bit fields of payloads are compared by name and position.
bool isSameBitField(const Field* left, const Field* right)
{
    return left == right ||
           (left->traits.owner && right->traits.owner && areAlike(*left, *right) && left->mask == right->mask);
}

/// The bit field of `word` that is the same as `bitField`, or null.
const Field* sameBitFieldIn(const Field& word, const Field* bitField)
{
    const auto found = std::ranges::find_if(word.traits.bits, std::bind_front(isSameBitField, bitField));
    return found == word.traits.bits.end() ? nullptr : *found;
}

} // namespace

Node initialNode(const Field& field)
{
    Node node{.field = &field, .bits = field.traits.initial, .owner = field.keepAlive()};
    if (!field.traits.choice.empty() && isText(field.type))
        append(node.bytes, asBytes(field.traits.choice));
    else if (field.traits.coding)
        node.bytes = field.traits.coding->encode("").value_or(Bytes(field.traits.coding->size));
    else if (holdsBytes(field.type))
        node.bytes.resize(field.type == FieldType::CString ? 1 : field.width + field.traits.initialSize);
    return node;
}

bool areAlike(const Field& left, const Field& right)
{
    return left.nameId == right.nameId && left.width == right.width && left.label == right.label;
}

const Node& TreeValueSource::give(const Field& field)
{
    if (const Node* from = take(field)) {
        if (const TextCoding *coding = field.traits.coding, *old = from->field->traits.coding;
            coding && old && coding->encoding != old->encoding)
            return m_made.emplace_back(
                Node{.field = &field, .bytes = coding->encode(old->decode(from->bytes)).value_or(from->bytes)});
        if (from->field == &field || field.traits.bits.empty())
            return *from;
        return convertWord(*from, field);
    }
    if (m_lacking == Lacking::Initial || isPadding(field) || !field.traits.choice.empty())
        return m_made.emplace_back(initialNode(field));
    Node& cut = m_made.emplace_back(Node{&Cursor::cutOff});
    for (std::vector<const Node*>& unused = m_levels.back(); !unused.empty(); unused.pop_back())
        appendBytes(*unused.back(), cut.bytes);
    return cut;
}

const Node& TreeValueSource::convertWord(const Node& word, const Field& field)
{
    const Traits& old = word.field->traits;
    if (field.traits.owner && old.initial == field.traits.initial &&
        std::ranges::equal(old.bits, field.traits.bits, isSameBitField)) {
        // Another definition has the same word. The variation must not point into the old definition.
        Node& same = m_made.emplace_back(word);
        if (word.variation && word.variation->part) {
            const auto variation = std::make_shared<Variation>(*word.variation);
            variation->part = sameBitFieldIn(field, variation->part);
            same.variation = variation;
        }
        return same;
    }
    // A word of another kind gives only the bits that mean the same in both words.
    u64 shared = 0;
    for (const Node& bitField : word.children)
        shared |= sameBitFieldIn(field, bitField.field) ? bitField.field->mask : 0;
    return m_made.emplace_back(Node{.field = &field, .bits = (word.bits & shared) | (field.traits.initial & ~shared)});
}

const Node* TreeValueSource::peek(const Field& field) const
{
    const std::vector<const Node*>& unused = m_levels.back();
    const auto found =
        std::find_if(unused.rbegin(), unused.rend(), [&](const Node* node) { return areAlike(*node->field, field); });
    return found == unused.rend() ? nullptr : *found;
}

void TreeValueSource::push(const Node* group)
{
    std::vector<const Node*>& unused = m_levels.emplace_back();
    for (std::size_t i = group ? group->children.size() : 0; i-- > 0;)
        unused.push_back(&group->children[i]);
}

const Node* TreeValueSource::take(const Field& field)
{
    const Node* node = peek(field);
    if (std::vector<const Node*>& unused = m_levels.back(); node)
        unused.erase(std::find(unused.rbegin(), unused.rend(), node).base() - 1);
    return node;
}

} // namespace reprowire::wire
