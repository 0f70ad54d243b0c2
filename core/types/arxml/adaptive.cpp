// On the Adaptive platform, a deployment gives ids to the members of a service interface. Transformation properties,
// signal mappings and the service instances each add to that from elsewhere.

#include "core/types/arxml/signals.h"
#include "core/types/arxml/transformation.h"

namespace reprowire::types::arxml {

namespace {

constexpr std::string_view providedInstance = "PROVIDED-SOMEIP-SERVICE-INSTANCE";
constexpr std::string_view requiredInstance = "REQUIRED-SOMEIP-SERVICE-INSTANCE";

/// A deployment may give an event's id without the top bit, which marks an event on the wire.
std::optional<u16> eventIdOf(const Element& deployment)
{
    const std::optional<u16> id = narrowed<u16>(deployment["EVENT-ID"].number());
    return id ? std::optional<u16>(*id | 0x8000) : std::nullopt;
}

std::optional<u16> methodIdOf(const Element& deployment)
{
    return narrowed<u16>(deployment["METHOD-ID"].number());
}

/// Vector's tools write the serializer as special data, because older schemas have no element for it.
std::string_view serializerOf(const Element& deployment)
{
    for (const Element& group : deployment["ADMIN-DATA"].findAll("SDG")) {
        if (group.attribute("GID").ends_with(":serializer"))
            return group["SD"].text();
    }
    return deployment["SERIALIZER"].text();
}

template <class Key, class Value>
std::vector<Value> valuesAt(const std::multimap<Key, Value>& map, const Key& key)
{
    std::vector<Value> values;
    const auto [first, last] = map.equal_range(key);
    std::transform(first, last, std::back_inserter(values), [](const auto& entry) { return entry.second; });
    return values;
}

class AdaptiveDeployments {
public:
    AdaptiveDeployments(ElementIndex& index, DataTypes& types, const XmlFiles& files)
        : m_index(index), m_types(types), m_files(files)
    {
        indexProperties();
        indexSignals();
        indexInstances();
        for (const Element& period : index.inside({"ADAPTIVE-APPLICATION-SW-COMPONENT-TYPE"}, "DATA-UPDATE-PERIOD"))
            m_cycles[index.target(period.ancestorWith("DATA-ELEMENT-REF")["DATA-ELEMENT-REF"])] = periodOf(period);
    }

    Result<> add(const Element& deployment, std::string_view kind, Service& service)
    {
        const Result<Element> member = m_index.require(deployment[std::string(kind) + "-REF"]);
        const Element named = member.value_or(deployment);
        Operation operation{
            .name = std::string(named.name()), .origin = m_files.originOf(named), .cycle = m_cycles[named]};
        deployed.insert(named);
        if (kind == "FIELD")
            return addField(deployment, member, operation, service);
        const std::optional<u16> id = kind == "EVENT" ? eventIdOf(deployment) : methodIdOf(deployment);
        if (!id)
            return failure("its {}-ID is missing, or is not a number from 0 to 65535", kind);
        operation.id = *id;
        if (kind == "EVENT")
            operation.kind = Operation::Kind::Event;
        else if (named["FIRE-AND-FORGET"].isTrue())
            operation.kind = Operation::Kind::FireAndForget;
        const Result<> described =
            member.and_then([&](const Element& known) { return describe(deployment, known, operation); });
        return service.add(std::move(operation), described);
    }

    /// The members of service interfaces that have been added.
    std::set<Element> deployed;

private:
    enum Side : u8 { Call, Return };
    struct SignalUse {
        Element prototype;
        Element signal;
        /// The SOME/IP deployment of the service instance that the mapping is for.
        Element deployment;
    };

    void indexProperties()
    {
        constexpr std::string_view tag = "TRANSFORMATION-PROPS-TO-SERVICE-INTERFACE-ELEMENT-MAPPING";
        std::vector<Element> mappings =
            m_index.inside({"TRANSFORMATION-PROPS-TO-SERVICE-INTERFACE-ELEMENT-MAPPING-SET"}, tag);
        std::ranges::copy(m_index.withTag(tag), std::back_inserter(mappings));
        for (const Element& mapping : mappings) {
            for (const std::string_view list :
                 {"EVENT-REFS", "FIELD-REFS", "METHOD-REFS", "METHOD-CALL-REFS", "METHOD-RETURN-REFS"}) {
                for (const Element& reference : mapping[list].children()) {
                    for (const Side side : {Call, Return}) {
                        if (list != (side == Call ? "METHOD-RETURN-REFS" : "METHOD-CALL-REFS") &&
                            mapping["TRANSFORMATION-PROPS-REF"])
                            m_properties[{m_index.target(reference), side}] = mapping["TRANSFORMATION-PROPS-REF"];
                    }
                }
            }
        }
        for (const Element& properties : m_index.withTag("SOMEIP-DATA-PROTOTYPE-TRANSFORMATION-PROPS")) {
            for (const Element& selection : properties["DATA-PROTOTYPES"].children())
                m_selections.emplace(memberSelectedBy(selection), selection);
        }
    }

    /// The event, the field or the method that a selection of a data prototype starts at.
    Element memberSelectedBy(const Element& selection)
    {
        const Element root = selection.find("ROOT-DATA-PROTOTYPE-REF");
        const Element prototype = m_index.target(root ? root : selection.find("TARGET-DATA-PROTOTYPE-REF"));
        return prototype.tag() == "ARGUMENT-DATA-PROTOTYPE" ? prototype.parent().parent() : prototype;
    }

    void indexSignals()
    {
        constexpr std::string_view tag = "SERVICE-INSTANCE-TO-SIGNAL-MAPPING";
        std::vector<Element> mappings = m_index.inside({"SERVICE-INSTANCE-TO-SIGNAL-MAPPING-SET"}, tag);
        std::ranges::copy(m_index.withTag(tag), std::back_inserter(mappings));
        for (const Element& mapping : mappings) {
            const Element deployment =
                m_index.target(m_index.target(mapping["SERVICE-INSTANCE-REF"])["SERVICE-INTERFACE-DEPLOYMENT-REF"]);
            for (const Element& element : mapping["EVENT-ELEMENT-MAPPINGS"].children())
                m_signalUses.emplace(
                    memberSelectedBy(element),
                    SignalUse{m_index.target(element.find("TARGET-DATA-PROTOTYPE-REF")),
                              m_index.target(m_index.target(element["I-SIGNAL-TRIGGERING-REF"])["I-SIGNAL-REF"]),
                              deployment});
            for (const Element& element : mapping["FIELD-MAPPINGS"].children())
                m_signalUses.emplace(memberSelectedBy(element),
                                     SignalUse{.prototype = {}, .signal = {}, .deployment = deployment});
        }
        for (const Element& pdu : m_signalUses.empty() ? std::vector<Element>() : m_index.withTag("I-SIGNAL-I-PDU")) {
            for (const Element& mapping : signalMappingsOf(pdu))
                m_signalMappings.emplace(m_index.target(mapping["I-SIGNAL-REF"]), mapping);
        }
    }

    void indexInstances()
    {
        for (const std::string_view tag : {"END-2-END-EVENT-PROTECTION-PROPS", "END-2-END-METHOD-PROTECTION-PROPS"}) {
            for (const Element& properties : m_index.inside({providedInstance, requiredInstance}, tag))
                m_protections.emplace(
                    m_index.target(properties["EVENT-REF"] ? properties["EVENT-REF"] : properties["METHOD-REF"]),
                    properties);
        }
        for (const Element& config :
             m_index.inside({providedInstance, requiredInstance}, "SERVICE-INTERFACE-ELEMENT-SECURE-COM-CONFIG")) {
            if (const Element event = m_index.target(config["EVENT-REF"]))
                m_securedEvents.insert(event);
        }
        for (const Element& properties : m_index.inside({"SECURE-COM-PROPS-SET"}, "SEC-OC-SECURE-COM-PROPS"))
            m_authenticators.insert({properties["FRESHNESS-VALUE-TX-LENGTH"].number().value_or(0),
                                     properties["AUTH-INFO-TX-LENGTH"].number().value_or(0)});
    }

    Result<> addField(const Element& deployment, const Result<Element>& member, Operation common, Service& service)
    {
        const std::size_t first = service.operations.size();
        const std::array accessors{deployment["GET"], deployment["SET"], deployment["NOTIFIER"]};
        std::map<Operation::Kind, std::optional<Protection>> protections;
        const Result<TypePtr> type = member.and_then([&](const Element& field) -> Result<TypePtr> {
            if (isSignalBased(accessors[2], field))
                return failure("it is a signal-based field, which is not supported");
            for (const auto& [kind, accessor] : {std::pair(Operation::Kind::Getter, accessors[0]),
                                                 {Operation::Kind::Setter, accessors[1]},
                                                 {Operation::Kind::Notifier, accessors[2]}}) {
                if (const Result<> read = readProtection(accessor, protections[kind]); !read)
                    return tl::make_unexpected(read.error());
            }
            return serialized(field, Return).map([&](const TypePtr& value) {
                common.layout = value->layout;
                return value->members.front().type;
            });
        });
        Result<> added = service.addField(
            common, type, {methodIdOf(accessors[0]), methodIdOf(accessors[1]), eventIdOf(accessors[2])});
        for (Operation& operation : std::span(service.operations).subspan(first))
            operation.protections.fill(protections[operation.kind]);
        return added;
    }

    Result<> describe(const Element& deployment, const Element& member, Operation& operation)
    {
        const bool hasSignals = operation.isEvent() && isSignalBased(deployment, member);
        // The CRC of a signal-based event is one of its signals.
        if (Result<> read = hasSignals ? Result<>() : readProtection(deployment, operation.protections[Return]); !read)
            return read;
        operation.protections[Call] = operation.protections[Return];
        const Result<TypePtr> in = operation.isEvent() ? TypePtr() : serialized(member, Call);
        Result<TypePtr> out = hasSignals ? signalsOf(member, operation) : serialized(member, Return);
        if (out && m_securedEvents.contains(deployment) && m_authenticators.size() == 1)
            out = withAuthenticator(*out, *m_authenticators.begin());
        if (!in || !out)
            return tl::make_unexpected(in ? out.error() : in.error());
        operation.in = *in;
        operation.out = *out;
        return {};
    }

    bool isSignalBased(const Element& eventDeployment, const Element& member) const
    {
        if (const std::string_view serializer = serializerOf(eventDeployment); !serializer.empty())
            return serializer != "SOMEIP";
        const Element serviceDeployment = eventDeployment.ancestorWith("SERVICE-INTERFACE-ID");
        return serviceDeployment &&
               std::ranges::count(valuesAt(m_signalUses, member), serviceDeployment, &SignalUse::deployment) > 0;
    }

    /// The struct of the arguments, with its serialization settings.
    Result<TypePtr> serialized(const Element& member, Side side)
    {
        Result<TypePtr> arguments =
            member.tag() == "CLIENT-SERVER-OPERATION"
                ? m_types.argumentsOf(member, side == Call ? "IN" : "OUT")
                : m_types.memberOf(member).and_then([](const Member& value) { return structOf({value}); });
        for (const Element& selection : valuesAt(m_selections, member)) {
            arguments = arguments.and_then([&](const TypePtr& type) {
                return withElementProperties(type, selection, selection.parent().parent(), m_index, m_types);
            });
        }
        const Element reference = m_properties[{member, side}];
        return arguments.and_then([&](const TypePtr& plain) {
            return checkOptionalMembers(*plain)
                .and_then([&] { return reference ? m_index.require(reference) : Element(); })
                .and_then([&](const Element& properties) {
                    Type type = *plain;
                    type.layout = layoutOf(properties);
                    return finish(std::move(type));
                });
        });
    }

    Result<TypePtr> signalsOf(const Element& event, Operation& operation)
    {
        std::vector<Member> members;
        Element pdu;
        // Each service instance has mappings of its own, which must agree.
        for (const SignalUse& use : valuesAt(m_signalUses, event)) {
            const std::vector<Element> mappings = valuesAt(m_signalMappings, use.signal);
            if (!use.signal || mappings.empty())
                return failure("it is signal-based, but one of its signals is in no PDU of the loaded files");
            for (const Element& mapping : mappings) {
                Result<Member> member = signalOf(mapping, use.prototype, m_index, m_types);
                if (!member)
                    return tl::make_unexpected(member.error());
                const Element holder = mapping.parent().parent();
                pdu = pdu ? pdu : holder;
                const bool isKnown = std::ranges::any_of(members, [&](const Member& other) {
                    return other.name == member->name && other.place == member->place;
                });
                if (!isKnown && holder != pdu)
                    return failure("it is signal-based, and its signals lie in more than one PDU");
                if (!isKnown)
                    members.push_back(std::move(*member));
            }
        }
        if (!pdu)
            return failure("it is signal-based, but no SERVICE-INSTANCE-TO-SIGNAL-MAPPING gives its signals");
        operation.cycle = cycleOf(pdu) ? cycleOf(pdu) : operation.cycle;
        const bool isOneValue = members.size() == 1 && members.front().name == event.name();
        return structOfSignals(pdu, std::move(members)).and_then([&](const TypePtr& values) -> Result<TypePtr> {
            Type inner = *values;
            inner.length = 0;
            return isOneValue ? values : structOf({{std::string(event.name()), std::make_shared<Type>(inner)}});
        });
    }

    Result<> readProtection(const Element& deployment, std::optional<Protection>& to)
    {
        for (const Element& properties : deployment ? valuesAt(m_protections, deployment) : std::vector<Element>()) {
            const Result<Protection> protection =
                m_index.require(properties["E-2-E-PROFILE-CONFIGURATION-REF"]).and_then([&](const Element& profile) {
                    return protectionOf(profile, properties);
                });
            if (!protection)
                return tl::make_unexpected(protection.error());
            if (!to)
                to = *protection;
            else if (to->profile != protection->profile)
                return failure("the instances of its service use different E2E profiles");
            else if (to->dataId != protection->dataId)
                to->otherDataIds.insert(protection->dataId);
        }
        return {};
    }

    ElementIndex& m_index;
    DataTypes& m_types;
    const XmlFiles& m_files;
    // The keys of these four are members of service interfaces.
    std::map<std::pair<Element, Side>, Element> m_properties;
    std::multimap<Element, Element> m_selections;
    std::multimap<Element, SignalUse> m_signalUses;
    std::map<Element, std::optional<Nanoseconds>> m_cycles;
    /// The key is an I-SIGNAL.
    std::multimap<Element, Element> m_signalMappings;
    // The keys of these two are the deployments of events and methods.
    std::multimap<Element, Element> m_protections;
    std::set<Element> m_securedEvents;
    std::set<Authenticator> m_authenticators;
};

void addEventgroups(ElementIndex& index, const Element& deployment, Service& service)
{
    for (const Element& group : deployment["EVENT-GROUPS"].children()) {
        const u16 id = narrowed<u16>(group["EVENT-GROUP-ID"].number()).value_or(0);
        service.eventgroups[id] = group.name();
        for (const Element& reference : group["EVENT-REFS"].children())
            service.addToEventgroup(eventIdOf(index.target(reference)).value_or(0), id);
    }
}

void noteUndeployed(const ElementIndex& index, const std::set<Element>& deployed, const XmlFiles& files,
                    Definitions& to)
{
    for (const Element& serviceInterface : index.withTag("SERVICE-INTERFACE")) {
        std::vector<std::string_view> names;
        for (const std::string_view list : {"METHODS", "EVENTS", "FIELDS", "TRIGGERS"}) {
            for (const Element& member : serviceInterface[list].children()) {
                if (!deployed.contains(member))
                    names.push_back(member.name());
            }
        }
        if (!deployed.contains(serviceInterface))
            to.notes.push_back(
                {files.originOf(serviceInterface),
                 phrase("the service interface {} has no SOME/IP deployment in the loaded files, so it has no ids",
                        printable(serviceInterface.name()))});
        else if (!names.empty())
            to.notes.push_back({files.originOf(serviceInterface),
                                phrase("{}: its SOME/IP deployment gives no id to {}",
                                       printable(serviceInterface.name()), printable(joined(names, ", ")))});
    }
}

} // namespace

void addAdaptiveServices(ElementIndex& index, DataTypes& types, const XmlFiles& files, Definitions& to)
{
    AdaptiveDeployments deployments(index, types, files);
    for (const Element& deployment : index.withTag("SOMEIP-SERVICE-INTERFACE-DEPLOYMENT")) {
        const std::optional<u16> id = narrowed<u16>(deployment["SERVICE-INTERFACE-ID"].number());
        if (!id) {
            to.check(failure("its SERVICE-INTERFACE-ID is missing, or is not a number from 0 to 65535"),
                     files.originOf(deployment), deployment.name());
            continue;
        }
        const Element serviceInterface = index.target(deployment["SERVICE-INTERFACE-REF"]);
        deployments.deployed.insert(serviceInterface);
        const Element version =
            deployment["SERVICE-INTERFACE-VERSION"] ? deployment["SERVICE-INTERFACE-VERSION"] : serviceInterface;
        Service service{std::string((serviceInterface ? serviceInterface : deployment).name()), *id,
                        narrowed<u8>(version["MAJOR-VERSION"].number()),
                        narrowed<u32>(version["MINOR-VERSION"].number()).value_or(0)};
        service.origin = files.originOf(deployment);
        for (const std::string kind : {"METHOD", "EVENT", "FIELD"}) {
            for (const Element& member : deployment[kind + "-DEPLOYMENTS"].children())
                to.check(deployments.add(member, kind, service), files.originOf(member), member.name());
        }
        addEventgroups(index, deployment, service);
        to.services.push_back(std::move(service));
    }
    noteUndeployed(index, deployments.deployed, files, to);
    for (const std::string_view tag : {providedInstance, requiredInstance}) {
        for (const Element& instance : index.withTag(tag)) {
            if (const Result<Element> deployment = index.require(instance["SERVICE-INTERFACE-DEPLOYMENT-REF"]);
                !deployment)
                to.notes.push_back({files.originOf(instance), phrase("the service instance {} has no deployment: {}",
                                                                     printable(instance.name()), deployment.error())});
        }
    }
}

} // namespace reprowire::types::arxml
