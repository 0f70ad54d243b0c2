#include "core/rtps/sample.h"

#include "core/rtps/payload.h"
#include "core/wire/text.h"
#include "core/wire/tree.h"

namespace reprowire::rtps {

using namespace wire;
using enum Type;

const Note sampleType{"dds.type", "Type", Text, {.shapes = true, .choice = "?"}};

namespace {

ValueNames dialectNames()
{
    ValueNames names;
    for (const cdr::Dialect& dialect : cdr::dialects())
        names.push_back({names.size(), dialect.name});
    return names;
}

const Note dialect{"dds.dialect", "Dialect", Unsigned, {.names = dialectNames(), .shapes = true, .choice = "?"}, 1};
const Note definition{"dds.definition", "Defined in", Text};
const Note instance{"dds.instance", "Instance", Blob};
const Note keyText{"dds.key", "Key", Text};
const Octets endPadding{"dds.end_padding", "Padding", 0, Blob, {.derived = Derived::Padding}};

Result<OwnedValue> countEndPadding(const Site& site)
{
    const Node* padding = site.parent->node.child(endPadding);
    return OwnedValue{padding ? padding->size % 4 : 0};
}

const U16 options =
    optionsField({.derived = Derived::Rule, .compute = countEndPadding, .restart = Restart::InItsGroup});
/// By the id that a type is usually sent with.
const std::array encapsulations{encapsulationField(0x01), encapsulationField(0x07), encapsulationField(0x09),
                                encapsulationField(0x0B)};

const U16& encapsulationOf(const cdr::Plan& plan)
{
    return encapsulations[plan.usual.xcdr2 ? static_cast<std::size_t>(plan.usual.top) : 0];
}

cdr::Quirks quirksOf(u64 index)
{
    return index < cdr::dialects().size() ? cdr::dialects()[index].quirks : 0;
}

void noteInstance(Cursor& cursor, const Submessage& data, const SampleTypes& types, const Reading& reading,
                  const cdr::KeyValues& key)
{
    if (cursor.wants(instance) && (data.keyHash || !key.empty()))
        cursor.note(instance, data.keyHash ? data.keyHash->octets() : reading.hashOf(key));
    if (!cursor.wants(keyText))
        return;
    const bool fromHash = key.empty() && data.keyHash && !types.empty();
    if (const std::string text =
            fromHash ? cdr::textOf(types.front()->plan(), data.keyHash->octets()) : cdr::textOf(key);
        !text.empty())
        cursor.note(keyText, asBytes(unescape(text).value_or(text)));
}

} // namespace

void showSample(Cursor& cursor, Typist& typist, const Submessage& data, ByteView payload)
{
    const bool wantsKey = cursor.wants(instance) || cursor.wants(keyText);
    const Reading reading = typist.read(data, payload);
    cdr::KeyValues key;
    if (reading) {
        cursor.note(sampleType, asBytes(reading.type->name));
        if (cursor.wants(definition))
            cursor.note(definition,
                        asBytes(reading.type->origin.file.empty() ? "the capture" : reading.type->origin.text()));
        if (reading.type->plan().sensitivity(reading.style) != 0)
            cursor.note(dialect, reading.dialect);
        Cursor values = cursor.again(payload.subspan(encapsulationSize), cursor.listener());
        if (!reading.walk(values, wantsKey ? &key : nullptr) && values.errorCount() == 0)
            values.expect(false, *reading.type->plan().root->group, "More bytes follow than the type describes");
        if (values.errorCount() > 0 || values.failed())
            key.clear();
    }
    if (wantsKey)
        noteInstance(cursor, data, typist.typesOf(data), reading, key);
}

bool walkTyped(Cursor& cursor, Editing& editing, bool keyOnly)
{
    const Typing given = editing.typings.empty() ? Typing() : editing.typings.front();
    editing.typings = editing.typings.subspan(editing.typings.empty() ? 0 : 1);
    if (cursor.reshaping() ? !cursor.has(sampleType) : given.type.empty() || cursor.remaining() < encapsulationSize)
        return false;
    const Result<SampleTypes> types =
        requireTypes(editing.library, asText(cursor.choose(sampleType, {0, asBytes(given.type)}).bytes));
    if (!types) {
        cursor.refuse(sampleType, types.error());
        return false;
    }
    const cdr::Plan& plan = types->front()->plan();
    std::optional<cdr::Style> style = cdr::Style::of(cursor.read(encapsulationOf(plan)));
    cursor.read(options);
    if (!style) {
        cursor.rest(serializedData);
        return true;
    }
    style->keyOnly = keyOnly;
    style->editable = true;
    if (plan.sensitivity(*style) != 0)
        style->quirks = quirksOf(cursor.choose(dialect, {given.dialect}).bits);
    const std::size_t origin = cursor.position();
    cdr::walk(cursor, plan, *style);
    cursor.read(endPadding, std::min(paddingFor(cursor.position() - origin, 4), cursor.remaining()));
    cursor.finish();
    return true;
}

std::vector<Typing> typingsOf(const Node& tree)
{
    std::vector<Typing> typings;
    for (const Node& submessage :
         tree.children.empty() ? std::span<const Node>() : std::span(tree.children.front().children)) {
        if (const Node* payload = submessage.child(payloadGroup)) {
            const Node* type = payload->child(sampleType);
            const Node* chosen = payload->child(dialect);
            typings.push_back(
                {std::string(type ? asText(type->bytes) : ""), static_cast<u8>(chosen ? chosen->bits : 0)});
        }
    }
    return typings;
}

std::vector<Node> payloadStart(const Typing& typing)
{
    return {{.field = &sampleType, .bytes = {typing.type.begin(), typing.type.end()}, .generated = true},
            {.field = &dialect, .bits = typing.dialect, .generated = true}};
}

Result<OwnedValue> computeKeyHash(const Site& site)
{
    const Site* submessage = &site;
    while (submessage->parent && submessage->node.field->name != "rtps.sm")
        submessage = submessage->parent;
    const Node* payload = submessage->node.child(payloadGroup);
    const Node* values = payload ? findFirst(*payload, "value") : nullptr;
    const ByteView bytes = values ? clip(site.bytes, payload->offset, payload->size) : ByteView();
    std::optional<cdr::Style> style = values ? cdr::Style::of(load<u16>(bytes.data(), ByteOrder::Big)) : std::nullopt;
    if (style) {
        const auto& plan = *static_cast<const cdr::Plan*>(values->field->traits.context);
        const Node* chosen = payload->child(dialect);
        const Node* keyFlag = findFirst(submessage->node, "rtps.flag.data.serialized_key");
        style->quirks = quirksOf(chosen ? chosen->bits : 0);
        style->keyOnly =
            keyFlag && keyFlag->bits != 0 && findFirst(submessage->node, "rtps.flag.data_present")->bits == 0;
        cdr::KeyValues key;
        Cursor cursor(bytes.subspan(encapsulationSize));
        cdr::walk(cursor, plan, *style, &key);
        const cdr::KeyHash hash = cdr::hashOf(plan, key, style->xcdr2);
        if (plan.isKeyed)
            return OwnedValue{0, {hash.begin(), hash.end()}};
    }
    // With nothing to compute it from, a hash stays as it is; one that was decoded is pinned unless it is all zeros.
    return OwnedValue{0, site.node.pinned ? Bytes(site.node.bytes.size()) : site.node.bytes};
}

} // namespace reprowire::rtps
