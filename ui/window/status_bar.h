#pragma once

#include <QStatusBar>

class QLabel;
class QProgressBar;
class QToolButton;

namespace reprowire::ui {

class Document;
class MessageModel;

/// Counts, drops, and the progress of reading and filtering.
class StatusBar final : public QStatusBar {
    Q_OBJECT
public:
    StatusBar(Document& document, const MessageModel& shown);

    void remark(const QString& text) { showMessage(text, 8000); }
    /// Beside the traffic of the Compose page, the counts of the capture would mislead.
    void setShowsCapture(bool shows);

Q_SIGNALS:
    void filterCancelled();

private:
    void refresh();

    Document& m_document;
    const MessageModel& m_shown;
    QLabel* m_activity;
    QProgressBar* m_progress;
    QToolButton* m_cancel;
    QLabel* m_incomplete;
    QLabel* m_drops;
    QLabel* m_counts;
    bool m_showsCapture = true;
};

} // namespace reprowire::ui
