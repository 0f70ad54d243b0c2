#include "core/types/arxml/model.h"
#include "core/types/compu_method.h"

namespace reprowire::types::arxml {

namespace {

using Kind = Type::Kind;

Element propertiesOf(const Element& datatype)
{
    return datatype["SW-DATA-DEF-PROPS"]["SW-DATA-DEF-PROPS-VARIANTS"]["SW-DATA-DEF-PROPS-CONDITIONAL"];
}

std::string_view lastNameOf(const Element& reference)
{
    return reference.text().substr(reference.text().rfind('/') + 1);
}

std::vector<Element> partsOf(const Element& datatype)
{
    std::vector<Element> parts =
        (datatype["SUB-ELEMENTS"] ? datatype["SUB-ELEMENTS"] : datatype["ELEMENTS"]).children();
    // The first member of such a struct says which of the others are present, and is not sent.
    if (datatype["IS-STRUCT-WITH-OPTIONAL-ELEMENT"].isTrue() && !parts.empty() &&
        equalIgnoringCase(parts.front().name(), "availabilityBitfield"))
        parts.erase(parts.begin());
    return parts;
}

TypePtr elementOf(const TypePtr& array)
{
    return array && array->kind == Kind::Array ? array->members.front().type : nullptr;
}

} // namespace

DataTypes::DataTypes(ElementIndex& index, const XmlFiles& files, Definitions& to)
    : m_index(index), m_files(files), m_to(to)
{
    for (const Element& set : index.withTag("DATA-TYPE-MAPPING-SET")) {
        for (const Element& map : set["DATA-TYPE-MAPS"].children())
            m_implementations.emplace(index.target(map["APPLICATION-DATA-TYPE-REF"]),
                                      map["IMPLEMENTATION-DATA-TYPE-REF"]);
    }
    for (const std::string_view holder :
         {"TLV-DATA-ID-DEFINITION-SET", "TRANSFORMATION-PROPS-TO-SERVICE-INTERFACE-ELEMENT-MAPPING",
          "TRANSFORMATION-PROPS-TO-SERVICE-INTERFACE-ELEMENT-MAPPING-SET", "I-SIGNAL"}) {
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
    return m_cache.get({datatype, nullptr}, datatype.name(), [&] {
        return implementationOf(datatype).and_then(
            [&](const TypePtr& implementation) { return build(datatype, implementation); });
    });
}

TypePtr DataTypes::typeInsideRecord(const Element& datatype) const
{
    const auto found = m_typesInsideRecords.find(datatype);
    return found == m_typesInsideRecords.end() ? nullptr : found->second;
}

/// Null if no DATA-TYPE-MAP names the type. A record can do without its implementation, but a number cannot.
Result<TypePtr> DataTypes::implementationOf(const Element& datatype)
{
    TypePtr found;
    const auto [first, last] = m_implementations.equal_range(datatype);
    for (auto map = first; map != last; ++map) {
        Result<TypePtr> type = referred(map->second);
        if (!type && datatype.tag() == "APPLICATION-PRIMITIVE-DATA-TYPE" && datatype["CATEGORY"].text() != "STRING")
            return type;
        if (type && found && found->isNumber() && found->size != (*type)->size)
            return failure("the DATA-TYPE-MAPs of {} give it different sizes", printable(datatype.name()));
        found = found ? found : type.value_or(nullptr);
    }
    return found;
}

Result<Member> DataTypes::memberOf(const Element& prototype, const TypePtr& implementation)
{
    const Element reference =
        prototype["TYPE-TREF"] ? prototype["TYPE-TREF"] : prototype["TYPE-REFERENCE"]["TYPE-REFERENCE-REF"];
    return (reference ? referred(reference, implementation).and_then([&](const TypePtr& type) {
               return withMeaning(propertiesOf(prototype), type);
           })
                      : typeOf(prototype))
        .map([&](TypePtr type) {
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

Result<TypePtr> DataTypes::referred(const Element& reference, const TypePtr& implementation)
{
    const Element datatype = m_index.target(reference);
    if (implementation && datatype.tag().starts_with("APPLICATION-")) {
        return m_cache.get({datatype, implementation}, datatype.name(), [&] {
            return build(datatype, implementation).map([&](const TypePtr& type) {
                m_typesInsideRecords.emplace(datatype, type);
                return type;
            });
        });
    }
    if (datatype)
        return typeOf(datatype);
    // The standard types are often in a separate file that the user does not have, so they are also recognized by name.
    const std::string_view path = reference.text();
    if (TypePtr basic = basicType(lastNameOf(reference)))
        return basic;
    return path.empty() ? failure("it has no reference to a data type")
                        : failure("the type {} is in none of the loaded files", printable(path));
}

Result<TypePtr> DataTypes::build(const Element& datatype, const TypePtr& implementation)
{
    // STRUCT is not in the schema, but files that were written by hand have it.
    const std::string_view category =
        datatype["CATEGORY"].text() == "STRUCT" ? "STRUCTURE" : datatype["CATEGORY"].text();
    const std::vector<Element> parts = partsOf(datatype);
    if (category == "STRING")
        return text(datatype, implementation);
    if (datatype.tag() == "APPLICATION-ASSOC-MAP-DATA-TYPE")
        return record({}, {datatype["KEY"], datatype["VALUE"]}, false, elementOf(implementation))
            .and_then([](const TypePtr& pair) { return arrayOf(pair); });
    // The application type of a variant or a union is a record, so only the implementation tells what it is.
    if (implementation && implementation->kind == Kind::Union)
        return implementation;
    // A variable-size array is a struct of a size and an array. On the wire it is only the array, with a length field.
    if (category == "STRUCTURE" && datatype["DYNAMIC-ARRAY-SIZE-PROFILE"] && parts.size() == 2)
        return typeOf(parts.back());
    // Likewise, a struct of a selector and a union is only the union on the wire.
    if (category == "STRUCTURE" && parts.size() == 2 && parts.back()["CATEGORY"].text() == "UNION")
        return typeOf(parts.back());
    if (category == "STRUCTURE" || category == "UNION" || datatype.tag() == "APPLICATION-RECORD-DATA-TYPE")
        return record(datatype, parts, category == "UNION", implementation);
    if (category == "VARIANT")
        return record(datatype, datatype["TEMPLATE-ARGUMENTS"].children(), true);
    if (category == "ASSOCIATIVE_MAP")
        return record({}, datatype["TEMPLATE-ARGUMENTS"].children(), false).and_then([](const TypePtr& pair) {
            return arrayOf(pair);
        });
    if ((category == "ARRAY" || category == "VECTOR") && datatype.tag() != "APPLICATION-PRIMITIVE-DATA-TYPE")
        return array(datatype, implementation);
    return (implementation ? implementation : value(datatype)).and_then([&](const TypePtr& plain) {
        return withMeaning(propertiesOf(datatype), plain);
    });
}

Result<TypePtr> DataTypes::record(const Element& datatype, const std::vector<Element>& parts, bool isUnion,
                                  const TypePtr& implementation)
{
    if (implementation && (implementation->kind != Kind::Struct || implementation->members.size() != parts.size()))
        return failure("{} is mapped to {}, which has other members", printable(datatype.name()),
                       implementation->text());
    std::vector<Member> members;
    for (const Element& part : parts) {
        const Element argument = part["TEMPLATE-TYPE-REF"];
        const std::string_view nameInMap = members.empty() ? "key" : "value";
        const std::string_view name = isUnion ? lastNameOf(argument) : nameInMap;
        const Member implemented = implementation ? implementation->members[members.size()] : Member();
        Result<Member> member = argument ? referred(argument).map([&](TypePtr type) {
            return Member{std::string(name), std::move(type)};
        })
                                         : memberOf(part, implemented.type);
        if (!member)
            return tl::make_unexpected(member.error());
        if (isUnion)
            member->id = members.size() + 1;
        else if (!member->id)
            member->id = implemented.id;
        members.push_back(std::move(*member));
    }
    if (isUnion)
        return finish({.kind = Kind::Union, .name = std::string(datatype.name()), .members = std::move(members)});
    return structOf(std::move(members), std::string(datatype.name()));
}

Result<TypePtr> DataTypes::array(const Element& datatype, const TypePtr& implementation)
{
    const Element argument = datatype["TEMPLATE-ARGUMENTS"].find("TEMPLATE-TYPE-REF");
    Element element = argument ? datatype : datatype["ELEMENT"];
    if (!element)
        element = datatype["SUB-ELEMENTS"]["IMPLEMENTATION-DATA-TYPE-ELEMENT"];
    if (!element)
        return failure("the array {} has no element type", printable(datatype.name()));
    const u32 count =
        narrowed<u32>(std::max(element["ARRAY-SIZE"].number(), element["MAX-NUMBER-OF-ELEMENTS"].number())).value_or(0);
    const bool varies = datatype["CATEGORY"].text() == "VECTOR" ||
                        element["ARRAY-SIZE-SEMANTICS"].text() == "VARIABLE-SIZE" ||
                        (elementOf(implementation) && implementation->size == 0);
    if (!varies && count == 0)
        return failure("the array {} has a fixed size, but the file gives no number for it",
                       printable(datatype.name()));
    return (argument ? referred(argument) : memberOf(element, elementOf(implementation)).map([](const Member& member) {
               return member.type;
           }))
        .and_then([&](const TypePtr& type) { return arrayOf(type, {.size = varies ? 0 : count, .most = count}); });
}

Result<TypePtr> DataTypes::text(const Element& datatype, const TypePtr& implementation)
{
    constexpr u32 markAndTerminator = 4;
    const Element properties = propertiesOf(datatype)["SW-TEXT-PROPS"];
    const bool wide = m_index.target(properties["BASE-TYPE-REF"])["BASE-TYPE-ENCODING"].text().starts_with("UTF-16");
    // SW-MAX-TEXT-SIZE counts code points, and a code point takes up to four bytes.
    const u32 count = narrowed<u16>(properties["SW-MAX-TEXT-SIZE"].number()).value_or(0);
    Type type{.kind = Kind::String, .most = count ? 4 * count + markAndTerminator : 0};
    if (properties["ARRAY-SIZE-SEMANTICS"].text() == "FIXED-SIZE") {
        const TypePtr unit = elementOf(implementation);
        type.size = unit && implementation->size ? implementation->size * unit->size + (wide ? 2 : 3)
                                                 : count * (wide ? 2 : 1) + markAndTerminator;
    }
    if (wide)
        type.layout.encoding = wire::TextCoding::Encoding::Utf16Be;
    return finish(std::move(type));
}

Result<TypePtr> DataTypes::value(const Element& datatype)
{
    const Element properties = propertiesOf(datatype);
    for (const Element& alias : {datatype["TYPE-REFERENCE-REF"], properties["IMPLEMENTATION-DATA-TYPE-REF"]}) {
        if (alias)
            return referred(alias);
    }
    if (TypePtr named = basicType(datatype.name()))
        return named;
    if (const Element base = properties["BASE-TYPE-REF"])
        return baseType(base);
    if (datatype["CATEGORY"].text() == "BOOLEAN")
        return basicType("bool");
    return failure("{} has no base type, and no DATA-TYPE-MAP gives it one", printable(datatype.name()));
}

Result<TypePtr> DataTypes::baseType(const Element& reference)
{
    if (TypePtr named = basicType(lastNameOf(reference)); named && named->isNumber())
        return named;
    return m_index.require(reference).and_then([](const Element& base) -> Result<TypePtr> {
        const std::string_view encoding = base["BASE-TYPE-ENCODING"].text();
        const bool isText = encoding.starts_with("UTF") || encoding.starts_with("UCS") || encoding.starts_with("ISO") ||
                            encoding.starts_with("WINDOWS");
        if (encoding == "BOOLEAN")
            return basicType("bool");
        if (!isText && !encoding.empty() && encoding != "NONE" && encoding != "2C" && encoding != "IEEE754")
            return failure("the base type {} has the encoding {}, which is not supported", printable(base.name()),
                           printable(encoding));
        Type number{.kind = encoding == "2C" ? Kind::Signed : encoding == "IEEE754" ? Kind::Float : Kind::Unsigned};
        return setBitCount(number, base["BASE-TYPE-SIZE"].number().value_or(0)).and_then([&] {
            return finish(number);
        });
    });
}

Result<TypePtr> DataTypes::withMeaning(const Element& properties, const TypePtr& number)
{
    const Element method = m_index.target(properties["COMPU-METHOD-REF"]);
    const Element unit = m_index.target(properties["UNIT-REF"] ? properties["UNIT-REF"] : method["UNIT-REF"]);
    // A unit alone would be wrong for the raw value if the method with the factor is in another file.
    if ((!method && (!unit || properties["COMPU-METHOD-REF"])) || !number->isNumber() || number->kind == Kind::Boolean)
        return number;
    Type type = *number;
    if (!applyCompuMethod(method, unit, type) && m_nonLinearMethods.insert(method).second)
        m_to.notes.push_back(nonLinearNote(m_files.originOf(method), method.name()));
    if (const Element holder = properties.ancestorWith("SHORT-NAME"); !type.enumerators.empty() || !type.bits.empty())
        type.name = holder.name();
    return finish(std::move(type));
}

} // namespace reprowire::types::arxml
