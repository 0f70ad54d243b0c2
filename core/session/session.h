#pragma once

#include "core/analysis/analysis.h"
#include "core/capture/added_frames.h"
#include "core/index/decode_rule.h"
#include "core/index/protocol.h"
#include "core/util/job.h"

namespace reprowire::capture {
class Container;
}

namespace reprowire::trace {
struct Trace;
}

namespace reprowire::session {

struct MergePlan;

struct Options {
    index::DecodeRules rules{};
    std::shared_ptr<const index::DecodeSettings> names = std::make_shared<index::DecodeSettings>();
    analysis::Thresholds thresholds{};
    /// Listing messages is faster without the analysis.
    bool analyses = true;
    /// Without timelines the lanes of streams stay empty, which saves half of the memory.
    bool timelines = true;
    /// The groups of rows make many filters faster, and reading a little slower.
    bool groupsRows = false;
    index::Overlap overlap = index::Overlap::Last;
    /// Whether to look for interfaces and module ports that show the same traffic.
    bool findsPoints = true;
    /// A second thread helps to read. That only costs time if other sessions already keep all cores busy.
    bool usesSecondThread = true;
    bool operator==(const Options&) const = default;
};

struct Status {
    enum class Stage : u8 { Opening, Reading, Done, Failed };

    Stage stage = Stage::Opening;
    /// From 0 to 1, if the total size is known.
    std::optional<double> progress{};
    u64 frames = 0;
    index::RowCounts rows{};
    u64 drops = 0;
    /// Why opening failed or reading ended early, followed by any warnings.
    std::vector<std::string> problems{};
    /// Reading was ended by a failure of this machine, such as a full disk, and not by damage in the capture. The first
    /// of the problems is the cause. The rows that were read stay usable.
    bool aborted = false;
    /// The end of the input was reached without damage.
    bool whole = false;

    bool isOver() const { return stage >= Stage::Done; }
};

/// Owns one capture, and indexes it in the background. Call its functions from one thread. Any thread may use
/// a snapshot.
class Session {
public:
    /// The path "-" means standard input. If the file is not a capture, the status reports that later.
    static Result<std::unique_ptr<Session>> open(const std::string& path, Options options = {});
    /// Several files are merged by time. A failure names the file that caused it.
    static Result<std::unique_ptr<Session>> open(const std::vector<std::string>& paths, Options options);
    /// With no spool path the frames go to a temporary file.
    static std::unique_ptr<Session> capture(capture::LiveOptions live, const std::string& spoolPath = {},
                                            Options options = {});
    static std::unique_ptr<Session> follow(std::unique_ptr<capture::Input> live, const std::string& spoolPath,
                                           Options options);
    /// Reads the same input again, keeping the annotations. A live capture goes on.
    std::unique_ptr<Session> reread(Options options) const;
    /// The same, but from the source that `withAddedFrames` has made of this capture.
    std::unique_ptr<Session> rereadFrom(std::shared_ptr<capture::Source> copy, Options options) const;
    /// `plan` is filled in while a merged source starts. `lacks` says why the source is only a part of its original.
    Session(std::shared_ptr<capture::Source> source, Options options, std::shared_ptr<const MergePlan> plan = {},
            std::string lacks = {});
    ~Session();

    const capture::Source& source() const { return *m_store->source; }
    const Options& options() const { return m_options; }
    /// First waits for the end of reading, but no longer than `timeout`.
    Status status(std::chrono::milliseconds timeout = {}) const;
    index::Snapshot snapshot() const;
    /// Analyses all frames that are indexed so far, while indexing waits. Any thread may call this. It throws if
    /// indexing has thrown, because the trackers may then be inconsistent, and once it is cancelled.
    analysis::AnalysisResult analysisResult(const index::DecodeSettings& names,
                                            const std::atomic<bool>& cancelled = {}) const;
    /// It is null until reading has ended, and unless the capture shows the same traffic at several points.
    std::shared_ptr<const trace::Trace> trace() const;
    /// If the merged files are several runs of a system: the paths of each run.
    std::vector<std::vector<std::string>> runs() const;
    /// Stops reading a file at once. Of a live capture or a pipe, the data that has arrived is still read.
    void stop();

    /// Adds frames to a live capture that is still running.
    Result<> insert(const capture::AddedFrames& frames, Nanoseconds time);

    const index::Annotations& annotations() const { return *m_annotations; }
    void annotate(index::Annotations annotations)
    {
        m_annotations = std::make_shared<index::Annotations>(std::move(annotations));
    }
    void rename(std::shared_ptr<const index::DecodeSettings> names) { m_options.names = std::move(names); }

private:
    using Clock = std::chrono::steady_clock;

    void read(const Options& options, CancelToken& token);
    void finishReading(const capture::Container& container, bool cancelled);
    void abortReading(const std::string& cause);

    Options m_options;
    /// It may be read once the status is past `Opening`.
    std::shared_ptr<const MergePlan> m_plan;
    const std::string m_lacks;
    std::shared_ptr<index::Store> m_store;
    std::shared_ptr<const index::Annotations> m_annotations = std::make_shared<index::Annotations>();
    std::atomic<bool> m_stopped = false;
    /// Null if the options ask for no analysis, and after an exception while indexing.
    std::unique_ptr<analysis::Analysis> m_analysis;
    /// Held while frames are indexed or an analysis result is made. Lock it before `m_mutex`.
    mutable std::mutex m_indexing;
    /// False while frames are indexed. After an exception it stays false, because a tracker may then be half updated.
    bool m_trackersAreConsistent = true;
    mutable std::atomic<int> m_waitingForResult = 0;
    /// Guards the status.
    mutable std::mutex m_mutex;
    Status m_status;
    std::string m_incompleteReason;
    std::shared_ptr<const trace::Trace> m_trace;
    bool m_judgesAtReceiver = false;
    bool m_hasRuns = false;
    std::vector<std::string> m_comments;
    u64 m_offset = 0;
    Clock::time_point m_lastFrame;
    Clock::time_point m_ended;
    std::optional<Job<void>> m_reading;
};

} // namespace reprowire::session
