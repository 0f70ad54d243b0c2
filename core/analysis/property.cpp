#include "core/analysis/property.h"

#include "core/rtps/ros.h"
#include "core/util/language.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include <array>

namespace reprowire::analysis {

namespace {
namespace property {

/// An empty text is null in the JSON.
Property text(std::string_view key, std::string_view label, std::string_view value)
{
    return value.empty() ? Property{key, label} : Property{key, label, std::string(value), printable(value)};
}

Property state(std::string_view name)
{
    return {"state", translated("State"), std::string(name), std::string(translated(name))};
}

Property list(std::string_view key, std::string_view label, std::vector<std::string> values)
{
    std::string shown = printable(joined(values, ", "));
    return {key, label, std::move(values), std::move(shown)};
}

/// A list of addresses or endpoints.
template <class Address>
Property addresses(std::string_view key, std::string_view label, const std::vector<Address>& values)
{
    std::vector<std::string> texts;
    for (const Address& address : values)
        texts.push_back(address.text());
    return list(key, label, std::move(texts));
}

Property macs(const LinkAddresses& link)
{
    std::vector<std::string> texts;
    for (const u64 mac : link.macs)
        texts.push_back(net::macText(mac));
    return list("macs", translated("MAC addresses"), std::move(texts));
}

/// The list is empty if all frames are untagged.
Property vlans(const LinkAddresses& link)
{
    std::vector<std::string> texts;
    for (const u16 vlan : link.vlans) {
        if (vlan != 0 || link.vlans.size() > 1)
            texts.push_back(vlan == 0 ? "untagged" : std::to_string(vlan));
    }
    return list("vlans", translated("VLANs"), std::move(texts));
}

Property number(std::string_view key, std::string_view label, std::optional<i64> value)
{
    return value ? Property{key, label, *value, std::to_string(*value)} : Property{key, label};
}

Property count(std::string_view key, std::string_view label, u64 value)
{
    return {key, label, static_cast<i64>(value), grouped(value)};
}

Property hexId(std::string_view key, std::string_view label, std::optional<u16> value)
{
    return value ? Property{key, label, i64{*value}, fmt::format("0x{:04x}", *value)} : Property{key, label};
}

Property measure(std::string_view key, std::string_view label, std::optional<double> value, std::string shown)
{
    return value ? Property{key, label, *value, std::move(shown)} : Property{key, label};
}

/// The JSON has seconds, or null for an infinite duration.
Property duration(std::string_view key, std::string_view label, std::optional<Nanoseconds> value)
{
    if (!value || *value == never)
        return {key, label, {}, optionalDurationText(value)};
    return {key, label, static_cast<double>(*value) / second, durationText(*value)};
}

Property numbers(std::string_view key, std::string_view label, const RangeSet& value)
{
    return {key, label, value.ranges(), numbersText(value)};
}

} // namespace property

void append(Properties& properties, std::initializer_list<Property> more)
{
    properties.insert(properties.end(), more);
}

void appendLosses(Properties& properties, const Losses& losses)
{
    append(properties,
           {property::numbers("lost", translated("Lost"), losses.lost),
            property::numbers("repaired", translated("Repaired"), losses.repaired),
            property::duration("repair_delay", translated("Repair delay, median"), losses.medianRepairDelay),
            property::duration("repair_delay_max", translated("Repair delay, longest"), losses.longestRepairDelay)});
}

/// Each vendor has its own name for a property of a participant.
std::string_view announcedProperty(const rtps::Announcement& announcement, std::initializer_list<std::string_view> keys)
{
    for (const std::string_view key : keys) {
        if (const std::string_view value = announcement.property(key); !value.empty())
            return value;
    }
    return {};
}

std::vector<std::string> handshakePeers(const ParticipantRecord& participant, bool succeeded)
{
    std::vector<std::string> peers;
    for (const ParticipantRecord::Handshake& handshake : participant.handshakes) {
        if (handshake.hasSucceeded == succeeded)
            peers.push_back(handshake.peer.text());
    }
    return peers;
}

std::vector<std::string> locatorTexts(rtps::VendorId vendor, const std::vector<rtps::Locator>& unicast,
                                      const std::vector<rtps::Locator>& multicast)
{
    std::vector<std::string> texts;
    for (const auto* locators : {&unicast, &multicast}) {
        for (const rtps::Locator& locator : *locators)
            texts.push_back(locator.text(vendor));
    }
    return texts;
}

class PropertyVisitor {
public:
    explicit PropertyVisitor(const DisplayNames& names) : m_names(names) {}

    Properties operator()(std::monostate /*none*/) const { return {}; }

    Properties operator()(const ParticipantRecord* participant) const
    {
        const rtps::Announcement& announcement = participant->announcement ? *participant->announcement : m_unannounced;
        const rtps::VendorId vendor = participant->vendor;
        return {property::text("name", translated("Name"), announcement.name),
                property::list("nodes", translated("ROS 2 nodes"), participant->rosNodes),
                property::text("vendor", translated("Vendor"), vendor ? rtps::vendor::nameOf(vendor) : ""),
                property::addresses("addresses", translated("Sends from"), participant->addresses),
                property::macs(participant->link),
                property::vlans(participant->link),
                property::text("host_name", translated("Host name"),
                               announcedProperty(announcement, {"__Hostname", "fastdds.physical_data.host",
                                                                "dds.sys_info.hostname"})),
                property::text("process", translated("Process"),
                               announcedProperty(announcement, {"__ProcessName", "dds.sys_info.executable_filepath"})),
                property::text("process_id", translated("Process ID"),
                               announcedProperty(announcement, {"__Pid", "fastdds.physical_data.process",
                                                                "dds.sys_info.process_id"})),
                property::number("domain", translated("Domain"), participant->domain),
                property::text("domain_tag", translated("Domain tag"), announcement.domainTag),
                property::duration("lease", translated("Lease"), participant->lease),
                endOf(*participant),
                property::list("authenticated", translated("Authenticated with"), handshakePeers(*participant, true)),
                property::list("not_authenticated", translated("Handshake unfinished with"),
                               handshakePeers(*participant, false)),
                property::list("discovery_locators", translated("Discovery locators"),
                               locatorTexts(vendor, announcement.discoveryUnicast, announcement.discoveryMulticast)),
                property::list("locators", translated("Data locators"),
                               locatorTexts(vendor, announcement.unicast, announcement.multicast)),
                property::text("guid_prefix", translated("GUID prefix"), participant->prefix.text())};
    }

    Properties operator()(const TopicRecord* topic) const
    {
        const auto& announced = topic->firstEndpoint().announcement;
        const std::string& type = (announced ? *announced : m_unannounced).type;
        return {property::text("topic", translated("Topic"), topic->name),
                property::text("type", translated("Type"), type),
                property::text("ros_type", translated("ROS 2 type"), rtps::ros::typeName(type)),
                property::count("writers", translated("Writers"), topic->writers.size()),
                property::count("readers", translated("Readers"), topic->readers.size())};
    }

    Properties operator()(const EndpointRecord* endpoint) const
    {
        const rtps::Announcement& announcement = endpoint->announcement ? *endpoint->announcement : m_unannounced;
        Properties properties{
            property::text("kind", {}, endpoint->isWriter ? "writer" : "reader"),
            property::text("topic", translated("Topic"), announcement.topic),
            property::text("ros_topic", translated("ROS 2 name"), rtps::ros::topicName(announcement.topic)),
            property::text("type", translated("Type"), announcement.type),
            property::text("ros_type", translated("ROS 2 type"), rtps::ros::typeName(announcement.type)),
            property::text("node", translated("ROS 2 node"), endpoint->rosNode),
            {"participant", translated("Participant"), endpoint->guid.prefix.text(),
             m_names.participant(*endpoint->participant)},
            {"removed", translated("Removed"), endpoint->removed.has_value(),
             endpoint->removed ? phrase("at {}", m_names.time(*endpoint->removed)) : ""},
            property::text("guid", "GUID", endpoint->guid.text())};
        if (const std::optional<std::string>& origin = endpoint->typeOrigin)
            properties.push_back({"definition", translated("Type defined in"),
                                  origin->empty() ? "the capture" : *origin,
                                  printable(DisplayNames::typeOrigin(*origin))});
        return properties;
    }

    Properties operator()(const PairRecord* pair) const
    {
        Properties properties{{{}, translated("Writer"), {}, m_names.owner(*pair->writer)},
                              {{}, translated("Reader"), {}, m_names.owner(*pair->reader)},
                              {{}, translated("Types differ"), {}, pair->typeDifference ? *pair->typeDifference : ""}};
        if (pair->isMatched())
            appendLosses(properties, pair->losses);
        return properties;
    }

    Properties operator()(const InstanceRecord* instance) const
    {
        return {{"key", translated("Key"), instance->key.empty() ? Property::Value() : instance->key, instance->key},
                property::text("hash", translated("Key hash"), instance->hash.text()),
                property::state(stateName(*instance)),
                property::count("samples", translated("Samples"), instance->samples),
                property::count("disposals", translated("Disposals"), instance->disposals),
                property::count("unregistrations", translated("Unregistrations"), instance->unregistrations),
                {{}, translated("Last sample"), {}, phrase("at {}", m_names.time(instance->last.time))}};
    }

    Properties operator()(const HostRecord* host) const
    {
        Properties properties{property::text("host", translated("Address"), host->address.text()),
                              property::macs(host->link), property::vlans(host->link)};
        if (host->reboots > 0)
            properties.push_back(property::count("reboots", translated("Reboots"), host->reboots));
        return properties;
    }

    Properties operator()(const ServiceRecord* service) const
    {
        Properties properties{property::hexId("service", translated("Service"), service->id),
                              property::hexId("instance", translated("Instance"), service->instance),
                              property::text("host", translated("Host"), service->host.text())};
        const Property endpoints = property::addresses("endpoints", translated("Endpoints"), service->endpoints);
        if (service->instance)
            append(properties, {property::number("major", translated("Major version"), service->major),
                                property::number("minor", translated("Minor version"), service->minor), endpoints,
                                property::duration("ttl", "TTL", service->ttl)});
        else
            append(properties, {property::number("major", translated("Interface version"), service->major), endpoints});
        properties.push_back(property::state(stateName(service->state)));
        return properties;
    }

    Properties operator()(const EventgroupRecord* group) const
    {
        return {property::hexId("eventgroup", translated("Eventgroup"), group->id)};
    }

    Properties operator()(const SubscriberRecord* subscriber) const
    {
        return {property::text("host", translated("Host"), subscriber->host.text()),
                property::state(stateName(subscriber->state)),
                property::addresses("endpoints", translated("Endpoints"), subscriber->endpoints),
                property::text("multicast", translated("Multicast"),
                               subscriber->multicast ? subscriber->multicast->text() : ""),
                property::count("refusals", translated("Refusals"), subscriber->refusals)};
    }

    Properties operator()(const MemberRecord* member) const
    {
        Properties properties{property::hexId("service", translated("Service"), member->service)};
        if (member->instance)
            properties.push_back(property::hexId("instance", translated("Instance"), member->instance));
        append(properties, {property::hexId("method", {}, member->id),
                            property::text("host", translated("Server"), member->server.endpoint.address.text()),
                            property::text("endpoint", translated("Endpoint"), member->server.text())});
        return properties;
    }

    Properties operator()(const FindRecord* find) const
    {
        return {property::hexId("service", translated("Service"), find->wanted.service),
                property::count("finds", translated("Finds"), find->count)};
    }

    Properties operator()(const StreamRecord* stream) const
    {
        Properties properties = stream->writer ? (*this)(stream->writer) : (*this)(stream->member);
        if (stream->kind == StreamRecord::Kind::Event)
            properties.push_back(property::text("destination", translated("Destination"), stream->destination.text()));
        return properties;
    }

private:
    Property endOf(const ParticipantRecord& participant) const
    {
        const std::string_view label = translated("End");
        const std::string time = m_names.time(participant.endTime);
        switch (participant.end) {
        case ParticipantRecord::End::Goodbye: return {"end", label, "goodbye", phrase("said goodbye at {}", time)};
        case ParticipantRecord::End::LeaseExpired:
            return {"end", label, "lease_expired", phrase("lease expired at {}", time)};
        case ParticipantRecord::End::Alive: break;
        }
        return {"end", label, "alive", phrase("last seen at {}", time)};
    }

    const DisplayNames& m_names;
    const rtps::Announcement m_unannounced{};
};

} // namespace

Properties propertiesOf(const RecordRef& record, const DisplayNames& names)
{
    return std::visit(PropertyVisitor(names), record);
}

Properties figuresOf(const StreamRecord& stream)
{
    const StreamFigures& figures = stream.figures;
    Properties properties{
        property::count("count", translated("Count"), figures.count),
        property::count("bytes", translated("Payload bytes"), figures.payloadBytes),
        property::measure("rate", translated("Rate"), figures.rate, rateText(figures.rate)),
        property::measure("bandwidth", translated("Payload rate"), figures.bandwidth, bandwidthText(figures.bandwidth)),
        property::duration("cycle", translated("Cycle time, median"), figures.cycle),
        property::duration("jitter", translated("Jitter"), figures.jitter),
        property::duration("longest_pause", translated("Longest pause"), figures.longestPause)};
    switch (stream.kind) {
    case StreamRecord::Kind::Writer:
        properties.push_back(property::duration("latency", translated("Timestamp to capture, median"), stream.latency));
        if (stream.latency.value_or(0) < 0)
            properties.back().text = phrase("{}, so the writer's clock is ahead", properties.back().text);
        appendLosses(properties, stream.losses);
        break;
    case StreamRecord::Kind::Event:
        properties.push_back(property::numbers("lost", translated("Lost session ids"), stream.losses.lost));
        break;
    case StreamRecord::Kind::Method: break;
    }
    if (stream.calls) {
        const CallFigures& calls = *stream.calls;
        append(
            properties,
            {property::count("answered", translated("Answered"), calls.answered),
             property::count("failed", translated("Failed"), calls.failed),
             property::count("unanswered", translated("Unanswered"), calls.unanswered),
             property::duration("response_time", translated("Response time, median"), calls.medianResponseTime),
             property::duration("response_time_p95", translated("Response time, 95%"), calls.responseTime95),
             property::duration("response_time_p99", translated("Response time, 99%"), calls.responseTime99),
             property::duration("response_time_max", translated("Response time, longest"), calls.longestResponseTime)});
    }
    return properties;
}

const StreamRecord* streamOf(const RecordRef& record)
{
    const auto* endpoint = recordAs<EndpointRecord>(record);
    return endpoint ? endpoint->stream : recordAs<StreamRecord>(record);
}

std::string_view stateName(const InstanceRecord& instance)
{
    constexpr std::array names{translatable("alive"), translatable("disposed"), translatable("unregistered"),
                               translatable("disposed and unregistered")};
    return names[instance.status % names.size()];
}

std::string_view stateName(ServiceRecord::State state)
{
    constexpr std::array names{translatable("not offered"), translatable("offered"), translatable("stopped"),
                               translatable("expired")};
    return names.at(static_cast<std::size_t>(state));
}

std::string_view stateName(SubscriberRecord::State state)
{
    constexpr std::array names{translatable("subscribed"),   translatable("unsubscribed"), translatable("refused"),
                               translatable("not answered"), translatable("ended"),        translatable("expired")};
    return names.at(static_cast<std::size_t>(state));
}

std::string rateText(std::optional<double> perSecond)
{
    return perSecond ? quantityText(*perSecond, "Hz") : "";
}

std::string bandwidthText(std::optional<double> bytesPerSecond)
{
    return bytesPerSecond ? quantityText(*bytesPerSecond, "B/s") : "";
}

std::string optionalDurationText(std::optional<Nanoseconds> duration)
{
    if (!duration)
        return {};
    return *duration == never ? translated("infinite") : durationText(*duration);
}

std::string numbersText(const RangeSet& numbers)
{
    return numbers.empty() ? translated("none")
                           : fmt::format("{} ({})", grouped(numbers.count()), rangesText(numbers.ranges()));
}

} // namespace reprowire::analysis
