#pragma once

#include <QObject>

class QAction;
class QMenu;

namespace reprowire::ui {

class ComposePage;
class Document;
class FileActions;
class InspectPage;
class MessageComparison;

/// Starts what takes several captures or messages: a comparison of runs, a trace, and a comparison of messages.
class CompareActions final : public QObject {
    Q_OBJECT
public:
    CompareActions(const Document& document, InspectPage& inspect, ComposePage& compose, FileActions& files,
                   QWidget* window);

    void addToMenu(QMenu& menu) const;
    QAction* comparingMessages() const { return m_compareMessages; }

Q_SIGNALS:
    /// The open capture is suited for the action.
    void offered(const QString& reason, QAction* action);
    void failed(const QString& message);

private:
    QStringList askCaptures(const QString& title) const;
    void compareRuns();
    void trace();
    void compareMessages();
    void offer();

    const Document& m_document;
    InspectPage& m_inspect;
    ComposePage& m_compose;
    FileActions& m_files;
    QWidget* m_window;
    QAction* m_compareRuns;
    QAction* m_trace;
    QAction* m_compareMessages;
    MessageComparison* m_messages;
    /// The files that were opened for a trace, until they have been read.
    QStringList m_traced;
    bool m_hasOffered = false;
};

} // namespace reprowire::ui
