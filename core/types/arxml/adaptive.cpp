#include "core/types/arxml/model.h"

namespace reprowire::types::arxml {

namespace {

/// A deployment may give an event's id without the top bit, which marks an event on the wire.
std::optional<u16> eventIdOf(const Element& deployment)
{
    const std::optional<u16> id = narrowed<u16>(deployment["EVENT-ID"].number());
    return id ? std::optional<u16>(*id | 0x8000) : std::nullopt;
}

class AdaptiveDeployments {
public:
    AdaptiveDeployments(ElementIndex& index, DataTypes& types, const XmlFiles& files, Definitions& to)
        : m_index(index), m_types(types), m_files(files)
    {
        for (const Element& set : index.withTag("TRANSFORMATION-PROPS-TO-SERVICE-INTERFACE-ELEMENT-MAPPING-SET")) {
            for (const Element& mapping : set["MAPPINGS"].children())
                addMapping(mapping, to);
        }
        for (const Element& mapping : index.withTag("TRANSFORMATION-PROPS-TO-SERVICE-INTERFACE-ELEMENT-MAPPING"))
            addMapping(mapping, to);
    }

    Result<> add(const Element& deployment, std::string_view kind, Service& service)
    {
        const Element reference = deployment[std::string(kind) + "-REF"];
        const Element member = m_index.target(reference);
        if (!member)
            return failure("it refers to {}, which is in none of the loaded files", printable(reference.text()));
        Operation operation{
            .name = std::string(member.name()), .layout = m_layouts[member], .origin = m_files.originOf(member)};
        const auto methodId = [](const Element& holder) { return narrowed<u16>(holder["METHOD-ID"].number()); };
        if (kind == "FIELD") {
            return m_types.memberOf(member).and_then([&](const Member& field) {
                return service.addField(
                    operation, field.type,
                    {methodId(deployment["GET"]), methodId(deployment["SET"]), eventIdOf(deployment["NOTIFIER"])});
            });
        }
        const std::optional<u16> id = kind == "EVENT" ? eventIdOf(deployment) : methodId(deployment);
        const Result<TypePtr> in = kind == "EVENT" ? TypePtr() : m_types.argumentsOf(member, "IN");
        const Result<TypePtr> out =
            kind == "EVENT" ? m_types.memberOf(member).and_then([](const Member& value) { return structOf({value}); })
                            : m_types.argumentsOf(member, "OUT");
        if (!id)
            return failure("its {}-ID is missing, or is not a number from 0 to 65535", kind);
        if (!in || !out)
            return tl::make_unexpected(in ? out.error() : in.error());
        if (kind == "EVENT")
            operation.kind = Operation::Kind::Event;
        else if (member["FIRE-AND-FORGET"].isTrue())
            operation.kind = Operation::Kind::FireAndForget;
        operation.id = *id;
        operation.in = *in;
        operation.out = *out;
        service.operations.push_back(std::move(operation));
        return {};
    }

private:
    void addMapping(const Element& mapping, Definitions& to)
    {
        const Element named = mapping["TRANSFORMATION-PROPS-REF"];
        const Element properties = m_index.target(named);
        if (named && !properties)
            to.notes.push_back({m_files.originOf(named), phrase("the transformation properties {} are in none of the "
                                                                "loaded files, so the default serialization is used",
                                                                printable(named.text()))});
        const Layout layout = layoutOf(properties);
        for (const std::string_view list :
             {"EVENT-REFS", "METHOD-REFS", "METHOD-RETURN-REFS", "METHOD-CALL-REFS", "FIELD-REFS"}) {
            for (const Element& reference : mapping[list].children())
                m_layouts[m_index.target(reference)] = layout;
        }
    }

    ElementIndex& m_index;
    DataTypes& m_types;
    const XmlFiles& m_files;
    std::map<Element, Layout> m_layouts;
};

} // namespace

void addAdaptiveServices(ElementIndex& index, DataTypes& types, const XmlFiles& files, Definitions& to)
{
    AdaptiveDeployments deployments(index, types, files, to);
    for (const Element& deployment : index.withTag("SOMEIP-SERVICE-INTERFACE-DEPLOYMENT")) {
        const std::optional<u16> id = narrowed<u16>(deployment["SERVICE-INTERFACE-ID"].number());
        if (!id) {
            to.check(failure("its SERVICE-INTERFACE-ID is missing, or is not a number from 0 to 65535"),
                     files.originOf(deployment), deployment.name());
            continue;
        }
        const Element serviceInterface = index.target(deployment["SERVICE-INTERFACE-REF"]);
        const Element version =
            deployment["SERVICE-INTERFACE-VERSION"] ? deployment["SERVICE-INTERFACE-VERSION"] : serviceInterface;
        Service service{std::string((serviceInterface ? serviceInterface : deployment).name()), *id,
                        narrowed<u8>(version["MAJOR-VERSION"].number()),
                        narrowed<u32>(version["MINOR-VERSION"].number()).value_or(0)};
        service.origin = files.originOf(deployment);
        for (const std::string kind : {"METHOD", "EVENT", "FIELD"}) {
            for (const Element& member : deployment[kind + "-DEPLOYMENTS"].children()) {
                if (const Result<> added = deployments.add(member, kind, service); !added)
                    to.check(added, files.originOf(member), member.name());
            }
        }
        for (const Element& group : deployment["EVENT-GROUPS"].children())
            service.eventgroups[narrowed<u16>(group["EVENT-GROUP-ID"].number()).value_or(0)] = group.name();
        to.services.push_back(std::move(service));
    }
}

} // namespace reprowire::types::arxml
