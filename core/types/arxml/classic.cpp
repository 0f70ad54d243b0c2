// AUTOSAR Classic has no service interface. A header id refers to a PDU, the PDU to a signal, and a data mapping ties
// that signal to an operation or a data element.

#include "core/types/arxml/model.h"

namespace reprowire::types::arxml {

namespace {

class ClassicSignals {
public:
    ClassicSignals(ElementIndex& index, DataTypes& types, const XmlFiles& files, Definitions& to)
        : m_index(index), m_types(types), m_files(files), m_to(to)
    {
        for (const Element& system : index.withTag("SYSTEM")) {
            for (const Element& mapping : system.findAll("CLIENT-SERVER-TO-SIGNAL-MAPPING")) {
                for (const std::string_view role : {"CALL-SIGNAL-REF", "RETURN-SIGNAL-REF"})
                    m_carried[index.target(mapping[role])] = index.target(mapping.find("TARGET-OPERATION-REF"));
            }
            for (const Element& mapping : system.findAll("SENDER-RECEIVER-TO-SIGNAL-MAPPING"))
                m_carried[index.target(mapping["SYSTEM-SIGNAL-REF"])] =
                    index.target(mapping.find("TARGET-DATA-PROTOTYPE-REF"));
        }
        // Every reference that cannot be resolved has the null element as its key, so that entry means nothing.
        m_carried.erase(Element());
    }

    void addInstance(const Element& instance)
    {
        const std::optional<u16> id = narrowed<u16>(instance["SERVICE-IDENTIFIER"].number());
        if (!id || m_services.contains(*id))
            return;
        const auto version = [&](const std::string& part) {
            return std::max(instance[part + "-VERSION"].number(),
                            instance.find("SERVER-SERVICE-" + part + "-VERSION").number());
        };
        Service& service = m_services[*id] = {std::string(instance.name()), *id, narrowed<u8>(version("MAJOR")),
                                              narrowed<u32>(version("MINOR")).value_or(0)};
        service.origin = m_files.originOf(instance);
    }

    void addMessage(const Element& identifier)
    {
        const u32 header = narrowed<u32>(identifier["HEADER-ID"].number()).value_or(UINT32_MAX);
        const Element pdu = m_index.target(m_index.target(identifier["PDU-TRIGGERING-REF"])["I-PDU-REF"]);
        const Element signal = m_index.target(pdu.find("I-SIGNAL-REF"));
        const Element properties = signal.find("SOMEIP-TRANSFORMATION-I-SIGNAL-PROPS-CONDITIONAL");
        if (!properties || !m_seen.insert(header).second)
            return;
        const auto id = static_cast<u16>(header >> 16);
        Service& service =
            m_services.try_emplace(id, Service{.name = "", .id = id, .origin = m_files.originOf(identifier)})
                .first->second;
        m_to.check(operationOf(signal, properties).map([&](Operation operation) {
            operation.id = static_cast<u16>(header);
            service.operations.push_back(std::move(operation));
        }),
                   m_files.originOf(signal), signal.name());
    }

    void finish()
    {
        for (auto& [id, service] : m_services)
            m_to.services.push_back(std::move(service));
    }

private:
    Result<Operation> operationOf(const Element& signal, const Element& properties)
    {
        const Element carried = m_carried[m_index.target(signal["SYSTEM-SIGNAL-REF"])];
        if (!carried)
            return failure("no data mapping ties this signal to an operation or a data element; load the file that has "
                           "the SYSTEM");
        const Element description =
            m_index.target(properties["TRANSFORMER-REF"]).find("SOMEIP-TRANSFORMATION-DESCRIPTION");
        Operation operation{.name = std::string(carried.name()),
                            .layout = layoutOf(description).with(layoutOf(properties)),
                            .origin = m_files.originOf(carried)};
        if (carried.tag() == "CLIENT-SERVER-OPERATION") {
            return m_types.argumentsOf(carried, "IN")
                .and_then([&](const TypePtr& in) {
                    operation.in = in;
                    return m_types.argumentsOf(carried, "OUT");
                })
                .map([&](const TypePtr& out) {
                    operation.out = out;
                    return operation;
                });
        }
        operation.name = carried.parent().parent().name();
        const bool isCall = properties["MESSAGE-TYPE"].text() == "REQUEST-NO-RETURN";
        operation.kind = isCall ? Operation::Kind::FireAndForget : Operation::Kind::Event;
        return m_types.memberOf(carried)
            .and_then([](const Member& value) { return structOf({value}); })
            .map([&](const TypePtr& value) {
                (isCall ? operation.in : operation.out) = value;
                return operation;
            });
    }

    ElementIndex& m_index;
    DataTypes& m_types;
    const XmlFiles& m_files;
    Definitions& m_to;
    /// The operation or data element that each system signal carries.
    std::map<Element, Element> m_carried;
    std::map<u16, Service> m_services;
    std::set<u32> m_seen;
};

} // namespace

void addClassicServices(ElementIndex& index, DataTypes& types, const XmlFiles& files, Definitions& to)
{
    ClassicSignals classic(index, types, files, to);
    const auto forEach = [&](std::string_view tag, void (ClassicSignals::*add)(const Element&)) {
        for (const std::string_view holder :
             {"ETHERNET-CLUSTER", "SERVICE-INSTANCE-COLLECTION-SET", "SOCKET-CONNECTION-IPDU-IDENTIFIER-SET"}) {
            for (const Element& top : index.withTag(holder)) {
                for (const Element& element : top.findAll(tag))
                    (classic.*add)(element);
            }
        }
    };
    forEach("PROVIDED-SERVICE-INSTANCE", &ClassicSignals::addInstance);
    forEach("SOCKET-CONNECTION-IPDU-IDENTIFIER", &ClassicSignals::addMessage);
    forEach("SO-CON-I-PDU-IDENTIFIER", &ClassicSignals::addMessage);
    classic.finish();
}

} // namespace reprowire::types::arxml
