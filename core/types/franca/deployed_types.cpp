#include "core/types/franca/deployed_types.h"

#include "core/types/idl/expression.h"
#include "core/wire/value_text.h"

#include <QString>

#include <utility>

namespace reprowire::types::franca {

using Kind = Type::Kind;

namespace {

bool isNamed(std::string_view full, std::string_view name)
{
    return full == name || (full.ends_with(name) && full[full.size() - name.size() - 1] == '.');
}

/// The full names that `name` may stand for: first in each namespace that the file imports, and then as it is written.
std::vector<std::string> spellingsOf(const std::string& name, const FrancaFile& file)
{
    std::vector<std::string> all;
    for (const std::string& scope : file.namespaces) {
        if (scope.ends_with('*'))
            all.push_back(scope.substr(0, scope.size() - 1) + name);
        else if (isNamed(scope, name))
            all.push_back(scope);
    }
    all.push_back(name);
    return all;
}

/// The older deployment specification has a key for each place of use, such as SomeIpArgEnumWidth for "EnumWidth".
std::string keyIn(const SettingsBlock& settings, const std::string& setting)
{
    for (const char* use : {"Attr", "Arg", "Struct", "Union"}) {
        if (std::string key = "SomeIp" + (use + setting); !settings.word(key).empty())
            return key;
    }
    return "SomeIp" + setting;
}

template <class T, class To>
void applySetting(const SettingsBlock& settings, const std::string& setting, To& to)
{
    if (const std::optional<T> value = narrowed<T>(settings.number(keyIn(settings, setting))))
        to = *value;
}

Result<> deployNumber(Type& type, const SettingsBlock& settings)
{
    const bool isEnumeration = !type.enumerators.empty();
    if (isEnumeration)
        applySetting<u32>(settings, "EnumWidth", type.size);
    if (isEnumeration && settings.word("EnumBackingType").starts_with("Int"))
        type.kind = Kind::Signed;
    u64 bits = u64{type.size} * 8;
    applySetting<u32>(settings, isEnumeration ? "EnumBitWidth" : "IntegerBitWidth", bits);
    if (!std::has_single_bit(bits) || bits < 8)
        return failure(
            "its deployment sets SomeIpIntegerBitWidth or SomeIpEnumBitWidth, but bit packing is not supported");
    // CommonAPI never sends more bits than an integer has.
    type.size = isEnumeration ? static_cast<u32>(bits / 8) : std::min(type.size, static_cast<u32>(bits / 8));
    return {};
}

/// MurmurHash3 of 32 bits with the seed 0. No library that the project uses has this variant.
u32 murmurHash(ByteView bytes)
{
    const auto mixed = [](u32 word) { return std::rotl(word * 0xCC9E2D51, 15) * 0x1B873593; };
    u32 hash = 0;
    std::size_t at = 0;
    for (; at + 4 <= bytes.size(); at += 4)
        hash = std::rotl(hash ^ mixed(load<u32>(&bytes[at], ByteOrder::Little)), 13) * 5 + 0xE6546B64;
    hash ^= mixed(load<u32>(toArray<4>(bytes.subspan(at)).data(), ByteOrder::Little)) ^ static_cast<u32>(bytes.size());
    hash = (hash ^ hash >> 16) * 0x85EBCA6B;
    hash = (hash ^ hash >> 13) * 0xC2B2AE35;
    return hash ^ hash >> 16;
}

/// The keyword of the block in which a deployment overrides the settings of a type for one use.
std::string_view overrideKeywordOf(Kind kind)
{
    switch (kind) {
    case Kind::Struct: return "#struct";
    case Kind::Union: return "#union";
    case Kind::Array: return "#array";
    default: return "#enumeration";
    }
}

void deployString(Type& type, const SettingsBlock& settings)
{
    using Encoding = wire::TextCoding::Encoding;
    applySetting<u8>(settings, "StringLengthWidth", type.length);
    if (type.length == 0)
        applySetting<u32>(settings, "StringLength", type.size);
    const std::string_view encoding = settings.word("SomeIpStringEncoding");
    if (encoding == "utf16le")
        type.layout.encoding = Encoding::Utf16Le;
    else if (encoding == "utf16be")
        type.layout.encoding = Encoding::Utf16Be;
    else if (!encoding.empty())
        type.layout.encoding = Encoding::Utf8;
}

void deployUnion(Type& type, const SettingsBlock& settings)
{
    applySetting<u8>(settings, "UnionLengthWidth", type.length);
    applySetting<u8>(settings, "UnionTypeWidth", type.layout.selector);
    if (type.length == 0)
        applySetting<u32>(settings, "UnionMaxLength", type.size);
    if (const std::string_view usual = settings.word(keyIn(settings, "UnionDefaultOrder")); !usual.empty())
        type.layout.selectorFirst = usual == "false";
}

} // namespace

DeployedTypes::DeployedTypes(std::vector<const FrancaFile*> visible, Definitions& to)
    : m_files(std::move(visible)), m_to(to)
{
    constexpr u32 widthBeforeGeneration4 = 4;
    for (const FrancaFile* file : m_files) {
        for (const FrancaToken& import : file->imports) {
            if (!import.text.ends_with("SOMEIP_deployment_spec.fdepl"))
                continue;
            if (import.text.ends_with("CommonAPI-SOMEIP_deployment_spec.fdepl"))
                m_enumWidth = widthBeforeGeneration4;
            return;
        }
    }
}

LocatedDeclaration DeployedTypes::collection(std::string_view name) const
{
    for (const FrancaFile* file : m_files) {
        for (const Collection& one : file->collections) {
            if (isNamed(one.name, name))
                return {file, &one};
        }
    }
    return {};
}

LocatedDeclaration DeployedTypes::lookUp(const std::string& name, const LocatedDeclaration& user, int depth) const
{
    const auto in = [](const FrancaFile* file, const Collection& holder, const std::string& wanted) {
        for (const Declaration& one : holder.declarations) {

            if (!one.isOperation() && wanted.ends_with(one.name) && isNamed(holder.name + '.' + one.name, wanted))
                return LocatedDeclaration{file, &holder, &one};
        }
        return LocatedDeclaration();
    };
    if (const LocatedDeclaration own = in(user.file, *user.collection, name); own.declaration)
        return own;
    if (const LocatedDeclaration base =
            user.collection->base.empty() || depth > 16 ? LocatedDeclaration() : collection(user.collection->base);
        base.collection)
        return lookUp(name, base, depth + 1);
    std::vector<const FrancaFile*> files{user.file};
    files.insert(files.end(), m_files.begin(), m_files.end());
    for (const std::string& spelling : spellingsOf(name, *user.file)) {
        for (const FrancaFile* file : files) {
            for (const Collection& holder : file->collections) {
                if (const LocatedDeclaration found = in(file, holder, spelling); found.declaration)
                    return found;
            }
        }
    }
    return {};
}

SettingsBlock DeployedTypes::settingsOf(const LocatedDeclaration& declared) const
{
    for (const FrancaFile* file : m_files) {
        for (const Deployment& deployment : file->deployments) {
            const SettingsBlock settings =
                isNamed(declared.collection->name, deployment.target)
                    ? deployment.settings.inner(declared.declaration->name, declared.declaration->keyword)
                    : SettingsBlock();
            if (settings)
                return settings;
        }
    }
    return {};
}

Result<TypePtr> DeployedTypes::typeOf(const LocatedDeclaration& declared)
{
    return m_cache.get(declared.declaration, declared.declaration->name, [&] { return build(declared); });
}

Result<TypePtr> DeployedTypes::typeOf(const TypeUse& use, const LocatedDeclaration& user, const SettingsBlock& settings)
{
    return named(use.type, user)
        .and_then([&](const TypePtr& plain) { return use.isArray ? arrayOf(plain) : plain; })
        .and_then([&](const TypePtr& type) { return deployed(type, settings, user); });
}

Result<std::vector<Member>> DeployedTypes::membersOf(const std::vector<TypeUse>& uses, const LocatedDeclaration& user,
                                                     const SettingsBlock& settings)
{
    std::vector<Member> members;
    for (const TypeUse& use : uses) {
        const Result<TypePtr> type = typeOf(use, user, settings.inner(use.name));
        if (!type)
            return tl::make_unexpected(type.error());
        members.push_back({use.name, *type});
    }
    return members;
}

Result<TypePtr> DeployedTypes::named(const std::string& name, const LocatedDeclaration& user)
{
    if (const LocatedDeclaration declared = lookUp(name, user); declared.declaration)
        return typeOf(declared);
    if (name == "ByteBuffer")
        return arrayOf(basicType("uint8"), {.name = name});
    if (TypePtr basic = basicType(name == "Integer" ? "int32" : name))
        return basic;
    return failure("the type {} is in none of the loaded files", printable(name));
}

/// Builds a struct, a union or an enumeration, including the members that it inherits.
Result<Type> DeployedTypes::derived(const LocatedDeclaration& declared, int depth)
{
    const Declaration& own = *declared.declaration;
    if (std::cmp_greater(depth, deepestType))
        return failure("{} contains itself", printable(own.name));
    const Kind kind = own.keyword == "struct" ? Kind::Struct : own.keyword == "union" ? Kind::Union : Kind::Unsigned;
    Result<TypePtr> base =
        finish({.kind = kind, .size = kind == Kind::Unsigned ? m_enumWidth : 0U, .allowsNull = false});
    // The type of a polymorphic struct is a union, so its members are built apart from it.
    if (const LocatedDeclaration parent = lookUp(own.base, declared); !own.base.empty())
        base = parent.declaration && isPolymorphic(parent) ? derived(parent, depth + 1).and_then(finish)
                                                           : named(own.base, declared);
    const Result<std::vector<Member>> members = membersOf(own.uses, declared, settingsOf(declared));
    if (!base || !members)
        return tl::make_unexpected(base ? members.error() : base.error());
    Type type = **base;
    type.name = own.name;
    for (Member member : *members) {
        member.id = kind == Kind::Union ? std::optional<u32>(type.members.size() + 1) : std::nullopt;
        type.members.push_back(std::move(member));
    }
    return addEnumerators(declared, type).map([&] { return type; });
}

Result<> DeployedTypes::addEnumerators(const LocatedDeclaration& declared, Type& type) const
{
    for (const auto& [name, expression] : declared.declaration->enumerators) {
        const Result<u64> value = !expression.empty()        ? valueOf(expression, *declared.collection)
                                  : type.enumerators.empty() ? 0
                                                             : type.enumerators.back().first + 1;
        if (!value)
            return failure("the value of {} cannot be computed: {}", printable(name), value.error());
        type.enumerators.emplace_back(*value, name);
        if (expression.starts_with('-') || static_cast<i64>(*value) < 0)
            type.kind = Kind::Signed;
    }
    return {};
}

/// Franca's expressions are a subset of those of IDL, except for binary numbers and the dots in names.
Result<u64> DeployedTypes::valueOf(const std::string& expression, const Collection& scope, int depth) const
{
    constexpr int deepest = 8;
    if (const Result<u64> plain = wire::parseUnsigned(expression))
        return plain;
    const SourceFile source{"", QString::fromStdString(expression).replace('.', "::").toStdString()};
    const std::vector<idl::IdlToken> words = idl::tokenize(source);
    const auto lookUpConstant = [&](const std::string& name, const idl::IdlToken& at) {
        const std::size_t last = name.rfind("::");
        const Collection* holder =
            last == std::string::npos
                ? &scope
                : collection(QString::fromStdString(name.substr(0, last)).replace("::", ".").toStdString()).collection;
        for (const NamedExpression& constant :
             holder&& depth < deepest ? std::span(holder->constants) : std::span<const NamedExpression>()) {
            if (const Result<u64> value = constant.name == name.substr(name.rfind(':') + 1)
                                              ? valueOf(constant.expression, *holder, depth + 1)
                                              : tl::make_unexpected(""))
                return idl::Constant{static_cast<long double>(static_cast<i64>(*value))};
        }
        throw idl::IdlError{at.origin(), phrase("no constant named {} is declared before this point", printable(name))};
    };
    try {
        idl::IdlTokens tokens(words, words.empty() ? idl::IdlToken{.file = &source.path} : words.back());
        return idl::evaluate(tokens, lookUpConstant).bits();
    } catch (const idl::IdlError& error) {
        return tl::make_unexpected(error.text);
    }
}

bool DeployedTypes::isPolymorphic(LocatedDeclaration declared) const
{
    for (u32 depth = 0; declared.declaration && declared.declaration->keyword == "struct" && depth < deepestType;
         ++depth) {
        if (declared.declaration->hasModifier || declared.declaration->base.empty())
            return declared.declaration->hasModifier;
        declared = lookUp(declared.declaration->base, declared);
    }
    return false;
}

/// On the wire, a serial of 4 bytes says which of the derived structs follows. That is a union without a length.
Result<TypePtr> DeployedTypes::polymorphic(const LocatedDeclaration& declared)
{
    const auto derivesFromIt = [&](LocatedDeclaration other) {
        for (u32 depth = 0; other.declaration && other.declaration != declared.declaration && depth < deepestType;
             ++depth)
            other = other.declaration->base.empty() ? LocatedDeclaration() : lookUp(other.declaration->base, other);
        return other.declaration == declared.declaration;
    };
    Type type{.kind = Kind::Union,
              .name = declared.declaration->name,
              .allowsNull = false,
              .length = 0,
              .layout = {.selector = 4}};
    for (const FrancaFile* file : m_files) {
        for (const Collection& holder : file->collections) {
            for (const Declaration& candidate : holder.declarations) {
                const LocatedDeclaration other{file, &holder, &candidate};
                if (candidate.keyword != "struct" || !derivesFromIt(other))
                    continue;
                Result<TypePtr> members = derived(other).and_then(finish);
                if (!members)
                    return members;
                std::string signature;
                appendSignature(other, signature);
                type.members.push_back({candidate.name, *members, murmurHash(asBytes(signature))});
            }
        }
    }
    return finish(std::move(type));
}

void DeployedTypes::appendSignature(const LocatedDeclaration& declared, std::string& signature, int depth) const
{
    constexpr std::size_t longest = 1 << 20;
    if (!declared.declaration || std::cmp_greater(depth, deepestType) || signature.size() > longest)
        return;
    const Declaration& own = *declared.declaration;
    if (!own.base.empty())
        appendSignature(lookUp(own.base, declared), signature, depth + 1);
    const std::map<std::string_view, std::string> kinds{
        {"struct", declared.collection->name + '.' + own.name + "FStructType"},
        {"enumeration", "FEnumerationType"},
        {"array", "FArrayType"},
        {"union", "FUnionType"},
        {"map", "FMapType"}};
    if (const auto kind = kinds.find(own.keyword); kind != kinds.end())
        signature += kind->second;
    if (own.keyword == "enumeration") {
        Bytes count;
        appendNumber(count, own.enumerators.size(), 4, ByteOrder::Little);
        signature += asText(count);
    }
    for (const TypeUse& use : own.uses) {
        if (const LocatedDeclaration inner = lookUp(use.type, declared); inner.declaration)
            appendSignature(inner, signature, depth + 1);
        else
            signature += use.type;
        if (own.keyword == "struct")
            signature += use.name;
    }
}

Result<TypePtr> DeployedTypes::build(const LocatedDeclaration& declared)
{
    const Declaration& own = *declared.declaration;
    const SettingsBlock settings = settingsOf(declared);
    Result<TypePtr> plain;
    if (own.keyword == "typedef" || own.keyword == "array") {
        plain = typeOf(own.uses.front(), declared, {}).and_then([&](const TypePtr& type) {
            return own.keyword == "array" ? arrayOf(type) : type;
        });
    } else if (own.keyword == "map") {
        plain = membersOf(own.uses, declared, settings)
                    .and_then([](std::vector<Member> pair) { return structOf(std::move(pair)); })
                    .and_then([](const TypePtr& pair) { return arrayOf(pair); });
    } else if (isPolymorphic(declared)) {
        return polymorphic(declared);
    } else {
        plain = derived(declared).and_then(finish);
    }
    return plain.and_then([&](const TypePtr& type) { return deployed(type, settings, declared); });
}

void DeployedTypes::sizeArray(Type& array, const std::string& kind, const SettingsBlock& settings,
                              const LocatedDeclaration& user)
{
    const std::optional<u64> width = settings.number(keyIn(settings, kind + "LengthWidth"));
    if (width && (*width > 4 || *width == 3))
        m_to.notes.push_back(
            {{user.file->path, user.declaration->line},
             phrase("{}: the deployment gives a length width of {}, which is not 0, 1, 2 or 4, so 4 is used",
                    printable(user.declaration->name), *width)});
    else
        applySetting<u8>(settings, kind + "LengthWidth", array.length);
    // CommonAPI does not enforce the bounds of an array that has a length field.
    if (array.length == 0)
        applySetting<u32>(settings, kind + "MaxLength", array.size);
    else
        array.size = 0;
}

Result<TypePtr> DeployedTypes::deployed(const TypePtr& plain, const SettingsBlock& settings,
                                        const LocatedDeclaration& user)
{
    if (!settings)
        return plain;
    Type type = *plain;
    const SettingsBlock overrides = settings.inner(overrideKeywordOf(type.kind));
    for (const SettingsBlock& one : {settings, overrides}) {
        if (type.kind == Kind::String)
            deployString(type, one);
        else if (type.kind == Kind::Union)
            deployUnion(type, one);
        else if (type.kind == Kind::Struct)
            applySetting<u8>(one, "StructLengthWidth", type.length);
        else if (type.kind == Kind::Array)
            sizeArray(type,
                      type.name == "ByteBuffer"    ? type.name
                      : one.keyWith("Map").empty() ? "Array"
                                                   : "Map",
                      one, user);
        else if (const Result<> sized = deployNumber(type, one); !sized)
            return tl::make_unexpected(sized.error());
    }
    for (Member& member : type.members) {
        // The settings of an array also apply to its elements, unless the elements are arrays too.
        const bool appliesToElements = type.kind == Kind::Array && member.type->kind != Kind::Array;
        const Result<TypePtr> inner =
            deployed(member.type, appliesToElements ? settings : overrides.inner(member.name), user);
        if (!inner)
            return inner;
        member.type = *inner;
    }
    return finish(std::move(type));
}

} // namespace reprowire::types::franca
