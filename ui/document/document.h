#pragma once

#include "core/session/session.h"

#include <QObject>
#include <QTimer>

namespace reprowire::ui {

/// The open capture and the selected row, which all panels share. It polls the session, so that nothing else in the
/// window meets another thread.
class Document final : public QObject {
    Q_OBJECT
public:
    explicit Document(QObject* parent = nullptr);
    ~Document() override;

    /// What is open stays until the new capture proves readable.
    void open(const QString& path);
    void capture(const capture::LiveOptions& options);
    /// Reads the capture again.
    void setRules(index::DecodeRules rules);
    void stop();
    void close();

    bool isOpen() const { return m_current.session != nullptr; }
    bool isBusy() const { return m_pending.session || (isOpen() && !m_status.isOver()); }
    /// More may arrive at any time.
    bool isLive() const;
    const QString& title() const { return m_current.title; }
    /// The title of a capture of which nothing has arrived yet.
    const QString& awaited() const { return m_pending.title; }
    /// Empty unless the capture is a file.
    const QString& path() const { return m_current.path; }
    const index::DecodeRules& rules() const { return m_options.rules; }
    const index::Snapshot& snapshot() const { return m_snapshot; }
    const session::Status& status() const { return m_status; }

    std::optional<index::RowId> selected() const { return m_selected; }
    void select(std::optional<index::RowId> row);

    void annotate(const std::function<void(index::Annotations&)>& change);
    /// Live frames or comments that are in no file of the user's.
    bool hasUnsavedWork() const;
    void noteSaved(const index::Snapshot& saved);

    /// Live captures are spooled here, and only a crash leaves one behind.
    static QString spoolFolder();

Q_SIGNALS:
    /// Row ids from before mean nothing now.
    void replaced();
    /// The snapshot or the status has changed.
    void advanced();
    void finished();
    void selectionChanged();
    void failed(const QString& message);

private:
    struct Opened {
        std::unique_ptr<session::Session> session{};
        QString title{};
        QString path{};
        QString spool{};
    };
    void await(Opened next);
    void adopt(Opened next);
    void poll();
    static void discard(Opened& opened);

    session::Options m_options;
    Opened m_current;
    Opened m_pending;
    index::Snapshot m_snapshot;
    session::Status m_status;
    std::optional<index::RowId> m_selected;
    u32 m_savedFrames = 0;
    std::map<index::FrameId, std::string> m_savedComments;
    QTimer m_timer;
};

} // namespace reprowire::ui
