#pragma once

#include "core/session/view_inputs.h"
#include "core/views/graph_drawing.h"
#include "ui/views/capture_view.h"

class QComboBox;

namespace reprowire::ui {

class DrawingArea;

/// The graph of the system. A click selects a node, a topic, a service or a delivery in the whole window.
class GraphView final : public CaptureView {
    Q_OBJECT
public:
    GraphView(Document& document, const MessageModel& messages);

Q_SIGNALS:
    /// The user wants to see the steps of the selected delivery.
    void explanationRequested();

private:
    Work prepareWork() override;
    void forget(bool clearsContent) override;
    void showDrawing(std::shared_ptr<const views::GraphDrawing> drawing);
    void highlightSelection();
    QString tipAt(chart::Point point) const;
    void select(chart::Point point);
    void exportDrawing();

    QComboBox* m_grouping;
    QAction* m_plumbing;
    QAction* m_unused;
    QAction* m_neighbours;
    QLabel* m_caption;
    DrawingArea* m_area;
    std::shared_ptr<session::MeasuredUsage> m_usage;
    std::shared_ptr<const views::GraphDrawing> m_drawing = std::make_shared<views::GraphDrawing>();
    std::set<std::size_t> m_highlighted;
};

} // namespace reprowire::ui
