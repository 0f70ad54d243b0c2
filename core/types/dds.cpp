#include "core/types/dds.h"
#include "core/util/md5.h"

#include <set>

namespace reprowire::types {

using Kind = Type::Kind;

TypePtr idlBasicType(std::string_view name)
{
    static const std::map<std::string_view, TypePtr> all = [] {
        std::map<std::string_view, TypePtr> types;
        for (const char* same : {"boolean", "float", "double", "string", "int8", "int16", "int32", "int64", "uint8",
                                 "uint16", "uint32", "uint64"})
            types[same] = basicType(same);
        for (const auto& [word, plain] : {std::pair("short", "int16"),
                                          {"long", "int32"},
                                          {"long long", "int64"},
                                          {"unsigned short", "uint16"},
                                          {"unsigned long", "uint32"},
                                          {"unsigned long long", "uint64"}})
            types[word] = basicType(plain);
        const auto add = [&](std::string_view word, Type type) {
            types[word] = std::make_shared<Type>(std::move(type));
        };
        add("octet", {.kind = Kind::Unsigned, .name = "octet", .size = 1});
        add("char", {.kind = Kind::Unsigned, .name = "char", .size = 1, .character = true});
        add("wchar", {.kind = Kind::Unsigned, .name = "wchar", .size = 2, .character = true});
        add("long double", {.kind = Kind::LongDouble, .size = 16});
        add("wstring", {.kind = Kind::String, .wide = true});
        return types;
    }();
    const auto found = all.find(name);
    return found == all.end() ? nullptr : found->second;
}

TypePtr stringOf(bool wide, u32 bound)
{
    return std::make_shared<Type>(Type{.kind = Kind::String, .most = bound, .wide = wide});
}

Result<TypePtr> sequenceOf(TypePtr element, u32 bound)
{
    return finishForDds({.kind = Kind::Array, .most = bound, .members = {{"", std::move(element)}}});
}

Result<TypePtr> matrixOf(TypePtr element, const std::vector<u32>& dimensions)
{
    Result<TypePtr> type = std::move(element);
    for (auto size = dimensions.rbegin(); type && size != dimensions.rend(); ++size)
        type = *size == 0 ? failure("an array must have at least one element")
                          : finishForDds({.kind = Kind::Array, .size = *size, .members = {{"", *type}}});
    return type;
}

Result<TypePtr> mapOf(TypePtr key, TypePtr value, u32 bound)
{
    return finishForDds({.members = {{"key", std::move(key)}, {"value", std::move(value)}},
                         .extensibility = Type::Extensibility::Final})
        .and_then([&](const TypePtr& entry) {
            return finishForDds({.kind = Kind::Array, .most = bound, .members = {{"", entry}}, .isMap = true});
        });
}

TypePtr aliasOf(const TypePtr& type, const std::string& name)
{
    if (type->kind != Kind::Array || type->size == 0)
        return type;
    auto named = std::make_shared<Type>(*type);
    named->name = name;
    return named;
}

TypePtr referenceTo(std::string name)
{
    return std::make_shared<Type>(Type{
        .kind = Kind::Reference, .name = std::move(name), .target = std::make_shared<std::weak_ptr<const Type>>()});
}

u32 holderSize(u32 bits)
{
    return std::bit_ceil((std::clamp(bits, 1U, 64U) + 7) / 8);
}

void settleEnum(Type& type)
{
    const auto needsTopBit = [&](const auto& literal) {
        return static_cast<i64>(literal.first) >> (8 * type.size - 1) > 0;
    };
    type.kind =
        std::any_of(type.enumerators.begin(), type.enumerators.end(), needsTopBit) ? Kind::Unsigned : Kind::Signed;
    for (auto& [value, name] : type.enumerators)
        value = labelOf(value, type);
}

u64 labelOf(u64 bits, const Type& discriminator)
{
    const u32 unused = 64 - 8 * discriminator.size;
    return discriminator.kind == Kind::Signed ? static_cast<u64>(static_cast<i64>(bits << unused) >> unused)
                                              : bits << unused >> unused;
}

bool nestsWithoutStruct(const TypePtr& type, const Type& reference)
{
    std::set<TypePtr> seen;
    for (std::vector<TypePtr> open{type}; !open.empty();) {
        const TypePtr next = std::move(open.back());
        open.pop_back();
        if (!next || !seen.insert(next).second)
            continue;
        if (next->target == reference.target)
            return true;
        if (next->target) {
            open.push_back(next->target->lock());
        } else if (next->kind == Type::Kind::Array) {
            for (const Member& member : next->isMap ? next->members.front().type->members : next->members)
                open.push_back(member.type);
        }
    }
    return false;
}

u32 nameHash(std::string_view name)
{
    return load<u32>(md5(asBytes(name)).data(), ByteOrder::Little);
}

} // namespace reprowire::types
