// AUTOSAR Classic has no service interface. A header id refers to a PDU, the PDU to a signal, and a data mapping ties
// that signal to an operation or a data element.

#include "core/types/arxml/signals.h"
#include "core/types/arxml/transformation.h"

namespace reprowire::types::arxml {

namespace {

constexpr u16 firstEventId = 0x8000;

std::vector<Element> inNetworks(const ElementIndex& index, std::string_view tag)
{
    return index.inside(
        {"ETHERNET-CLUSTER", "SERVICE-INSTANCE-COLLECTION-SET", "SOCKET-CONNECTION-IPDU-IDENTIFIER-SET"}, tag);
}

/// What is left of a PDU when its transport and its security are taken off.
struct CarriedPdu {
    Element pdu;
    std::optional<Authenticator> authenticator{};
};

class ClassicServices {
public:
    ClassicServices(ElementIndex& index, DataTypes& types, const XmlFiles& files, Definitions& to)
        : m_index(index), m_types(types), m_files(files), m_to(to)
    {
        const auto note = [&](const Element& signal, const Element& carried) {
            if (const Element known = index.target(signal))
                m_carried[known] = index.target(carried);
        };
        for (const Element& mapping : index.inside({"SYSTEM"}, "CLIENT-SERVER-TO-SIGNAL-MAPPING")) {
            note(mapping["CALL-SIGNAL-REF"], mapping.find("TARGET-OPERATION-REF"));
            note(mapping["RETURN-SIGNAL-REF"], mapping.find("TARGET-OPERATION-REF"));
            m_returnSignals.insert(index.target(mapping["RETURN-SIGNAL-REF"]));
        }
        for (const Element& mapping : index.inside({"SYSTEM"}, "SENDER-RECEIVER-TO-SIGNAL-MAPPING"))
            note(mapping["SYSTEM-SIGNAL-REF"], mapping.find("TARGET-DATA-PROTOTYPE-REF"));
        for (const Element& mapping : index.inside({"SYSTEM"}, "TRIGGER-TO-SIGNAL-MAPPING"))
            note(mapping["SYSTEM-SIGNAL-REF"], mapping.find("TARGET-TRIGGER-REF"));
        for (const Element& connection : index.inside({"SOMEIP-TP-CONFIG"}, "SOMEIP-TP-CONNECTION"))
            m_segmented[index.target(connection["TRANSPORT-PDU-REF"])] = connection["TP-SDU-REF"];
    }

    void addInstance(const Element& instance)
    {
        const Element provided = m_index.target(instance["PROVIDED-SERVICE-INSTANCE-REF"]);
        const Element described = instance["SERVICE-IDENTIFIER"] ? instance : provided;
        const std::optional<u16> id = narrowed<u16>(described["SERVICE-IDENTIFIER"].number());
        if (!id)
            return;
        const auto version = [&](const std::string& part) {
            return std::max({described[part + "-VERSION"].number(),
                             described.find("SERVER-SERVICE-" + part + "-VERSION").number(),
                             described.find("CLIENT-SERVICE-" + part + "-VERSION").number()});
        };
        const std::optional<u8> major = narrowed<u8>(version("MAJOR"));
        Service& service = m_services
                               .try_emplace({*id, major}, Service{.name = std::string(described.name()),
                                                                  .id = *id,
                                                                  .major = major,
                                                                  .minor = narrowed<u32>(version("MINOR")).value_or(0),
                                                                  .origin = m_files.originOf(described)})
                               .first->second;
        for (const std::string_view tag :
             {"I-PDU-IDENTIFIER-UDP-REF", "I-PDU-IDENTIFIER-TCP-REF", "ROUTING-GROUP-REF"}) {
            for (const Element& reference : instance.findAll(tag)) {
                const Element group = reference.ancestorWith("EVENT-GROUP-IDENTIFIER");
                const std::optional<u16> groupId = narrowed<u16>(group["EVENT-GROUP-IDENTIFIER"].number());
                if (groupId)
                    service.eventgroups.try_emplace(*groupId, group.name());
                m_routes.emplace(m_index.target(reference), Route{&service, groupId});
            }
        }
    }

    void addMessage(const Element& identifier)
    {
        constexpr u16 discoveryService = 0xFFFF;
        const u32 header = narrowed<u32>(identifier["HEADER-ID"].number()).value_or(UINT32_MAX);
        const auto serviceId = static_cast<u16>(header >> 16);
        const Result<CarriedPdu> carried = pduOf(identifier["PDU-TRIGGERING-REF"]);
        const Element pdu = carried.value_or(CarriedPdu()).pdu;
        const std::vector<Element> mappings = signalMappingsOf(pdu);
        const Element signal = mappings.empty() ? Element() : m_index.target(mappings.front()["I-SIGNAL-REF"]);
        const Element properties = signal.find("SOMEIP-TRANSFORMATION-I-SIGNAL-PROPS-CONDITIONAL");
        if (serviceId == discoveryService)
            return;
        if (const auto known = m_services.lower_bound({serviceId, std::nullopt});
            !properties && (known == m_services.end() || known->first.first != serviceId)) {
            m_plainPdus.emplace(header, identifier);
            return;
        }
        const std::vector<Route> routes = routesOf(identifier, serviceId);
        const auto id = static_cast<u16>(header);
        const bool isEvent = id >= firstEventId || std::ranges::any_of(routes, [](const Route& route) {
                                 return route.eventgroup.has_value();
                             });
        const Element named = signal && properties ? signal : pdu ? pdu : identifier;
        for (Service* service : servicesOf(identifier, serviceId, routes, properties)) {
            if (m_seen.emplace(service, id, named).second) {
                Operation operation{.name = std::string(named.name()),
                                    .kind = isEvent ? Operation::Kind::Event : Operation::Kind::Method,
                                    .id = id,
                                    .origin = m_files.originOf(named),
                                    .cycle = cycleOf(pdu)};
                const Result<> added = !carried     ? service->add(operation, tl::make_unexpected(carried.error()))
                                       : properties ? addSerialized(*carried, operation, *service)
                                                    : addSignals(*carried, operation, *service);
                m_to.check(added, operation.origin, operation.name);
            }
            for (const Route& route : routes) {
                if (route.service == service && route.eventgroup)
                    service->addToEventgroup(id, *route.eventgroup);
            }
        }
    }

    void finish()
    {
        for (auto& [id, service] : m_services)
            m_to.services.push_back(std::move(service));
        if (!m_plainPdus.empty())
            m_to.notes.push_back({m_files.originOf(m_plainPdus.begin()->second),
                                  phrase("{} with a header id belong to no service and have no SOME/IP transformer, so "
                                         "they are not SOME/IP messages",
                                         counted(m_plainPdus.size(), "PDU"))});
    }

private:
    /// Says that a service instance uses a header id or a routing group.
    struct Route {
        Service* service;
        std::optional<u16> eventgroup;
    };

    std::vector<Route> routesOf(const Element& identifier, u16 serviceId)
    {
        std::vector<Element> keys{identifier};
        for (const Element& reference : identifier["ROUTING-GROUP-REFS"].children())
            keys.push_back(m_index.target(reference));
        std::vector<Route> routes;
        for (const Element& key : keys) {
            for (auto [route, last] = m_routes.equal_range(key); key && route != last; ++route) {
                if (route->second.service->id == serviceId)
                    routes.push_back(route->second);
            }
        }
        return routes;
    }

    /// The major versions that a message belongs to. If the file does not say, it is for any version.
    std::set<Service*> servicesOf(const Element& identifier, u16 id, const std::vector<Route>& routes,
                                  const Element& properties)
    {
        std::set<Service*> services;
        std::ranges::transform(routes, std::inserter(services, services.end()), &Route::service);
        if (!services.empty())
            return services;
        std::vector<Service*> versions;
        for (auto entry = m_services.lower_bound({id, std::nullopt});
             entry != m_services.end() && entry->first.first == id; ++entry)
            versions.push_back(&entry->second);
        const std::optional<u8> major = narrowed<u8>(properties["INTERFACE-VERSION"].number());
        if (versions.size() == 1 && (!major || !versions.front()->major))
            return {versions.front()};
        const std::string name = versions.empty() ? "" : versions.front()->name;
        return {
            &m_services
                 .try_emplace({id, major},
                              Service{.name = name, .id = id, .major = major, .origin = m_files.originOf(identifier)})
                 .first->second};
    }

    Result<CarriedPdu> pduOf(Element reference)
    {
        constexpr int mostLayers = 4;
        CarriedPdu carried;
        for (int layer = 0; layer < mostLayers; ++layer) {
            const Result<Element> triggering = m_index.require(reference);
            if (const auto segmented = triggering ? m_segmented.find(*triggering) : m_segmented.end();
                segmented != m_segmented.end()) {
                reference = segmented->second;
                continue;
            }
            const Result<Element> pdu =
                triggering.and_then([&](const Element& known) { return m_index.require(known["I-PDU-REF"]); });
            if (!pdu)
                return tl::make_unexpected(pdu.error());
            carried.pdu = *pdu;
            if (pdu->tag() != "SECURED-I-PDU")
                break;
            const std::string_view securedHeader = (*pdu)["USE-SECURED-PDU-HEADER"].text();
            if ((*pdu)["USE-AS-CRYPTOGRAPHIC-I-PDU"].isTrue() ||
                (!securedHeader.empty() && securedHeader != "NO-HEADER"))
                return failure("it is a secured PDU with a header or without its payload, which is not supported");
            const auto bits = [&](std::string_view tag, std::string_view holder) {
                return std::max((*pdu)["SECURE-COMMUNICATION-PROPS"][tag].number(),
                                m_index.target((*pdu)[holder])[tag].number())
                    .value_or(0);
            };
            carried.authenticator = {bits("FRESHNESS-VALUE-TX-LENGTH", "FRESHNESS-PROPS-REF"),
                                     bits("AUTH-INFO-TX-LENGTH", "AUTHENTICATION-PROPS-REF")};
            reference = (*pdu)["PAYLOAD-REF"];
        }
        if (carried.pdu.tag() != "I-SIGNAL-I-PDU")
            return failure("its PDU is a {}, which is not supported", printable(carried.pdu.tag()));
        return carried;
    }

    static Result<TypePtr> secured(const Result<TypePtr>& arguments, const CarriedPdu& carried)
    {
        return arguments && carried.authenticator ? withAuthenticator(*arguments, *carried.authenticator) : arguments;
    }

    /// A PDU of signals is either the payload, or it starts with the last 8 bytes of the SOME/IP header. The file does
    /// not say which, so the length of each message decides.
    Result<> addSignals(const CarriedPdu& carried, Operation operation, Service& service)
    {
        constexpr u32 headerRest = 8;
        std::vector<Member> members;
        for (const Element& mapping : signalMappingsOf(carried.pdu)) {
            const Result<Member> member =
                signalOf(mapping, carriedBy(m_index.target(mapping["I-SIGNAL-REF"])), m_index, m_types);
            if (!member)
                return service.add(operation, tl::make_unexpected(member.error()));
            members.push_back(*member);
        }
        const auto take = [&](const TypePtr& values) { (operation.isEvent() ? operation.out : operation.in) = values; };
        const Result<> described = secured(structOfSignals(carried.pdu, members), carried).map(take);
        Result<> added = service.add(operation, described);
        operation.isAlternative = true;
        if (added && secured(structOfSignals(carried.pdu, members, headerRest), carried).map(take))
            service.operations.push_back(std::move(operation));
        return added;
    }

    Element carriedBy(const Element& signal)
    {
        const auto found = m_carried.find(m_index.target(signal["SYSTEM-SIGNAL-REF"]));
        return found == m_carried.end() ? Element() : found->second;
    }

    Result<> addSerialized(const CarriedPdu& carried, Operation operation, Service& service)
    {
        const std::vector<Element> mappings = signalMappingsOf(carried.pdu);
        const Element signal = m_index.target(mappings.front()["I-SIGNAL-REF"]);
        const Element member = carriedBy(signal);
        if (mappings.size() > 1 || mappings.front()["START-POSITION"].number().value_or(0) > 7)
            return service.add(operation, failure("its PDU holds more than the serialized signal"));
        if (!member)
            return service.add(operation, failure("no data mapping ties this signal to an operation or a data element; "
                                                  "load the file that has the SYSTEM"));
        const bool isCall = member.tag() == "CLIENT-SERVER-OPERATION";
        const bool hasNoReturn = signal.find("MESSAGE-TYPE").text() == "REQUEST-NO-RETURN";
        operation.name = (isCall ? member : member.parent().parent()).name();
        operation.kind = isCall        ? Operation::Kind::Method
                         : hasNoReturn ? Operation::Kind::FireAndForget
                                       : Operation::Kind::Event;
        operation.origin = m_files.originOf(member);
        // The call and the return are two signals with one header id. Until both are read, each stands for the other.
        const bool isReturn = m_returnSignals.contains(m_index.target(signal["SYSTEM-SIGNAL-REF"]));
        const auto other = std::ranges::find_if(service.operations, [&](const Operation& one) {
            return isCall && one.id == operation.id && one.name == operation.name && one.notDecoded.empty();
        });
        const bool isSecond = other != service.operations.end();
        if (isSecond) {
            operation = *other;
            service.operations.erase(other);
        }
        Result<> described;
        for (const bool ofAnswer : {false, true}) {
            if (described && (isCall ? !isSecond || ofAnswer == isReturn : ofAnswer == operation.isEvent()))
                described = describeSide(carried, signal, ofAnswer, operation);
        }
        return service.add(std::move(operation), described);
    }

    Result<> describeSide(const CarriedPdu& carried, const Element& signal, bool ofAnswer, Operation& operation)
    {
        const Element member = carriedBy(signal);
        const Element properties = signal.find("SOMEIP-TRANSFORMATION-I-SIGNAL-PROPS-CONDITIONAL");
        Result<TypePtr> arguments = structOf({});
        if (member.tag() == "CLIENT-SERVER-OPERATION")
            arguments = m_types.argumentsOf(member, ofAnswer ? "OUT" : "IN");
        else if (member.tag() != "TRIGGER")
            arguments = m_types.memberOf(member).and_then([](const Member& value) { return structOf({value}); });
        for (const Element& own : properties["DATA-PROTOTYPE-TRANSFORMATION-PROPSS"].children())
            arguments = arguments.and_then(
                [&](const TypePtr& type) { return withElementProperties(type, own, own, m_index, m_types); });
        const Result<Element> serializer = m_index.require(properties["TRANSFORMER-REF"]);
        if (!serializer)
            return tl::make_unexpected(serializer.error());
        return secured(arguments, carried)
            .and_then([&](const TypePtr& plain) {
                Type type = *plain;
                type.layout =
                    layoutOf(serializer->find("SOMEIP-TRANSFORMATION-DESCRIPTION")).with(layoutOf(properties));
                return checkOptionalMembers(type).and_then([&] { return types::finish(type); });
            })
            .and_then([&](const TypePtr& whole) {
                (ofAnswer ? operation.out : operation.in) = whole;
                return readChain(signal, operation.protections[ofAnswer ? 1 : 0]);
            });
    }

    /// Reads the transformers that follow the serializer.
    Result<> readChain(const Element& signal, std::optional<Protection>& protection)
    {
        const Element e2e = signal.find("END-TO-END-TRANSFORMATION-I-SIGNAL-PROPS-CONDITIONAL");
        const Element chainReference = signal.find("DATA-TRANSFORMATION-REF");
        const Result<Element> chain = chainReference ? m_index.require(chainReference) : Element();
        if (!chain)
            return tl::make_unexpected(chain.error());
        protection.reset();
        for (const Element& reference :
             *chain || !e2e ? (*chain)["TRANSFORMER-CHAIN-REFS"].children() : std::vector{e2e["TRANSFORMER-REF"]}) {
            const Result<Element> transformer = m_index.require(reference);
            if (!transformer)
                return tl::make_unexpected(transformer.error());
            if (transformer->find("SOMEIP-TRANSFORMATION-DESCRIPTION") || (*transformer)["PROTOCOL"].text() == "SOMEIP")
                continue;
            const Element profile = transformer->find("END-TO-END-TRANSFORMATION-DESCRIPTION");
            if (!profile || protection)
                return failure("its transformer {} is not supported", printable(transformer->name()));
            if (Result<> read = protectionOf(profile, e2e).map([&](const Protection& found) { protection = found; });
                !read)
                return read;
        }
        return {};
    }

    ElementIndex& m_index;
    DataTypes& m_types;
    const XmlFiles& m_files;
    Definitions& m_to;
    /// The operation, data element or trigger that each system signal carries.
    std::map<Element, Element> m_carried;
    std::set<Element> m_returnSignals;
    /// For the triggering of a SOME/IP-TP segment: the reference to that of the whole message.
    std::map<Element, Element> m_segmented;
    /// The key is the service id and the major version.
    std::map<std::pair<u16, std::optional<u8>>, Service> m_services;
    std::multimap<Element, Route> m_routes;
    std::set<std::tuple<const Service*, u16, Element>> m_seen;
    std::map<u32, Element> m_plainPdus;
};

} // namespace

void addClassicServices(ElementIndex& index, DataTypes& types, const XmlFiles& files, Definitions& to)
{
    ClassicServices classic(index, types, files, to);
    for (const std::string_view tag : {"PROVIDED-SERVICE-INSTANCE", "CONSUMED-SERVICE-INSTANCE"}) {
        for (const Element& instance : inNetworks(index, tag))
            classic.addInstance(instance);
    }
    for (const std::string_view tag : {"SOCKET-CONNECTION-IPDU-IDENTIFIER", "SO-CON-I-PDU-IDENTIFIER"}) {
        for (const Element& identifier : inNetworks(index, tag))
            classic.addMessage(identifier);
    }
    classic.finish();
}

} // namespace reprowire::types::arxml
