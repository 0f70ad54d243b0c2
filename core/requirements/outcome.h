#pragma once

#include "core/analysis/analysis_result.h"
#include "core/requirements/requirement.h"

namespace reprowire::requirements {

enum class Verdict : u8 { Passed, Failed, Untested };

/// The value in the JSON report, which is also English for `translated`.
std::string_view verdictName(Verdict verdict);

struct Violation {
    analysis::Period period{};
    std::vector<index::RowId> rows{};
    /// In seconds, or the field's value. It is absent if the message never came.
    std::optional<double> measured{};
};

/// How a capture meets one requirement.
struct Outcome {
    Verdict verdict() const
    {
        return evidence ? Verdict::Failed : checked > 0 && obstacle.empty() ? Verdict::Passed : Verdict::Untested;
    }
    /// What was measured, as sentences in the user's language.
    std::string text(const analysis::DisplayNames& names) const;
    /// "At 1.204 s, 412 ms was measured."
    std::string textOf(const Violation& violation, const analysis::DisplayNames& names) const;

    Requirement requirement{};
    /// The intervals, requests, values or messages that were judged.
    u64 checked = 0;
    /// Those whose deadline lies past the end of the capture, or that lack the value.
    u64 unjudged = 0;
    std::optional<double> lowest{};
    std::optional<double> highest{};
    /// It counts all violations. Only the first few hundred are kept.
    analysis::Evidence evidence{};
    std::vector<Violation> violations{};
    /// For a cycle: the time from the last message to the end of the capture, if that is too long but no violation.
    std::optional<Nanoseconds> silence{};
    /// Why the requirement cannot be applied to this capture.
    std::string obstacle{};
    /// The messages that it is about, each with its measured delay.
    analysis::Track track{};
};
using Outcomes = std::vector<Outcome>;

/// "2 failed, 1 untested, 5 passed"
std::string tally(const Outcomes& outcomes);
/// The key of a requirement's line in the System view.
std::string nodeKeyOf(const Requirement& requirement);
/// Adds a line of the System view and a lane for each requirement, and a finding for each that has failed.
void addTo(analysis::AnalysisResult& result, const Outcomes& outcomes);
/// It is null unless the requirement has failed.
const analysis::Finding* findingOf(const analysis::AnalysisResult& result, const Requirement& requirement);

} // namespace reprowire::requirements
