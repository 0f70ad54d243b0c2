#include "core/analysis/someip/findings.h"
#include "core/analysis/someip/reporter.h"

namespace reprowire::analysis::someip {

namespace {

void reportUnanswered(ReportBuilder& builder, const MemberRecord& member, u64 requests, UnansweredCalls unanswered,
                      Lane& lane)
{
    std::sort(unanswered.calls.begin(), unanswered.calls.end(),
              [](const auto& left, const auto& right) { return left.at.row < right.at.row; });
    Evidence evidence;
    for (const UnansweredCalls::Call& call : unanswered.calls) {
        evidence.add(call.at);
        lane.inferred.emplace_back(Mark::Unanswered, call.at, call.session);
    }
    Finding& finding = builder.add(
        NoResponse{requests, unanswered.clients, unanswered.afterOfferEnded == evidence.count}, &member, evidence);
    builder.doubtIfFramesDropped(finding);
    if (!builder.coverage.sawFramesFrom(member.server.endpoint.address))
        finding.addCaveat(serverNotCaptured);
}

} // namespace

void reportMethod(SomeIpReporter& reporter, const Provider& provider, MemberRecord& member)
{
    ReportBuilder& builder = reporter.builder;
    const TrackedMethod& method = provider.methods.at(member.id);
    const UnansweredCalls& unanswered = reporter.unansweredCallsOf(method);
    Lane lane = reporter.memberLane(provider, member, method.track);
    if (!unanswered.calls.empty())
        reportUnanswered(builder, member, method.requests, unanswered, lane);
    u64 failed = 0;
    for (const auto& [code, evidence] : method.failures) {
        builder.add(CallFailed{code}, &member, evidence, std::to_string(code));
        failed += evidence.count;
    }
    if (method.lateResponses)
        builder.add(ResponseLate{builder.thresholds.lateResponse}, &member, method.lateResponses);

    const LaneId laneId = builder.addLane(std::move(lane));
    member.callLane = laneId;
    if (member.isEvent)
        return;
    const Distribution& responseTime = method.responseTime;
    member.streams.push_back(&builder.records().streams.emplace_back(
        StreamRecord{.kind = StreamRecord::Kind::Method,
                     .member = &member,
                     .lane = laneId,
                     .figures = method.meter.figures(),
                     .calls = {responseTime.count(), failed, unanswered.calls.size(), responseTime.percentile(0.5),
                               responseTime.percentile(0.95), responseTime.percentile(0.99), responseTime.largest()}}));
}

} // namespace reprowire::analysis::someip
