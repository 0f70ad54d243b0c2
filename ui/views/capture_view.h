#pragma once

#include "core/session/listing.h"
#include "ui/export/export.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include <list>

class QLabel;
class QToolBar;

namespace reprowire::ui {

class Document;
class MessageModel;

/// A view of the messages that the table's query passes. Its content is made on another thread, and only while the view
/// is visible. It is made again when the query changes or the capture grows.
class CaptureView : public QWidget {
    Q_OBJECT
public:
    bool isUpdating() const { return m_job != nullptr || m_timer.isActive(); }

Q_SIGNALS:
    void exportRequested(const reprowire::ui::Export& file);
    void remarked(const QString& text);

protected:
    /// The work runs on another thread, so it must not touch the view. Its result runs on the window's thread.
    using Show = std::function<void()>;
    using Work = std::function<Show(CancelToken&)>;

    /// Without `usesScope`, the system selection does not narrow the view.
    CaptureView(Document& document, const MessageModel& messages, bool usesScope);

    virtual Work prepareWork() = 0;
    /// Drops what earlier work has kept for the next. With `clearsContent`, the shown rows are no longer valid either.
    virtual void forget(bool clearsContent) = 0;

    Document& document() const { return m_document; }
    const session::Query& query() const;
    QToolBar& tools() const { return *m_tools; }
    /// Lays out the tool bar, with the status at its end, above the content.
    void setContent(QWidget* content);
    void setStatus(const QString& text);
    /// Makes the content again, after the present work.
    void outdate();
    /// Returns false, and tells the user, if the content is not that of the whole capture yet.
    bool checkIsComplete();

    void showEvent(QShowEvent* /*event*/) override { work(); }

private:
    void restart(bool clearsContent);
    void work();
    void finishWork();

    Document& m_document;
    const MessageModel& m_messages;
    bool m_usesScope;
    QToolBar* m_tools;
    QLabel* m_status;
    std::unique_ptr<Job<Show>> m_job;
    /// Cancelled work ends here, so that the window never waits for it.
    std::list<std::unique_ptr<Job<Show>>> m_cancelled;
    std::pair<std::string, std::optional<analysis::Period>> m_filterAndPeriod;
    bool m_isOutdated = true;
    bool m_hasFailed = false;
    QElapsedTimer m_clock;
    QDeadlineTimer m_rest;
    QTimer m_timer;
};

} // namespace reprowire::ui
