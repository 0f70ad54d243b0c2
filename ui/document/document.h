#pragma once

#include "core/session/ring.h"

#include "core/requirements/outcome.h"
#include "core/session/system_selection.h"
#include "ui/document/spool.h"
#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace reprowire::requirements {
class Checker;
}

namespace reprowire::ui {

/// The open capture and the selected row, which all panels share. It polls the session, also while a dialog
/// is open: keep no row id across one, and give other threads a copy of the snapshot.
class Document final : public QObject {
    Q_OBJECT
public:
    explicit Document(QObject* parent = nullptr);
    ~Document() override;

    /// The open capture stays open until the new one has proved readable. Several files are merged by time.
    void open(const QStringList& paths);
    void open(const QString& path) { open(QStringList{path}); }
    /// With a duration of 0, the capture runs until it is stopped.
    void capture(const capture::LiveOptions& options, session::Ring::Limit limit = {}, Nanoseconds duration = 0);
    void follow(std::unique_ptr<capture::Input> live, const QString& title);
    /// Reads the capture again.
    void setRules(index::DecodeRules rules);
    void setOverlap(index::Overlap overlap);
    /// Stores the thresholds as a preference, and reads the capture again.
    void setThresholds(const analysis::Thresholds& thresholds);
    /// Stores the names as a preference.
    void setNames(const index::DecodeSettings& names);
    /// Reads the capture again, and keeps the selection.
    void setLoadedDefinitions(std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions);
    void setBindings(std::map<std::string, std::string> bindings);
    /// Takes over the names, bindings and thresholds of another document.
    void takePreferences(const session::Options& others);
    /// Adds frames to a live capture that is still running.
    Result<> insert(const capture::AddedFrames& frames, Nanoseconds time);
    /// Continues with the copy that `session::withAddedFrames` has made of this capture.
    void continueWithCopy(std::shared_ptr<capture::Source> copy);
    void stop();
    void close();

    bool isOpen() const { return m_current.session != nullptr; }
    bool isBusy() const
    {
        return m_pending.session || isRotating() || (isOpen() && !(m_status.isOver() && m_analysed));
    }
    /// Whether the capture has an end, which reading and analysing have not reached yet.
    bool isReading() const { return isBusy() && !isLive(); }
    /// Whether the latest `replaced` signal was for the same capture, read again.
    bool wasReread() const { return m_reread; }
    /// Whether more frames may arrive at any time.
    bool isLive() const;
    /// Whether the source has frames that have not been read yet.
    bool isBehind() const;
    const QString& title() const { return m_current.title; }
    /// The title of a capture of which nothing has arrived yet.
    const QString& awaited() const { return m_pending.title; }
    /// The path is empty unless the capture is a file. For merged files it is the first path.
    const QString& path() const { return m_current.path; }
    /// All files of the capture; none for a pipe or a live capture.
    QStringList paths() const { return path().isEmpty() ? QStringList() : m_current.paths; }
    /// Whether the capture was merged from several files.
    bool isMerged() const { return m_current.paths.size() > 1; }
    const index::DecodeRules& rules() const { return m_options.rules; }
    const session::Options& options() const { return m_options; }
    const index::Snapshot& snapshot() const { return m_snapshot; }
    /// The payload members that a filter for this capture may name.
    filter::KnownMembers knownMembers() const { return {*m_options.names, m_snapshot.discoveryDatabase.get()}; }
    const session::Status& status() const { return m_status; }

    /// The result is never null, and it cites no row that the snapshot lacks.
    const std::shared_ptr<const analysis::AnalysisResult>& analysisResult() const { return m_analysisResult; }
    /// Why the latest analysis failed, so that `analysisResult` is outdated. It is empty if the analysis succeeded.
    const QString& analysisFailure() const { return m_analysisFailure; }
    /// The requirements are checked with each analysis, and their failures are among its findings.
    void setRequirements(requirements::Requirements all);
    /// They belong to `analysisResult`.
    const std::shared_ptr<const requirements::Outcomes>& outcomes() const { return m_outcomes; }
    /// It is null unless the capture shows the same traffic at several points. It belongs to `analysisResult`.
    const std::shared_ptr<const trace::Trace>& trace() const { return m_trace; }
    /// See `Session::runs`.
    std::vector<QStringList> runs() const;
    const session::SystemSelection& systemSelection() const { return m_systemSelection; }
    void setSystemSelection(session::SystemSelection selection);

    /// If it is set, all views show only this period.
    const std::optional<analysis::Period>& period() const { return m_period; }
    void setPeriod(std::optional<analysis::Period> period);

    std::optional<index::RowId> selected() const { return m_selected; }
    /// Whether a row will be selected again once it has been read.
    bool awaitsSelection() const { return m_awaitedRow.has_value(); }
    void select(std::optional<index::RowId> row);

    void annotate(const std::function<void(index::Annotations&)>& change);
    /// Whether a file has got frames from Discover since it was last saved.
    bool hasUnsavedAnswers() const { return m_hasUnsavedAnswers; }
    /// Whether there are live frames, answers or comments that the user has not saved.
    bool hasUnsavedWork() const;
    void noteSaved(const index::Snapshot& saved);

Q_SIGNALS:
    /// After this signal, all earlier row ids are invalid.
    void replaced();
    /// The snapshot or the status has changed.
    void advanced();
    /// There is a new analysis result.
    void analysed();
    void systemSelectionChanged();
    void periodChanged();
    void preferencesChanged();
    void finished();
    void selectionChanged();
    void failed(const QString& message);

private:
    struct Opened {
        std::unique_ptr<Spool> spool{};
        /// A cancelled analysis keeps it until that has ended.
        std::shared_ptr<session::Session> session{};
        QString title{};
        QString path{};
        /// The definitions have changed since this capture was opened.
        bool outdated = false;
        std::unique_ptr<session::Ring> ring{};
        QStringList paths{};
        QDeadlineTimer end = QDeadlineTimer::Forever;
    };
    struct Analysed {
        analysis::AnalysisResult result{};
        requirements::Outcomes outcomes{};
        std::shared_ptr<const trace::Trace> trace{};
    };

    void setPending(Opened next);
    /// `awaited` is selected once it has been read. It must be known before the table hears of the new capture, or the
    /// table selects its first row.
    void replaceCapture(Opened next, bool sameInput = false, std::optional<index::RowId> awaited = {});
    void poll();
    void pollPending();
    void savePreferences();
    u32 frameCount() const;
    bool isRotating() const { return m_current.ring && m_current.ring->isRotating(); }
    void pollRing();
    /// Continues with the same capture in another session.
    void continueWith(std::unique_ptr<session::Session> next, std::optional<index::RowId> awaited);
    void reread(std::optional<index::RowId> awaited = {});
    /// Reads the capture again with these settings, and keeps the selection.
    void changeSettings(index::DecodeSettings names);
    /// Returns true if there is a new analysis result.
    bool pollAnalysis();
    /// Cancels the running analysis, and forgets what the requirements have read.
    void resetAnalysis();
    static void discard(Opened& opened);

    session::Options m_options;
    Opened m_current;
    Opened m_pending;
    index::Snapshot m_snapshot;
    session::Status m_status;
    std::optional<index::RowId> m_selected;
    /// The row to select once it has been read again.
    std::optional<index::RowId> m_awaitedRow;
    bool m_reread = false;
    u32 m_savedFrames = 0;
    bool m_hasUnsavedAnswers = false;
    /// The number of frames that a live capture had when it began to be read again.
    u32 m_framesBefore = 0;
    std::map<index::FrameId, std::string> m_savedComments;
    std::shared_ptr<const analysis::AnalysisResult> m_analysisResult = std::make_shared<analysis::AnalysisResult>();
    session::SystemSelection m_systemSelection;
    std::optional<analysis::Period> m_period;
    requirements::Requirements m_requirements;
    /// Only the job of the analysis uses it. It is null if there are no requirements.
    std::shared_ptr<requirements::Checker> m_checker;
    std::shared_ptr<const requirements::Outcomes> m_outcomes = std::make_shared<requirements::Outcomes>();
    std::shared_ptr<const trace::Trace> m_trace;
    std::unique_ptr<Job<Analysed>> m_analysing;
    /// The job began after the end of the capture, so its result is final.
    bool m_analysingAll = false;
    bool m_analysed = false;
    QString m_analysisFailure;
    QElapsedTimer m_analysisClock;
    qint64 m_analysisPause = 0;
    QTimer m_timer;
};

} // namespace reprowire::ui
