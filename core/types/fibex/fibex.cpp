#include "core/types/importers.h"
#include "core/types/type_cache.h"

namespace reprowire::types {

namespace {

using Kind = Type::Kind;

std::optional<u8> widthOf(const Element& bits)
{
    const std::optional<u64> number = bits.number();
    return number ? std::optional(static_cast<u8>(std::min<u64>(*number / 8, UINT8_MAX))) : std::nullopt;
}

std::vector<Element> byPosition(const Element& list, std::string_view key = "POSITION")
{
    std::vector<Element> all = list.children();
    std::stable_sort(all.begin(), all.end(), [&](const Element& left, const Element& right) {
        return left[key].number() < right[key].number();
    });
    return all;
}

/// Applies the string sizes that a CODED-TYPE or a UTILIZATION element gives.
void sizeString(Type& type, const Element& sizes, bool fixed)
{
    const auto bytes = [&](std::string_view tag) { return narrowed<u32>(sizes[tag].number()).value_or(0) / 8; };
    if (const u32 size = bytes("BIT-LENGTH"); size != 0 && fixed)
        type.size = size;
    if (const u32 most = std::max(bytes("MAX-BIT-LENGTH"), narrowed<u32>(sizes["MAX-LENGTH"].number()).value_or(0));
        most != 0)
        (fixed ? type.size : type.most) = most;
}

class FibexImporter {
public:
    FibexImporter(const Element& root, const XmlFiles& files, Definitions& to) : m_files(files), m_to(to)
    {
        for (const std::string_view tag : {"DATATYPE", "CODING"}) {
            for (const Element& element : root.findAll(tag))
                m_byId.emplace(element.attribute("ID"), element);
        }
    }

    void addType(const Element& datatype)
    {
        m_to.check(typeOf(datatype).map([&](TypePtr type) {
            m_to.types.push_back({std::string(datatype.name()), std::move(type), m_files.originOf(datatype)});
        }),
                   m_files.originOf(datatype), datatype.name());
    }

    void addService(const Element& serviceInterface)
    {
        const std::optional<u16> id = narrowed<u16>(serviceInterface["SERVICE-IDENTIFIER"].number());
        if (!id)
            return m_to.check(failure("its SERVICE-IDENTIFIER is missing, or is not a number from 0 to 65535"),
                              m_files.originOf(serviceInterface), serviceInterface.name());
        const Element version = serviceInterface["API-VERSION"];
        Service service{std::string(serviceInterface.name()), *id, narrowed<u8>(version["MAJOR"].number()),
                        narrowed<u32>(version["MINOR"].number()).value_or(0)};
        service.origin = m_files.originOf(serviceInterface);
        for (const std::string_view list : {"METHODS", "EVENTS", "FIELDS"}) {
            for (const Element& member : serviceInterface[list].children())
                m_to.check(list == "FIELDS" ? addField(member, service) : addCall(member, service),
                           m_files.originOf(member), member.name());
        }
        for (const Element& group : serviceInterface["EVENT-GROUPS"].children())
            service.eventgroups[narrowed<u16>(group["SERVICE-IDENTIFIER"].number()).value_or(0)] = group.name();
        m_to.services.push_back(std::move(service));
    }

private:
    Element referred(const Element& reference) const
    {
        const auto found = m_byId.find(reference.attribute("ID-REF"));
        return found == m_byId.end() ? Element() : found->second;
    }

    Result<> addCall(const Element& call, Service& service)
    {
        const std::optional<u16> id = narrowed<u16>(call["METHOD-IDENTIFIER"].number());
        const Result<TypePtr> in = structFrom(call["INPUT-PARAMETERS"], "");
        const Result<TypePtr> out = structFrom(call["RETURN-PARAMETERS"], "");
        if (!id)
            return failure("its METHOD-IDENTIFIER is missing, or is not a number from 0 to 65535");
        if (!in || !out)
            return tl::make_unexpected(in ? out.error() : in.error());
        Operation operation{
            .name = std::string(call.name()), .id = *id, .in = *in, .out = *out, .origin = m_files.originOf(call)};
        if (call.tag() == "EVENT")
            operation = {.name = operation.name,
                         .kind = Operation::Kind::Event,
                         .id = *id,
                         .out = *in,
                         .origin = operation.origin};
        else if (call["CALL-SEMANTIC"].text() == "FIRE_AND_FORGET")
            operation.kind = Operation::Kind::FireAndForget;
        service.operations.push_back(std::move(operation));
        return {};
    }

    Result<> addField(const Element& field, Service& service)
    {
        const auto idOf = [&](std::string_view accessor, std::string_view tag) {
            return narrowed<u16>(field[accessor][tag].number());
        };
        return usedType(field).and_then([&](const TypePtr& type) {
            return service.addField({.name = std::string(field.name()), .origin = m_files.originOf(field)}, type,
                                    {idOf("GETTER", "METHOD-IDENTIFIER"), idOf("SETTER", "METHOD-IDENTIFIER"),
                                     idOf("NOTIFIER", "NOTIFICATION-IDENTIFIER")});
        });
    }

    Result<std::vector<Member>> membersOf(const Element& list, bool ofUnion)
    {
        std::vector<Member> members;
        for (const Element& member : byPosition(list)) {
            const Result<TypePtr> type = usedType(member);
            if (!type)
                return tl::make_unexpected(type.error());
            const std::optional<u32> id = narrowed<u32>((ofUnion ? member["INDEX"] : member.find("DATA-ID")).number());
            members.push_back({std::string(member.name()), *type, ofUnion ? id.value_or(members.size() + 1) : id,
                               member["MANDATORY"].text() == "false"});
        }
        return members;
    }

    Result<TypePtr> structFrom(const Element& list, std::string_view name)
    {
        return membersOf(list, false).and_then([&](std::vector<Member> members) {
            return structOf(std::move(members), std::string(name));
        });
    }

    /// The type of a parameter, a member or a field, with that element's own UTILIZATION and array dimensions applied.
    Result<TypePtr> usedType(const Element& user)
    {
        const Element datatype = referred(user["DATATYPE-REF"]);
        if (!datatype)
            return failure("the file has no DATATYPE with the ID {}",
                           printable(user["DATATYPE-REF"].attribute("ID-REF")));
        const Element use = user["UTILIZATION"];
        const Element attributes = use["SERIALIZATION-ATTRIBUTES"];
        Result<TypePtr> used = typeOf(datatype).and_then([&](const TypePtr& plain) {
            Type type = *plain;
            if (const Element order = use["IS-HIGH-LOW-BYTE-ORDER"])
                type.layout.order = order.isTrue() ? ByteOrder::Big : ByteOrder::Little;
            if (type.layout.order == ByteOrder::Little && type.layout.encoding == wire::TextCoding::Encoding::Utf16Be)
                type.layout.encoding = wire::TextCoding::Encoding::Utf16Le;
            if (type.kind == Kind::String)
                sizeString(type, use, type.size != 0);
            if (const std::optional<u8> width = widthOf(attributes["LENGTH-FIELD-SIZE"]))
                type.length = width;
            type.layout = type.layout.with({.selector = widthOf(attributes["TYPE-FIELD-SIZE"])});
            return use ? finish(std::move(type)) : plain;
        });
        const std::vector<Element> dimensions = byPosition(user["ARRAY-DECLARATION"], "DIMENSION");
        for (auto dimension = dimensions.rbegin(); used && dimension != dimensions.rend(); ++dimension) {
            const u32 least = narrowed<u32>((*dimension)["MINIMUM-SIZE"].number()).value_or(0);
            const u32 most = narrowed<u32>((*dimension)["MAXIMUM-SIZE"].number()).value_or(0);
            used = arrayOf(*used, {.size = least == most ? most : 0,
                                   .least = least,
                                   .most = most,
                                   .length = widthOf(attributes["ARRAY-LENGTH-FIELD-SIZE"])});
        }
        return used;
    }

    Result<TypePtr> typeOf(const Element& datatype)
    {
        return m_cache.get(datatype, datatype.name(), [&]() -> Result<TypePtr> {
            const std::string_view kind = datatype["COMPLEX-DATATYPE-CLASS"].text();
            const std::vector<Element> members = datatype["MEMBERS"].children();
            if (kind == "TYPEDEF" && members.size() == 1)
                return usedType(members.front());
            if (kind == "UNION") {
                return membersOf(datatype["MEMBERS"], true).and_then([&](std::vector<Member> alternatives) {
                    return finish({.kind = Kind::Union,
                                   .name = std::string(datatype.name()),
                                   .members = std::move(alternatives)});
                });
            }
            return kind.empty() ? simpleType(datatype) : structFrom(datatype["MEMBERS"], datatype.name());
        });
    }

    Result<TypePtr> simpleType(const Element& datatype) const
    {
        const Element coded = referred(datatype["CODING-REF"])["CODED-TYPE"];
        const std::string_view base = coded.attribute("BASE-DATA-TYPE");
        const TypePtr byName = basicType(datatype.name());
        const bool nameDecides = !coded || (byName && byName->kind == Kind::Boolean);
        TypePtr basic = nameDecides ? byName : basicType(base);
        if (base.ends_with("STRING"))
            basic = basicType("string");
        if (!basic && !coded)
            return failure("the type {} has no CODING-REF, or the file lacks that coding", printable(datatype.name()));
        if (!basic)
            return failure("the BASE-DATA-TYPE {} is not supported", printable(base));
        Type type = *basic;
        if (type.kind == Kind::String) {
            const bool fixed = coded.attribute("CATEGORY") == "STANDARD-LENGTH-TYPE";
            type.size = fixed ? narrowed<u32>(coded["MIN-LENGTH"].number()).value_or(0) : 0;
            sizeString(type, coded, fixed);
            const std::string_view encoding = coded.attribute("ENCODING");
            type.layout.encoding = encoding.starts_with("UTF-16") || encoding == "UCS-2"
                                       ? wire::TextCoding::Encoding::Utf16Be
                                       : wire::TextCoding::Encoding::Utf8;
        }
        for (const Element& value : datatype["ENUMERATION-ELEMENTS"].children())
            type.enumerators.emplace_back(value["VALUE"].number().value_or(0), value["SYNONYM"].text());
        type.name = type.enumerators.empty() ? "" : datatype.name();
        return finish(std::move(type));
    }

    const XmlFiles& m_files;
    Definitions& m_to;
    std::map<std::string_view, Element> m_byId;
    TypeCache<Element> m_cache;
};

} // namespace

void importFibex(const Element& root, const XmlFiles& files, Definitions& to)
{
    FibexImporter importer(root, files, to);
    for (const Element& datatype : root.findAll("DATATYPE"))
        importer.addType(datatype);
    for (const Element& serviceInterface : root["ELEMENTS"]["SERVICE-INTERFACES"].children())
        importer.addService(serviceInterface);
    if (const Element pdus = root["ELEMENTS"]["PDUS"])
        to.notes.push_back({files.originOf(pdus),
                            phrase("the file's signal PDUs are ignored, because they are not SOME/IP payloads")});
}

} // namespace reprowire::types
