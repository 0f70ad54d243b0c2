#include "core/requirements/outcome.h"

#include "core/analysis/rules.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include <cmath>

namespace reprowire::requirements {

namespace {

struct RequirementViolated {
    static constexpr const analysis::FindingRule& rule = analysis::ruleWithId("requirement.violated");
    analysis::Sentences describe(const analysis::Finding& /*finding*/, const analysis::DisplayNames& names) const
    {
        return {fmt::format("{}: {}", printable(outcome.requirement.name), outcome.text(names))};
    }
    std::string distinction(const analysis::RecordRef& /*record*/) const { return outcome.requirement.name; }

    Outcome outcome{};
};

std::string measuredText(const Requirement& requirement, double value)
{
    return requirement.kind == Requirement::Kind::Range ? fmt::format("{:.10g}", value)
                                                        : durationText(std::llround(value * second));
}

std::string allowedText(const Requirement& requirement)
{
    if (requirement.kind == Requirement::Kind::Cycle)
        return phrase("{} to {}", durationText(std::max<Nanoseconds>(requirement.time - requirement.tolerance, 0)),
                      durationText(requirement.time + requirement.tolerance));
    if (requirement.kind != Requirement::Kind::Range)
        return phrase("at most {}", durationText(requirement.time));
    if (requirement.min && requirement.max)
        return phrase("{} to {}", *requirement.min, *requirement.max);
    return requirement.min ? phrase("at least {}", *requirement.min)
                           : phrase("at most {}", requirement.max.value_or(0));
}

std::string casesText(const Requirement& requirement, u64 count)
{
    switch (requirement.kind) {
    case Requirement::Kind::Cycle: return counted(count, "interval");
    case Requirement::Kind::Answer: return counted(count, "request");
    case Requirement::Kind::Range: return counted(count, "value");
    default: return counted(count, "message");
    }
}

std::string reasonForUntested(const Outcome& outcome)
{
    const Requirement& requirement = outcome.requirement;
    if (!outcome.obstacle.empty())
        return phrase("It cannot be applied: {}.", outcome.obstacle);
    if (requirement.kind == Requirement::Kind::Never)
        return translated("The capture has no messages.");
    if (outcome.unjudged == 0)
        return requirement.kind == Requirement::Kind::First ? translated("No message passes the filter of since.")
                                                            : translated("No message passes its filter.");
    if (requirement.kind == Requirement::Kind::Cycle)
        return translated("Only one message passes its filter, so there is no interval.");
    return requirement.kind == Requirement::Kind::Range
               ? phrase("No message that passes its filter has a number in {}.", printable(requirement.field))
               : translated("The capture ends before the deadline.");
}

} // namespace

std::string_view verdictName(Verdict verdict)
{
    return std::array{translatable("passed"), translatable("failed"), translatable("untested")}.at(
        static_cast<std::size_t>(verdict));
}

std::string Outcome::textOf(const Violation& violation, const analysis::DisplayNames& names) const
{
    const std::string time = names.time(violation.period.begin);
    if (requirement.kind == Requirement::Kind::Never)
        return phrase("At {}, a message passes the filter.", time);
    return violation.measured ? phrase("At {}, {} was measured.", time, measuredText(requirement, *violation.measured))
                              : phrase("After {}, the message never came.", time);
}

std::string Outcome::text(const analysis::DisplayNames& names) const
{
    if (verdict() == Verdict::Untested)
        return reasonForUntested(*this);
    const std::string cases = casesText(requirement, checked);
    analysis::Sentences text;
    if (requirement.kind != Requirement::Kind::First)
        text.push_back(evidence ? phrase("Violated by {} of {}.", grouped(evidence.count), cases)
                                : phrase("Met by {}.", cases));
    if (lowest && highest)
        text.push_back(lowest == highest ? phrase("Measured: {}.", measuredText(requirement, *lowest))
                                         : phrase("Measured: {} to {}.", measuredText(requirement, *lowest),
                                                  measuredText(requirement, *highest)));
    if (requirement.kind != Requirement::Kind::Never)
        text.push_back(phrase("Allowed: {}.", allowedText(requirement)));
    if (const auto missing = std::ranges::find_if(violations, [](const Violation& one) { return !one.measured; });
        missing != violations.end())
        text.push_back(textOf(*missing, names));
    if (silence)
        text.push_back(phrase("No message comes in the last {} of the capture; until_end: true makes that a violation.",
                              durationText(*silence)));
    if (unjudged > 0)
        text.push_back(requirement.kind == Requirement::Kind::Range
                           ? phrase("Not judged: {} without a number in that field.", counted(unjudged, "message"))
                           : phrase("Not judged: {} too near the end of the capture.", counted(unjudged, "message")));
    return joined(text, " ");
}

std::string tally(const Outcomes& outcomes)
{
    std::vector<std::string> parts;
    for (const Verdict verdict : {Verdict::Failed, Verdict::Untested, Verdict::Passed}) {
        if (const auto count = std::ranges::count(outcomes, verdict, &Outcome::verdict); count > 0)
            parts.push_back(fmt::format("{} {}", count, translated(verdictName(verdict))));
    }
    return joined(parts, ", ");
}

std::string nodeKeyOf(const Requirement& requirement)
{
    return "requirement " + requirement.name;
}

void addTo(analysis::AnalysisResult& result, const Outcomes& outcomes)
{
    std::vector<analysis::Finding> findings;
    for (const Outcome& outcome : outcomes) {
        const Requirement& requirement = outcome.requirement;
        result.lanes.emplace_back(printable(requirement.name), outcome.track, analysis::Lane::Numbers::Count);
        const std::string subject = requirement.subject.empty() ? rawFieldOf(requirement) : requirement.subject;
        addNode(result, addGroup(result, analysis::AnalysisResult::root, translatable("Requirements")),
                {.kind = analysis::SystemNode::Kind::Requirement,
                 .key = nodeKeyOf(requirement),
                 .title = printable(requirement.name),
                 .remark = std::string(translated(verdictName(outcome.verdict()))),
                 .filter =
                     requirement.partner.empty() ? subject : fmt::format("({}) or ({})", subject, requirement.partner),
                 .lanes = {static_cast<analysis::LaneId>(result.lanes.size() - 1)}});
        if (outcome.verdict() != Verdict::Failed)
            continue;
        findings.push_back(analysis::Finding::of(RequirementViolated{outcome}, {}, outcome.evidence, requirement.name));
        findings.back().nodeKey = nodeKeyOf(requirement);
    }
    addFindings(result, std::move(findings));
}

const analysis::Finding* findingOf(const analysis::AnalysisResult& result, const Requirement& requirement)
{
    const auto found = std::ranges::find(result.findings, nodeKeyOf(requirement), &analysis::Finding::nodeKey);
    return found == result.findings.end() ? nullptr : &*found;
}

} // namespace reprowire::requirements
