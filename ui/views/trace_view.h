#pragma once

#include "core/report/trace.h"
#include "ui/export/export.h"

#include <QWidget>

class QLabel;

namespace reprowire::ui {

class Document;
class LineTable;

/// What entered and what was lost between the capture points. A line shows its datagrams in the timeline.
class TraceView final : public QWidget {
    Q_OBJECT
public:
    explicit TraceView(Document& document);

Q_SIGNALS:
    void exportRequested(const reprowire::ui::Export& file);

private:
    class Model;

    void refresh();
    void showLine(int row);
    void exportTrace();

    Document& m_document;
    QLabel* m_summary;
    Model* m_model;
    LineTable* m_table;
};

} // namespace reprowire::ui
