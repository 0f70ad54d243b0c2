#pragma once

#include "core/analysis/extract.h"
#include "core/capture/merged_input.h"
#include "core/trace/clocks.h"

namespace reprowire::session {

struct Options;

/// How merged files belong together.
struct MergePlan {
    /// Reads the files, and sets their clocks. `paths` are those of the parts.
    static MergePlan of(std::vector<capture::MergedPart>& parts, const std::vector<std::string>& paths,
                        const Options& options, const std::atomic<bool>& stop);

    /// The names of the parts. It is empty unless they show the same traffic.
    std::vector<std::string> points{};
    std::vector<trace::PointClock> clocks{};
    std::vector<u64> drops{};

    /// The paths of each run, in order of time. It is empty unless the system has restarted between two files.
    std::vector<std::vector<std::string>> runs{};
    analysis::ExtractNote findingsOfRuns{};
    /// The runs overlapped in time, and the later ones were moved.
    bool hasMovedRuns = false;
};

/// The note that says that the capture holds several runs.
analysis::Finding runsFinding(const MergePlan& plan);

} // namespace reprowire::session
