#include "core/analysis/analysis_result.h"
#include "core/analysis/property.h"
#include "core/someip/discovery.h"
#include "core/util/text.h"

namespace reprowire::analysis::someip {
namespace {

using NodeKind = SystemNode::Kind;

const char* transportField(const TransportEndpoint& endpoint)
{
    return endpoint.transport == net::Transport::Tcp ? "tcp" : "udp";
}

/// A display filter for the messages of a service at one endpoint.
std::string serviceFilter(u16 service, const TransportEndpoint& server)
{
    return fmt::format("someip.serviceid == 0x{:04x} and {} and {}.port == {}", service,
                       hostFilter(server.endpoint.address), transportField(server), server.endpoint.port);
}

std::string findRemark(const FindRecord& find)
{
    if (find.found)
        return translated("found");
    return find.wanted.service == reprowire::someip::anyService ? "" : translated("not found");
}

class SomeIpTreeBuilder {
public:
    explicit SomeIpTreeBuilder(AnalysisResult& result) : m_result(result), m_names(result.names()) {}

    void addHost(const HostRecord& host)
    {
        SystemNodeId group =
            addNode(m_result, AnalysisResult::root, {.key = "someip", .title = "SOME/IP", .filter = "someip"});
        if (host.ecu) {
            group = addNode(m_result, group,
                            {.kind = NodeKind::Ecu, .key = ecuKey(*host.ecu), .title = ecuTitle(*host.ecu)});
            m_result.nodes[group].remark += (m_result.nodes[group].remark.empty() ? "" : ", ") + host.address.text();
        }
        const std::string address = host.address.text();
        const std::string title = host.ecu ? address : m_names.host(host.address);
        std::vector<std::string> remarks;
        if (title != address)
            remarks.push_back(address);
        for (const u16 vlan : host.link.vlans) {
            if (vlan != 0)
                remarks.push_back(fmt::format("VLAN {}", vlan));
        }
        const SystemNodeId id = addNode(m_result, group,
                                        {.kind = NodeKind::Host,
                                         .record = &host,
                                         .title = title,
                                         .remark = joined(remarks, ", "),
                                         .filter = hostFilter(host.address),
                                         .nameable = address});
        if (host.lane)
            m_result.nodes[id].lanes.push_back(*host.lane);
    }

    void addService(const ServiceRecord& service)
    {
        SystemNode node{.kind = NodeKind::Service, .record = &service, .nameable = fmt::format("0x{:04x}", service.id)};
        if (service.instance) {
            node.title = m_names.service(service);
            node.remark =
                fmt::format("v{}{}, {}", service.major, service.minor ? fmt::format(".{}", *service.minor) : "",
                            translated(stateName(service.state)));
            node.filter =
                fmt::format("(someipsd.entry.serviceid == 0x{:04x} and someipsd.entry.instanceid in {{{}, 0xffff}})",
                            service.id, *service.instance);
            for (const TransportEndpoint& endpoint : service.endpoints)
                node.filter += fmt::format(" or ({})", serviceFilter(service.id, endpoint));
        } else {
            const TransportEndpoint& server = service.endpoints.front();
            node.title = phrase("{} at port {}", m_names.service(service), server.endpoint.port);
            node.remark = translated("no Offer seen");
            node.filter = serviceFilter(service.id, server);
        }
        if (service.lane)
            node.lanes.push_back(*service.lane);
        const SystemNodeId id =
            addNode(m_result, addGroup(m_result, hostNode(service.host), translatable("Offers")), std::move(node));
        for (const EventgroupRecord* group : service.eventgroups)
            addEventgroup(*group, id);
        for (const MemberRecord* member : service.members)
            addMember(*member, id);
    }

    void addFind(const FindRecord& find)
    {
        SystemNode node{.kind = NodeKind::Find,
                        .record = &find,
                        .title = phrase("Looks for {}", m_names.wanted(find.wanted)),
                        .remark = findRemark(find),
                        .filter = fmt::format("someipsd.entry.serviceid == 0x{:04x}", find.wanted.service),
                        .lanes = {find.lane},
                        .nameable = fmt::format("0x{:04x}", find.wanted.service)};
        if (find.closest && find.closest->lane)
            node.lanes.push_back(*find.closest->lane);
        addNode(m_result, consumedBy(find.wanted.client), std::move(node));
    }

    /// Lists under each host the eventgroups that it subscribes to, the methods that it calls, and the events that it
    /// gets without a subscription in the capture.
    void addConsumed()
    {
        std::set<std::pair<const ServiceRecord*, net::IpAddress>> subscribed;
        for (const SubscriberRecord& subscriber : m_result.records->subscribers) {
            subscribed.emplace(subscriber.eventgroup->service, subscriber.host);
            addRepeat(m_result, consumedBy(subscriber.host), keyOf(&subscriber), m_names.of(&subscriber));
        }
        for (const Delivery& delivery : m_result.deliveries) {
            if (delivery.kind == Delivery::Kind::Call)
                addRepeat(m_result, consumedBy(std::get<net::IpAddress>(delivery.consumer)), keyOf(delivery.record),
                          m_names.of(delivery.record));
        }
        for (const StreamRecord& stream : m_result.records->streams) {
            const net::IpAddress& to = stream.destination.address;
            if (stream.kind == StreamRecord::Kind::Event && !to.isMulticast() &&
                !subscribed.contains({stream.member->owner, to}))
                addRepeat(m_result, consumedBy(to),
                          stream.member->streams.size() == 1 ? keyOf(stream.member) : keyOf(&stream),
                          m_names.of(&stream));
        }
    }

private:
    std::string ecuTitle(const HostRecord& first) const
    {
        return m_names.settings.hosts.contains(first.address) ? m_names.host(first.address)
                                                              : "ECU " + net::macText(*first.link.macs.begin());
    }

    SystemNodeId consumedBy(const net::IpAddress& host)
    {
        return addGroup(m_result, hostNode(host), translatable("Consumes"));
    }

    SystemNodeId hostNode(const net::IpAddress& address) const { return m_result.nodesByKey.at(hostKey(address)); }

    void addEventgroup(const EventgroupRecord& group, SystemNodeId serviceNode)
    {
        const std::string filter = fmt::format("someipsd.entry.serviceid == 0x{:04x} and someipsd.entry.instanceid == "
                                               "{} and someipsd.entry.eventgroupid == 0x{:04x}",
                                               group.service->id, group.service->instance.value_or(0), group.id);
        const SystemNodeId groupNode = addNode(m_result, serviceNode,
                                               {.kind = NodeKind::Eventgroup,
                                                .record = &group,
                                                .title = phrase("Eventgroup {}", m_names.eventgroup(group)),
                                                .filter = filter});
        for (const SubscriberRecord* subscriber : group.subscribers) {
            addNode(m_result, groupNode,
                    {.kind = NodeKind::Subscriber,
                     .record = subscriber,
                     .title = phrase("Subscriber {}", m_names.host(subscriber->host)),
                     .remark = std::string(translated(stateName(subscriber->state))),
                     .filter = filter + " and " + hostFilter(subscriber->host),
                     .lanes = {subscriber->lane, m_result.nodes[serviceNode].lanes.front()},
                     .nameable = subscriber->host.text()});
            m_result.nodes[hostNode(subscriber->host)].lanes.push_back(subscriber->lane);
        }
    }

    /// A member with one stream shows that stream. An event with several destinations gets a child for each.
    void addMember(const MemberRecord& member, SystemNodeId serviceNode)
    {
        const std::string name = m_names.settings.operation(member.service, member.id) +
                                 (member.server.transport == net::Transport::Tcp ? " (TCP)" : "");
        const std::string filter =
            fmt::format("{} and someip.methodid == 0x{:04x}", serviceFilter(member.service, member.server), member.id);
        SystemNode node{.kind = member.isEvent ? NodeKind::Event : NodeKind::Method,
                        .record = &member,
                        .key = keyOf(&member),
                        .title = member.isEvent ? phrase("Event {}", name) : phrase("Method {}", name),
                        .remark = counted(member.streams.size(), "destination"),
                        .filter = filter};
        if (member.streams.size() == 1) {
            node.record = member.streams.front();
            node.remark = remarkFor(*member.streams.front());
            node.lanes.push_back(member.streams.front()->lane);
        }
        if (member.isEvent && member.callLane)
            node.lanes.push_back(*member.callLane);
        const SystemNodeId memberNode = addNode(m_result, serviceNode, std::move(node));
        if (member.streams.size() == 1)
            return;
        for (const StreamRecord* stream : member.streams) {
            const net::Endpoint& to = stream->destination;
            addNode(m_result, memberNode,
                    {.kind = NodeKind::Event,
                     .record = stream,
                     .title = phrase("To {}", m_names.settings.endpoint(to)),
                     .remark = remarkFor(*stream),
                     .filter = fmt::format("{} and {} and {}.dstport == {}", filter, hostFilter(to.address),
                                           transportField(member.server), to.port),
                     .lanes = {stream->lane}});
        }
    }

    AnalysisResult& m_result;
    const DisplayNames m_names;
};

} // namespace

void addNodes(AnalysisResult& result)
{
    SomeIpTreeBuilder builder(result);
    for (const HostRecord& host : result.records->hosts)
        builder.addHost(host);
    for (const ServiceRecord& service : result.records->services)
        builder.addService(service);
    builder.addConsumed();
    for (const FindRecord& find : result.records->finds)
        builder.addFind(find);
}

} // namespace reprowire::analysis::someip
