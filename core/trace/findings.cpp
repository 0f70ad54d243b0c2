#include "core/trace/findings.h"

#include "core/analysis/capture_findings.h"
#include "core/analysis/explanation.h"
#include "core/filter/filter.h"
#include "core/util/text.h"

namespace reprowire::trace {

namespace {

using analysis::Finding;
using analysis::Sentences;

struct SeveralPoints {
    static constexpr const analysis::FindingRule& rule = analysis::ruleWithId("capture.several_points");
    Sentences describe(const Finding& /*finding*/, const analysis::DisplayNames& /*names*/) const
    {
        std::vector<std::string> points;
        for (const Trace::TracedPoint& point : trace.points) {
            if (point.clock.basis != PointClock::Basis::Unrelated)
                points.push_back(point.name);
        }
        Sentences text{
            phrase("The same traffic was captured at {}.", analysis::listed(points)),
            judgesAtReceiver
                ? translated("The analysis uses each datagram as it is at the point nearest its receiver.")
                : translated("Their clocks differ, so the other findings may be wrong. Open the files of the points "
                             "together, and their clocks are corrected."),
            trace.summary()};
        std::ranges::copy(trace.remarks(), std::back_inserter(text));
        return text;
    }

    /// It has no streams.
    Trace trace{};
    bool judgesAtReceiver = false;
};

struct DatagramsLost {
    static constexpr const analysis::FindingRule& rule = analysis::ruleWithId("net.datagrams_lost");
    Sentences describe(const Finding& finding, const analysis::DisplayNames& names) const
    {
        return {phrase("{}: {} of {} from {} to {} passed {}, but not {}.", stream.title(names.settings),
                       grouped(finding.evidence.count), counted(entered, "datagram"),
                       names.host(stream.flow.source.address), names.host(stream.flow.destination.address), from, to)};
    }
    std::string distinction(const analysis::RecordRef& /*record*/) const { return from + '\n' + to; }

    /// It has no hops.
    Trace::Stream stream{};
    u64 entered = 0;
    std::string from{};
    std::string to{};
};

Finding lossOf(const Trace& trace, std::size_t position, const Trace::Hop& hop)
{
    const Trace::Stream& stream = trace.streams[position];
    Finding finding = Finding::of(DatagramsLost{{stream.key, stream.flow, stream.subject, stream.isAnswers},
                                                hop.entered,
                                                trace.points[hop.from].name,
                                                trace.points[hop.to].name},
                                  {}, hop.lost, nodeKeyOf(position, hop));
    finding.subject = stream.subject;
    if (stream.subject.service)
        finding.otherHosts = {stream.flow.source.address == stream.key.server.address ? stream.flow.destination.address
                                                                                      : stream.flow.source.address};
    finding.nodeKey = nodeKeyOf(position, hop);
    if (stream.key.kind == index::StreamKey::Kind::OtherFrames)
        finding.severity = analysis::Severity::Info;
    if (trace.points[hop.to].drops > 0)
        finding.addCaveat(analysis::captureDroppedFrames);
    return finding;
}

} // namespace

std::string nodeKeyOf(std::size_t stream, const Trace::Hop& hop)
{
    return fmt::format("trace/{}/{}/{}", hop.from, hop.to, stream);
}

void addTo(analysis::AnalysisResult& result, const Trace& trace, bool judgesAtReceiver)
{
    Trace outline = trace;
    outline.streams.clear();
    std::vector<Finding> findings{Finding::of(SeveralPoints{std::move(outline), judgesAtReceiver}, {}, {})};
    std::vector<Finding> overTcp;
    const analysis::SystemNodeId top = addGroup(result, analysis::AnalysisResult::root, translatable("Trace"));
    for (std::size_t i = 0; i < trace.streams.size(); ++i) {
        const Trace::Stream& stream = trace.streams[i];
        const std::string title =
            phrase("{} from {} to {}", stream.title(result.settings), result.settings.host(stream.flow.source.address),
                   result.settings.host(stream.flow.destination.address));
        for (const Trace::Hop& hop : stream.hops) {
            result.lanes.emplace_back(title + ", " + trace.titleOf(hop), hop.arrivals, analysis::Lane::Numbers::Count)
                .inferred = hop.losses;
            const analysis::SystemNodeId link = addNode(result, top,
                                                        {.key = fmt::format("trace/{}/{}", hop.from, hop.to),
                                                         .title = trace.titleOf(hop),
                                                         .startsFolded = true});
            const std::string subject = stream.subject.writer ? " and rtps.writer == " + stream.subject.writer->text()
                                        : stream.subject.service
                                            ? fmt::format(" and someip.methodid == {}", stream.key.member)
                                            : "";
            addNode(result, link,
                    {.kind = analysis::SystemNode::Kind::Hop,
                     .key = nodeKeyOf(i, hop),
                     .title = title,
                     .remark = hop.lost ? phrase("{} lost", grouped(hop.lost.count)) : "",
                     .filter = "(" + filter::conversationFilter(stream.flow) + ")" + subject,
                     .lanes = {static_cast<analysis::LaneId>(result.lanes.size() - 1)}});
            if (hop.lost)
                (stream.flow.transport == net::Transport::Udp ? findings : overTcp).push_back(lossOf(trace, i, hop));
        }
    }
    // The trackers see only what arrives, so they may know nothing of these losses. TCP sends lost bytes again.
    explainDeliveriesBy(result.deliveries, findings);
    std::ranges::move(overTcp, std::back_inserter(findings));
    addFindings(result, std::move(findings));
}

} // namespace reprowire::trace
