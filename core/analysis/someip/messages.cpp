#include "core/analysis/someip/findings.h"
#include "core/analysis/someip/reporter.h"

namespace reprowire::analysis::someip {

namespace {

bool isCutByCapture(const index::BrokenMessage& message, const Period& capture)
{
    constexpr Nanoseconds edge = 20 * millisecond;
    if (!message.conflicts.empty() || message.holes.size() != 1)
        return false;
    return (message.holes.front().begin == 0 && message.firstTime - capture.begin < edge) ||
           (message.holes.front().end == UINT64_MAX && capture.end - message.lastTime < edge);
}

void reportViolation(SomeIpReporter& reporter, const Violation& violation, const Evidence& evidence)
{
    ReportBuilder& builder = reporter.builder;
    const Provider& provider = reporter.state.providers.at({violation.server, violation.service});
    const std::string variant = fmt::format("{} {} {} {} {}", static_cast<int>(violation.kind), violation.sender.text(),
                                            violation.receiver.text(), violation.sent, violation.offeredVersion);
    Finding& finding =
        builder.add(ProtocolViolation{violation}, &reporter.recordOf(provider, violation.method), evidence, variant);
    if (violation.kind != Violation::Kind::UnaskedAnswer)
        return;
    builder.doubtIfFramesDropped(finding);
    if (!builder.coverage.sawUnicast(violation.receiver, violation.sender))
        finding.addCaveat(requestsNotCaptured);
}

void reportIncompleteTp(ReportBuilder& builder, const MemberRecord& member, const IncompleteTp& messages)
{
    const index::BrokenMessage& first = messages.first;
    Finding& finding =
        builder.add(SegmentsIncomplete{messages.sender, first.header.session, first.holes, first.conflicts}, &member,
                    messages.evidence);
    finding.otherHosts = {messages.sender};
    builder.doubtIfFramesDropped(finding);
    if (messages.evidence.count == 1 && isCutByCapture(first, builder.coverage.period))
        finding.addCaveat(segmentsOutsideCapture);
}

} // namespace

void checkMessages(SomeIpReporter& reporter)
{
    for (const auto& [violation, evidence] : reporter.state.violations) {
        if (!evidence.periods.empty())
            reportViolation(reporter, violation, evidence);
    }
    for (const auto& [key, messages] : reporter.state.incompleteTp)
        reportIncompleteTp(reporter.builder, reporter.recordOf(*key.first, key.second), messages);
    for (const auto& [key, wrong] : reporter.state.wrongTpOffsets) {
        Finding& finding = reporter.builder.add(TpOffsetUnit{wrong.sender, wrong.tooSmall},
                                                &reporter.recordOf(*key.first, key.second), wrong.evidence);
        finding.subject.host = wrong.sender;
    }
}

} // namespace reprowire::analysis::someip
