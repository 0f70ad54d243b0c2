#pragma once

#include "core/chart/field_lanes.h"
#include "core/chart/plot.h"
#include "core/session/system_selection.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QMenu;
class QScrollBar;
class QTabBar;

namespace reprowire::ui {

class ChartView;
class Document;
class Legend;

/// Decides what the chart shows: the lanes of the system selection, the view and the time range.
class TimelinePanel final : public QWidget {
    Q_OBJECT
public:
    explicit TimelinePanel(Document& document);

    /// The request for the plot that is shown.
    chart::Request request() const;
    /// The same, except that an export of the Overview has all lanes, not only the visible ones.
    chart::Request requestForExport() const;
    /// The analysis that the lane numbers of a request refer to.
    const std::shared_ptr<const analysis::AnalysisResult>& analysisResult() const;
    bool isPlotting() const { return m_job.has_value() || m_timer.isActive(); }
    /// Adds a numeric field to the values that are plotted over time.
    void plotField(const chart::PlottedField& field);
    void showView(chart::View view);
    /// "Only This Period", which limits all views of the document to the visible period.
    QAction* limiting() const { return m_limit; }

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
    void setFields(std::vector<chart::PlottedField> fields);
    void fillRemovalMenu(QMenu& menu);
    void sharePeriod();

    Document& m_document;
    QTabBar* m_views;
    QAction* m_follow;
    QAction* m_limit;
    QAction* m_removal = nullptr;
    QLabel* m_count;
    ChartView* m_chart;
    QScrollBar* m_scroll;
    Legend* m_legend;
    session::SystemSelection m_systemSelection;
    std::vector<chart::LaneId> m_lanes;
    /// The visible time range. With none, the whole capture is shown.
    std::optional<chart::Period> m_zoom;
    /// The lane and finding numbers of a plot refer to an analysis: that of the shown plot, and that of the job's plot.
    std::shared_ptr<const analysis::AnalysisResult> m_plotted;
    std::shared_ptr<const analysis::AnalysisResult> m_plotting;
    std::optional<Job<chart::Plot>> m_job;
    std::vector<chart::PlottedField> m_fields;
    std::shared_ptr<const analysis::AnalysisResult> m_fieldLanes = std::make_shared<analysis::AnalysisResult>();
    std::optional<Job<analysis::AnalysisResult>> m_fieldJob;
    bool m_fieldOutdated = false;
    bool m_outdated = false;
    QTimer m_timer;
};

} // namespace reprowire::ui
