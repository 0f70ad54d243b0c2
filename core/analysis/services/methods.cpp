#include "core/analysis/rules.h"
#include "core/analysis/services/scene.h"
#include "core/someip/summary.h"
#include "core/wire/text.h"
#include "core/wire/time_text.h"

namespace reprowire::analysis::services {

namespace {

void judgeSilence(Scene& scene, const Provider& provider, u16 id, Silence silence, Lane& lane)
{
    Survey& survey = scene.survey;
    std::sort(silence.calls.begin(), silence.calls.end(),
              [](const auto& left, const auto& right) { return left.at.row < right.at.row; });
    Evidence evidence;
    for (const Silence::Call& call : silence.calls) {
        evidence.add(call.at);
        lane.inferred.emplace_back(Mark::Unanswered, call.at, call.session);
    }
    std::vector<std::string> clients;
    for (const net::IpAddress& client : silence.clients)
        clients.push_back(scene.host(client));
    const net::IpAddress& server = provider.port.endpoint.address;
    const u64 requests = provider.methods.at(id).requests;
    Finding finding{
        &rule::noResponse,
        phrase("{}: {} never answered {} from {}, {}{}.{}{}", scene.nameOf(provider, id), scene.host(server),
               (requests > evidence.count ? grouped(evidence.count) + translated(" of ") : "") +
                   counted(requests, "request"),
               listed(clients), evidence.count > 1 ? "the first " : "sent ", survey.at(evidence.periods.front().begin),
               silence.unoffered == evidence.count ? " Its offer had ended by then." : "", survey.dropCaveat()),
        evidence, keyOf(provider, id), scene.subjectOf(provider, id)};
    if (!survey.coverage.hasSpoken(server))
        finding.excuse("Nothing at all is seen from that address, so the capture may miss its direction.");
    survey.add(std::move(finding));
}

void judgeAnswers(Scene& scene, const Provider& provider, u16 id, const Method& method)
{
    Survey& survey = scene.survey;
    const auto report = [&](const Rule& rule, const Evidence& evidence, const std::string& how) {
        survey.add({&rule,
                    phrase("{}: {} answered {} {}.", scene.nameOf(provider, id),
                           scene.host(provider.port.endpoint.address), counted(evidence.count, "call"), how),
                    evidence, keyOf(provider, id), scene.subjectOf(provider, id)});
    };
    for (const auto& [code, evidence] : method.failures)
        report(rule::callFailed, evidence, translated("with ") + someip::returnCodeText(code));
    if (method.late)
        report(rule::responseLate, method.late,
               phrase("only after {}{}; the limit is {}", method.late.count > 1 ? "up to " : "",
                      durationText(method.late.longest), durationText(survey.thresholds.lateResponse)));
}

} // namespace

void describeMethod(Scene& scene, const Provider& provider, u16 id, ItemId parent)
{
    const Method& method = provider.methods.at(id);
    const auto recent = scene.silences.find(&method);
    const Silence& silence = recent == scene.silences.end() ? method.silence : recent->second;
    Lane lane = scene.memberLane(provider, id, method.track);
    if (!silence.calls.empty())
        judgeSilence(scene, provider, id, silence, lane);
    judgeAnswers(scene, provider, id, method);

    u64 failures = 0;
    for (const auto& [code, evidence] : method.failures)
        failures += evidence.count;
    Item item = scene.memberItem(provider, id);
    item.remark = method.meter.brief("call");
    method.meter.describe(item.stream);
    item.stream.insert(item.stream.end(),
                       {fact::count("answered", "Answered", method.responseTime.count()),
                        fact::count("failed", "Failed", failures),
                        fact::count("unanswered", "Unanswered", silence.calls.size()),
                        fact::percentile("response_time", "Response time, median", method.responseTime, 0.5),
                        fact::percentile("response_time_p95", "Response time, 95%", method.responseTime, 0.95),
                        fact::percentile("response_time_p99", "Response time, 99%", method.responseTime, 0.99),
                        fact::percentile("response_time_max", "Response time, longest", method.responseTime, 1)});
    const LaneId laneId = scene.survey.add(std::move(lane));
    scene.survey.item(scene.survey.add(parent, std::move(item))).lanes.push_back(laneId);
}

} // namespace reprowire::analysis::services
