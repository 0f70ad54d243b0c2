#include "core/analysis/rules.h"
#include "core/analysis/someip/reporter.h"
#include "core/someip/summary.h"
#include "core/util/text.h"

namespace reprowire::analysis::someip {

namespace {

std::string textOf(const Violation& violation, u64 count)
{
    switch (violation.kind) {
    case Violation::Kind::UnaskedAnswer:
        return counted(count, "answer") + translated(" that no open request matches (PRS_SOMEIP_00927, 00739)");
    case Violation::Kind::ErrorForEvent:
        return counted(count, "error") + translated(" in reply to an event (PRS_SOMEIP_00188)");
    case Violation::Kind::ErrorForFireAndForget:
        return counted(count, "error") + translated(" in reply to a fire-and-forget call (PRS_SOMEIP_00189)");
    case Violation::Kind::CodeOnRequest:
        return phrase("{} with the return code {}, which only an answer may carry (PRS_SOMEIP_00058)",
                      counted(count, "message"), someip::returnCodeText(violation.sent));
    case Violation::Kind::ErrorWithoutCode:
        return counted(count, "ERROR message") + translated(" with the return code E_OK (PRS_SOMEIP_00058)");
    case Violation::Kind::OtherVersion:
        return phrase("{} with interface version {}, while {} is offered (PRS_SOMEIP_00053)", counted(count, "message"),
                      violation.sent, violation.offered);
    }
    return {};
}

std::string bytesText(const std::vector<net::ByteRange>& ranges)
{
    std::vector<std::string> parts;
    for (const net::ByteRange& range : ranges)
        parts.push_back(range.end == UINT64_MAX ? phrase("{} to the end", range.begin)
                                                : fmt::format("{}–{}", range.begin, range.end - 1));
    return translated("bytes ") + listed(parts);
}

bool isCutByCapture(const index::BrokenMessage& message, const Period& capture)
{
    constexpr Nanoseconds edge = 20 * millisecond;
    if (!message.conflicts.empty() || message.holes.size() != 1)
        return false;
    return (message.holes.front().begin == 0 && message.firstTime - capture.begin < edge) ||
           (message.holes.front().end == UINT64_MAX && capture.end - message.lastTime < edge);
}

void judgeBreakage(SomeIpReporter& reporter, const Provider& provider, u16 member, const Breakage& breakage)
{
    const index::BrokenMessage& first = breakage.first;
    std::vector<std::string> flaws;
    if (!first.holes.empty())
        flaws.push_back(translated("lacks ") + bytesText(first.holes));
    if (!first.conflicts.empty())
        flaws.push_back(translated("has segments that disagree on ") + bytesText(first.conflicts));
    Finding finding{&rule::tpIncomplete,
                    phrase("{}: {} from {} cannot be put together. {} session id {} {}.{}",
                           reporter.nameOf(provider, member), counted(breakage.evidence.count, "segmented message"),
                           reporter.host(breakage.sender),
                           breakage.evidence.count > 1 ? "The first, with" : "The one with", first.header.session,
                           joined(flaws, " and "), reporter.builder.dropCaveat()),
                    breakage.evidence, keyOf(provider, member), reporter.subjectOf(provider, member)};
    if (breakage.evidence.count == 1 && isCutByCapture(first, reporter.builder.coverage.period))
        finding.excuse("They may lie outside the capture.");
    reporter.builder.add(std::move(finding));
}

} // namespace

void judgeMessages(SomeIpReporter& reporter)
{
    for (const auto& [violation, evidence] : reporter.system.violations) {
        const bool unasked = violation.kind == Violation::Kind::UnaskedAnswer;
        Finding finding{&rule::protocolViolation,
                        phrase("{}: {} sent {} {}.{}", reporter.nameOf(*violation.provider, violation.method),
                               reporter.host(violation.sender), reporter.host(violation.receiver),
                               textOf(violation, evidence.count), unasked ? reporter.builder.dropCaveat() : ""),
                        evidence, keyOf(*violation.provider, violation.method),
                        reporter.subjectOf(*violation.provider, violation.method)};
        if (unasked && !reporter.builder.coverage.sawUnicast(violation.receiver, violation.sender))
            finding.excuse("The capture may miss the other direction.");
        reporter.builder.add(std::move(finding));
    }
    for (const auto& [key, breakage] : reporter.system.breakages)
        judgeBreakage(reporter, *key.first, key.second, breakage);
}

} // namespace reprowire::analysis::someip
