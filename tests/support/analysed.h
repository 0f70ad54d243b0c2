#pragma once

#include "tests/support/support.h"
#include "tests/support/traffic.h"

namespace reprowire::test {

/// A capture with its analysis.
struct Analysed : Loaded {
    explicit Analysed(const QString& path, session::Options options = {})
        : Loaded(path, std::move(options)), analysisResult(session->analysisResult(*snapshot.settings))
    {
    }
    explicit Analysed(const Traffic& traffic) : Analysed(traffic.write()) {}

    /// The distinct ids of the findings that are warnings or errors, sorted and joined by spaces.
    std::string alarms() const;
    /// One line with the severity and the text for each finding of this rule.
    std::string findingText(std::string_view rule) const;
    /// The distinct names of the steps at which deliveries fail, sorted and joined by spaces.
    std::string failedSteps() const;

    analysis::AnalysisResult analysisResult;
};

} // namespace reprowire::test
