#include "core/rtps/type_objects.h"

#include "core/rtps/xtypes.h"
#include "core/types/dds.h"
#include "core/types/difference.h"

#include <nlohmann/json.hpp>

namespace reprowire::rtps::xtypes {

using namespace types;
using Json = nlohmann::ordered_json;
using Kind = Type::Kind;

namespace {

/// The selected member of a union, which follows its discriminator.
const Json& caseOf(const Json& chosen)
{
    return chosen.back();
}

/// Turns TypeObjects into types. It throws if a TypeObject is missing or invalid.
class TypeObjectConverter {
public:
    TypeObjectConverter(const Objects& objects, const std::vector<std::string>& words) : m_objects(objects)
    {
        for (const std::string& word : words)
            m_words.emplace(nameHash(word), word);
    }

    TypePtr ofId(const Json& id)
    {
        static const std::map<std::string, const char*> basics{
            {"BOOLEAN", "boolean"},      {"BYTE", "octet"},    {"INT8", "int8"},     {"INT16", "int16"},
            {"INT32", "int32"},          {"INT64", "int64"},   {"UINT8", "uint8"},   {"UINT16", "uint16"},
            {"UINT32", "uint32"},        {"UINT64", "uint64"}, {"FLOAT32", "float"}, {"FLOAT64", "double"},
            {"FLOAT128", "long double"}, {"CHAR8", "char"},    {"CHAR16", "wchar"}};
        const std::string kind = id.at("_d");
        const Json& detail = caseOf(id);
        if (const auto basic = basics.find(kind); basic != basics.end())
            return idlBasicType(basic->second);
        if (kind.ends_with("STRING"))
            return stringOf(kind.ends_with("WSTRING"), detail);
        if (kind.ends_with("_SEQUENCE"))
            return sequenceOf(ofId(detail.at("element")), detail.at("bound")).value();
        if (kind.ends_with("_ARRAY"))
            return matrixOf(ofId(detail.at("element")),
                            detail.at(kind == "SMALL_ARRAY" ? "small_sizes" : "large_sizes"))
                .value();
        if (kind.ends_with("_MAP"))
            return mapOf(ofId(detail.at("key")), ofId(detail.at("element")), detail.at("bound")).value();
        return ofKey(id.dump());
    }

    TypePtr ofKey(const std::string& key)
    {
        if (const auto known = m_built.find(key); known != m_built.end())
            return known->second;
        if (++m_depth > 4 * deepestType)
            throw std::range_error("nested too deeply");
        const Json& object = *m_objects.at(key);
        const Json& body = caseOf(object);
        const TypePtr reference = m_built[key] = referenceTo(body.at("header").value("type_name", ""));
        TypePtr type = ofObject(object.at("_d"), body, reference->name);
        if (nestsWithoutStruct(type, *reference))
            throw std::range_error("an alias or a list of itself");
        *reference->target = m_built[key] = type;
        if (reference.use_count() > 1)
            referred.push_back(type);
        --m_depth;
        return type;
    }

    std::vector<TypePtr> referred;

private:
    TypePtr ofObject(const std::string& kind, const Json& body, const std::string& name)
    {
        const auto part = [&](const char* key) { return ofId(body.at(key).at("type")); };
        const Json& header = body.at("header");
        if (kind == "ALIAS")
            return aliasOf(part("body"), name);
        if (kind == "SEQUENCE")
            return sequenceOf(part("element"), header.at("bound")).value();
        if (kind == "ARRAY")
            return matrixOf(part("element"), header.at("large_sizes")).value();
        if (kind == "MAP")
            return mapOf(part("key"), part("element"), header.at("bound")).value();
        Type type{.name = name};
        if (kind == "UNION") {
            type.kind = Kind::Union;
            type.discriminator = part("discriminator");
            if (type.discriminator->kind >= Kind::Float)
                throw std::range_error("no discriminator");
        } else if (kind == "STRUCT" && header.at("base").at("_d") != "NONE") {
            const TypePtr base = ofId(header.at("base"));
            type.members = base->kind == Kind::Struct ? base->members : throw std::range_error("no base");
        }
        if (kind == "STRUCT" || kind == "UNION")
            addMembers(type, body);
        else
            addLiterals(type, kind, body);
        return finishForDds(std::move(type)).value();
    }

    void addMembers(Type& type, const Json& body)
    {
        using enum Type::Extensibility;
        const u32 typeFlags = body.at("flags");
        type.extensibility = typeFlags & flag::isAppendable ? Appendable : Final;
        if (typeFlags & flag::isMutable)
            type.extensibility = Mutable;
        for (const Json& given : body.at("members")) {
            const u32 flags = given.at("flags");
            const bool inUnion = type.kind == Kind::Union;
            Member member{nameOf(given),
                          ofId(given.at("type")),
                          given.at("id").get<u32>() & largestMemberId,
                          !inUnion && (flags & flag::isOptional) != 0,
                          !inUnion && (flags & flag::isKey) != 0,
                          {},
                          inUnion && (flags & flag::isDefault) != 0};
            for (const Json& label : given.value("labels", Json::array()))
                member.labels.push_back(labelOf(static_cast<u64>(label.get<i64>()), *type.discriminator));
            type.members.push_back(std::move(member));
        }
    }

    void addLiterals(Type& type, const std::string& kind, const Json& body) const
    {
        constexpr u32 widest = 64;
        type.kind = Kind::Unsigned;
        type.isBitset = kind == "BITSET";
        u32 end = 0;
        for (const Json& given : body.at("members")) {
            if (kind == "ENUM") {
                type.enumerators.emplace_back(given.at("literal").at("value").get<i64>(), nameOf(given));
                continue;
            }
            const u32 position = given.at("position");
            const u32 count = given.value("bits", 1U);
            if (count == 0 || position + count > widest)
                throw std::range_error("no such bits");
            end = std::max(end, position + count);
            type.bits.push_back({nameOf(given), UINT64_MAX >> (widest - count) << position});
        }
        type.most = type.isBitset ? end : 0;
        type.size = holderSize(body.at("header").value("bit_bound", end));
        if (kind == "ENUM")
            settleEnum(type);
    }

    std::string nameOf(const Json& member) const
    {
        if (member.contains("name"))
            return member["name"];
        const u32 hash = load<u32>(member.at("name_hash").get<std::array<u8, 4>>().data(), ByteOrder::Little);
        const auto found = m_words.find(hash);
        return found == m_words.end() ? hashedMemberName(hash) : found->second;
    }

    const Objects& m_objects;
    std::map<u32, std::string> m_words;
    std::map<std::string, TypePtr> m_built;
    u32 m_depth = 0;
};

} // namespace

std::optional<BuiltType> buildType(const std::string& id, const Objects& objects, const std::vector<std::string>& words)
{
    try {
        TypeObjectConverter builder(objects, words);
        TypePtr type = builder.ofKey(id);
        return BuiltType{std::move(type), std::move(builder.referred)};
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

} // namespace reprowire::rtps::xtypes
