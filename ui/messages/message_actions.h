#pragma once

#include "core/index/row_reader.h"

#include <QObject>

class QAction;
class QMenu;

namespace reprowire::ui {

class Document;
class FindBar;
class MessageTable;

/// The actions on the rows of the table, for its context menu and for the menu bar.
class MessageActions final : public QObject {
    Q_OBJECT
public:
    MessageActions(Document& document, MessageTable& table, FindBar& findBar);

    void addToEditMenu(QMenu& menu) const;
    void addToGoMenu(QMenu& menu) const;
    QAction* editAndSend() const { return m_edit; }
    /// Adds an action to the context menu.
    void addToContextMenu(QAction* action) { m_contextActions.append(action); }
    QAction* replay() const { return m_replay; }
    QAction* otherFrames() const { return m_otherFrames; }

Q_SIGNALS:
    void composeRequested();
    void replayRequested();
    void decodeAsRequested();
    void filterRequested(const QString& filter);
    void remarked(const QString& text);

private:
    using Appender = void (*)(std::string&, index::RowReader&, index::RowId);

    void copy(Appender append);
    void toggleMarks();
    void toggleTimeReference();
    void editComment();
    void goToFrame();
    std::optional<index::RowId> counterpart() const;
    void showContextMenu(const QPoint& position);
    void enable();

    Document& m_document;
    MessageTable& m_table;
    QList<QAction*> m_copying;
    QList<QAction*> m_annotating;
    QList<QAction*> m_finding;
    QList<QAction*> m_going;
    QAction* m_counterpart;
    QAction* m_replay = nullptr;
    QList<QAction*> m_contextActions;
    QAction* m_edit;
    QAction* m_otherFrames;
};

} // namespace reprowire::ui
