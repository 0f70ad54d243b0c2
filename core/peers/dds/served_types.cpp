#include "core/peers/dds/served_types.h"

#include "core/peers/dds/serializing.h"
#include "core/types/dds.h"
#include "core/util/md5.h"

#include <nlohmann/json.hpp>

#include <bit>

// The keys of the JSON here are the members of the IDL in core/rtps/xtypes.cpp.
namespace reprowire::peers::dds {

using Json = nlohmann::ordered_json;
using rtps::xtypes::Structure;
using types::Type;
namespace flag = rtps::xtypes::flag;

struct ServedTypes::ServedObject {
    /// The identifier, with the size of the serialized TypeObject.
    Json sizedId;
    Json object;
    /// The sized identifiers of the types that this type contains, at any depth.
    std::set<Json> dependencies;
};

namespace {

Json idOfKind(const std::string& kind)
{
    return {{"_d", kind}};
}

Json hashPrefix(ByteView bytes, std::ptrdiff_t size)
{
    const auto hash = md5(bytes);
    return Bytes(hash.begin(), hash.begin() + size);
}

std::string basicKindOf(const Type& type)
{
    if (type.kind == Type::Kind::Boolean)
        return "BOOLEAN";
    if (type.name == "octet")
        return "BYTE";
    std::string_view family = type.kind == Type::Kind::Signed ? "INT" : "UINT";
    if (type.character)
        family = "CHAR";
    else if (type.kind == Type::Kind::Float || type.kind == Type::Kind::LongDouble)
        family = "FLOAT";
    return fmt::format("{}{}", family, 8 * type.size);
}

/// Makes either the minimal or the complete TypeObjects of a type. It throws `std::range_error` for a recursive type.
class TypeObjectMaker {
public:
    TypeObjectMaker(bool complete, ServedTypes::EnumFlags enumFlags, ServedTypes::ServedObjects& objects)
        : m_complete(complete),
          m_equivalence(complete ? "COMPLETE" : "MINIMAL"),
          m_enumFlags(enumFlags),
          m_objects(objects)
    {
    }

    /// For a type that has a TypeObject of its own: a struct, a union, an enum, a bitmask or a bitset.
    const ServedTypes::ServedObject& objectOf(const Type& type, const std::string& name)
    {
        constexpr std::ptrdiff_t hashSize = 14;
        const auto [made, isNew] = m_made.try_emplace(&type);
        if (!isNew)
            return made->second ? *made->second : throw std::range_error("a recursive type");
        std::set<Json> outer = std::exchange(m_dependencies, {});
        Json object{
            {"_d", m_equivalence},
            {m_complete ? "complete" : "minimal", type.isNumber() ? ofLiterals(type, name) : ofMembers(type, name)}};
        const Bytes bytes = serializedValue(Structure::TypeObject, object);
        const Json id{{"_d", m_equivalence}, {"hash", hashPrefix(bytes, hashSize)}};
        ServedTypes::ServedObject served{
            {{"type", id}, {"size", bytes.size()}}, std::move(object), std::exchange(m_dependencies, std::move(outer))};
        made->second = m_objects.try_emplace(id.dump(), std::make_shared<ServedTypes::ServedObject>(std::move(served)))
                           .first->second;
        return *made->second;
    }

private:
    static constexpr u32 largestSmallBound = 255;

    Json idOf(const types::TypePtr& given)
    {
        const Type& type = given->resolved();
        if (type.kind == Type::Kind::String) {
            const bool small = type.most <= largestSmallBound;
            return {{"_d", fmt::format("{}_{}STRING", small ? "SMALL" : "LARGE", type.wide ? "W" : "")},
                    {small ? "small_bound" : "large_bound", type.most}};
        }
        if (type.kind == Type::Kind::Array)
            return idOfCollection(type);
        if (type.kind == Type::Kind::LongDouble || (type.isNumber() && type.enumerators.empty() && type.bits.empty()))
            return idOfKind(basicKindOf(type));
        const ServedTypes::ServedObject& served = objectOf(type, type.name);
        m_dependencies.insert(served.sizedId);
        m_dependencies.insert(served.dependencies.begin(), served.dependencies.end());
        return served.sizedId["type"];
    }

    Json idOfCollection(const Type& type)
    {
        std::vector<u32> sizes{type.size != 0 ? type.size : type.most};
        types::TypePtr element = type.members.front().type;
        for (; type.size != 0 && element->kind == Type::Kind::Array && element->size != 0;
             element = element->members.front().type)
            sizes.push_back(element->size);
        const bool small = std::ranges::max(sizes) <= largestSmallBound;
        Json detail{{"flags", flag::discardsOnFailure},
                    {"element", idOf(type.isMap ? element->members.back().type : element)}};
        if (type.size != 0)
            detail[small ? "small_sizes" : "large_sizes"] = sizes;
        else
            detail["bound"] = type.most;
        if (type.isMap)
            detail.update({{"key_flags", flag::discardsOnFailure}, {"key", idOf(element->members.front().type)}});
        // An identifier that contains no hash is the same for minimal and complete types.
        detail["equivalence"] = detail.dump().find("hash") == std::string::npos ? "BOTH" : m_equivalence;
        std::string_view shape = type.size != 0 ? "array" : "sequence";
        if (type.isMap)
            shape = "map";
        return unionOf(fmt::format("{}_{}", small ? "small" : "large", shape), std::move(detail));
    }

    /// The IDL lets the name of a member select it, with no discriminator.
    static Json unionOf(const std::string& member, Json value) { return {{member, std::move(value)}}; }

    Json withName(Json member, const std::string& name) const
    {
        member[m_complete ? "name" : "name_hash"] = m_complete ? Json(name) : hashPrefix(asBytes(name), 4);
        return member;
    }

    Json bodyOf(u32 flags, const std::string& name) const
    {
        return {{"flags", flags},
                {"header", m_complete ? Json{{"type_name", name}} : Json::object()},
                {"members", Json::array()}};
    }

    static u32 flagsOf(const types::Member& member)
    {
        return flag::discardsOnFailure | (member.optional ? flag::isOptional : 0) |
               (member.key ? flag::isKey | flag::mustUnderstand : 0) | (member.isDefault ? flag::isDefault : 0);
    }

    Json ofMembers(const Type& type, const std::string& name)
    {
        // A type that states no extensibility is written as final.
        constexpr std::array extensibilityFlags{flag::isFinal, flag::isFinal, flag::isAppendable, flag::isMutable};
        Json body = bodyOf(extensibilityFlags[static_cast<std::size_t>(type.extensibility)], name);
        for (const types::Member& member : type.members) {
            Json described{{"id", member.id.value_or(0)}, {"flags", flagsOf(member)}, {"type", idOf(member.type)}};
            if (type.discriminator)
                described["labels"] = std::set<i32>(member.labels.begin(), member.labels.end());
            body["members"].push_back(withName(std::move(described), member.name));
        }
        if (type.discriminator)
            body["discriminator"] = {{"flags", flag::discardsOnFailure}, {"type", idOf(type.discriminator)}};
        else
            body["header"]["base"] = idOfKind("NONE");
        return unionOf(type.discriminator ? "union_type" : "struct_type", std::move(body));
    }

    Json ofLiterals(const Type& type, const std::string& name) const
    {
        Json body = bodyOf(type.isBitset || m_enumFlags == ServedTypes::EnumFlags::None ? 0 : flag::isFinal, name);
        if (!type.isBitset)
            body["header"]["bit_bound"] = 8 * type.size;
        for (const auto& [value, literal] :
             std::map<i32, std::string>(type.enumerators.begin(), type.enumerators.end()))
            body["members"].push_back(withName({{"literal", {{"value", value}}}}, literal));
        for (const Type::BitRange& range : type.bits) {
            Json described{{"position", std::countr_zero(range.mask)}};
            if (const auto count = static_cast<u32>(std::popcount(range.mask)); type.isBitset)
                described.update(
                    {{"bits", count},
                     {"holder", count == 1 ? "BOOLEAN" : fmt::format("UINT{}", 8 * types::holderSize(count))}});
            body["members"].push_back(withName(std::move(described), range.name));
        }
        if (!type.enumerators.empty())
            return unionOf("enum_type", std::move(body));
        return unionOf(type.isBitset ? "bitset_type" : "bitmask_type", std::move(body));
    }

    const bool m_complete;
    const std::string m_equivalence;
    const ServedTypes::EnumFlags m_enumFlags;
    ServedTypes::ServedObjects& m_objects;
    /// An entry is null while its TypeObject is being made.
    std::map<const Type*, std::shared_ptr<const ServedTypes::ServedObject>> m_made;
    /// The dependencies of the TypeObject that is being made.
    std::set<Json> m_dependencies;
};

} // namespace

Bytes ServedTypes::add(const Type& type, const std::string& announcedName, EnumFlags enumFlags)
{
    Json information;
    try {
        for (const bool complete : {false, true}) {
            const ServedObject& own = TypeObjectMaker(complete, enumFlags, m_objects).objectOf(type, announcedName);
            // The list of dependencies may be left out, and a long one would not fit in a parameter.
            information[complete ? "complete" : "minimal"] = {{"own", own.sizedId},
                                                              {"dependency_count", own.dependencies.size()}};
        }
    } catch (const std::range_error&) {
        return {};
    }
    return serializedValue(Structure::Information, information);
}

Bytes ServedTypes::replyTo(ByteView request) const
{
    const Json asked = rtps::xtypes::readRequest(request);
    if (asked.is_null() || !asked["call"].back().is_object())
        return {};
    Json described = Json::array();
    std::set<Json> dependencies;
    for (const Json& id : asked["call"].back().value("type_ids", Json())) {
        if (const auto found = m_objects.find(id.dump()); found != m_objects.end()) {
            described.push_back({{"type", id}, {"object", found->second->object}});
            dependencies.insert(found->second->dependencies.begin(), found->second->dependencies.end());
        }
    }
    if (described.empty())
        return {};
    Json reply{{"request", asked["request"]}};
    if (asked["call"].contains("get_types"))
        reply["call"]["get_types"]["result"]["types"] = std::move(described);
    else
        reply["call"]["get_dependencies"]["result"]["dependent_typeids"] = dependencies;
    return serializedPayload(Structure::Reply, reply);
}

} // namespace reprowire::peers::dds
