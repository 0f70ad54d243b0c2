#include "ui/window/inspect_page.h"

#include "ui/bytes/bytes_panel.h"
#include "ui/common/settings.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/deliveries/deliveries_panel.h"
#include "ui/details/details_view.h"
#include "ui/document/document.h"
#include "ui/filter/filter_edit.h"
#include "ui/findings/findings_view.h"
#include "ui/findings/system_selection_bar.h"
#include "ui/messages/find_bar.h"
#include "ui/messages/message_actions.h"
#include "ui/messages/message_model.h"
#include "ui/messages/message_table.h"
#include "ui/requirements/requirements_panel.h"
#include "ui/system/properties_view.h"
#include "ui/system/system_view.h"
#include "ui/timeline/timeline_panel.h"
#include "ui/views/graph_view.h"
#include "ui/views/values_view.h"
#include "ui/views/view_tabs.h"
#include "ui/window/analysis_dialogs.h"

#include <QDockWidget>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QSettings>

namespace reprowire::ui {
namespace {

constexpr auto layoutKey = "window/panels";
constexpr int layoutVersion = 2;
constexpr int findingsPercent = 12;

} // namespace

InspectPage::InspectPage(Document& document, FilterEdit& filter)
    : m_document(document), m_filter(filter), m_table(new MessageTable(document))
{
    setWindowFlags(Qt::Widget);
    setDockNestingEnabled(true);
    auto* findBar = new FindBar(document, *m_table);
    m_actions = new MessageActions(document, *m_table, *findBar);
    m_selectionBar = new SystemSelectionBar(document, messages(), this);
    constexpr int fewestRows = 10;
    m_table->setMinimumHeight((fewestRows + 2) * m_table->verticalHeader()->defaultSectionSize() + 4);
    auto* listing = new QWidget;
    stack(listing, {findBar, m_table});
    listing->setFocusProxy(m_table);
    m_views = new ViewTabs(document, messages(), listing, m_selectionBar);
    setCentralWidget(m_views);
    setFocusProxy(m_views);
    addDetails();
    addAnalysis();
    addFindings();
    addDeliveries();
    addRequirements();

    connect(m_views, &ViewTabs::currentChanged, this, &InspectPage::makeRoom);
    connect(&m_views->graph(), &GraphView::explanationRequested, m_explain, &QAction::trigger);
    connect(&m_views->values(), &ValuesView::plotRequested, this, &InspectPage::plot);
    connect(findBar, &FindBar::activated, this, [this] { m_views->setCurrent(ViewTabs::View::Messages); });
    connect(m_actions, &MessageActions::filterRequested, &filter, &FilterEdit::apply);
    connect(&filter, &FilterEdit::filterChanged, this, [this](const filter::Filter& applied) {
        session::Query query = messages().query();
        query.filter = applied;
        messages().setQuery(std::move(query));
    });
}

MessageModel& InspectPage::messages() const
{
    return m_table->messages();
}

void InspectPage::addToViewMenu(QMenu& menu)
{
    for (int i = 0; i <= static_cast<int>(ViewTabs::View::Values); ++i) {
        const auto view = static_cast<ViewTabs::View>(i);
        menu.addAction(makeAction(this, ViewTabs::titleOf(view), QKeySequence(QString("Alt+%1").arg(i + 1)),
                                  [this, view] { m_views->setCurrent(view); }));
    }
    menu.addSeparator();
    menu.addAction(m_actions->otherFrames());
    menu.addAction(tr("&Addresses Instead of Names"), &messages(), &MessageModel::setShowsAddresses)
        ->setCheckable(true);
    menu.addAction(m_timeline->limiting());
    menu.addAction(m_selectionBar->clearing());
    menu.addSeparator();
    for (QDockWidget* panel : m_panels)
        menu.addAction(panel->toggleViewAction());
    menu.addAction(tr("&Reset the Layout"), this, &InspectPage::resetLayout);
}

void InspectPage::rememberLayout() const
{
    if (!m_laidOut)
        return;
    // The next start shows the table of messages, with all its panels.
    m_views->setCurrent(ViewTabs::View::Messages);
    storeSetting(layoutKey, saveState(layoutVersion));
}

void InspectPage::makeRoom()
{
    using enum ViewTabs::View;
    const ViewTabs::View view = m_views->current();
    m_selectionBar->setNarrows(view != Graph && view != Streams && view != Trace);
    const std::array<std::pair<const char*, bool>, 3> needs{
        {{"details", view == Messages || view == Sequence},
         {"bytes", view == Messages},
         {"timeline", (view != Graph && view != Sequence) || m_document.period()}}};
    for (const auto& [name, isNeeded] : needs) {
        auto* panel = findChild<QDockWidget*>(name);
        if (isNeeded && m_hiddenForView.remove(panel)) {
            panel->show();
        } else if (!isNeeded && !panel->isHidden() && !panel->isFloating()) {
            m_hiddenForView.insert(panel);
            panel->hide();
        }
    }
}

void InspectPage::plot(const chart::PlottedField& field)
{
    m_timeline->parentWidget()->show();
    m_timeline->parentWidget()->raise();
    m_timeline->plotField(field);
}

void InspectPage::showEverything()
{
    m_table->sortByColumn(0, Qt::AscendingOrder);
    m_document.setSystemSelection({});
    m_document.setPeriod({});
    const QString typed = m_filter.text();
    m_filter.apply({});
    m_filter.setText(typed);
}

void InspectPage::showEvent(QShowEvent* /*event*/)
{
    if (std::exchange(m_laidOut, true))
        return;
    m_standardLayout = saveState(layoutVersion);
    if (!restoreState(QSettings().value(layoutKey).toByteArray(), layoutVersion))
        resetLayout();
    if (!m_requirements->path().isEmpty())
        showRequirements();
}

QDockWidget* InspectPage::addPanel(const char* name, const QString& title, QWidget* content, Qt::DockWidgetArea area)
{
    auto* panel = new QDockWidget(title);
    panel->setObjectName(name);
    panel->setWidget(content);
    addDockWidget(area, panel);
    m_panels.append(panel);
    return panel;
}

void InspectPage::addDetails()
{
    auto* bytes = new BytesPanel;
    auto* details = new DetailsView(m_document, *bytes);
    addPanel("details", tr("Details"), details, Qt::RightDockWidgetArea);
    addPanel("bytes", tr("Bytes"), bytes, Qt::RightDockWidgetArea);
    connect(details, &DetailsView::columnRequested, m_table, &MessageTable::addColumn);
    connect(details, &DetailsView::plotRequested, this, &InspectPage::plot);
    connect(details, &DetailsView::filterRequested, &m_filter, &FilterEdit::extend);
}

void InspectPage::offerOnSystem(const QList<QAction*>& actions)
{
    m_system->addActions(actions);
}

void InspectPage::offerOnPartialView(QAction* action)
{
    m_findings->offerOnPartialView(action);
}

void InspectPage::addAnalysis()
{
    auto* system = new SystemView(m_document);
    m_system = system;
    auto* search = new QLineEdit;
    search->setPlaceholderText(tr("Find a topic, service or host"));
    search->setAccessibleName(search->placeholderText());
    search->setClearButtonEnabled(true);
    connect(search, &QLineEdit::textChanged, system, &SystemView::search);
    auto* column = new QWidget;
    stack(column, {search, system});
    auto* properties = new PropertiesView(m_document);
    m_timeline = new TimelinePanel(m_document);

    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addPanel("system", tr("System"), column, Qt::LeftDockWidgetArea);
    addPanel("properties", tr("Properties"), properties, Qt::LeftDockWidgetArea);
    addPanel("timeline", tr("Timeline"), m_timeline, Qt::BottomDockWidgetArea);
    const auto name = [this] { nameSelection(m_document, this); };
    connect(system, &SystemView::namingRequested, this, name);
    connect(properties, &PropertiesView::namingRequested, this, name);
    connect(properties, &PropertiesView::explanationRequested, this, [this] { m_explain->trigger(); });
}

void InspectPage::addFindings()
{
    auto* view = new FindingsView(m_document);
    m_findings = view;
    QDockWidget* panel = addPanel("findings", tr("Findings"), view, Qt::TopDockWidgetArea);
    connect(&m_document, &Document::analysed, panel, [this, panel, view, wasEmpty = true]() mutable {
        panel->setWindowTitle(plainCaption(view->title()));
        panel->toggleViewAction()->setText(tr("Findings"));
        const bool isEmpty = m_document.analysisResult()->findings.empty();
        if (std::exchange(wasEmpty, isEmpty) && !isEmpty)
            resizeDocks({panel}, {window()->height() * findingsPercent / 100}, Qt::Vertical);
    });
}

void InspectPage::addDeliveries()
{
    QDockWidget* panel =
        addPanel("deliveries", tr("Deliveries"), new DeliveriesPanel(m_document), Qt::BottomDockWidgetArea);
    auto* timeline = findChild<QDockWidget*>("timeline");
    tabifyDockWidget(timeline, panel);
    timeline->raise();
    panel->hide();
    m_explain = makeAction(this, tr("&Why Does It Not Arrive?"), QKeySequence("F4"), [this, panel, timeline] {
        // A layout that was saved without this panel puts it beside the timeline.
        if (panel->isHidden() && !panel->isFloating() && !timeline->isFloating() &&
            dockWidgetArea(panel) == dockWidgetArea(timeline))
            tabifyDockWidget(timeline, panel);
        panel->show();
        panel->raise();
    });
    offerOnSystem({m_explain});
}

void InspectPage::addRequirements()
{
    m_requirements = new RequirementsPanel(m_document);
    QDockWidget* panel = addPanel("requirements", tr("Requirements"), m_requirements, Qt::TopDockWidgetArea);
    auto* findings = findChild<QDockWidget*>("findings");
    tabifyDockWidget(findings, panel);
    findings->raise();
    panel->hide();
    connect(m_requirements, &RequirementsPanel::opened, this, &InspectPage::showRequirements);
    connect(m_requirements, &RequirementsPanel::viewRequested, m_timeline, &TimelinePanel::showView);
    offerOnSystem({m_requirements->adding()});
}

void InspectPage::showRequirements()
{
    auto* panel = findChild<QDockWidget*>("requirements");
    auto* findings = findChild<QDockWidget*>("findings");
    // A layout that was saved without this panel puts it beside the findings.
    if (panel->isHidden() && !panel->isFloating() && !findings->isFloating() &&
        dockWidgetArea(panel) == dockWidgetArea(findings))
        tabifyDockWidget(findings, panel);
    panel->show();
    panel->raise();
    resizeDocks({panel}, {window()->height() * 2 * findingsPercent / 100}, Qt::Vertical);
}

void InspectPage::resetLayout()
{
    m_views->setCurrent(ViewTabs::View::Messages);
    restoreState(m_standardLayout, layoutVersion);
    const auto share = [this](const char* name, Qt::Orientation direction, int percent) {
        resizeDocks({findChild<QDockWidget*>(name)},
                    {(direction == Qt::Horizontal ? window()->width() : window()->height()) * percent / 100},
                    direction);
    };
    share("details", Qt::Horizontal, 23);
    share("system", Qt::Horizontal, 23);
    share("findings", Qt::Vertical, findingsPercent);
    share("timeline", Qt::Vertical, 41);
    resizeDocks({findChild<QDockWidget*>("details"), findChild<QDockWidget*>("bytes")}, {700, 300}, Qt::Vertical);
    resizeDocks({findChild<QDockWidget*>("system"), findChild<QDockWidget*>("properties")}, {500, 500}, Qt::Vertical);
}

} // namespace reprowire::ui
