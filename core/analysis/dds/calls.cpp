// The calls of ROS 2 services.

#include "core/analysis/dds/findings.h"
#include "core/analysis/dds/reporter.h"
#include "core/analysis/dds/sample_steps.h"

namespace reprowire::analysis::dds {

namespace {

/// A reply writer whose replies the capture would show; null if there is none.
const TrackedEndpoint* visibleServerOf(const DdsReporter& reporter, const TrackedEndpoint& requestWriter)
{
    const RosReplies& replies = *requestWriter.calls->replies;
    const TrackedEndpoint* visible = nullptr;
    for (const rtps::Guid& guid : replies.writers) {
        const TrackedEndpoint* server = reporter.state.endpoint(guid);
        if (server->owner->unreadable || server->owner->truncated)
            return nullptr;
        if (seesUnicast(reporter.builder.coverage, *server->owner, *requestWriter.owner))
            visible = server;
    }
    return replies.hasUnreadableReply || requestWriter.owner->truncated ? nullptr : visible;
}

bool isJudged(const DdsReporter& reporter, const TrackedEndpoint& requestWriter)
{
    // An action server holds this request until the goal is reached, however long that takes.
    return !requestWriter.calls->replies->service.ends_with("/_action/get_result") &&
           visibleServerOf(reporter, requestWriter);
}

std::vector<Moment> overdueRequestsOf(const DdsReporter& reporter, const TrackedEndpoint& requestWriter)
{
    std::vector<Moment> overdue;
    for (const auto& [number, at] : requestWriter.calls->open) {
        if (at.time > requestWriter.calls->replies->knownSince &&
            reporter.lifeOf(requestWriter).end - at.time >= reporter.builder.thresholds.answerWait)
            overdue.push_back(at);
    }
    return overdue;
}

Evidence overdueCallsOf(const DdsReporter& reporter, const TrackedEndpoint& requestWriter)
{
    if (!isJudged(reporter, requestWriter))
        return {};
    Evidence overdue = requestWriter.calls->forgotten;
    for (const Moment& at : overdueRequestsOf(reporter, requestWriter))
        overdue.add(at);
    return overdue;
}

} // namespace

CallFigures callFiguresOf(const DdsReporter& reporter, const TrackedEndpoint& requestWriter)
{
    return analysis::callFiguresOf(requestWriter.calls->responseTime, 0, overdueCallsOf(reporter, requestWriter).count);
}

void markUnansweredCalls(const DdsReporter& reporter, const TrackedEndpoint& requestWriter, Lane& lane)
{
    if (!isJudged(reporter, requestWriter))
        return;
    std::set<RowId> rows;
    for (const Moment& at : overdueRequestsOf(reporter, requestWriter))
        rows.insert(at.row);
    lane.events->forEach(rows.empty() ? 0 : lane.eventCount, [&](const Event& event) {
        if (event.isFresh() && rows.contains(event.row))
            lane.inferred.emplace_back(Mark::Unanswered, Moment{event.time, event.row}, event.value());
    });
}

void checkCalls(DdsReporter& reporter, const TrackedEndpoint& requestWriter)
{
    const RosCalls& calls = *requestWriter.calls;
    const Evidence overdue = overdueCallsOf(reporter, requestWriter);
    if (!overdue)
        return;
    const TrackedEndpoint& server = *visibleServerOf(reporter, requestWriter);
    const u64 count = calls.responseTime.count() + calls.open.size() + calls.forgotten.count;
    Finding& finding = reporter.builder.add(CallUnanswered{&reporter.recordOf(server), count},
                                            &reporter.recordOf(requestWriter), overdue);
    finding.otherHosts = server.owner->addresses;
    if (const auto early = reporter.earlyReplies.find(&requestWriter); early != reporter.earlyReplies.end())
        finding.causeKey = early->second;
    reporter.builder.doubtIfFramesDropped(finding);
}

DeliveryStep replyStepOf(const DdsReporter& reporter, const TrackedEndpoint& requestWriter)
{
    const RosCalls& calls = *requestWriter.calls;
    if (const Evidence overdue = overdueCallsOf(reporter, requestWriter))
        return DeliveryStep::failed(Role::Consumer, translatable("Requests without a reply: {count}."), overdue)
            .withRule();
    if (calls.responseTime.count() > 0)
        return DeliveryStep::proof(translatable("Requests with a reply: {count}."),
                                   {calls.lastExchange.request, calls.lastExchange.answer}, calls.responseTime.count());
    if (calls.open.empty())
        return DeliveryStep::unknown(Doubt::NothingSent);
    return DeliveryStep::unknown(visibleServerOf(reporter, requestWriter) ? Doubt::EndsTooSoon : Doubt::NotCaptured,
                                 {calls.open.begin()->second.row});
}

} // namespace reprowire::analysis::dds
