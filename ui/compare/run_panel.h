#pragma once

#include "core/chart/plot.h"
#include "core/compare/changes.h"

#include <QWidget>

class QLabel;
class QTabWidget;

namespace reprowire::ui {

class Document;
class MessageTable;
class TimelinePanel;

/// One side of a comparison: the messages of a run, with their details and their timeline.
class RunPanel final : public QWidget {
    Q_OBJECT
public:
    RunPanel(Document& document, const QString& role);

    /// Narrows the messages to the subject of a change, and selects its evidence.
    void showEvidence(const compare::Change::Side& side, chart::View view);
    MessageTable& table() const { return *m_table; }
    TimelinePanel& timeline() const { return *m_timeline; }

private:
    Document& m_document;
    QLabel* m_value;
    MessageTable* m_table;
    QTabWidget* m_below;
    TimelinePanel* m_timeline;
};

} // namespace reprowire::ui
