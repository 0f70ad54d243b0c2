#include "core/analysis/extract.h"

#include "core/analysis/rules.h"
#include "core/capture/blank_payloads.h"
#include "core/capture/save.h"
#include "core/util/text.h"

#include <charconv>

namespace reprowire::analysis {

namespace {

/// These rules need no missing message, and they depend on the definitions or thresholds of whoever opens the extract.
constexpr std::array rulesThatNeedNoOriginal{&ruleWithId("payload.mismatch"), &ruleWithId("someip.e2e_failed"),
                                             &ruleWithId("someip.response_late"), &ruleWithId("rtps.clock_step")};

/// The number is the version of this format.
std::string extractHeading()
{
    return fmt::format("{}extract 1, frames: ", capture::ownCommentPrefix);
}

std::string findingHeading(Severity severity)
{
    return fmt::format("{}{} in the original: ", capture::ownCommentPrefix, severityName(severity));
}

} // namespace

std::string ExtractNote::identityOf(const Finding& finding)
{
    std::string text(finding.rule->id);
    finding.subject.forEachId([&](std::string_view key, const auto& value) {
        // The GUIDs already identify the topic, whose name may be any bytes.
        if (key != "topic")
            text += fmt::format(" {}={}", key, value);
    });
    return text;
}

std::set<std::string> ExtractNote::rulesOf(const std::set<std::string>& identities)
{
    std::set<std::string> rules;
    for (const std::string& identity : identities)
        rules.insert(printable(identity.substr(0, identity.find(' '))));
    return rules;
}

std::vector<std::string> ExtractNote::commentsFor(u64 frames, const std::vector<const Finding*>& findings)
{
    std::set<std::string> lines;
    for (const Finding* finding : findings)
        lines.insert(findingHeading(finding->severity) + identityOf(*finding));
    std::vector<std::string> comments{extractHeading() + std::to_string(frames)};
    comments.insert(comments.end(), lines.begin(), lines.end());
    return comments;
}

std::optional<ExtractNote> ExtractNote::read(const std::vector<std::string>& comments, u64 frames)
{
    ExtractNote note;
    note.m_hasBlankPayloads = capture::hasBlankPayloads(comments);
    u64 extractedFrames = 0;
    for (const std::string& comment : comments) {
        if (const std::string heading = extractHeading(); comment.starts_with(heading))
            std::from_chars(&comment[heading.size()], std::to_address(comment.end()), extractedFrames);
        for (const Severity severity : {Severity::Info, Severity::Warning, Severity::Error}) {
            if (const std::string heading = findingHeading(severity); comment.starts_with(heading)) {
                Severity& gravest = note.m_findings[comment.substr(heading.size())];
                gravest = std::max(gravest, severity);
            }
        }
    }
    return extractedFrames > 0 && frames <= extractedFrames ? std::optional(std::move(note)) : std::nullopt;
}

ExtractNote ExtractNote::listing(const std::vector<Finding>& findings)
{
    ExtractNote note;
    for (const Finding& finding : findings) {
        Severity& gravest = note.m_findings[identityOf(finding)];
        gravest = std::max(gravest, finding.severity);
    }
    return note;
}

ExtractNote ExtractNote::ofRuns(const std::vector<Finding>& findings)
{
    ExtractNote note = listing(findings);
    note.m_isOfRuns = true;
    return note;
}

bool ExtractNote::admit(Finding& finding) const
{
    if (m_hasBlankPayloads &&
        (finding.rule == &ruleWithId("payload.mismatch") || finding.rule == &ruleWithId("someip.e2e_failed")))
        return false;
    const auto found = m_findings.find(identityOf(finding));
    if (found != m_findings.end())
        finding.severity = std::min(finding.severity, found->second);
    return found != m_findings.end() || (!m_isOfRuns && std::ranges::count(rulesThatNeedNoOriginal, finding.rule) > 0);
}

std::set<std::string> ExtractNote::identitiesMissingIn(const std::vector<Finding>& findings) const
{
    const ExtractNote shown = listing(findings);
    std::set<std::string> missing;
    for (const auto& [identity, severity] : m_findings) {
        const auto found = shown.m_findings.find(identity);
        if (found == shown.m_findings.end() || found->second < severity)
            missing.insert(identity);
    }
    return missing;
}

} // namespace reprowire::analysis
