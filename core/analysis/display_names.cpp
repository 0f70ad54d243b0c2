#include "core/analysis/display_names.h"

#include "core/rtps/ros.h"
#include "core/someip/discovery.h"
#include "core/util/language.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

namespace reprowire::analysis {

namespace {

struct RecordNamer {
    std::string operator()(std::monostate /*none*/) const { return {}; }
    std::string operator()(const ParticipantRecord* participant) const { return names.participant(*participant); }
    std::string operator()(const TopicRecord* topic) const { return DisplayNames::topic(topic->firstEndpoint()); }
    std::string operator()(const EndpointRecord* endpoint) const { return DisplayNames::topic(*endpoint); }
    std::string operator()(const PairRecord* pair) const
    {
        return DisplayNames::topic(pair->writer->announcement || !pair->reader->announcement ? *pair->writer
                                                                                             : *pair->reader);
    }
    std::string operator()(const InstanceRecord* instance) const { return DisplayNames::instance(*instance); }
    std::string operator()(const HostRecord* host) const { return names.host(host->address); }
    std::string operator()(const ServiceRecord* service) const { return names.service(*service); }
    std::string operator()(const EventgroupRecord* group) const
    {
        return phrase("{} eventgroup {}", names.service(*group->service), names.eventgroup(*group));
    }
    std::string operator()(const SubscriberRecord* subscriber) const { return (*this)(subscriber->eventgroup); }
    std::string operator()(const MemberRecord* member) const { return names.member(*member); }
    std::string operator()(const FindRecord* find) const { return names.wanted(find->wanted); }
    std::string operator()(const StreamRecord* stream) const
    {
        return stream->writer ? (*this)(stream->writer) : (*this)(stream->member);
    }

    const DisplayNames& names;
};

} // namespace

std::string DisplayNames::of(const RecordRef& record) const
{
    return std::visit(RecordNamer{*this}, record);
}

std::string DisplayNames::time(Nanoseconds time) const
{
    return secondsText(time - origin, 3) + " s";
}

std::string DisplayNames::participant(const ParticipantRecord& participant) const
{
    std::string name =
        participant.label.empty() ? phrase("participant {}", participant.prefix.text()) : participant.label;
    if (!participant.addresses.empty())
        name = phrase("{} on {}", name, host(participant.addresses.front()));
    return participant.ordinal > 1 ? fmt::format("{} #{}", name, participant.ordinal) : name;
}

std::string DisplayNames::owner(const EndpointRecord& endpoint) const
{
    const ParticipantRecord& owner = *endpoint.participant;
    if (endpoint.rosNode.empty() || owner.rosNodes.size() < 2 || owner.addresses.empty())
        return participant(owner);
    return phrase("{} on {}", printable(endpoint.rosNode), host(owner.addresses.front()));
}

std::string DisplayNames::topic(const EndpointRecord& endpoint)
{
    if (!endpoint.announcement)
        return phrase("Unnamed topic 0x{:08x}", endpoint.guid.entity);
    return topic(endpoint.announcement->topic);
}

std::string DisplayNames::topic(const std::string& name)
{
    const std::string ros = rtps::ros::topicName(name);
    return printable(ros.empty() ? name : ros);
}

std::string DisplayNames::instance(const InstanceRecord& instance)
{
    return instance.key.empty() ? phrase("hash {}", instance.hash.text()) : instance.key;
}

std::string DisplayNames::typeOrigin(const std::string& origin)
{
    return origin.empty() ? translated("the capture") : origin;
}

std::string DisplayNames::service(u16 id, std::optional<u16> instance) const
{
    const std::string name = id == reprowire::someip::anyService ? translated("any service") : settings.service(id);
    return !instance || *instance == reprowire::someip::anyInstance ? name
                                                                    : fmt::format("{}.0x{:04x}", name, *instance);
}

std::string DisplayNames::member(const MemberRecord& member) const
{
    const std::string owner = service(member.service, member.instance);
    const std::string name = settings.operation(member.service, member.id);
    return member.isEvent ? phrase("{} event {}", owner, name) : phrase("{} method {}", owner, name);
}

std::string DisplayNames::eventgroup(const EventgroupRecord& group) const
{
    return settings.eventgroup(group.service->id, group.id);
}

std::string DisplayNames::wanted(const FindKey& find) const
{
    const std::string name = service(find.service, find.instance);
    return find.major == reprowire::someip::anyMajor ? name : fmt::format("{} v{}", name, find.major);
}

std::string listed(const std::vector<std::string>& parts)
{
    constexpr std::size_t mostShown = 5;
    if (parts.size() <= mostShown)
        return joined(parts, ", ");
    return phrase("{} and {} more", joined(std::span(parts).first(mostShown), ", "), parts.size() - mostShown);
}

std::string times(u64 count)
{
    if (count == 1)
        return translated("once");
    return count == 2 ? translated("twice") : counted(count, "time");
}

} // namespace reprowire::analysis
