#include "core/requirements/suggestions.h"

#include "core/filter/filter.h"
#include "core/index/loaded_definitions.h"
#include "core/requirements/checker.h"
#include "core/rtps/ros.h"

#include <cmath>

namespace reprowire::requirements {

namespace {

using analysis::DisplayNames;

/// Two significant digits, so that a person can read and change the number.
Nanoseconds rounded(double seconds, bool upwards)
{
    const double time = std::max(seconds * second, 10.0);
    const double unit = std::pow(10.0, std::floor(std::log10(time)) - 1);
    return std::llround((upwards ? std::ceil(time / unit) : std::round(time / unit)) * unit);
}

std::string fromHost(const net::IpAddress& address)
{
    return fmt::format(" and {}.src == {}", address.isV4() ? "ip" : "ipv6", address.text());
}

/// Lists the requirements that might hold. Their times are set later, from what is measured.
class Candidates {
public:
    Candidates(const analysis::AnalysisResult& result, const analysis::RecordRef& record)
        : m_result(result), m_names(result.names()), m_wanted(subjectOf(record))
    {
        for (const analysis::TopicRecord& topic : result.records->topics) {
            const bool isWanted =
                m_wanted.topic ? m_wanted.topic == topic.name : !m_wanted.service && !rtps::ros::isPlumbing(topic.name);
            if (isWanted && !topic.name.empty())
                addTopic(topic);
        }
        for (const analysis::ServiceRecord& service : result.records->services) {
            if (!m_wanted.topic && m_wanted.service.value_or(service.id) == service.id)
                addService(service);
        }
        if (m_wanted.topic || m_wanted.service)
            return;
        if (result.counts.someIpMessages > 0)
            measured.push_back(
                {translated("No error answers"), Requirement::Kind::Never, "someip.messagetype == ERROR"});
        measured.push_back({translated("No malformed messages"), Requirement::Kind::Never, "malformed"});
    }

    Requirements measured;
    Requirements defined;

private:
    void addStream(const std::string& name, const std::string& filter, const analysis::StreamRecord& stream)
    {
        if (stream.calls && stream.calls->answered > 0)
            measured.push_back({phrase("{} is answered in time", name), Requirement::Kind::Answer, filter, {}, second});
        else if (stream.figures.count >= 5 && stream.figures.cycle > 0)
            measured.push_back({phrase("{} keeps its cycle", name),
                                Requirement::Kind::Cycle,
                                filter,
                                {},
                                rounded(static_cast<double>(stream.figures.cycle.value_or(0)) / second, false)});
    }

    void addTopic(const analysis::TopicRecord& topic)
    {
        std::map<net::IpAddress, std::vector<const analysis::StreamRecord*>> streams;
        for (const analysis::EndpointRecord* writer : topic.writers) {
            if (writer->stream && writer->stream->figures.count > 0 && !writer->participant->addresses.empty())
                streams[writer->participant->addresses.front()].push_back(writer->stream);
        }
        const std::string name = m_names.of(&topic);
        const std::string filter = "first_copy.topic == " + filter::stringLiteral(topic.name);
        if (!streams.empty())
            measured.push_back({phrase("{} starts in time", name), Requirement::Kind::First, filter, {}, second});
        for (const auto& [host, ofHost] : streams) {
            if (streams.size() == 1)
                addStream(name, filter, *ofHost.front());
            else
                addStream(phrase("{} from {}", name, m_names.host(host)), filter + fromHost(host), *ofHost.front());
        }
    }

    void addService(const analysis::ServiceRecord& service)
    {
        const bool isOnlyOne =
            std::ranges::count(m_result.records->services, service.id, &analysis::ServiceRecord::id) == 1;
        if (service.lane && !m_wanted.method)
            measured.push_back({phrase("{} is offered in time", m_names.service(service)),
                                Requirement::Kind::First,
                                fmt::format("someipsd.entry.offerservice and someipsd.entry.serviceid == 0x{:04x}{}",
                                            service.id, isOnlyOne ? "" : fromHost(service.host)),
                                {},
                                second});
        const auto filterOf = [&](u16 id, bool isEvent) {
            std::string text = fmt::format("someip.serviceid == 0x{:04x} and someip.methodid == 0x{:04x} and {}",
                                           service.id, id, isEvent ? "first_copy" : "someip.messagetype == REQUEST");
            if (isEvent && !isOnlyOne && !service.endpoints.empty()) {
                const analysis::TransportEndpoint& place = service.endpoints.front();
                text += fromHost(service.host) + fmt::format(" and {}.srcport == {}",
                                                             place.transport == net::Transport::Tcp ? "tcp" : "udp",
                                                             place.endpoint.port);
            }
            return text;
        };
        std::set<u16> hasDefinedCycle;
        for (const types::Operation* event : cyclicEventsOf(service)) {
            if (m_wanted.method.value_or(event->id) == event->id && hasDefinedCycle.insert(event->id).second)
                defined.push_back({phrase("{} keeps its defined cycle",
                                          m_names.member({service.id, service.instance, event->id, true})),
                                   Requirement::Kind::Cycle,
                                   filterOf(event->id, true),
                                   {},
                                   *event->cycle,
                                   *event->cycle / 10,
                                   true});
        }
        for (const analysis::MemberRecord* member : service.members) {
            if (!member->streams.empty() && m_wanted.method.value_or(member->id) == member->id &&
                !hasDefinedCycle.contains(member->id))
                addStream(m_names.member(*member), filterOf(member->id, member->isEvent), *member->streams.front());
        }
    }

    std::vector<const types::Operation*> cyclicEventsOf(const analysis::ServiceRecord& service) const
    {
        std::vector<const types::Operation*> events;
        const index::LoadedDefinitionsPtr& loaded = m_result.settings.loadedDefinitions;
        for (const types::Service& one :
             loaded ? std::span(loaded->definitions().services) : std::span<const types::Service>()) {
            if (one.id != service.id || one.major.value_or(service.major) != service.major)
                continue;
            for (const types::Operation& operation : one.operations) {
                if (operation.isEvent() && operation.cycle > 0)
                    events.push_back(&operation);
            }
        }
        return events;
    }

    const analysis::AnalysisResult& m_result;
    DisplayNames m_names;
    analysis::FindingSubject m_wanted;
};

/// Sets the limits from what was measured. It is absent if the stream is not regular enough for such a requirement.
std::optional<Requirement> fitted(const Outcome& outcome)
{
    Requirement requirement = outcome.requirement;
    if (requirement.kind == Requirement::Kind::Never)
        return outcome.verdict() == Verdict::Passed ? std::optional(requirement) : std::nullopt;
    if (!outcome.lowest || !outcome.highest)
        return std::nullopt;
    if (requirement.kind != Requirement::Kind::Cycle) {
        requirement.time =
            rounded(2 * *outcome.highest + (requirement.kind == Requirement::Kind::First ? 1 : 0.005), true);
        return requirement;
    }
    // One lost message doubles an interval, so a tolerance of 100% would not show it.
    constexpr double widest = 0.9;
    const double cycle = static_cast<double>(requirement.time) / second;
    const double deviation = std::max(*outcome.highest - cycle, cycle - *outcome.lowest) / cycle;
    if (deviation >= widest)
        return std::nullopt;
    requirement.tolerance =
        std::llround(std::min(std::ceil(std::max(2 * deviation, 0.2) * 10) / 10, widest) * cycle * second);
    requirement.untilEnd = !outcome.silence;
    return requirement;
}

} // namespace

bool hasSuggestions(const analysis::RecordRef& record)
{
    const analysis::FindingSubject subject = subjectOf(record);
    return subject.topic || subject.service;
}

Requirements suggestionsFor(const analysis::RecordRef& record, const index::Snapshot& snapshot,
                            const analysis::AnalysisResult& analysisResult, CancelToken& token)
{
    const Candidates candidates(analysisResult, record);
    Requirements fits;
    for (const Outcome& outcome : Checker(candidates.measured).check(snapshot, analysisResult, false, token)) {
        if (const std::optional<Requirement> requirement = fitted(outcome))
            fits.push_back(*requirement);
    }
    // A request that was never answered still fails, whatever the limit is.
    Requirements all = candidates.defined;
    for (const Outcome& outcome : Checker(std::move(fits)).check(snapshot, analysisResult, false, token)) {
        if (outcome.verdict() == Verdict::Passed)
            all.push_back(outcome.requirement);
    }
    return all;
}

} // namespace reprowire::requirements
