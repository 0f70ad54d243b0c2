#include "ui/timeline/timeline_panel.h"

#include "core/chart/choice.h"
#include "core/chart/texts.h"
#include "ui/common/application.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/timeline/chart_view.h"
#include "ui/timeline/legend.h"

#include <QGridLayout>
#include <QLabel>
#include <QScrollBar>
#include <QTabBar>
#include <QToolBar>
#include <QToolTip>

#include <QMenu>
#include <QToolButton>
#include <numeric>

namespace reprowire::ui {

namespace {

/// After a failure the result is empty, so that the chart does not go on showing an outdated picture.
template <class T>
T takeOrReport(Job<T>& job)
{
    Result<T> result = job.take();
    if (!result)
        FailureReporter::report(TimelinePanel::tr("The timeline cannot be drawn: %1.").arg(toQt(result.error())));
    return std::move(result).value_or(T());
}

} // namespace

using chart::Period;
using chart::View;

TimelinePanel::TimelinePanel(Document& document)
    : m_document(document),
      m_views(new QTabBar),
      m_follow(new QAction(tr("Follow"), this)),
      m_limit(new QAction(icon("filter"), tr("Only This &Period"), this)),
      m_count(plainLabel()),
      m_chart(new ChartView),
      m_scroll(new QScrollBar),
      m_legend(new Legend),
      m_plotted(document.analysisResult())
{
    m_views->setAccessibleName(tr("Kind of timeline"));
    m_views->setDocumentMode(true);
    m_views->setDrawBase(false);
    m_views->setExpanding(false);
    for (const View view : chart::allViews)
        m_views->addTab(translatedText(chart::nameOf(view)));
    m_follow->setCheckable(true);
    m_follow->setToolTip(tr("Keep the latest traffic in view"));
    setTone(m_count, Tone::Muted);
    auto* tools = new QToolBar;
    tools->setIconSize({14, 14});
    tools->addWidget(m_count);
    tools->addAction(m_follow);
    auto* removals = new QMenu(this);
    connect(removals, &QMenu::aboutToShow, this, [this, removals] { fillRemovalMenu(*removals); });
    m_removal = tools->addAction(icon("close"), tr("Remove a Value from the Plot"));
    m_removal->setMenu(removals);
    static_cast<QToolButton*>(tools->widgetForAction(m_removal))->setPopupMode(QToolButton::InstantPopup);
    m_limit->setCheckable(true);
    m_limit->setToolTip(tr("Only This Period: all views show only the period that is visible here"));
    tools->addAction(m_limit);
    tools->addAction(icon("fit"), tr("Zoom to Fit"), this, &TimelinePanel::fit);
    tools->addAction(icon("save"), tr("Export the Timeline…"), this, &TimelinePanel::exportRequested);
    auto* top = new QHBoxLayout;
    top->addWidget(m_views, 1);
    top->addWidget(tools);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top, 0, 0, 1, 2);
    layout->addWidget(m_chart, 1, 0);
    layout->addWidget(m_scroll, 1, 1);
    layout->addWidget(m_legend, 2, 0, 1, 2);
    setFocusProxy(m_chart);

    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &TimelinePanel::work);
    connect(m_views, &QTabBar::currentChanged, this, &TimelinePanel::chooseLanes);
    connect(m_follow, &QAction::triggered, this, &TimelinePanel::replot);
    connect(m_scroll, &QScrollBar::valueChanged, this, &TimelinePanel::replot);
    connect(m_legend, &Legend::toggled, this, &TimelinePanel::replot);
    connect(&document, &Document::analysed, this, [this] {
        m_fieldOutdated = true;
        chooseLanes();
    });
    connect(&document, &Document::systemSelectionChanged, this, &TimelinePanel::showSystemSelection);
    connect(&document, &Document::selectionChanged, this, &TimelinePanel::showSelection);
    connect(&document, &Document::replaced, this, [this] {
        m_job.reset();
        m_fieldJob.reset();
        m_fieldLanes = m_document.analysisResult();
        if (m_document.wasReread())
            return;
        m_follow->setChecked(true);
        m_views->setCurrentIndex(0);
        m_zoom.reset();
        m_limit->setChecked(false);
    });
    connect(m_limit, &QAction::toggled, this, &TimelinePanel::sharePeriod);
    connect(&document, &Document::periodChanged, this, [this] {
        if (!m_document.period() && m_zoom)
            m_limit->setChecked(false);
    });
    connectChart();
}

void TimelinePanel::connectChart()
{
    connect(m_chart, &ChartView::windowRequested, this, &TimelinePanel::moveTo);
    connect(m_chart, &ChartView::fitRequested, this, &TimelinePanel::fit);
    connect(m_chart, &ChartView::scrollRequested, this,
            [this](int lanes) { m_scroll->setValue(m_scroll->value() + lanes); });
    connect(m_chart, &ChartView::clicked, this, &TimelinePanel::pick);
    connect(m_chart, &ChartView::doubleClicked, this, &TimelinePanel::open);
    connect(m_chart, &ChartView::tipRequested, this, &TimelinePanel::showTip);
    connect(m_chart, &ChartView::resized, this, &TimelinePanel::chooseLanes, Qt::QueuedConnection);
}

const std::shared_ptr<const analysis::AnalysisResult>& TimelinePanel::analysisResult() const
{
    return view() == View::Value ? m_fieldLanes : m_document.analysisResult();
}

void TimelinePanel::plotField(const chart::PlottedField& field)
{
    std::vector<chart::PlottedField> fields = m_fields;
    std::erase(fields, field);
    fields.push_back(field);
    setFields(std::move(fields));
}

void TimelinePanel::showView(View view)
{
    m_views->setCurrentIndex(static_cast<int>(view));
}

void TimelinePanel::setFields(std::vector<chart::PlottedField> fields)
{
    constexpr int valueTab = static_cast<int>(View::Value);
    const bool hadFields = !std::exchange(m_fields, std::move(fields)).empty();
    m_fieldJob.reset();
    m_fieldLanes = std::make_shared<analysis::AnalysisResult>();
    m_fieldOutdated = true;
    if (!hadFields)
        m_views->addTab(translatedText(chart::nameOf(View::Value)));
    m_views->setCurrentIndex(m_fields.empty() ? 0 : valueTab);
    if (m_fields.empty())
        m_views->removeTab(valueTab);
    chooseLanes();
}

void TimelinePanel::fillRemovalMenu(QMenu& menu)
{
    menu.clear();
    for (const chart::PlottedField& field : m_fields) {
        menu.addAction(tr("Remove %1").arg(plainCaption(toQt(field.title(*m_document.options().names)))), this,
                       [this, field] {
                           std::vector<chart::PlottedField> fields = m_fields;
                           std::erase(fields, field);
                           setFields(std::move(fields));
                       });
    }
    menu.addAction(tr("Remove All"), this, [this] { setFields({}); });
}

void TimelinePanel::sharePeriod()
{
    if (m_limit->isChecked() && m_zoom) {
        m_zoom = period();
        m_follow->setChecked(false);
    }
    m_document.setPeriod(m_limit->isChecked() ? m_zoom : std::nullopt);
}

void TimelinePanel::readField()
{
    if (m_fieldJob && m_fieldJob->isDone()) {
        m_fieldLanes = std::make_shared<analysis::AnalysisResult>(takeOrReport(*m_fieldJob));
        m_fieldJob.reset();
        chooseLanes();
    }
    if (!m_fieldJob && view() == View::Value && m_document.isOpen() && std::exchange(m_fieldOutdated, false))
        m_fieldJob.emplace([whole = m_document.analysisResult(), snapshot = m_document.snapshot(),
                            fields = m_fields](CancelToken& token) {
            return chart::fieldLanes(*whole, snapshot, fields, token.cancelled);
        });
}

View TimelinePanel::view() const
{
    return static_cast<View>(m_views->currentIndex());
}

Period TimelinePanel::period() const
{
    const Period whole = chart::wholeOf(*m_document.analysisResult());
    if (m_zoom && m_document.isLive() && m_follow->isChecked()) {
        const Nanoseconds end = m_document.analysisResult()->period.end + m_zoom->length() / 60;
        return {end - m_zoom->length(), end};
    }
    return m_zoom.value_or(whole);
}

chart::Request TimelinePanel::request() const
{
    const chart::Box area = m_chart->areaFor(view());
    const bool stacked = view() == View::Overview;
    const std::span rest =
        std::span(m_lanes).subspan(stacked ? std::min(static_cast<std::size_t>(m_scroll->value()), m_lanes.size()) : 0);
    const std::span lanes = rest.first(std::min(
        rest.size(), stacked ? static_cast<std::size_t>(area.height / chart::laneHeight) + 1 : chart::mostStreams));
    return {view(),
            {lanes.begin(), lanes.end()},
            period(),
            area.width,
            area.height,
            m_legend->hidden(),
            m_document.selected()};
}

chart::Request TimelinePanel::requestForExport() const
{
    chart::Request all = request();
    if (all.view == View::Overview)
        all.lanes = m_lanes;
    all.width = std::max(all.width, 1000.0);
    all.height = std::max(all.height, 360.0);
    return all;
}

void TimelinePanel::showSystemSelection()
{
    const session::SystemSelection before = std::exchange(m_systemSelection, m_document.systemSelection());
    if (before.nodeKeys == m_systemSelection.nodeKeys && before.finding == m_systemSelection.finding)
        return;
    const analysis::AnalysisResult& analysisResult = *m_document.analysisResult();
    const std::vector<chart::LaneId> lanes = m_systemSelection.lanesIn(analysisResult);
    View next = m_systemSelection.isEmpty() ? View::Overview : chart::viewFor(analysisResult, lanes);
    if (const analysis::Finding* finding = analysisResult.finding(m_systemSelection.finding)) {
        next = chart::viewFor(analysisResult, *finding);
        moveTo(chart::windowFor(analysisResult, *finding), true);
    } else if (!before.finding.empty()) {
        fit();
    } else if (view() == View::Value ||
               (view() >= View::Cycle && !chart::lanesFor(analysisResult, lanes, view()).empty())) {
        next = view();
    }
    m_scroll->setValue(0);
    m_views->setCurrentIndex(static_cast<int>(next));
    chooseLanes();
}

void TimelinePanel::showSelection()
{
    const std::optional<index::RowId> row = m_document.selected();
    const std::optional<Nanoseconds> time =
        row ? std::optional(m_document.snapshot().frameOf(*row).time) : std::nullopt;
    m_chart->setCursorTime(time);
    if (const Period shown = period(); m_zoom && time && (*time < shown.begin || *time > shown.end))
        moveTo({*time - shown.length() / 2, *time + shown.length() / 2}, true);
    replot();
}

void TimelinePanel::chooseLanes()
{
    const analysis::AnalysisResult& analysisResult = *m_document.analysisResult();
    const bool stacked = view() == View::Overview;
    if (view() == View::Value) {
        m_lanes.resize(m_fieldLanes->lanes.size());
        std::iota(m_lanes.begin(), m_lanes.end(), chart::LaneId{0});
    } else {
        m_lanes = chart::lanesFor(analysisResult, m_document.systemSelection().lanesIn(analysisResult), view());
    }
    const int fitting = std::max(static_cast<int>(m_chart->areaFor(view()).height / chart::laneHeight), 1);
    m_scroll->setPageStep(fitting);
    m_scroll->setMaximum(stacked ? std::max(static_cast<int>(m_lanes.size()) - fitting, 0) : 0);
    m_scroll->setVisible(m_scroll->maximum() > 0);
    const bool more = !stacked && m_lanes.size() > chart::mostStreams;
    m_count->setText(more ? tr("%1 of %2 streams ").arg(chart::mostStreams).arg(m_lanes.size()) : QString());
    m_follow->setVisible(m_document.isLive());
    m_removal->setVisible(view() == View::Value);
    QStringList titles;
    for (const chart::PlottedField& field : m_fields)
        titles.append(toQt(field.title(*m_document.options().names)));
    m_chart->setPlaceholder(
        !m_lanes.empty()        ? QString()
        : view() == View::Value ? tr("No message read so far has a number in %1.").arg(titles.join(", "))
        : stacked               ? tr("A lane appears here for each participant, service and stream.")
                  : tr("This view shows samples, calls or events. Select a topic or a service that has some."));
    replot();
}

void TimelinePanel::moveTo(Period window, bool panned)
{
    const Period whole = chart::wholeOf(*m_document.analysisResult());
    const Nanoseconds length = window.length();
    if (length >= whole.length()) {
        fit();
        return;
    }
    const Nanoseconds begin = std::clamp(window.begin, whole.begin, whole.end - length);
    m_zoom = {begin, begin + length};
    if (panned)
        m_follow->setChecked(false);
    sharePeriod();
    replot();
}

void TimelinePanel::fit()
{
    m_zoom.reset();
    sharePeriod();
    replot();
}

void TimelinePanel::pick(QPointF point)
{
    if (const chart::Plot::Marker* marker = m_chart->projection().markerAt({point.x(), point.y()}))
        m_document.select(marker->event.row);
}

/// A double click on a lane selects its node in the System view. Elsewhere it zooms out to the whole capture.
void TimelinePanel::open(QPointF point)
{
    const std::vector<chart::Plot::LaneRow>& rows = m_chart->plot().rows;
    const auto row =
        static_cast<std::size_t>(std::max(point.y() - m_chart->projection().area.top, 0.0) / chart::laneHeight);
    if (row < rows.size()) {
        if (const analysis::SystemNode* item = m_plotted->ownerOf(rows[row].lane))
            m_document.setSystemSelection({{item->key}});
    } else {
        fit();
    }
}

void TimelinePanel::showTip(QPointF point)
{
    const chart::Projection projection = m_chart->projection();
    std::string text;
    if (const chart::Plot::Marker* marker = projection.markerAt({point.x(), point.y()}))
        text = chart::describe(*m_plotted, m_document.snapshot(), projection.plot.view, *marker);
    else if (const chart::Plot::Zone* zone = projection.zoneAt({point.x(), point.y()}))
        text = m_plotted->textOf(m_plotted->findings[zone->finding]);
    QToolTip::showText(m_chart->mapToGlobal(point.toPoint()), plainTip(toQt(text)), m_chart);
}

void TimelinePanel::replot()
{
    m_outdated = true;
    if (!m_timer.isActive() && isVisible())
        m_timer.start(0);
}

void TimelinePanel::work()
{
    readField();
    const bool starts = !m_job && std::exchange(m_outdated, false);
    if (starts) {
        m_plotting = analysisResult();
        m_job.emplace([analysisResult = m_plotting, wanted = request()](CancelToken& token) {
            return chart::plot(*analysisResult, wanted, token.cancelled);
        });
    }
    // Most plots are ready within one screen refresh. Waiting for them avoids showing an outdated plot for a moment.
    if (m_job && m_job->isDone(std::chrono::milliseconds(starts ? 30 : 0))) {
        chart::Plot plot = takeOrReport(*m_job);
        m_job.reset();
        m_plotted = m_plotting;
        m_legend->setKeys(plot.legend);
        m_chart->setPlot(std::move(plot), period(), m_plotted);
    } else if (m_plotted->origin == m_document.analysisResult()->origin) {
        m_chart->setWindow(period());
    }
    if (m_job || m_outdated || m_fieldJob)
        m_timer.start(5);
}

} // namespace reprowire::ui
