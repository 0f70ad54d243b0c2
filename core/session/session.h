#pragma once

#include "core/analysis/analysis.h"
#include "core/index/decode_rule.h"
#include "core/index/protocol.h"
#include "core/util/job.h"

namespace reprowire::session {

struct Options {
    index::DecodeRules rules{};
    std::shared_ptr<const index::DecodeSettings> names = std::make_shared<index::DecodeSettings>();
    analysis::Thresholds thresholds{};
    /// Listing messages is faster without.
    bool analyses = true;
    /// Without them the lanes of streams stay empty, which saves half of the memory.
    bool timelines = true;
    index::Overlap overlap = index::Overlap::Last;
    bool operator==(const Options&) const = default;
};

struct Status {
    enum class Stage : u8 { Opening, Reading, Done, Failed };

    Stage stage = Stage::Opening;
    /// If the total is known.
    std::optional<double> progress{};
    u64 frames = 0;
    index::RowCounts rows{};
    u64 drops = 0;
    /// Why it failed, or what is wrong with a capture that could be read in part.
    std::vector<std::string> problems{};
    /// The end of the input was reached, with no damage.
    bool whole = false;

    bool isOver() const { return stage >= Stage::Done; }
};

/// Owns one capture, and indexes it in the background. Its functions are for one thread; snapshots are for any.
class Session {
public:
    /// "-" is standard input. A file that is no capture fails later, in the status.
    static Result<std::unique_ptr<Session>> open(const std::string& path, Options options = {});
    /// Several are merged by time. A failure names its file.
    static Result<std::unique_ptr<Session>> open(const std::vector<std::string>& paths, Options options);
    /// With no spool path the frames go to a temporary file.
    static std::unique_ptr<Session> capture(capture::LiveOptions live, const std::string& spoolPath = {},
                                            Options options = {});
    static std::unique_ptr<Session> follow(std::unique_ptr<capture::Input> live, const std::string& spoolPath,
                                           Options options);
    /// Reads the same input again, keeping the annotations. A live capture goes on.
    std::unique_ptr<Session> reread(Options options) const;
    Session(std::shared_ptr<capture::Source> source, Options options);
    ~Session();

    const capture::Source& source() const { return *m_store->source; }
    const Options& options() const { return m_options; }
    /// After waiting up to that long for the end.
    Status status(std::chrono::milliseconds patience = {}) const;
    index::Snapshot snapshot() const;
    /// The analysis of all that is indexed; indexing waits meanwhile. Any thread may ask.
    analysis::AnalysisResult analysisResult(const index::DecodeSettings& names) const;
    /// Ends a live capture or a pipe after what has arrived, and a file at once.
    void stop();

    const index::Annotations& annotations() const { return *m_annotations; }
    void annotate(index::Annotations annotations)
    {
        m_annotations = std::make_shared<index::Annotations>(std::move(annotations));
    }
    void rename(std::shared_ptr<const index::DecodeSettings> names) { m_options.names = std::move(names); }

private:
    using Clock = std::chrono::steady_clock;

    void read(const index::DecodeRules& rules, index::Overlap overlap, CancelToken& token);

    Options m_options;
    std::shared_ptr<index::Store> m_store;
    std::shared_ptr<const index::Annotations> m_annotations = std::make_shared<index::Annotations>();
    std::atomic<bool> m_stopped = false;
    /// Null if the options ask for none.
    std::unique_ptr<analysis::Analysis> m_analysis;
    /// Held while a frame is indexed or an overview is made, and taken before `m_mutex`.
    mutable std::mutex m_indexing;
    mutable std::atomic<int> m_waitingForResult = 0;
    /// Guards the status.
    mutable std::mutex m_mutex;
    Status m_status;
    std::string m_incompleteReason;
    u64 m_offset = 0;
    Clock::time_point m_lastFrame;
    Clock::time_point m_ended;
    std::optional<Job<void>> m_reading;
};

} // namespace reprowire::session
