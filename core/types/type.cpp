#include "core/types/type.h"

#include "core/util/text.h"

#include <QString>

#include <utility>

namespace reprowire::types {

using Kind = Type::Kind;

namespace {

Result<> checkMembers(const Type& type)
{
    constexpr u32 largestDataId = 0xFFF;
    std::set<u32> ids;
    for (const Member& member : type.members) {
        if (type.tagged && member.id.value_or(UINT32_MAX) > largestDataId)
            return failure("{} needs a Data ID from 0 to 4095, because every member of a tagged struct must have one "
                           "(PRS_SOMEIP_00230)",
                           printable(member.name));
        if (member.type->bitCount != 0 && (!member.place || type.tagged))
            return failure("{} has {} bits, and such a number is supported only as a member of a struct without tags",
                           member.type->text(), member.type->bitCount);
        if ((type.tagged || type.kind == Kind::Union) && !ids.insert(member.id.value_or(0)).second)
            return failure("{} has the same id as another member (PRS_SOMEIP_00201)", printable(member.name));
    }
    return {};
}

Result<> checkWidths(const Type& type)
{
    const Layout& layout = type.layout;
    for (const std::optional<u8> width : {type.length, layout.arrayLength, layout.stringLength, layout.structLength,
                                          layout.unionLength, layout.selector}) {
        if (width && (*width > 4 || *width == 3))
            return failure("a length field or a selector must have 0, 1, 2 or 4 bytes, not {}", *width);
    }
    if (layout.selector == 0)
        return failure("the selector of a union must have at least one byte");
    for (const u8 alignment : {layout.alignment.value_or(1), type.paddedTo}) {
        if (!std::has_single_bit(alignment))
            return failure("the alignment must be a power of two, not {}", alignment);
    }
    if (type.isNumber() &&
        (!std::has_single_bit(type.size) || type.size > 8 || (type.kind == Kind::Float && type.size < 4)))
        return failure("a number of {} is not supported", counted(type.size, "byte"));
    return {};
}

Result<TypePtr> checkedSize(Type type, bool countElements)
{
    constexpr u64 mostFields = 200'000;
    constexpr u32 largestSize = 16 << 20;
    type.depth = 1;
    type.fieldCount = 1;
    for (const Member& member : type.members) {
        const bool ofOctets = member.type->kind == Kind::Unsigned && member.type->size == 1;
        type.depth = std::max(type.depth, member.type->depth + 1);
        type.fieldCount += member.type->fieldCount * (countElements && !ofOctets ? std::max(type.size, 1U) : 1);
    }
    if (type.depth > deepestType)
        return failure("{} is nested more than {} deep", type.text(), deepestType);
    if (type.fieldCount > mostFields || type.size > largestSize)
        return failure("{} has more than {} fields, or more than 16 MB", type.text(), grouped(mostFields));
    return std::make_shared<Type>(std::move(type));
}

Result<> placeBitFields(std::vector<Member>& members)
{
    u32 next = 0;
    for (Member& member : members) {
        const Type& type = *member.type;
        if (member.place || (type.bitCount == 0 && (next % 8 == 0 || !type.isNumber()))) {
            if (std::exchange(next, 0) % 8 != 0)
                return failure("{} does not start at a byte boundary", printable(member.name));
            continue;
        }
        const u32 count = type.bitCount != 0 ? type.bitCount : 8 * type.size;
        // A byte order has a meaning only for whole bytes.
        const bool isLittle = type.layout.order == ByteOrder::Little && next % 8 == 0 && count % 8 == 0;
        member.place = wire::BitPlace{next, count, isLittle ? ByteOrder::Little : ByteOrder::Big};
        next += count;
    }
    if (next % 8 != 0)
        return failure("the bit fields up to {} do not fill whole bytes", printable(members.back().name));
    return {};
}

} // namespace

std::string Origin::text() const
{
    if (column > 0)
        return fmt::format("{}:{}:{}", printable(file), line, column);
    return line > 0 ? fmt::format("{}:{}", printable(file), line) : printable(file);
}

Layout Layout::with(const Layout& inner) const
{
    const auto pick = [&](auto member) { return inner.*member ? inner.*member : this->*member; };
    return {pick(&Layout::order),
            pick(&Layout::arrayLength),
            pick(&Layout::stringLength),
            pick(&Layout::structLength),
            pick(&Layout::unionLength),
            pick(&Layout::selector),
            pick(&Layout::alignment),
            pick(&Layout::encoding),
            pick(&Layout::legacyStrings),
            pick(&Layout::dynamicLength),
            pick(&Layout::lengthCoversSelector),
            pick(&Layout::selectorFirst)};
}

std::string Type::text() const
{
    constexpr std::array words{"bool", "uint", "int", "float", "string", "", "struct", "union", "long double", ""};
    if (!name.empty())
        return printable(name);
    if (isMap)
        return fmt::format("map<{}, {}>", members.front().type->members.front().type->text(),
                           members.front().type->members.back().type->text());
    const char* keyword = wide ? "wstring" : words[static_cast<std::size_t>(kind)];
    const std::string word = kind == Kind::Array ? members.front().type->text() : keyword;
    if (isNumber())
        return kind == Kind::Boolean ? word : word + std::to_string(bitCount != 0 ? bitCount : size * 8);
    // The outer dimension is written first, as in IDL.
    if (const Type* inner = kind == Kind::Array ? members.front().type.get() : nullptr;
        inner && size != 0 && inner->kind == Kind::Array && inner->size != 0 && inner->name.empty()) {
        std::size_t place = word.size();
        for (; inner->kind == Kind::Array && inner->size != 0 && inner->name.empty();
             inner = inner->members.front().type.get())
            place = word.rfind('[', place - 1);
        return fmt::format("{}[{}]{}", word.substr(0, place), size, word.substr(place));
    }
    if (kind == Kind::Array || (kind == Kind::String && size + most > 0))
        return fmt::format("{}[{}]", word, size ? std::to_string(size) : most ? fmt::format("..{}", most) : "");
    return word;
}

const Type& Type::resolved() const
{
    const TypePtr type = target ? target->lock() : nullptr;
    return type ? *type : *this;
}

Result<TypePtr> finish(Type type)
{
    const bool isArray = type.kind == Kind::Array;
    return checkedSize(std::move(type), isArray).and_then([](const TypePtr& whole) {
        return checkMembers(*whole).and_then([&] { return checkWidths(*whole); }).map([&] { return whole; });
    });
}

Result<TypePtr> finishForDds(Type type)
{
    std::set<u32> ids;
    std::set<std::string_view> names;
    for (const Member& member : type.members) {
        if (!names.insert(member.name).second)
            return failure("there are two members named {}", printable(member.name));
        if (member.id && !ids.insert(*member.id).second)
            return failure("{} has the same id as another member", printable(member.name));
    }
    return checkedSize(std::move(type), false);
}

TypePtr basicType(std::string_view name)
{
    static const std::map<QString, TypePtr> all = [] {
        std::map<QString, TypePtr> types;
        const auto add = [&](const QString& word, Kind kind, u32 size) {
            types[word] = std::make_shared<Type>(Type{.kind = kind, .size = size});
        };
        for (const u32 size : {1U, 2U, 4U, 8U}) {
            for (const auto& [stem, kind] :
                 {std::pair("uint", Kind::Unsigned), {"int", Kind::Signed}, {"sint", Kind::Signed}})
                add(stem + QString::number(size * 8), kind, size);
        }
        for (const auto& [word, size] : {std::pair("float", 4U), {"float32", 4}, {"double", 8}, {"float64", 8}})
            add(word, Kind::Float, size);
        add("bool", Kind::Boolean, 1);
        add("boolean", Kind::Boolean, 1);
        add("string", Kind::String, 0);
        return types;
    }();
    QString word = QString::fromUtf8(name.data(), std::ssize(name)).toLower();
    for (const char* prefix : {"a_", "std::", "std_", "cpp_"})
        word.remove(0, word.startsWith(prefix) ? static_cast<qsizetype>(qstrlen(prefix)) : 0);
    const auto found = all.find(word.endsWith("_t") ? word.chopped(2) : word);
    return found == all.end() ? nullptr : found->second;
}

Result<> setBitCount(Type& number, u64 bits)
{
    if (bits == 0 || bits > 64 || (number.kind == Kind::Float && bits != 32 && bits != 64))
        return failure("{} cannot have {} bits", number.text(), bits);
    number.size = std::bit_ceil(static_cast<u32>(bits + 7) / 8);
    number.bitCount = bits == u64{8} * number.size ? u8{0} : static_cast<u8>(bits);
    return {};
}

Result<TypePtr> arrayOf(TypePtr element, Type array)
{
    array.kind = Kind::Array;
    array.members = {{"", std::move(element)}};
    return finish(std::move(array));
}

Result<TypePtr> structOf(std::vector<Member> members, std::string name)
{
    const bool tagged = std::any_of(members.begin(), members.end(), [](const Member& member) { return member.id; });
    return placeBitFields(members).and_then(
        [&] { return finish({.name = std::move(name), .members = std::move(members), .tagged = tagged}); });
}

} // namespace reprowire::types
