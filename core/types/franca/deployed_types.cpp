#include "core/types/franca/deployed_types.h"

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

template <class T, class To>
void applySetting(const SettingsBlock& settings, std::string_view key, To& to)
{
    if (const std::optional<T> value = narrowed<T>(settings.number(key)))
        to = *value;
}

bool isPacked(const Type& type, const SettingsBlock& settings)
{
    const u64 whole = u64{type.size} * 8;
    return type.isNumber() && (settings.number("SomeIpIntegerBitWidth").value_or(whole) != whole ||
                               settings.number("SomeIpEnumBitWidth").value_or(whole) != whole);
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
    applySetting<u8>(settings, "SomeIpStringLengthWidth", type.length);
    if (type.length == 0)
        applySetting<u32>(settings, "SomeIpStringLength", type.size);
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
    applySetting<u8>(settings, "SomeIpUnionLengthWidth", type.length);
    applySetting<u8>(settings, "SomeIpUnionTypeWidth", type.layout.selector);
    if (type.length == 0)
        applySetting<u32>(settings, "SomeIpUnionMaxLength", type.size);
    if (const std::string_view usual = settings.word("SomeIpUnionDefaultOrder"); !usual.empty())
        type.layout.selectorFirst = usual == "false";
}

} // namespace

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
Result<Type> DeployedTypes::derived(const LocatedDeclaration& declared)
{
    const Declaration& own = *declared.declaration;
    if (!own.nonNumericEnumerator.empty())
        return failure("the value of {} is an expression, but only plain numbers are supported",
                       printable(own.nonNumericEnumerator));
    const Kind kind = own.keyword == "struct" ? Kind::Struct : own.keyword == "union" ? Kind::Union : Kind::Unsigned;
    const Result<TypePtr> base =
        own.base.empty() ? finish({.kind = kind, .size = kind == Kind::Unsigned ? 1U : 0U, .allowsNull = false})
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
    for (const auto& [value, name] : own.enumerators)
        type.enumerators.emplace_back(value.value_or(type.enumerators.empty() ? 0 : type.enumerators.back().first + 1),
                                      name);
    return type;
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
    } else {
        plain = derived(declared).and_then(finish);
    }
    return plain.and_then([&](const TypePtr& type) { return deployed(type, settings, declared); });
}

void DeployedTypes::sizeArray(Type& array, const std::string& stem, const SettingsBlock& settings,
                              const LocatedDeclaration& user)
{
    const std::optional<u64> width = settings.number(stem + "LengthWidth");
    if (width && (*width > 4 || *width == 3))
        m_to.notes.push_back(
            {{user.file->path, user.declaration->line},
             phrase("{}: the deployment gives a length width of {}, which is not 0, 1, 2 or 4, so 4 is used",
                    printable(user.declaration->name), *width)});
    else
        applySetting<u8>(settings, stem + "LengthWidth", array.length);
    // CommonAPI does not enforce the bounds of an array that has a length field.
    if (array.length == 0)
        applySetting<u32>(settings, stem + "MaxLength", array.size);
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
            applySetting<u8>(one, "SomeIpStructLengthWidth", type.length);
        else if (!type.enumerators.empty())
            applySetting<u32>(one, "SomeIpEnumWidth", type.size);
        for (const char* stem :
             {type.name == "ByteBuffer" ? "SomeIpByteBuffer" : "SomeIpArray", "SomeIpAttrMap", "SomeIpArgMap"}) {
            if (type.kind == Kind::Array && (type.name != "ByteBuffer" || stem == std::string_view("SomeIpByteBuffer")))
                sizeArray(type, stem, one, user);
        }
    }
    if (isPacked(type, settings))
        return failure(
            "its deployment sets SomeIpIntegerBitWidth or SomeIpEnumBitWidth, but bit packing is not supported");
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
