#pragma once

#include "core/chart/plot.h"
#include "core/session/system_selection.h"
#include "core/wire/registry.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QScrollBar;
class QTabBar;

namespace reprowire::ui {

class ChartView;
class Document;
class Legend;

/// Decides what the chart shows: the lanes in focus, the view and the window of time.
class TimelinePanel final : public QWidget {
    Q_OBJECT
public:
    explicit TimelinePanel(Document& document);

    /// As it is shown.
    chart::Request request() const;
    /// The overview has all its lanes in it, not only those in view.
    chart::Request requestForExport() const;
    /// What the lanes of a request count in.
    const std::shared_ptr<const analysis::AnalysisResult>& analysisResult() const;
    bool isPlotting() const { return m_job.has_value() || m_timer.isActive(); }
    /// Shows the numbers of a field over time.
    void plotField(const QString& name);

Q_SIGNALS:
    void exportRequested();

protected:
    void showEvent(QShowEvent* /*event*/) override { replot(); }

private:
    chart::View view() const;
    chart::Period period() const;
    void connectChart();
    void showSystemSelection();
    void showSelection();
    void chooseLanes();
    void moveTo(chart::Period window, bool panned);
    void fit();
    void pick(QPointF point);
    void open(QPointF point);
    void showTip(QPointF point);
    void replot();
    void work();
    void readField();

    Document& m_document;
    QTabBar* m_views;
    QAction* m_follow;
    QLabel* m_count;
    ChartView* m_chart;
    QScrollBar* m_scroll;
    Legend* m_legend;
    session::SystemSelection m_systemSelection;
    std::vector<chart::LaneId> m_lanes;
    /// With none, the whole capture.
    std::optional<chart::Period> m_zoom;
    /// What the chart's plot, and the job's, count lanes and findings in.
    std::shared_ptr<const analysis::AnalysisResult> m_plotted;
    std::shared_ptr<const analysis::AnalysisResult> m_plotting;
    std::optional<Job<chart::Plot>> m_job;
    const wire::FieldName* m_field = nullptr;
    std::shared_ptr<const analysis::AnalysisResult> m_fieldLanes = std::make_shared<analysis::AnalysisResult>();
    std::optional<Job<analysis::AnalysisResult>> m_fieldJob;
    bool m_fieldOutdated = false;
    bool m_outdated = false;
    QTimer m_timer;
};

} // namespace reprowire::ui
