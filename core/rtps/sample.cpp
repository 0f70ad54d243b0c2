#include "core/rtps/sample.h"

#include "core/rtps/building.h"
#include "core/rtps/payload.h"
#include "core/util/text.h"
#include "core/wire/as_generated.h"
#include "core/wire/tree.h"

namespace reprowire::rtps {

using namespace wire;
using enum FieldType;

const GeneratedField sampleType{"dds.type", "Type", Text, {.affectsLayout = true, .choice = "?"}};

namespace {

ValueNames dialectNames()
{
    ValueNames names;
    for (const cdr::Dialect& dialect : cdr::dialects())
        names.push_back({names.size(), dialect.name});
    return names;
}

const GeneratedField dialect{
    "dds.dialect", "Dialect", Unsigned, {.names = dialectNames(), .affectsLayout = true, .choice = "?"}, 1};
const GeneratedField definition{"dds.definition", "Defined in", Text};
const GeneratedField instance{"dds.instance", "Instance", Blob};
const GeneratedField keyText{"dds.key", "Key", Text};
const Octets endPadding{"dds.end_padding", "Padding", 0, Blob, {.derived = Derived::Padding}};

Result<OwnedValue> countEndPadding(const NodeContext& context)
{
    const Node* padding = context.parent->node.child(endPadding);
    return OwnedValue{padding ? padding->size % 4 : 0};
}

const U16 options =
    optionsField({.derived = Derived::Rule, .compute = countEndPadding, .restart = AlignmentRestart::InGroup});
/// These differ in their initial value, so that a new sample has the usual encoding of its type.
const std::array encapsulations{encapsulationField(0x01), encapsulationField(0x07), encapsulationField(0x09),
                                encapsulationField(0x0B)};

const U16& encapsulationOf(const cdr::CdrLayout& layout)
{
    return encapsulations[layout.usual.xcdr2 ? static_cast<std::size_t>(layout.usual.top) : 0];
}

cdr::Quirks quirksOf(u64 index)
{
    return index < cdr::dialects().size() ? cdr::dialects()[index].quirks : 0;
}

void walkPaddedValues(Cursor& cursor, const cdr::CdrLayout& layout, const cdr::CdrEncoding& encoding)
{
    const std::size_t origin = cursor.position();
    cdr::walk(cursor, layout, encoding);
    cursor.read(endPadding, std::min(paddingFor(cursor.position() - origin, 4), cursor.remaining()));
    cursor.finish();
}

void addInstance(Cursor& cursor, const Submessage& data, const SampleTypes& types, const SampleDecoder& decoder,
                 const cdr::KeyValues& key)
{
    if (cursor.wants(instance) && (data.keyHash || !key.empty()))
        cursor.addGenerated(instance, data.keyHash ? data.keyHash->octets() : decoder.hashOf(key));
    if (!cursor.wants(keyText))
        return;
    const bool fromHash = key.empty() && data.keyHash && !types.empty();
    if (const std::string text =
            fromHash ? cdr::textOf(types.front()->layout(), data.keyHash->octets()) : cdr::textOf(key);
        !text.empty())
        cursor.addGenerated(keyText, asBytes(unescape(text).value_or(text)));
}

} // namespace

void showSample(Cursor& cursor, TypeResolver& typeResolver, const Submessage& data, ByteView payload)
{
    const bool wantsKey = cursor.wants(instance) || cursor.wants(keyText);
    const SampleDecoder decoder = typeResolver.read(data, payload);
    cdr::KeyValues key;
    if (decoder) {
        cursor.addGenerated(sampleType, asBytes(decoder.type->name));
        if (cursor.wants(definition))
            cursor.addGenerated(
                definition, asBytes(decoder.type->origin.file.empty() ? "the capture" : decoder.type->origin.text()));
        if (decoder.type->layout().sensitivity(decoder.encoding) != 0)
            cursor.addGenerated(dialect, decoder.dialect);
        // A sample that was compressed or batched has been copied, so its bytes are not those of the message.
        const bool isInMessage = std::greater_equal()(payload.data(), cursor.data().data()) &&
                                 std::less()(payload.data(), std::to_address(cursor.data().end()));
        std::optional<AsGenerated> generated;
        if (!isInMessage && cursor.listener())
            generated.emplace(*cursor.listener(), cursor.data(), cursor.position());
        Cursor values = isInMessage ? cursor.subCursor(payload.subspan(encapsulationSize), cursor.listener())
                                    : Cursor(payload.subspan(encapsulationSize), generated ? &*generated : nullptr);
        if (!decoder.walk(values, wantsKey ? &key : nullptr) && values.errorCount() == 0)
            values.expect(false, *decoder.type->layout().root->group, "More bytes follow than the type describes");
        if (values.errorCount() > 0 || values.failed())
            key.clear();
    }
    if (wantsKey)
        addInstance(cursor, data, typeResolver.typesOf(data), decoder, key);
}

bool walkTyped(Cursor& cursor, ComposerContext& composer, bool keyOnly)
{
    const PayloadTypeChoice given = composer.typeChoices.empty() ? PayloadTypeChoice() : composer.typeChoices.front();
    composer.typeChoices = composer.typeChoices.subspan(composer.typeChoices.empty() ? 0 : 1);
    if (cursor.reshaping() ? !cursor.has(sampleType) : given.type.empty() || cursor.remaining() < encapsulationSize)
        return false;
    const Result<SampleTypes> types =
        requireTypes(composer.ddsTypes, asText(cursor.choose(sampleType, {0, asBytes(given.type)}).bytes));
    if (!types) {
        cursor.refuse(sampleType, types.error());
        return false;
    }
    const cdr::CdrLayout& layout = types->front()->layout();
    std::optional<cdr::CdrEncoding> encoding = cdr::CdrEncoding::of(cursor.read(encapsulationOf(layout)));
    cursor.read(options);
    if (!encoding) {
        cursor.rest(serializedData);
        return true;
    }
    encoding->keyOnly = keyOnly;
    encoding->editable = true;
    if (layout.sensitivity(*encoding) != 0)
        encoding->quirks = quirksOf(cursor.choose(dialect, {given.dialect}).bits);
    walkPaddedValues(cursor, layout, *encoding);
    return true;
}

void walkSamplePayload(Cursor& cursor, const cdr::CdrLayout& layout, cdr::CdrEncoding encoding)
{
    const auto group = cursor.group(payloadGroup);
    cursor.read(encapsulationOf(layout));
    cursor.read(options);
    encoding.editable = true;
    walkPaddedValues(cursor, layout, encoding);
}

std::vector<PayloadTypeChoice> typeChoicesOf(const Node& tree)
{
    std::vector<PayloadTypeChoice> typeChoices;
    for (const Node& submessage :
         tree.children.empty() ? std::span<const Node>() : std::span(tree.children.front().children)) {
        if (const Node* payload = submessage.child(payloadGroup)) {
            const Node* type = payload->child(sampleType);
            const Node* chosen = payload->child(dialect);
            const Node* values = type ? findFirst(*payload, "value") : nullptr;
            typeChoices.push_back({std::string(type ? asText(type->bytes) : ""),
                                   static_cast<u8>(chosen ? chosen->bits : 0), values ? values->owner : nullptr});
        }
    }
    return typeChoices;
}

std::vector<Node> payloadStart(const PayloadTypeChoice& typeChoice)
{
    return {{.field = &sampleType, .bytes = {typeChoice.type.begin(), typeChoice.type.end()}, .generated = true},
            {.field = &dialect, .bits = typeChoice.dialect, .generated = true}};
}

Result<OwnedValue> computeKeyHash(const NodeContext& context)
{
    const NodeContext* submessage = &context;
    while (submessage->parent && submessage->node.field->name != "rtps.sm")
        submessage = submessage->parent;
    const Node* payload = submessage->node.child(payloadGroup);
    const Node* values = payload ? findFirst(*payload, "value") : nullptr;
    const ByteView bytes = values ? clip(context.bytes, payload->offset, payload->size) : ByteView();
    const auto* type = values ? dynamic_cast<const SampleType*>(values->field->traits.owner) : nullptr;
    if (std::optional<cdr::CdrEncoding> encoding = encodingOf(bytes); encoding && type) {
        const cdr::CdrLayout& layout = type->layout();
        const Node* chosen = payload->child(dialect);
        const Node* keyFlag = findFirst(submessage->node, "rtps.flag.data.serialized_key");
        encoding->quirks = quirksOf(chosen ? chosen->bits : 0);
        encoding->keyOnly =
            keyFlag && keyFlag->bits != 0 && findFirst(submessage->node, "rtps.flag.data_present")->bits == 0;
        cdr::KeyValues key;
        Cursor cursor(bytes.subspan(encapsulationSize));
        cdr::walk(cursor, layout, *encoding, &key);
        const cdr::KeyHash hash = cdr::hashOf(layout, key, encoding->xcdr2);
        if (layout.isKeyed)
            return OwnedValue{0, {hash.begin(), hash.end()}};
    }
    // Without a typed key the hash keeps its value. A decoded hash is then pinned, unless it is all zeros.
    return OwnedValue{0, context.node.pinned ? Bytes(context.node.bytes.size()) : context.node.bytes};
}

} // namespace reprowire::rtps
