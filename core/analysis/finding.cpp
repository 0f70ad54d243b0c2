#include "core/analysis/finding.h"

#include "core/someip/discovery.h"

namespace reprowire::analysis {

namespace {

struct SubjectVisitor {
    FindingSubject operator()(std::monostate /*none*/) const { return {}; }
    FindingSubject operator()(const InstanceRecord* /*instance*/) const { return {}; }
    FindingSubject operator()(const ParticipantRecord* participant) const
    {
        FindingSubject subject{.participant = participant->prefix};
        if (!participant->addresses.empty())
            subject.host = participant->addresses.front();
        return subject;
    }
    FindingSubject operator()(const TopicRecord* topic) const { return {.topic = topic->name}; }
    FindingSubject operator()(const EndpointRecord* endpoint) const
    {
        FindingSubject subject;
        (endpoint->isWriter ? subject.writer : subject.reader) = endpoint->guid;
        if (endpoint->announcement)
            subject.topic = endpoint->announcement->topic;
        return subject;
    }
    FindingSubject operator()(const PairRecord* pair) const
    {
        FindingSubject subject = (*this)(pair->writer);
        subject.reader = pair->reader->guid;
        return subject;
    }
    FindingSubject operator()(const HostRecord* host) const { return {.host = host->address}; }
    FindingSubject operator()(const ServiceRecord* service) const
    {
        return {.service = service->id, .instance = service->instance, .host = service->host};
    }
    FindingSubject operator()(const EventgroupRecord* group) const
    {
        FindingSubject subject = (*this)(group->service);
        subject.eventgroup = group->id;
        return subject;
    }
    FindingSubject operator()(const SubscriberRecord* subscriber) const
    {
        FindingSubject subject = (*this)(subscriber->eventgroup);
        subject.client = subscriber->host;
        return subject;
    }
    FindingSubject operator()(const MemberRecord* member) const
    {
        return {.service = member->service,
                .instance = member->instance,
                .method = member->id,
                .host = member->server.endpoint.address};
    }
    FindingSubject operator()(const FindRecord* find) const
    {
        return {.service = find->wanted.service, .instance = find->wanted.instance, .host = find->wanted.client};
    }
    FindingSubject operator()(const StreamRecord* stream) const
    {
        return stream->writer ? (*this)(stream->writer) : (*this)(stream->member);
    }
};

struct HostCollector {
    void operator()(std::monostate /*none*/) const {}
    void operator()(const InstanceRecord* /*instance*/) const {}
    void operator()(const TopicRecord* /*topic*/) const {}
    void operator()(const ParticipantRecord* participant) const
    {
        hosts.insert(participant->addresses.begin(), participant->addresses.end());
    }
    void operator()(const EndpointRecord* endpoint) const { (*this)(endpoint->participant); }
    void operator()(const PairRecord* pair) const
    {
        (*this)(pair->writer);
        (*this)(pair->reader);
    }
    void operator()(const HostRecord* host) const { hosts.insert(host->address); }
    void operator()(const ServiceRecord* service) const { hosts.insert(service->host); }
    void operator()(const EventgroupRecord* group) const { (*this)(group->service); }
    void operator()(const SubscriberRecord* subscriber) const
    {
        hosts.insert({subscriber->host, subscriber->eventgroup->service->host});
    }
    void operator()(const MemberRecord* member) const { hosts.insert(member->server.endpoint.address); }
    void operator()(const FindRecord* find) const { hosts.insert(find->wanted.client); }
    void operator()(const StreamRecord* stream) const
    {
        if (stream->writer)
            return (*this)(stream->writer);
        hosts.insert({stream->member->server.endpoint.address, stream->destination.address});
    }

    std::set<net::IpAddress>& hosts;
};

template <class Id>
bool agree(const std::optional<Id>& left, const std::optional<Id>& right)
{
    return !left || !right || left == right;
}

} // namespace

bool FindingSubject::agreesWith(const FindingSubject& other) const
{
    const bool isForAnyInstance =
        instance == reprowire::someip::anyInstance || other.instance == reprowire::someip::anyInstance;
    return agree(service, other.service) && (agree(instance, other.instance) || isForAnyInstance) &&
           agree(method, other.method) && agree(eventgroup, other.eventgroup) && agree(client, other.client) &&
           agree(writer, other.writer) && agree(reader, other.reader);
}

std::set<net::IpAddress> Finding::hosts() const
{
    std::set<net::IpAddress> all;
    std::visit(HostCollector{all}, record);
    if (subject.host)
        all.insert(*subject.host);
    return all;
}

std::string_view severityName(Severity severity)
{
    switch (severity) {
    case Severity::Error: return translatable("error");
    case Severity::Warning: return translatable("warning");
    case Severity::Info: break;
    }
    return translatable("note");
}

FindingSubject subjectOf(const RecordRef& record)
{
    return std::visit(SubjectVisitor(), record);
}

std::string Finding::title() const
{
    return fmt::format("{}{}", isFolded() ? "↳ " : "", translated(rule->title));
}

void Finding::addCaveat(const Caveat& caveat)
{
    caveats.push_back(&caveat);
    if (caveat.makesNote)
        severity = Severity::Info;
}

Sentences Finding::sentences(const DisplayNames& names) const
{
    Sentences all = describeValues(*this, names);
    for (const Caveat* caveat : caveats)
        all.emplace_back(translated(caveat->sentence));
    return all;
}

} // namespace reprowire::analysis
