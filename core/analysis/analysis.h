#pragma once

#include "core/analysis/analysis_result.h"
#include "core/analysis/extract.h"
#include "core/analysis/thresholds.h"

namespace reprowire::analysis {

/// Observes a capture while it is indexed. At any moment it can say who talks to whom and what is wrong.
class Analysis : public index::Observer {
public:
    /// Facts about the capture that are not in its frames.
    struct Circumstances {
        /// Frames that the capturing host dropped.
        u64 drops = 0;
        /// How long a live capture has gone on since its last frame.
        Nanoseconds quiet = 0;
        /// The comments of the file's section header.
        std::vector<std::string> comments{};
        /// If several runs were merged, the findings that they have on their own.
        const ExtractNote* runs = nullptr;
    };

    static std::unique_ptr<Analysis> create(const index::Store& store, const Thresholds& thresholds,
                                            std::shared_ptr<const index::DecodeSettings> settings, bool timelines);

    /// This must not run while a frame is being indexed. It throws once it is cancelled.
    virtual AnalysisResult analysisResult(const index::DecodeSettings& settings, const Circumstances& circumstances,
                                          const std::atomic<bool>& cancelled) const = 0;
};

} // namespace reprowire::analysis
