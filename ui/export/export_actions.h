#pragma once

#include "ui/export/export.h"

#include <QObject>

class QMenu;

namespace reprowire::ui {

class Document;
class MessageModel;
class TimelinePanel;

/// Writes the report, the timeline, messages, payload values and anonymized captures to files. The suffix chooses the
/// format.
class ExportActions final : public QObject {
    Q_OBJECT
public:
    ExportActions(const Document& document, const TimelinePanel& timeline, const MessageModel& shown, QWidget* window);

    void addToMenu(QMenu& menu);
    /// These two ask for a file name, and write the file.
    void offer(const Export& file);
    void askValues();
    void exportReport(const QString& path);
    void exportTimeline(const QString& path);
    /// These two export the messages that the table shows, or their values.
    void exportMessages(const QString& path);
    void exportValues(const QString& path);
    void exportTypes();

Q_SIGNALS:
    void failed(const QString& message);
    void remarked(const QString& text);

private:
    void askTimeline();
    void exportSamples();
    void saveAnonymized();
    bool checkTableIsWhole();
    bool checkAnalysisIsWhole();
    QString ask(const QString& title, const QString& ending, const QStringList& kinds) const;
    void write(const QString& path, const std::function<Result<std::string>(CancelToken&)>& content);
    /// For a text with a line for each message, which may be larger than the memory.
    void writeLines(const QString& path, const std::function<void(const report::TakeLine&)>& make);
    void writePieces(const QString& path, const std::function<Result<>(const report::Output&, CancelToken&)>& make);

    const Document& m_document;
    const TimelinePanel& m_timeline;
    const MessageModel& m_shown;
    QWidget* m_window;
};

} // namespace reprowire::ui
