#pragma once

#include "core/analysis/analysis_result.h"
#include "core/mcap/sample_converter.h"
#include "core/session/row_list.h"
#include "core/util/job.h"

namespace reprowire::mcap {

/// What an export has written, and what it has left out.
struct ExportSummary {
    struct Topic {
        std::string name;
        std::string schemaName;
        /// "ros2msg", "jsonschema", or empty if the type is not known.
        std::string schemaEncoding;
        u64 messages = 0;
    };
    struct LeftOut {
        u64 samples = 0;
        std::set<std::string> topics{};
    };

    u64 messages() const;
    std::string topicsText() const;
    /// One line for each reason to leave samples out, and for each limit of the file.
    std::string remarks() const;

    std::vector<Topic> topics{};
    std::map<Omission, LeftOut> leftOut{};
    /// The sequence numbers that are not in the rows, between the first and the last sample of each writer.
    u64 gaps = 0;
};

/// The writers of the topics, which are named as DDS or ROS 2 names them. It fails for a topic that has no writer.
Result<std::set<rtps::Guid>> writersOf(const analysis::AnalysisResult& analysisResult,
                                       const std::vector<std::string>& topics);

/// Writes the first copy of each sample in the rows. Unless `writers` is empty, it takes only the samples of these DDS
/// writers, because one message can carry several topics. It fails if that leaves nothing to write.
Result<ExportSummary> exportSamples(const index::Snapshot& snapshot, const analysis::AnalysisResult& analysisResult,
                                    session::Rows rows, const std::set<rtps::Guid>& writers, const std::string& path,
                                    CancelToken& token);

} // namespace reprowire::mcap
