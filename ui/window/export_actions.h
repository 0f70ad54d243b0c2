#pragma once

#include <QObject>

class QAction;
class QMenu;

namespace reprowire::ui {

class Document;
class TimelinePanel;

/// Writes the report and the timeline to files. The suffix chooses the format.
class ExportActions final : public QObject {
    Q_OBJECT
public:
    ExportActions(const Document& document, const TimelinePanel& timeline, QWidget* window);

    void addToMenu(QMenu& menu) const;
    void exportReport(const QString& path);
    void exportTimeline(const QString& path);

Q_SIGNALS:
    void failed(const QString& message);
    void remarked(const QString& text);

private:
    QString ask(const QString& title, const QString& ending, const QStringList& kinds) const;
    void write(const QString& path, const std::function<std::string()>& content);

    const Document& m_document;
    const TimelinePanel& m_timeline;
    QWidget* m_window;
    QList<QAction*> m_actions;
};

} // namespace reprowire::ui
