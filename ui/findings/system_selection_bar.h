#pragma once

#include "core/session/listing.h"

#include <QToolBar>

class QLabel;

namespace reprowire::ui {

class Document;
class MessageModel;

/// Limits the table to the rows of the system selection, names that selection, and steps through its evidence.
class SystemSelectionBar final : public QToolBar {
    Q_OBJECT
public:
    SystemSelectionBar(Document& document, MessageModel& messages, QWidget* page);

    QList<QAction*> steps() const { return {m_next, m_previous}; }
    QAction* clearing() const { return m_clear; }
    /// Says whether the present view shows only the selection, or shows it among the rest.
    void setNarrows(bool narrows);

private:
    void refresh(bool selectionChanged);
    void step(bool backwards);

    Document& m_document;
    MessageModel& m_messages;
    QLabel* m_title;
    QAction* m_previous;
    QAction* m_next;
    QAction* m_onlyEvidence;
    QAction* m_clear;
    bool m_narrows = true;
};

} // namespace reprowire::ui
