#include "core/analysis/someip/findings.h"
#include "core/analysis/someip/reporter.h"

namespace reprowire::analysis::someip {

namespace {

/// Looks for an Offer of the service at another port of the host that was called.
void checkCalledPort(SomeIpReporter& reporter, const TrackedMethod& method, const MemberRecord& member,
                     const Evidence& unanswered)
{
    const TransportEndpoint* offered = nullptr;
    Evidence evidence = unanswered;
    forEachInstance(reporter.state.instances, member.service, [&](const ServiceInstance& instance) {
        for (const TransportEndpoint& endpoint : instance.endpoints) {
            if (!offered && endpoint.transport == member.server.transport &&
                endpoint.endpoint.address == member.server.endpoint.address &&
                anyContains(instance.offer.spansUntil(reporter.builder.end()), method.calls.end)) {
                offered = &endpoint;
                evidence.cite(instance.lastOffer.row);
            }
        }
    });
    if (offered)
        reporter.builder.add(RequestsToOtherPort{*offered}, &member, evidence, "request");
}

void checkAnsweringPort(ReportBuilder& builder, const TrackedMethod& method, const MemberRecord& member)
{
    if (!method.otherPortAnswers)
        return;
    Evidence evidence = method.otherPortAnswers;
    bool isRejected = false;
    for (const auto& [rejection, moments] : builder.network.rejections) {
        if (rejection.source == method.otherPortFlow.source &&
            rejection.destination.endpoint == method.otherPortFlow.destination) {
            isRejected = true;
            evidence.cite(moments.front().row);
        }
    }
    Finding& finding = builder.add(AnswersFromOtherPort{method.otherPortFlow.source.port}, &member, evidence, "answer");
    if (!isRejected)
        finding.addCaveat(clientAcceptsOtherPort);
}

void reportUnanswered(SomeIpReporter& reporter, const MemberRecord& member, const TrackedMethod& method,
                      UnansweredCalls unanswered, Lane& lane)
{
    ReportBuilder& builder = reporter.builder;
    u64 requests = 0;
    for (const net::IpAddress& client : unanswered.clients)
        requests += method.callers.at(client).requests;
    std::sort(unanswered.calls.begin(), unanswered.calls.end(),
              [](const auto& left, const auto& right) { return left.at.row < right.at.row; });
    Evidence evidence;
    for (const UnansweredCalls::Call& call : unanswered.calls) {
        evidence.add(call.at);
        lane.inferred.emplace_back(Mark::Unanswered, call.at, call.session);
    }
    if (!method.provider->instance && method.responseTime.count() == 0)
        checkCalledPort(reporter, method, member, evidence);
    Finding& finding = builder.add(
        NoResponse{requests, unanswered.clients, unanswered.afterOfferEnded == evidence.count}, &member, evidence);
    finding.otherHosts.assign(unanswered.clients.begin(), unanswered.clients.end());
    builder.doubtIfFramesDropped(finding);
    if (!builder.coverage.sawFramesFrom(member.server.endpoint.address))
        finding.addCaveat(serverNotCaptured);
    else if (std::ranges::all_of(unanswered.clients, std::bind_front(&ReportBuilder::missesDirection, &builder,
                                                                     member.server.endpoint.address)))
        finding.addCaveat(answersNotCaptured);
}

} // namespace

void reportMethod(SomeIpReporter& reporter, const Provider& provider, MemberRecord& member)
{
    ReportBuilder& builder = reporter.builder;
    const TrackedMethod& method = provider.methods.at(member.id);
    const UnansweredCalls& unanswered = reporter.unansweredCallsOf(method);
    Lane lane = reporter.memberLane(provider, member, method.track);
    if (!unanswered.calls.empty())
        reportUnanswered(reporter, member, method, unanswered, lane);
    checkAnsweringPort(builder, method, member);
    if (method.extraAnswers)
        builder.add(SeveralResponses{}, &member, method.extraAnswers);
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
    member.streams.push_back(&builder.records().streams.emplace_back(
        StreamRecord{.kind = StreamRecord::Kind::Method,
                     .member = &member,
                     .lane = laneId,
                     .figures = method.meter.figures(),
                     .calls = callFiguresOf(method.responseTime, failed, unanswered.calls.size())}));
}

} // namespace reprowire::analysis::someip
