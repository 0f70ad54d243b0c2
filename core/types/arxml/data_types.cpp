#include "core/types/arxml/model.h"

namespace reprowire::types::arxml {

namespace {

using Kind = Type::Kind;

Element propertiesOf(const Element& datatype)
{
    return datatype["SW-DATA-DEF-PROPS"]["SW-DATA-DEF-PROPS-VARIANTS"]["SW-DATA-DEF-PROPS-CONDITIONAL"];
}

TypePtr baseTypeOf(const Element& base)
{
    if (TypePtr named = basicType(base.name()); named && named->isNumber())
        return named;
    const std::string_view encoding = base["BASE-TYPE-ENCODING"].text();
    const std::string bits(base["BASE-TYPE-SIZE"].text());
    if (encoding == "BOOLEAN")
        return basicType("bool");
    if (encoding == "IEEE754")
        return basicType("float" + bits);
    return basicType((encoding == "2C" ? "int" : "uint") + bits);
}

} // namespace

DataTypes::DataTypes(ElementIndex& index) : m_index(index)
{
    for (const Element& set : index.withTag("DATA-TYPE-MAPPING-SET")) {
        for (const Element& map : set["DATA-TYPE-MAPS"].children())
            m_implementations.emplace(index.target(map["APPLICATION-DATA-TYPE-REF"]),
                                      map["IMPLEMENTATION-DATA-TYPE-REF"]);
    }
    for (const std::string_view holder :
         {"TLV-DATA-ID-DEFINITION-SET", "TRANSFORMATION-PROPS-TO-SERVICE-INTERFACE-ELEMENT-MAPPING-SET", "I-SIGNAL"}) {
        for (const Element& set : index.withTag(holder)) {
            for (const Element& definition : set.findAll("TLV-DATA-ID-DEFINITION")) {
                for (const Element& reference : definition.children()) {
                    if (reference.tag().ends_with("-REF"))
                        m_dataIds[index.target(reference)] =
                            narrowed<u32>(definition["ID"].number()).value_or(UINT32_MAX);
                }
            }
        }
    }
}

Result<TypePtr> DataTypes::typeOf(const Element& datatype)
{
    return m_cache.get(datatype, datatype.name(), [&] { return build(datatype); });
}

Result<Member> DataTypes::memberOf(const Element& prototype)
{
    const Element reference =
        prototype["TYPE-TREF"] ? prototype["TYPE-TREF"] : prototype["TYPE-REFERENCE"]["TYPE-REFERENCE-REF"];
    return (reference ? referred(reference) : typeOf(prototype)).map([&](TypePtr type) {
        const auto id = m_dataIds.find(prototype);
        return Member{std::string(prototype.name()), std::move(type),
                      id == m_dataIds.end() ? std::nullopt : std::optional(id->second),
                      prototype["IS-OPTIONAL"].isTrue()};
    });
}

Result<TypePtr> DataTypes::argumentsOf(const Element& operation, std::string_view direction)
{
    std::vector<Element> arguments = operation["ARGUMENTS"].children();
    std::erase_if(arguments, [&](const Element& argument) {
        return argument["DIRECTION"].text() != direction && argument["DIRECTION"].text() != "INOUT";
    });
    return record({}, arguments, false);
}

Result<TypePtr> DataTypes::referred(const Element& reference)
{
    if (const Element datatype = m_index.target(reference))
        return typeOf(datatype);
    // The standard types are often in a separate file that the user does not have, so they are also recognized by name.
    const std::string_view path = reference.text();
    if (TypePtr basic = basicType(path.substr(path.rfind('/') + 1)))
        return basic;
    return path.empty() ? failure("it has no reference to a data type")
                        : failure("the type {} is in none of the loaded files", printable(path));
}

Result<TypePtr> DataTypes::build(const Element& datatype)
{
    const std::string_view category = datatype["CATEGORY"].text();
    const std::vector<Element> parts =
        (datatype["SUB-ELEMENTS"] ? datatype["SUB-ELEMENTS"] : datatype["ELEMENTS"]).children();
    if (category == "STRING")
        return text(datatype);
    // A variable-size array is a struct of a size and an array. On the wire it is only the array, with a length field.
    if (category == "STRUCTURE" && datatype["DYNAMIC-ARRAY-SIZE-PROFILE"] && parts.size() == 2)
        return typeOf(parts.back());
    // Likewise, a struct of a selector and a union is only the union on the wire.
    if (category == "STRUCTURE" && parts.size() == 2 && parts.back()["CATEGORY"].text() == "UNION")
        return typeOf(parts.back());
    if (category == "STRUCTURE" || category == "UNION")
        return record(datatype, parts, category == "UNION");
    if (category == "VARIANT")
        return record(datatype, datatype["TEMPLATE-ARGUMENTS"].children(), true);
    if (category == "ASSOCIATIVE_MAP")
        return record({}, datatype["TEMPLATE-ARGUMENTS"].children(), false).and_then([](const TypePtr& pair) {
            return arrayOf(pair);
        });
    if ((category == "ARRAY" || category == "VECTOR") && datatype.tag() != "APPLICATION-PRIMITIVE-DATA-TYPE")
        return array(datatype);
    return value(datatype).and_then([&](const TypePtr& plain) { return withNames(datatype, plain); });
}

Result<TypePtr> DataTypes::record(const Element& datatype, const std::vector<Element>& parts, bool isUnion)
{
    std::vector<Member> members;
    for (const Element& part : parts) {
        const Element argument = part["TEMPLATE-TYPE-REF"];
        const std::string_view nameInMap = members.empty() ? "key" : "value";
        const std::string_view name = isUnion ? argument.text().substr(argument.text().rfind('/') + 1) : nameInMap;
        Result<Member> member = argument ? referred(argument).map([&](TypePtr type) {
            return Member{std::string(name), std::move(type)};
        })
                                         : memberOf(part);
        if (!member)
            return tl::make_unexpected(member.error());
        if (isUnion)
            member->id = members.size() + 1;
        members.push_back(std::move(*member));
    }
    if (isUnion)
        return finish({.kind = Kind::Union, .name = std::string(datatype.name()), .members = std::move(members)});
    return structOf(std::move(members), std::string(datatype.name()));
}

Result<TypePtr> DataTypes::array(const Element& datatype)
{
    const Element argument = datatype["TEMPLATE-ARGUMENTS"].find("TEMPLATE-TYPE-REF");
    Element element = argument ? datatype : datatype["ELEMENT"];
    if (!element)
        element = datatype["SUB-ELEMENTS"]["IMPLEMENTATION-DATA-TYPE-ELEMENT"];
    if (!element)
        return failure("the array {} has no element type", printable(datatype.name()));
    const u32 count =
        narrowed<u32>(std::max(element["ARRAY-SIZE"].number(), element["MAX-NUMBER-OF-ELEMENTS"].number())).value_or(0);
    const bool varies =
        datatype["CATEGORY"].text() == "VECTOR" || element["ARRAY-SIZE-SEMANTICS"].text() == "VARIABLE-SIZE";
    return (argument ? referred(argument) : memberOf(element).map([](const Member& member) { return member.type; }))
        .and_then([&](const TypePtr& type) { return arrayOf(type, {.size = varies ? 0 : count, .most = count}); });
}

Result<TypePtr> DataTypes::text(const Element& datatype)
{
    constexpr u32 markAndTerminator = 4;
    const Element properties = propertiesOf(datatype)["SW-TEXT-PROPS"];
    const bool wide = m_index.target(properties["BASE-TYPE-REF"])["BASE-TYPE-ENCODING"].text().starts_with("UTF-16");
    // SW-MAX-TEXT-SIZE counts code points, and a code point takes up to four bytes.
    const u32 count = narrowed<u16>(properties["SW-MAX-TEXT-SIZE"].number()).value_or(0);
    Type type{.kind = Kind::String, .most = count ? 4 * count + markAndTerminator : 0};
    if (properties["ARRAY-SIZE-SEMANTICS"].text() == "FIXED-SIZE") {
        const auto implementation = m_implementations.find(datatype);
        const TypePtr bytes =
            implementation == m_implementations.end() ? nullptr : referred(implementation->second).value_or(nullptr);
        type.size = bytes && bytes->kind == Kind::Array && bytes->size
                        ? bytes->size * bytes->members.front().type->size + (wide ? 2 : 3)
                        : count * (wide ? 2 : 1) + markAndTerminator;
    }
    if (wide)
        type.layout.encoding = wire::TextCoding::Encoding::Utf16Be;
    return finish(std::move(type));
}

Result<TypePtr> DataTypes::value(const Element& datatype)
{
    const Element properties = propertiesOf(datatype);
    if (const auto implementation = m_implementations.find(datatype); implementation != m_implementations.end())
        return referred(implementation->second);
    for (const Element& alias : {datatype["TYPE-REFERENCE-REF"], properties["IMPLEMENTATION-DATA-TYPE-REF"]}) {
        if (alias)
            return referred(alias);
    }
    const Element base = properties["BASE-TYPE-REF"];
    const std::string_view baseName = base.text().substr(base.text().rfind('/') + 1);
    for (const TypePtr& type : {basicType(datatype.name()), baseTypeOf(m_index.target(base)), basicType(baseName),
                                datatype["CATEGORY"].text() == "BOOLEAN" ? basicType("bool") : nullptr}) {
        if (type)
            return type;
    }
    return failure("{} has no base type, and no DATA-TYPE-MAP gives it one", printable(datatype.name()));
}

Result<TypePtr> DataTypes::withNames(const Element& datatype, const TypePtr& plain)
{
    const Element method = m_index.target(propertiesOf(datatype)["COMPU-METHOD-REF"]);
    if (!method || (plain->kind != Kind::Unsigned && plain->kind != Kind::Signed))
        return plain;
    Type type = *plain;
    type.enumerators.clear();
    type.bits.clear();
    for (const Element& scale : method["COMPU-INTERNAL-TO-PHYS"]["COMPU-SCALES"].children()) {
        const std::string_view word =
            scale["COMPU-CONST"]["VT"] ? scale["COMPU-CONST"]["VT"].text() : scale["SYMBOL"].text();
        const u64 mask = scale["MASK"].number().value_or(0);
        const std::optional<u64> number = scale["LOWER-LIMIT"].number();
        if (mask != 0 && std::none_of(type.bits.begin(), type.bits.end(),
                                      [&](const Type::BitRange& known) { return known.mask == mask; }))
            type.bits.push_back({std::string(scale["SHORT-LABEL"] ? scale["SHORT-LABEL"].text() : word), mask});
        else if (mask == 0 && !word.empty() && number &&
                 (!scale["UPPER-LIMIT"] || number == scale["UPPER-LIMIT"].number()))
            type.enumerators.emplace_back(*number, word);
    }
    type.name = datatype.name();
    return type.enumerators.empty() && type.bits.empty() ? plain : finish(std::move(type));
}

} // namespace reprowire::types::arxml
