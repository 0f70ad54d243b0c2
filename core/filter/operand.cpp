#include "core/filter/operand.h"

#include "core/util/text.h"
#include "core/util/time_text.h"

#include <algorithm>
#include <cmath>

namespace reprowire::filter {
namespace {

using Domain = Operand::Domain;
using Transform = Operand::Transform;
using wire::FieldType;
using wire::OwnedValue;

Domain domainOf(FieldType type)
{
    if (wire::holdsBytes(type))
        return wire::isText(type) ? Domain::Text : Domain::Bytes;
    return wire::isSigned(type) || type == FieldType::NtpTime ? Domain::Signed : Domain::Unsigned;
}

Result<OwnedValue> parseText(const Syntax& literal)
{
    const bool raw = !literal.text.starts_with('"');
    return (raw ? Result<std::string>(unquoted(literal)) : unescape(unquoted(literal)))
        .map([](const std::string& text) {
            return OwnedValue{0, {text.begin(), text.end()}};
        });
}

/// Reads a constant for a payload value, which may be a number or text. `field` is null after a slice or a function.
Result<ConstantRange> parseAny(const Syntax& literal, const wire::FieldName* field, const KnownMembers& members)
{
    const QByteArray word = QByteArray::fromStdString(std::string(literal.text));
    // An integer is not read as a double, which would round it above 2^53.
    const Result<u64> integer = wire::parseUnsigned(literal.text.substr(word.startsWith('-') ? 1 : 0));
    bool isNumber = integer.has_value();
    const long double number =
        integer ? static_cast<long double>(*integer) * (word.startsWith('-') ? -1 : 1) : word.toDouble(&isNumber);
    return parseText(literal).and_then([&](const OwnedValue& parsed) {
        Result<std::string> text = std::string(asText(parsed.bytes));
        if (!isNumber && field)
            text = members.requireText(*field, *text);
        return text.map([&](const std::string& letters) {
            const OwnedValue value{0, {letters.begin(), letters.end()}};
            return isNumber ? ConstantRange{value, value, number, number} : ConstantRange{value, value};
        });
    });
}

/// As in Wireshark, a single byte may be written with one digit, as in `payload[0] == 0`.
Result<Bytes> parseByteString(std::string_view text)
{
    const std::string_view digits = text.substr(equalIgnoringCase(text.substr(0, 2), "0x") ? 2 : 0);
    return digits.size() == 1 ? parseHex(fmt::format("0{}", digits)) : parseHex(text);
}

/// Fields that share a name may name their values differently, so each field is tried.
Result<OwnedValue> parseFor(const wire::FieldName& name, std::string_view text)
{
    for (const wire::Field* field : name.fields) {
        if (Result<OwnedValue> value = wire::parseValue(*field, text)) {
            value->bits = comparable(*field, value->view()).bits;
            return value;
        }
    }
    return wire::parseValue(name.first(), text);
}

Result<ConstantRange> parseSubnet(const wire::FieldName& name, std::string_view text)
{
    const bool ipv6 = name.first().type == FieldType::Ipv6;
    const std::size_t slash = text.find('/');
    const Result<u64> length = wire::parseUnsigned(text.substr(slash + 1), ipv6 ? 128 : 32);
    if (!length)
        return tl::make_unexpected(length.error());
    return parseFor(name, text.substr(0, slash)).map([&](const OwnedValue& address) {
        const u64 hostBits = ipv6 ? 0 : u64{UINT32_MAX} >> *length;
        ConstantRange range{{address.bits & ~hostBits, address.bytes}, {address.bits | hostBits, address.bytes}};
        for (std::size_t bit = *length; bit < address.bytes.size() * 8; ++bit) {
            range.low.bytes[bit / 8] &= static_cast<u8>(~(0x80U >> bit % 8));
            range.high.bytes[bit / 8] |= static_cast<u8>(0x80U >> bit % 8);
        }
        return range;
    });
}

Checked<Transform> compileSlice(const Syntax& syntax)
{
    static const QRegularExpression pattern(R"(^\[\s*(-?\d{1,8})?\s*(?:([:-])\s*(\d{1,8})?)?\s*\]$)");
    const QRegularExpressionMatch parts = pattern.match(QString::fromStdString(std::string(syntax.text)));
    const i64 start = parts.captured(1).toLongLong();
    const i64 second = parts.captured(3).toLongLong();
    const bool toEnd = parts.captured(2) == ":" && parts.capturedLength(3) == 0;
    i64 size = 1;
    if (parts.capturedLength(2) > 0)
        size = parts.captured(2) == ":" ? second : second - start + 1;
    if (!parts.hasMatch() || (size <= 0 && !toEnd))
        return syntax.fails(phrase("a slice is [start:length], [first-last], [start:] or [index]"));
    return Transform{.start = start, .size = toEnd ? std::nullopt : std::optional(static_cast<std::size_t>(size))};
}

Checked<TypedOperand> compileCall(const Syntax& call, CompileContext& context)
{
    using Function = std::pair<std::string_view, Transform::Kind>;
    constexpr std::array functions{Function{"len", Transform::Kind::Length}, Function{"count", Transform::Kind::Count},
                                   Function{"lower", Transform::Kind::Lower},
                                   Function{"upper", Transform::Kind::Upper}};
    const Syntax& name = call.children[0];
    const auto* function = std::find_if(functions.begin(), functions.end(), [&](const Function& known) {
        return equalIgnoringCase(known.first, name.text);
    });
    if (function == functions.end())
        return name.fails(phrase("the functions are len, count, lower and upper"));
    return compileOperand(call.children[1], context).and_then([&](TypedOperand inner) -> Checked<TypedOperand> {
        const Transform::Kind kind = function->second;
        if (kind != Transform::Kind::Count && !inner.holdsBytes())
            return call.children[1].fails(phrase("{} takes text or bytes", function->first));
        inner.operand.transforms.push_back({kind});
        inner.operand.domain =
            kind == Transform::Kind::Length || kind == Transform::Kind::Count ? Domain::Unsigned : Domain::Text;
        return TypedOperand{inner.operand};
    });
}

Checked<TypedOperand> compileField(const Syntax& word, CompileContext& context)
{
    if (word.kind != Syntax::Kind::Word)
        return word.fails(phrase("a field is needed here, as in: topic == \"text\" or frame contains \"text\""));
    const Result<wire::FieldNamePtr> name = context.members.require(word.text);
    if (!name)
        return word.fails(name.error());
    const wire::NameId id = (*name)->id;
    auto known = std::ranges::find(context.names, id, &wire::FieldName::id);
    if (known == context.names.end())
        known = context.names.insert(known, *name);
    const Domain domain = wire::isValueId(id) ? Domain::Any : domainOf((*name)->first().type);
    return TypedOperand{{static_cast<std::size_t>(known - context.names.begin()), {}, domain}, *name};
}

Checked<TypedOperand> addTransform(TypedOperand typed, const Syntax& syntax)
{
    if (syntax.kind == Syntax::Kind::Slice) {
        const bool isAddress = typed.field && typed.field->first().type == FieldType::Ipv4;
        if (!typed.holdsBytes() && !isAddress)
            return syntax.fails(phrase("only text, bytes and addresses have slices; for the bits of a number use &"));
        return compileSlice(syntax).map([&](const Transform& transform) {
            typed.operand.transforms.push_back(transform);
            typed.operand.domain = typed.operand.domain == Domain::Text ? Domain::Text : Domain::Bytes;
            return TypedOperand{typed.operand};
        });
    }
    const std::string_view text = syntax.children[0].text;
    const FieldType type = typed.field ? typed.field->first().type : FieldType::Blob;
    // The mask of bytes is in hex, with or without 0x. A mask of another size than its slice is a number.
    if (typed.operand.domain == Domain::Bytes) {
        const Result<Bytes> bytes =
            type == FieldType::Ipv6
                ? parseFor(*typed.field, text).map([](const OwnedValue& value) { return value.bytes; })
                : parseByteString(text);
        const std::optional<std::size_t> size =
            typed.operand.transforms.empty() ? std::nullopt : typed.operand.transforms.back().size;
        if (bytes && (!size || (bytes->size() == size && (!text.starts_with("0x") || size > 8)))) {
            typed.operand.transforms.push_back({.kind = Transform::Kind::ByteMask, .byteMask = *bytes});
            return typed;
        }
    }
    const Result<u64> mask = type == FieldType::Ipv4 && text.find('.') != std::string_view::npos
                                 ? parseFor(*typed.field, text).map([](const OwnedValue& value) { return value.bits; })
                                 : wire::parseUnsigned(text);
    if (!mask)
        return syntax.children[0].fails(mask.error());
    if (typed.operand.domain == Domain::Any) {
        typed.operand.transforms.push_back({Transform::Kind::Integer});
        typed.field = nullptr;
    } else if (typed.holdsBytes()) {
        if (typed.operand.transforms.empty() || typed.operand.transforms.back().size.value_or(SIZE_MAX) > 8)
            return syntax.fails(phrase("& takes a number, or a slice of at most 8 bytes"));
    }
    if (typed.holdsBytes())
        typed.operand.domain = Domain::Unsigned;
    typed.operand.transforms.push_back({.kind = Transform::Kind::Mask, .mask = *mask});
    return typed;
}

} // namespace

wire::Value comparable(const wire::Field& field, wire::Value value)
{
    if (field.type == FieldType::NtpTime || field.type == FieldType::NtpDuration)
        value.bits = static_cast<u64>(fromNtp(value.bits, wire::isSigned(field.type)));
    else if (field.type == FieldType::CString && !value.bytes.empty() && value.bytes.back() == 0)
        value.bytes = value.bytes.first(value.bytes.size() - 1);
    return value;
}

Checked<ConstantRange> TypedOperand::constant(const Syntax& literal, const KnownMembers& members) const
{
    const std::string_view text = unquoted(literal);
    const FieldType type = field ? field->first().type : FieldType::Blob;
    const bool address = type == FieldType::Ipv4 || type == FieldType::Ipv6;
    if (address && text.find('/') != std::string_view::npos)
        return parseSubnet(*field, text).map_error([&](const std::string& cause) {
            return literal.fails(cause).value();
        });

    if (operand.domain == Domain::Any)
        return parseAny(literal, field.get(), members).map_error([&](const std::string& cause) {
            return literal.fails(cause).value();
        });

    Result<OwnedValue> value;
    if (address || type == FieldType::Mac || (field && !holdsBytes()))
        value = parseFor(*field, text);
    else if (!holdsBytes())
        value = wire::parseUnsigned(text).map([](u64 bits) { return OwnedValue{bits}; });
    else if (operand.domain == Domain::Text || literal.kind == Syntax::Kind::String)
        value = parseText(literal);
    else
        value = parseByteString(text).map([](Bytes bytes) { return OwnedValue{0, std::move(bytes)}; });
    if (value)
        return ConstantRange{*value, *value};
    const bool mayBeText = holdsBytes() && type != FieldType::Ipv6;
    if (mayBeText && literal.kind == Syntax::Kind::Word)
        return literal.fails(phrase("{}; put text in double quotes", value.error()));
    return literal.fails(value.error());
}

Checked<TypedOperand> compileOperand(const Syntax& syntax, CompileContext& context)
{
    const Syntax& head = syntax.children[0];
    Checked<TypedOperand> typed =
        head.kind == Syntax::Kind::Call ? compileCall(head, context) : compileField(head, context);
    for (std::size_t i = 1; typed && i < syntax.children.size(); ++i)
        typed = addTransform(*typed, syntax.children[i]);
    return typed;
}

bool namesField(const Syntax& operand)
{
    const Syntax& head = operand.children[0];
    return operand.children.size() > 1 || head.kind == Syntax::Kind::Call ||
           (head.kind == Syntax::Kind::Word && wire::Registry::find(head.text));
}

std::string_view unquoted(const Syntax& literal)
{
    if (literal.kind != Syntax::Kind::String)
        return literal.text;
    const std::size_t start = literal.text.find('"') + 1;
    return literal.text.substr(start, literal.text.size() - start - 1);
}

} // namespace reprowire::filter
