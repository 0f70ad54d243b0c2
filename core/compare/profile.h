#pragma once

#include "core/analysis/analysis_result.h"
#include "core/compare/estimate.h"

/// Says what has changed between two runs of a system.
namespace reprowire::compare {

using Rows = std::vector<index::RowId>;

/// One participant, topic, endpoint, service or stream of a run, without the ids that differ from run to run.
struct Item {
    struct Fact {
        /// The `property` of a change, and its translated label.
        std::string property{};
        std::string label{};
        /// There are several if the item stands for several endpoints or hosts. All are printable.
        std::set<std::string> values{};
        analysis::Severity severity = analysis::Severity::Warning;
    };
    struct Figures {
        /// In seconds, bytes and seconds.
        Series intervals{};
        Series sizes{};
        Series responseTimes{};
        Frequency losses{};
        Frequency errors{};
        /// For how long its messages could have been captured.
        Nanoseconds life = 0;
        Rows lossRows{};
    };

    /// "Topic /odom", in the user's language.
    std::string title{};
    analysis::FindingSubject subject{};
    /// If the item with this key is new or gone too, that says it all.
    std::string parent{};
    /// An item whose key the other run lacks is matched by these, in order, if that leaves no choice.
    std::vector<std::string> looseKeys{};
    /// Whether it is reported when only one run has it.
    enum class Presence : u8 { Listed, NotListed, ByTraffic, Finding } presence = Presence::Listed;
    /// The time from the start of the capture to its first message.
    Nanoseconds firstSeen = 0;
    std::map<std::string, Fact> facts{};
    std::optional<Figures> figures{};
    std::optional<Nanoseconds> startUp{};

    /// Its line of the System view, and some of its rows.
    std::string nodeKey{};
    Rows rows{};
};

struct Profile {
    /// The analysis result must have timelines. It throws once it is cancelled.
    static Profile of(const analysis::AnalysisResult& analysisResult, const index::Snapshot& snapshot,
                      const std::atomic<bool>& cancelled = {});

    std::map<std::string, Item> items{};
    Nanoseconds duration = 0;
    /// Reasons for which something may be missing from this run, as sentences about "it".
    analysis::Sentences doubts{};
};

} // namespace reprowire::compare
