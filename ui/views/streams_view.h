#pragma once

#include "core/session/view_inputs.h"
#include "ui/views/capture_view.h"

class QAbstractItemDelegate;
class QComboBox;

namespace reprowire::ui {

class LineTable;
class StreamModel;

/// The table of streams. A click on a line selects its stream or its node in the whole window.
class StreamsView final : public CaptureView {
    Q_OBJECT
public:
    StreamsView(Document& document, const MessageModel& messages);

    /// The line that was clicked last, or null. The pointer is valid until the table is updated.
    const views::StreamTable::Line* currentLine() const;

Q_SIGNALS:
    /// The user wants to see the values of the selected stream.
    void valuesRequested();

private:
    Work prepareWork() override;
    void forget(bool clearsContent) override;
    void showTable(views::StreamTable table);
    void showSystemSelection();
    void takeSelection();
    void showReceivers();
    void exportTable();

    QComboBox* m_grouping;
    StreamModel* m_model;
    LineTable* m_table;
    QAbstractItemDelegate* m_names;
    QLabel* m_receivers;
    std::shared_ptr<session::MeasuredUsage> m_usage;
    /// The keys of the lines that the user has selected here. Several lines can have one node.
    std::set<std::string> m_chosen;
    bool m_isUpdating = false;
};

} // namespace reprowire::ui
