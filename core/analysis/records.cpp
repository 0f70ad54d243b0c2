#include "core/analysis/records.h"

#include "core/rtps/ros.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace reprowire::analysis {

namespace {

struct KeyVisitor {
    std::string operator()(std::monostate /*none*/) const { return "capture"; }
    std::string operator()(const ParticipantRecord* participant) const
    {
        return "participant " + participant->prefix.text();
    }
    std::string operator()(const TopicRecord* topic) const
    {
        return domainKey(topic->domain) + " topic " + topic->name;
    }
    std::string operator()(const EndpointRecord* endpoint) const { return "endpoint " + endpoint->guid.text(); }
    std::string operator()(const PairRecord* pair) const
    {
        return "pair " + pair->writer->guid.text() + pair->reader->guid.text();
    }
    std::string operator()(const InstanceRecord* instance) const { return "instance " + instance->hash.text(); }
    std::string operator()(const HostRecord* host) const { return hostKey(host->address); }
    std::string operator()(const ServiceRecord* service) const
    {
        if (!service->instance)
            return fmt::format("service {} at {}", service->id, service->endpoints.front().text());
        return fmt::format("instance {}.{}.{} on {}", service->id, *service->instance, service->major,
                           service->host.text());
    }
    std::string operator()(const EventgroupRecord* group) const
    {
        return fmt::format("{} group {}", (*this)(group->service), group->id);
    }
    std::string operator()(const SubscriberRecord* subscriber) const
    {
        return (*this)(subscriber->eventgroup) + " by " + subscriber->host.text();
    }
    std::string operator()(const MemberRecord* member) const
    {
        return memberKey(member->service, member->id, member->server);
    }
    std::string operator()(const FindRecord* find) const
    {
        const FindKey& wanted = find->wanted;
        return fmt::format("find {}.{}.{}.{} by {}", wanted.service, wanted.instance, wanted.major, wanted.minor,
                           wanted.client.text());
    }
    std::string operator()(const StreamRecord* stream) const
    {
        if (stream->kind == StreamRecord::Kind::Event)
            return (*this)(stream->member) + " to " + stream->destination.text();
        return stream->writer ? (*this)(stream->writer) : (*this)(stream->member);
    }
};

} // namespace

bool PairRecord::isAnnounced() const
{
    return writer->announcement && reader->announcement;
}

bool PairRecord::hasKnownPolicies() const
{
    return isAnnounced() && !writer->announcement->isCut && !reader->announcement->isCut;
}

bool PairRecord::writerRefuses() const
{
    return std::any_of(conflicts.begin(), conflicts.end(), std::mem_fn(&rtps::QosConflict::writerRefuses));
}

bool PairRecord::readerRefuses() const
{
    return std::any_of(conflicts.begin(), conflicts.end(), std::mem_fn(&rtps::QosConflict::readerRefuses));
}

std::vector<std::string_view> PairRecord::reasons() const
{
    std::vector<std::string_view> ids;
    for (const rtps::QosConflict& conflict : conflicts) {
        if (conflict.breaksStandard || !isMatched())
            ids.push_back(idOf(conflict.criterion));
    }
    return ids;
}

rtps::EndpointQos EndpointRecord::qos() const
{
    return {*announcement, guid, participant->vendor ? participant->vendor : announcement->vendor, minimalType,
            participant->announcement ? participant->announcement->version : announcement->version};
}

const MemberRecord* memberOf(const RecordRef& record)
{
    const auto* stream = recordAs<StreamRecord>(record);
    return stream ? stream->member : recordAs<MemberRecord>(record);
}

const ServiceRecord* serviceOf(const RecordRef& record)
{
    if (const MemberRecord* member = memberOf(record))
        return member->owner;
    if (const auto* subscriber = recordAs<SubscriberRecord>(record))
        return subscriber->eventgroup->service;
    const auto* eventgroup = recordAs<EventgroupRecord>(record);
    return eventgroup ? eventgroup->service : recordAs<ServiceRecord>(record);
}

std::string keyOf(const RecordRef& record)
{
    return std::visit(KeyVisitor(), record);
}

std::string domainKey(std::optional<u32> domain)
{
    return domain ? fmt::format("domain {}", *domain) : "domain unknown";
}

std::string hostKey(const net::IpAddress& address)
{
    return "host " + address.text();
}

std::string ecuKey(const HostRecord& first)
{
    return "ecu " + first.address.text();
}

std::string rosNodeKey(const ParticipantRecord& participant, const std::string& node)
{
    const bool isFirst = node.empty() || participant.rosNodes.empty() || node == participant.rosNodes.front();
    return keyOf(&participant) + (isFirst ? "" : " node " + node);
}

std::string interfaceKey(const TopicRecord& topic)
{
    using Kind = rtps::ros::Interface::Kind;
    const rtps::ros::Interface ros = rtps::ros::interfaceOf(topic.name);
    if (ros.kind == Kind::None || ros.kind == Kind::Topic)
        return keyOf(&topic);
    return fmt::format("{} {} {}", domainKey(topic.domain), ros.kind == Kind::Service ? "service" : "action", ros.name);
}

std::string memberKey(u16 service, u16 member, const TransportEndpoint& server)
{
    return fmt::format("member {}.{} at {}", service, member, server.text());
}

} // namespace reprowire::analysis
