#pragma once

#include "core/analysis/analysis_result.h"
#include "core/analysis/thresholds.h"

namespace reprowire::analysis {

/// Hears a capture while it is indexed, and tells at any moment who talks to whom and what is wrong.
class Analysis : public index::Observer {
public:
    /// What only the reader of the capture knows.
    struct Circumstances {
        u64 drops = 0;
        /// How long a live capture has gone on since its last frame.
        Nanoseconds quiet = 0;
    };

    static std::unique_ptr<Analysis> create(const index::Store& store, const Thresholds& thresholds,
                                            std::shared_ptr<const index::DecodeSettings> names, bool timelines);

    /// Must not run while a frame is indexed.
    virtual AnalysisResult analysisResult(const index::DecodeSettings& names, Circumstances circumstances) const = 0;
};

} // namespace reprowire::analysis
