#include "core/analysis/rules.h"
#include "core/analysis/someip/reporter.h"
#include "core/someip/summary.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

namespace reprowire::analysis::someip {

namespace {

void judgeSilence(SomeIpReporter& reporter, const Provider& provider, u16 id, Silence silence, Lane& lane)
{
    ReportBuilder& builder = reporter.builder;
    std::sort(silence.calls.begin(), silence.calls.end(),
              [](const auto& left, const auto& right) { return left.at.row < right.at.row; });
    Evidence evidence;
    for (const Silence::Call& call : silence.calls) {
        evidence.add(call.at);
        lane.inferred.emplace_back(Mark::Unanswered, call.at, call.session);
    }
    std::vector<std::string> clients;
    for (const net::IpAddress& client : silence.clients)
        clients.push_back(reporter.host(client));
    const net::IpAddress& server = provider.port.endpoint.address;
    const u64 requests = provider.methods.at(id).requests;
    Finding finding{
        &rule::noResponse,
        phrase("{}: {} never answered {} from {}, {}{}.{}{}", reporter.nameOf(provider, id), reporter.host(server),
               (requests > evidence.count ? grouped(evidence.count) + translated(" of ") : "") +
                   counted(requests, "request"),
               listed(clients), evidence.count > 1 ? "the first " : "sent ", builder.at(evidence.periods.front().begin),
               silence.unoffered == evidence.count ? " Its offer had ended by then." : "", builder.dropCaveat()),
        evidence, keyOf(provider, id), reporter.subjectOf(provider, id)};
    if (!builder.coverage.hasSpoken(server))
        finding.excuse("Nothing at all is seen from that address, so the capture may miss its direction.");
    builder.add(std::move(finding));
}

void judgeAnswers(SomeIpReporter& reporter, const Provider& provider, u16 id, const Method& method)
{
    ReportBuilder& builder = reporter.builder;
    const auto report = [&](const Rule& rule, const Evidence& evidence, const std::string& how) {
        builder.add({&rule,
                     phrase("{}: {} answered {} {}.", reporter.nameOf(provider, id),
                            reporter.host(provider.port.endpoint.address), counted(evidence.count, "call"), how),
                     evidence, keyOf(provider, id), reporter.subjectOf(provider, id)});
    };
    for (const auto& [code, evidence] : method.failures)
        report(rule::callFailed, evidence, translated("with ") + someip::returnCodeText(code));
    if (method.late)
        report(rule::responseLate, method.late,
               phrase("only after {}{}; the limit is {}", method.late.count > 1 ? "up to " : "",
                      durationText(method.late.longest), durationText(builder.thresholds.lateResponse)));
}

} // namespace

void describeMethod(SomeIpReporter& reporter, const Provider& provider, u16 id, SystemNodeId parent)
{
    const Method& method = provider.methods.at(id);
    const auto recent = reporter.silences.find(&method);
    const Silence& silence = recent == reporter.silences.end() ? method.silence : recent->second;
    Lane lane = reporter.memberLane(provider, id, method.track);
    if (!silence.calls.empty())
        judgeSilence(reporter, provider, id, silence, lane);
    judgeAnswers(reporter, provider, id, method);

    u64 failures = 0;
    for (const auto& [code, evidence] : method.failures)
        failures += evidence.count;
    SystemNode item = reporter.memberItem(provider, id);
    item.remark = method.meter.brief("call");
    method.meter.describe(item.stream);
    item.stream.insert(item.stream.end(),
                       {property::count("answered", "Answered", method.responseTime.count()),
                        property::count("failed", "Failed", failures),
                        property::count("unanswered", "Unanswered", silence.calls.size()),
                        property::percentile("response_time", "Response time, median", method.responseTime, 0.5),
                        property::percentile("response_time_p95", "Response time, 95%", method.responseTime, 0.95),
                        property::percentile("response_time_p99", "Response time, 99%", method.responseTime, 0.99),
                        property::percentile("response_time_max", "Response time, longest", method.responseTime, 1)});
    const LaneId laneId = reporter.builder.add(std::move(lane));
    reporter.builder.item(reporter.builder.add(parent, std::move(item))).lanes.push_back(laneId);
}

} // namespace reprowire::analysis::someip
