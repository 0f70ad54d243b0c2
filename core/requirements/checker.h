#pragma once

#include "core/requirements/outcome.h"
#include "core/util/job.h"

namespace reprowire::requirements {

/// Applies requirements to a capture. If the capture grows, only the new rows are read.
class Checker {
public:
    /// A row that passes a filter.
    struct Hit {
        analysis::Moment at{};
        /// Only for a range. It is absent if the row lacks the value.
        std::optional<double> value{};
    };
    struct Hits {
        std::vector<Hit> subjects{};
        std::vector<Hit> partners{};
        std::string obstacle{};
    };

    explicit Checker(Requirements requirements) : m_requirements(std::move(requirements)) {}

    /// The snapshot must not be older than the analysis result. In a capture that `isListening` on an interface, a
    /// cycle that stops is always a violation. After a cancelled call, the object must not be used again.
    Outcomes check(const index::Snapshot& snapshot, const analysis::AnalysisResult& analysisResult, bool isListening,
                   CancelToken& token);

private:
    void read(const index::Snapshot& snapshot, index::RowId end, CancelToken& token);

    Requirements m_requirements;
    std::vector<Hits> m_hits;
    u64 m_messages = 0;
    /// Its row count is where reading has ended.
    index::Snapshot m_read;
};

} // namespace reprowire::requirements
