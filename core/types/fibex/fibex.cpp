#include "core/types/compu_method.h"
#include "core/types/importers.h"
#include "core/types/type_cache.h"

#include <utility>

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

u8 alignmentOf(const Element& holder)
{
    return std::max(widthOf(holder["BIT-ALIGNMENT"]).value_or(1), u8{1});
}

/// A boolean takes a whole byte in SOME/IP, although its coding may have one bit.
Result<> sizeNumber(Type& type, const Element& sizes, bool ofCoding)
{
    const std::optional<u64> bits = sizes["BIT-LENGTH"].number();
    return !bits || !type.isNumber() || (ofCoding && type.kind == Kind::Boolean) ? Result<>()
                                                                                 : setBitCount(type, *bits);
}

/// Applies a UTILIZATION to the type that a member or a parameter uses. The alignment is that of the whole array, if
/// the user is one.
Result<TypePtr> utilized(Type type, const Element& use, bool isWholeUser)
{
    const Element attributes = use["SERIALIZATION-ATTRIBUTES"];
    for (const Element& attribute : attributes.children()) {
        constexpr auto known =
            std::to_array<std::string_view>({"ARRAY-LENGTH-FIELD-SIZE", "LENGTH-FIELD-SIZE", "TYPE-FIELD-SIZE",
                                             "BIT-ALIGNMENT", "PASS-ON-TO-SUBELEMENTS", "DATA-ID"});
        if (std::ranges::count(known, attribute.tag()) == 0)
            return failure("the serialization attribute {} is not supported", printable(attribute.tag()));
    }
    if (const Element order = use["IS-HIGH-LOW-BYTE-ORDER"])
        type.layout.order = order.isTrue() ? ByteOrder::Big : ByteOrder::Little;
    if (type.layout.order == ByteOrder::Little && type.layout.encoding == wire::TextCoding::Encoding::Utf16Be)
        type.layout.encoding = wire::TextCoding::Encoding::Utf16Le;
    const std::optional<u8> width = widthOf(attributes["LENGTH-FIELD-SIZE"]);
    if (type.kind == Kind::String)
        sizeString(type, use, type.length == 0 || width == 0);
    type.length = width ? width : type.length;
    type.layout = type.layout.with({.selector = widthOf(attributes["TYPE-FIELD-SIZE"])});
    if (attributes["PASS-ON-TO-SUBELEMENTS"].isTrue())
        type.layout = type.layout.with({.arrayLength = widthOf(attributes["ARRAY-LENGTH-FIELD-SIZE"]),
                                        .stringLength = width,
                                        .structLength = width,
                                        .unionLength = width});
    if (isWholeUser)
        type.paddedTo = std::max(type.paddedTo, alignmentOf(attributes));
    return sizeNumber(type, use, false).and_then([&] { return finish(std::move(type)); });
}

void applyStringCoding(Type& type, const Element& coded)
{
    using Partly = wire::TextCoding::Partly;
    // A fixed string has no length field. Its size may come only with its use.
    const bool fixed = coded.attribute("CATEGORY") == "STANDARD-LENGTH-TYPE";
    if (fixed) {
        type.size = narrowed<u32>(coded["MIN-LENGTH"].number()).value_or(0);
        type.length = 0;
    }
    sizeString(type, coded, fixed);
    const std::string_view encoding = coded.attribute("ENCODING");
    type.layout.encoding = encoding.starts_with("UTF-16") || encoding == "UCS-2" ? wire::TextCoding::Encoding::Utf16Be
                                                                                 : wire::TextCoding::Encoding::Utf8;
    const std::string_view mark = coded.attribute("BYTE-ORDER-MARK");
    const bool hasMark = mark.empty() || mark == "EXPLICIT";
    const bool isTerminated = coded.attribute("TERMINATION") != "NONE" && coded.attribute("TERMINATION") != "LENGTH";
    if (!hasMark || !isTerminated) {
        type.layout.legacyStrings = true;
        type.partly = hasMark ? Partly::Mark : isTerminated ? Partly::Terminator : Partly::Neither;
    }
}

/// The type for a BASE-DATA-TYPE that is not a string.
TypePtr baseTypeOf(const Element& coded)
{
    const std::string_view base = coded.attribute("BASE-DATA-TYPE");
    if (base == "A_BITFIELD")
        return basicType("uint8");
    if (base != "A_BYTEFIELD")
        return basicType(base);
    const bool fixed = coded.attribute("CATEGORY") == "STANDARD-LENGTH-TYPE";
    const u32 size = narrowed<u32>(coded["BIT-LENGTH"].number()).value_or(0) / 8;
    return fixed && size == 0 ? nullptr : arrayOf(basicType("uint8"), {.size = fixed ? size : 0}).value_or(nullptr);
}

class FibexImporter {
public:
    FibexImporter(const std::vector<Element>& roots, const XmlFiles& files, Definitions& to) : m_files(files), m_to(to)
    {
        for (const Element& root : roots) {
            for (const std::string_view tag : {"DATATYPE", "CODING", "UNIT"}) {
                for (const Element& element : root.findAll(tag))
                    m_byId.emplace(element.attribute("ID"), element);
            }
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
        addEventgroups(serviceInterface, service);
        m_to.services.push_back(std::move(service));
    }

private:
    /// A model may be split over files. Separate models may use the same IDs, so the reference's own file comes first.
    Element referred(const Element& reference) const
    {
        const auto [first, last] = m_byId.equal_range(reference.attribute("ID-REF"));
        const auto own = std::find_if(
            first, last, [&](const auto& entry) { return entry.second.node().root() == reference.node().root(); });
        return !reference || first == last ? Element() : (own == last ? first : own)->second;
    }

    static void addEventgroups(const Element& serviceInterface, Service& service)
    {
        std::map<std::string_view, u16> events;
        for (const Element& event : serviceInterface["EVENTS"].children())
            events[event.attribute("ID")] = narrowed<u16>(event["METHOD-IDENTIFIER"].number()).value_or(0);
        for (const Element& field : serviceInterface["FIELDS"].children())
            events[field.attribute("ID")] =
                narrowed<u16>(field["NOTIFIER"]["NOTIFICATION-IDENTIFIER"].number()).value_or(0);
        for (const Element& group : serviceInterface["EVENT-GROUPS"].children()) {
            const u16 id = narrowed<u16>(group["SERVICE-IDENTIFIER"].number()).value_or(0);
            service.eventgroups[id] = group.name();
            for (const std::string_view list : {"EVENT-REFS", "FIELD-REFS"}) {
                for (const Element& reference : group[list].children())
                    service.addToEventgroup(events[reference.attribute("ID-REF")], id);
            }
        }
    }

    Result<> addCall(const Element& call, Service& service)
    {
        const std::optional<u16> id = narrowed<u16>(call["METHOD-IDENTIFIER"].number());
        const Result<TypePtr> in = structFrom(call["INPUT-PARAMETERS"], "");
        const Result<TypePtr> out = structFrom(call["RETURN-PARAMETERS"], "");
        if (!id)
            return failure("its METHOD-IDENTIFIER is missing, or is not a number from 0 to 65535");
        Operation operation{.name = std::string(call.name()),
                            .id = *id,
                            .in = in.value_or(nullptr),
                            .out = out.value_or(nullptr),
                            .origin = m_files.originOf(call)};
        if (call.tag() == "EVENT") {
            operation.kind = Operation::Kind::Event;
            operation.out = std::exchange(operation.in, nullptr);
        } else if (call["CALL-SEMANTIC"].text() == "FIRE_AND_FORGET") {
            operation.kind = Operation::Kind::FireAndForget;
        }
        return service.add(std::move(operation), (in ? out : in).map([](const TypePtr&) {}));
    }

    Result<> addField(const Element& field, Service& service)
    {
        const auto idOf = [&](std::string_view accessor, std::string_view tag) {
            return narrowed<u16>(field[accessor][tag].number());
        };
        return service.addField({.name = std::string(field.name()), .origin = m_files.originOf(field)}, usedType(field),
                                {idOf("GETTER", "METHOD-IDENTIFIER"), idOf("SETTER", "METHOD-IDENTIFIER"),
                                 idOf("NOTIFIER", "NOTIFICATION-IDENTIFIER")});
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
            return failure("the loaded files have no DATATYPE with the ID {}",
                           printable(user["DATATYPE-REF"].attribute("ID-REF")));
        const Element use = user["UTILIZATION"];
        const Element attributes = use["SERIALIZATION-ATTRIBUTES"];
        Result<TypePtr> used = use["CODING-REF"] ? simpleType(datatype, use["CODING-REF"]) : typeOf(datatype);
        if (used && use)
            used = utilized(**used, use, !user["ARRAY-DECLARATION"]);
        if (used && (*used)->kind == Kind::String && (*used)->length == 0 && (*used)->size == 0 &&
            user.parent().parent()["COMPLEX-DATATYPE-CLASS"].text() != "TYPEDEF")
            return failure("{} is a string of fixed length, but the file gives no length", printable(user.name()));
        const std::vector<Element> dimensions = byPosition(user["ARRAY-DECLARATION"], "DIMENSION");
        for (auto dimension = dimensions.rbegin(); used && dimension != dimensions.rend(); ++dimension) {
            const u32 least = narrowed<u32>((*dimension)["MINIMUM-SIZE"].number()).value_or(0);
            const u32 most = narrowed<u32>((*dimension)["MAXIMUM-SIZE"].number()).value_or(0);
            used = arrayOf(
                *used, {.size = least == most ? most : 0,
                        .least = least,
                        .most = most,
                        .length = widthOf(attributes["ARRAY-LENGTH-FIELD-SIZE"]),
                        .paddedTo = std::max(alignmentOf(*dimension),
                                             dimension + 1 == dimensions.rend() ? alignmentOf(attributes) : u8{1})});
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
            if (!kind.empty() && kind != "STRUCTURE" && kind != "TYPEDEF")
                return failure("the COMPLEX-DATATYPE-CLASS {} is not supported", printable(kind));
            return kind.empty() ? simpleType(datatype, datatype["CODING-REF"])
                                : structFrom(datatype["MEMBERS"], datatype.name());
        });
    }

    Result<TypePtr> simpleType(const Element& datatype, const Element& codingReference)
    {
        const Element coding = referred(codingReference);
        const Element coded = coding["CODED-TYPE"];
        const std::string_view base = coded.attribute("BASE-DATA-TYPE");
        const TypePtr byName = basicType(datatype.name());
        TypePtr basic = base.ends_with("STRING") ? basicType("string") : baseTypeOf(coded);
        if (byName && (!coded || byName->kind == Kind::Boolean))
            basic = byName;
        else if (!coded)
            basic = basicType(coding.name());
        if (!basic && !coded)
            return failure("the type {} has no CODING-REF, or the loaded files lack that coding",
                           printable(datatype.name()));
        if (!basic)
            return failure("the BASE-DATA-TYPE {} is not supported", printable(base));
        Type type = *basic;
        const std::string_view encoding = coded.attribute("ENCODING");
        if (type.kind == Kind::String)
            applyStringCoding(type, coded);
        else if (encoding == "1C" || encoding == "SM" || encoding.starts_with("BCD") || encoding.starts_with("DSP"))
            return failure("the ENCODING {} is not supported", printable(encoding));
        if (const Element method = coding["COMPU-METHODS"]["COMPU-METHOD"];
            method && type.isNumber() && type.kind != Kind::Boolean) {
            if (!applyCompuMethod(method, referred(method["UNIT-REF"]), type) &&
                m_nonLinearMethods.insert(method).second)
                m_to.notes.push_back(nonLinearNote(m_files.originOf(method), method.name()));
        }
        // The text table of a bit field gives the value of each bit.
        for (const auto& [bit, name] :
             base == "A_BITFIELD" ? std::exchange(type.enumerators, {}) : decltype(type.enumerators)()) {
            if (std::has_single_bit(bit))
                type.bits.push_back({name, bit});
        }
        if (datatype["ENUMERATION-ELEMENTS"])
            type.enumerators.clear();
        for (const Element& value : datatype["ENUMERATION-ELEMENTS"].children())
            type.enumerators.emplace_back(value["VALUE"].number().value_or(0), value["SYNONYM"].text());
        type.name = type.enumerators.empty() && type.bits.empty() ? "" : datatype.name();
        return sizeNumber(type, coded, true).and_then([&] { return finish(std::move(type)); });
    }

    const XmlFiles& m_files;
    Definitions& m_to;
    std::multimap<std::string_view, Element> m_byId;
    std::set<Element> m_nonLinearMethods;
    TypeCache<Element> m_cache;
};

} // namespace

void importFibex(const std::vector<Element>& roots, const XmlFiles& files, Definitions& to)
{
    FibexImporter importer(roots, files, to);
    for (const Element& root : roots) {
        for (const Element& datatype : root.findAll("DATATYPE"))
            importer.addType(datatype);
        for (const Element& serviceInterface : root["ELEMENTS"]["SERVICE-INTERFACES"].children())
            importer.addService(serviceInterface);
        if (const Element pdus = root["ELEMENTS"]["PDUS"])
            to.notes.push_back({files.originOf(pdus),
                                phrase("the file's signal PDUs are ignored, because they are not SOME/IP payloads")});
    }
}

} // namespace reprowire::types
