#pragma once

#include "core/views/sequence_drawing.h"
#include "ui/views/capture_view.h"

namespace reprowire::ui {

class DrawingArea;

/// The shown messages as a sequence diagram. A click on an arrow selects its message.
class SequenceView final : public CaptureView {
    Q_OBJECT
public:
    SequenceView(Document& document, const MessageModel& messages);

private:
    Work prepareWork() override;
    void forget(bool clearsContent) override;
    void showDrawing(std::shared_ptr<const views::SequenceDrawing> drawing);
    void draw(chart::Canvas& canvas, const chart::Box& visible) const;
    /// The result makes the diagram on any thread.
    std::function<views::SequenceDiagram(CancelToken&)> diagramMaker(std::size_t mostArrows) const;
    void copyMermaid();
    void exportDiagram();

    QAction* m_fold;
    DrawingArea* m_area;
    std::shared_ptr<const views::SequenceDrawing> m_drawing = std::make_shared<views::SequenceDrawing>();
};

} // namespace reprowire::ui
