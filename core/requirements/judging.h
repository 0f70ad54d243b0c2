#pragma once

#include "core/requirements/checker.h"

namespace reprowire::requirements {

/// Decides a requirement from the rows that pass its filters.
class Judge {
public:
    Judge(const index::Snapshot& snapshot, const analysis::AnalysisResult& analysisResult, bool isListening,
          u64 messages)
        : m_snapshot(snapshot), m_result(analysisResult), m_isListening(isListening), m_messages(messages)
    {
    }

    Outcome outcomeOf(const Requirement& requirement, const Checker::Hits& hits);

private:
    using Moment = analysis::Moment;

    void judgeCycle(const Checker::Hits& hits, Outcome& outcome) const;
    void judgeFirst(const Checker::Hits& hits, Outcome& outcome) const;
    /// `cause` must be followed by `effect` in time. The start of the capture has no row.
    void judgeDeadline(Nanoseconds start, std::optional<index::RowId> cause, std::optional<Moment> effect,
                       Outcome& outcome) const;
    std::optional<Moment> answerTo(index::RowId request);

    const index::Snapshot& m_snapshot;
    const analysis::AnalysisResult& m_result;
    bool m_isListening;
    u64 m_messages;
    /// The first answer to each request. It is filled when it is first needed.
    std::optional<std::unordered_map<index::RowId, index::RowId>> m_answers;
};

} // namespace reprowire::requirements
