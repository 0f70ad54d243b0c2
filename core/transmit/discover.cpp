#include "core/transmit/discover.h"

#include "core/session/session.h"
#include "core/transmit/transmitter.h"
#include "core/util/text.h"

namespace reprowire::transmit {

namespace {

std::vector<std::string> silencesOf(const DiscoverPlan& plan, const DiscoverAnswers& answers)
{
    std::vector<std::string> domains;
    for (const u32 domain : plan.domains) {
        if (!answers.hasParticipantIn(domain))
            domains.push_back(std::to_string(domain));
    }
    std::vector<std::string> groups;
    for (const net::Endpoint& group : plan.sdGroups)
        groups.push_back(group.text());
    std::vector<std::string> sentences;
    if (!domains.empty())
        sentences.push_back(phrase("No participant answered in DDS domain {}.", joined(domains, ", ")));
    if (!groups.empty() && !answers.hasServices())
        sentences.push_back(phrase("No Offer came at {}. vsomeip ignores a Find for all services, so the wait must be "
                                   "longer than its Offer cycle.",
                                   joined(groups, ", ")));
    if (!answers.empty())
        return sentences;
    sentences.push_back(phrase("This does not prove that nothing is there. The system may be on another interface than "
                               "{}, or in another VLAN or subnet, or a firewall may drop its answers.",
                               printable(plan.interface)));
    if (!domains.empty())
        sentences.emplace_back(translated("DDS may use another domain, a Discovery Server, or no multicast."));
    if (!groups.empty())
        sentences.emplace_back(translated("SOME/IP may use another SD group, or no service discovery."));
    return sentences;
}

/// The user did not write these steps, so a step number would not help.
std::string withoutStepNumber(const compose::Scenario& scenario, const Transmitter::RunStatus& status)
{
    for (std::size_t step = 0; step < scenario.steps.size(); ++step) {
        if (const std::string place = scenario.placeOf(step); status.error.starts_with(place + ':'))
            return std::string(trimmed(std::string_view(status.error).substr(place.size() + 1)));
    }
    return status.error;
}

} // namespace

std::string DiscoverResult::text() const
{
    std::vector<std::string> sentences{answers.empty() ? phrase("Nothing answered.") : answers.summary()};
    sentences.insert(sentences.end(), silences.begin(), silences.end());
    if (!answers.undescribedTypes.empty())
        sentences.push_back(answers.undescribedTypes);
    return joined(sentences, " ");
}

Result<DiscoverResult> discover(const DiscoverPlan& plan, const std::function<bool()>& isCancelled)
{
    constexpr std::chrono::milliseconds pause(20);
    const auto trafficLog = std::make_shared<TrafficLog>();
    const std::unique_ptr<session::Session> traffic =
        session::Session::follow(follow(trafficLog), {}, {.analyses = false, .findsPoints = false});
    Transmitter::RunStatus status;
    // This says, for example, that the address of a host of its own is in use.
    std::string refusal;
    {
        Transmitter transmitter(trafficLog);
        transmitter.start(plan.scenario);
        while ((status = transmitter.status(pause)).running) {
            if (!status.refusal.empty())
                refusal = status.refusal;
            if (isCancelled())
                transmitter.stop();
        }
    }
    if (!status.error.empty())
        return failure("{}", withoutStepNumber(plan.scenario, status));
    traffic->stop();
    while (!traffic->status(pause).isOver()) {
    }
    if (const session::Status read = traffic->status(); !read.problems.empty())
        return failure("{}", read.problems.front());

    DiscoverResult result{DiscoverAnswers::in(traffic->snapshot()), trafficLog->counts().warnings()};
    if (!refusal.empty())
        result.warnings.push_back(refusal);
    if (status.stopped)
        result.warnings.push_back(phrase("Discover was stopped early, so answers may be missing"));
    result.warnings.insert(result.warnings.end(), result.answers.gaps.begin(), result.answers.gaps.end());
    result.silences = silencesOf(plan, result.answers);
    return result;
}

} // namespace reprowire::transmit
