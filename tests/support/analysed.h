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

    /// The ids of the warnings and errors, each once, sorted and joined by spaces.
    std::string alarms() const;
    /// The severities and texts of one rule's findings.
    std::string said(std::string_view rule) const;

    analysis::AnalysisResult analysisResult;
};

} // namespace reprowire::test
