#pragma once

#include "core/chart/field_lanes.h"
#include "core/session/view_inputs.h"
#include "core/views/sample_table.h"
#include "ui/views/capture_view.h"

class QAbstractItemDelegate;

namespace reprowire::ui {

class LineTable;
class PictureView;
class SampleModel;

/// The samples of the shown messages, one line each, and the picture in the current one.
class ValuesView final : public CaptureView {
    Q_OBJECT
public:
    ValuesView(Document& document, const MessageModel& messages);

Q_SIGNALS:
    void plotRequested(const reprowire::chart::PlottedField& field);
    void valuesExportRequested();

private:
    Work prepareWork() override;
    void forget(bool clearsContent) override;
    void showTable(std::shared_ptr<const views::SampleTable> table);
    void showSelection();
    bool isPlottable(int column) const;
    void plot(int column);

    SampleModel* m_model;
    LineTable* m_table;
    QAbstractItemDelegate* m_names;
    PictureView* m_picture;
    QAction* m_plot = nullptr;
    std::shared_ptr<session::SampleList> m_samples;
    bool m_isUpdating = false;
    /// The last line stays in view until the user scrolls away from it.
    bool m_isAtEnd = true;
};

} // namespace reprowire::ui
