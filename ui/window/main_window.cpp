#include "ui/window/main_window.h"

#include "ui/capture/capture_bar.h"
#include "ui/capture/discover_action.h"
#include "ui/capture/grant_offer.h"
#include "ui/common/application.h"
#include "ui/common/banner.h"
#include "ui/common/language.h"
#include "ui/common/settings.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/compare/compare_actions.h"
#include "ui/compose/compose_page.h"
#include "ui/compose/peer_role_actions.h"
#include "ui/compose/scenario_actions.h"
#include "ui/compose/step_menu.h"
#include "ui/compose/traffic_panel.h"
#include "ui/definitions/definition_actions.h"
#include "ui/definitions/definition_files.h"
#include "ui/definitions/definitions_panel.h"
#include "ui/definitions/sample_actions.h"
#include "ui/document/protocol_actions.h"
#include "ui/export/export_actions.h"
#include "ui/filter/filter_edit.h"
#include "ui/findings/system_selection_bar.h"
#include "ui/help/help_window.h"
#include "ui/messages/message_actions.h"
#include "ui/messages/message_model.h"
#include "ui/messages/message_table.h"
#include "ui/requirements/requirements_panel.h"
#include "ui/start/start_page.h"
#include "ui/views/values_view.h"
#include "ui/views/view_tabs.h"
#include "ui/window/analysis_dialogs.h"
#include "ui/window/appearance.h"
#include "ui/window/decode_as_dialog.h"
#include "ui/window/file_actions.h"
#include "ui/window/inspect_page.h"
#include "ui/window/status_bar.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QFileInfo>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QUndoStack>
#include <QVBoxLayout>

namespace reprowire::ui {
namespace {

constexpr auto geometryKey = "window/geometry";
constexpr auto definitionsKey = "window/definitions";
constexpr auto composingKey = "window/composing";

} // namespace

MainWindow::MainWindow(Document& document)
    : m_document(document),
      m_inspecting(new QAction(tr("&Inspect"), this)),
      m_composing(new QAction(tr("&Compose"), this)),
      m_filter(new FilterEdit(document)),
      m_captureBar(new CaptureBar(document)),
      m_banner(new Banner),
      m_pages(new QStackedWidget),
      m_start(new StartPage),
      m_inspect(new InspectPage(document, *m_filter)),
      m_compose(new ComposePage(document)),
      m_files(new FileActions(document, m_inspect->messages(), this)),
      m_exports(new ExportActions(document, m_inspect->timeline(), m_inspect->messages(), this)),
      m_status(new StatusBar(document, m_inspect->messages())),
      m_scenarios(new ScenarioActions(m_compose->composition(), this)),
      m_definitions(new DefinitionActions(document, m_inspect->table(), m_inspect->requirements(), *this)),
      m_comparing(new CompareActions(document, *m_inspect, *m_compose, *m_files, this)),
      m_discover(new DiscoverAction(document, *m_captureBar, this))
{
    setWindowIcon(icon("reprowire"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setIconSize({16, 16});
    m_banner->setObjectName("banner");
    for (QWidget* page : std::initializer_list<QWidget*>{m_start, m_inspect, m_compose})
        m_pages->addWidget(page);
    auto* centre = new QWidget;
    stack(centre, {m_banner})->addWidget(m_pages, 1);
    setCentralWidget(centre);
    setStatusBar(m_status);
    buildBars();
    buildMenus();
    for (const QToolBar* bar : findChildren<QToolBar*>()) {
        for (QAction* action : bar->actions())
            hideMnemonicOnButtons(*action);
    }
    connectParts();
    connectDefinitions();
    connectComposer();
    showPage();
    recoverDraft();
    if (QSettings().value(definitionsKey).toBool())
        m_definitions->showPanel();
    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray())) {
        resize(screen()->availableSize() * 0.9);
        setWindowState(Qt::WindowMaximized);
    }
}

MainWindow::~MainWindow()
{
    // The scenario actions refer to the Compose page, which Qt would delete first.
    delete m_scenarios;
}

void MainWindow::open(const QStringList& paths)
{
    m_files->open(paths);
}

void MainWindow::addDefinitions(const QStringList& paths)
{
    m_definitions->files().add(paths);
}

void MainWindow::capture(const QStringList& interfaces)
{
    m_captureBar->choose(interfaces);
    if (m_files->mayDiscard())
        m_document.capture(m_captureBar->options(), m_captureBar->limit(), m_captureBar->duration());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_compose->finishTyping();
    event->setAccepted(m_files->mayDiscard() && (m_scenarios->recovery().keep() || m_scenarios->mayDiscard()));
    if (event->isAccepted())
        m_compose->sender().closeLinks();
    m_inspect->rememberLayout();
    storeSetting(geometryKey, saveGeometry());
    storeSetting(definitionsKey, m_definitions->showing()->isChecked());
    storeSetting(composingKey, m_composing->isChecked());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    }
    m_files->open(paths);
}

void MainWindow::buildBars()
{
    auto* pages = new QActionGroup(this);
    for (QAction* page : {m_inspecting, m_composing}) {
        pages->addAction(page)->setCheckable(true);
        page->setShortcut(QKeySequence(page == m_inspecting ? "Ctrl+1" : "Ctrl+2"));
    }
    m_inspecting->setChecked(true);
    QToolBar* switching = addToolBar(tr("Pages"));
    switching->addActions(pages->actions());
    // Sending continues while the user looks at the capture, so Stop is offered on both pages.
    QAction* stop =
        switching->addAction(icon("stop", Tone::Error), tr("Stop Sending"), &m_compose->sender(), &Sender::stop);
    const auto offerStop = [this, stop] {
        stop->setVisible(m_compose->sender().status().running && !m_composing->isChecked());
    };
    connect(&m_compose->sender(), &Sender::advanced, stop, offerStop);
    offerStop();
    switching->addSeparator();
    m_composeBar = addToolBar(tr("Scenario"));
    m_scenarios->addTo(*m_composeBar);
    m_composeBar->addSeparator();
    QToolBar* files = addToolBar(tr("File"));
    files->addActions({m_files->openAction(), m_files->saveAction()});
    files->addSeparator();
    addToolBar(m_captureBar);
    m_captureBar->addAction(m_discover->action());
    m_captureBar->addSeparator();

    QToolBar* filtering = addToolBar(tr("Filter"));
    filtering->addWidget(m_filter);
    QLabel* problem = plainLabel();
    problem->setObjectName("filterProblem");
    problem->setMargin(4);
    problem->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    problem->setAlignment(Qt::AlignRight);

    // A filter's error is shown in the menu bar: it is just above the filter, and the list of completions does not
    // cover it.
    menuBar()->setCornerWidget(problem);
    connect(m_filter, &FilterEdit::problemChanged, this, [this, problem](const QString& text) {
        problem->setText(text);
        setTone(problem, Tone::Error);
        problem->setFixedWidth(std::min(problem->sizeHint().width(), width() * 2 / 3));
        menuBar()->setCornerWidget(problem);
    });
    m_inspectBars = {files, m_captureBar, filtering};
    for (QToolBar* bar : std::initializer_list<QToolBar*>{switching, m_composeBar, files, m_captureBar, filtering})
        bar->setMovable(false);
}

void MainWindow::buildMenus()
{
    const auto add = [this](QMenu* menu, const QString& text, const char* keys, const std::function<void()>& run) {
        menu->addAction(makeAction(this, text, QKeySequence(keys), run));
    };
    QMenu* file = menuBar()->addMenu(tr("&File"));
    m_files->addToMenu(*file);
    file->addSeparator();
    m_definitions->addToFileMenu(*file);
    file->addSeparator();
    m_exports->addToMenu(*file);
    file->addSeparator();
    add(file, tr("&Quit"), "Ctrl+Q", [this] { close(); });

    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = m_compose->composition().history().createUndoAction(this);
    QAction* redo = m_compose->composition().history().createRedoAction(this);
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    edit->addActions({undo, redo});
    // They change the scenario, so they work only while the user sees it.
    for (QAction* action : {undo, redo}) {
        action->setVisible(m_composing->isChecked());
        connect(m_composing, &QAction::toggled, action, &QAction::setVisible);
    }
    m_inspect->messageActions().addToEditMenu(*edit);

    QMenu* view = menuBar()->addMenu(tr("&View"));
    view->addActions({m_inspecting, m_composing, m_definitions->showing()});
    view->addSeparator();
    m_inspect->addToViewMenu(*view);
    addAppearanceMenu(*view);

    QMenu* go = menuBar()->addMenu(tr("&Go"));
    m_inspect->messageActions().addToGoMenu(*go);
    go->addActions(m_inspect->focusBar().steps());
    menuBar()->addMenu(tr("&Capture"))->addActions(m_captureBar->menuActions() << m_discover->action());

    QMenu* analyze = menuBar()->addMenu(tr("&Analyze"));
    analyze->addAction(m_inspect->explaining());
    analyze->addSeparator();
    m_comparing->addToMenu(*analyze);
    analyze->addActions(m_inspect->requirements().menuActions());
    analyze->addSeparator();
    add(analyze, tr("Display &Filter"), "Ctrl+/", [this] { m_filter->setFocus(Qt::ShortcutFocusReason); });
    add(analyze, tr("&Decode As…"), "Ctrl+Shift+U", [this] { editDecodeRules(); });
    QAction* overlap = analyze->addAction(tr("Keep the First of &Overlapping Segments"), this, [this](bool first) {
        m_document.setOverlap(first ? index::Overlap::First : index::Overlap::Last);
    });
    overlap->setCheckable(true);
    restrictToProtocol(*overlap, index::Protocol::SomeIp, m_document);
    analyze->addAction(m_definitions->describing());
    add(analyze, tr("&Names…"), "", [this] { editNames(m_document, this); });
    add(analyze, tr("&Thresholds…"), "", [this] { editThresholds(m_document, this); });

    QMenu* compose = menuBar()->addMenu(tr("C&ompose"));
    compose->addActions({m_inspect->messageActions().editAndSend(), m_inspect->messageActions().replay()});
    m_scenarios->addTo(*compose);
    compose->addAction(m_compose->trafficPanel().savingResults());

    QMenu* help = menuBar()->addMenu(tr("&Help"));
    add(help, tr("&Manual"), "F1", [this] {
        // The tour is the one page that is translated.
        if (usesChinese())
            return showHelp(this, "tour");
        showHelp(this, m_composing->isChecked() ? "composer" : "window");
    });
    add(help, tr("Five-Minute &Tour"), "", [this] { showHelp(this, "tour"); });
    add(help, tr("Display &Filters"), "", [this] { showHelp(this, "filters"); });
    add(help, tr("&About"), "", [this] {
        QMessageBox::about(
            this, tr("About"),
            tr("Reprowire %1\nAn inspector and composer for DDS-RTPS and SOME/IP.").arg(REPROWIRE_VERSION));
    });
}

void MainWindow::connectParts()
{
    auto* offer = new GrantOffer(*m_banner);
    const auto fail = [offer](const QString& message) { offer->showError(message); };
    connect(&FailureReporter::instance(), &FailureReporter::failed, this, fail);
    connect(&m_document, &Document::failed, this, [this, offer](const QString& message) {
        offer->showError(message, [this] { capture(m_captureBar->chosen()); });
    });
    connect(&m_document, &Document::advanced, this, &MainWindow::showTitle);
    connect(&m_document, &Document::finished, this, &MainWindow::showProblems);
    connect(&m_document, &Document::replaced, this, [this] {
        if (m_document.wasReread())
            return;
        m_banner->hide();
        m_inspecting->setChecked(true);
        showPage();
    });
    connect(m_composing, &QAction::toggled, this, &MainWindow::showPage);
    connect(m_files, &FileActions::failed, this, fail);
    connect(m_files, &FileActions::remarked, m_status, &StatusBar::remark);
    connect(m_exports, &ExportActions::failed, this, fail);
    connect(m_exports, &ExportActions::remarked, m_status, &StatusBar::remark);
    connect(&m_inspect->views(), &ViewTabs::exportRequested, m_exports, &ExportActions::offer);
    connect(&m_inspect->views(), &ViewTabs::remarked, m_status, &StatusBar::remark);
    connect(&m_inspect->views().values(), &ValuesView::valuesExportRequested, m_exports, &ExportActions::askValues);
    connect(&m_inspect->requirements(), &RequirementsPanel::exportRequested, m_exports, &ExportActions::offer);
    connect(&m_inspect->requirements(), &RequirementsPanel::failed, this, fail);
    connect(m_comparing, &CompareActions::failed, this, fail);
    connect(m_comparing, &CompareActions::offered, this,
            [this](const QString& reason, QAction* action) { m_banner->say(Tone::Info, reason, action); });
    m_inspect->messageActions().addToContextMenu(m_comparing->comparingMessages());
    connect(m_start, &StartPage::browseRequested, m_files->openAction(), &QAction::trigger);
    connect(m_start, &StartPage::openRequested, this, [this](const QString& path) { open({path}); });
    connect(m_start, &StartPage::captureRequested, this, [this](const QString& interface) { capture({interface}); });
    connect(m_captureBar, &CaptureBar::startRequested, this, [this] { capture(m_captureBar->chosen()); });
    connect(m_discover, &DiscoverAction::reported, this, [this, fail](Tone tone, const QString& text) {
        tone == Tone::Error ? fail(text) : m_banner->say(tone, text);
    });
    m_inspect->offerOnPartialView(m_discover->action());
    connect(m_status, &StatusBar::filterCancelled, m_inspect, &InspectPage::showEverything);
    const MessageActions* actions = &m_inspect->messageActions();

    connect(actions, &MessageActions::decodeAsRequested, this, &MainWindow::editDecodeRules);
    connect(actions, &MessageActions::remarked, m_status, &StatusBar::remark);
}

void MainWindow::showPage()
{
    QWidget* inspecting = m_document.isOpen() ? static_cast<QWidget*>(m_inspect) : m_start;
    m_pages->setCurrentWidget(m_composing->isChecked() ? m_compose : inspecting);
    m_pages->currentWidget()->setFocus();
    const bool composing = m_composing->isChecked();
    m_composeBar->setVisible(composing);
    m_status->setShowsCapture(!composing);
    for (QToolBar* bar : m_inspectBars)
        bar->setVisible(!composing);
    m_files->takeShortcuts(!composing);
    m_scenarios->takeShortcuts(composing);
    showTitle();
}

void MainWindow::showTitle()
{
    if (const Composition& composition = m_compose->composition(); m_composing->isChecked()) {
        setWindowTitle((composition.path().isEmpty() ? tr("New scenario") : QFileInfo(composition.path()).fileName()) +
                       "[*] — Reprowire");
        setWindowModified(composition.isModified());
        return;
    }
    setWindowTitle(m_document.isOpen() ? m_document.title() + "[*] — Reprowire" : "Reprowire[*]");
    setWindowModified(m_document.hasUnsavedWork());
}

void MainWindow::showProblems()
{
    const session::Status& status = m_document.status();
    QStringList lines;
    for (const std::string& problem : status.problems)
        lines.append(sentence(problem));
    if (!status.whole)
        lines.append(lines.isEmpty() ? tr("Reading was stopped, so only the start of the capture is shown.")
                                     : tr("Everything before that is shown."));
    if (!lines.isEmpty())
        m_banner->say(status.aborted ? Tone::Error : Tone::Warning, lines.join(u' '));
}

void MainWindow::connectComposer()
{
    const MessageActions* actions = &m_inspect->messageActions();
    connect(actions, &MessageActions::composeRequested, this,
            [this] { m_scenarios->take(m_document.snapshot(), m_inspect->table().selectedRows()); });
    connect(actions, &MessageActions::replayRequested, this, [this] {
        const session::Rows selected = m_inspect->table().selectedRows();
        m_scenarios->replay(m_document.snapshot(), selected.size() > 1 ? selected : m_inspect->messages().rows());
    });
    connect(m_compose, &ComposePage::composeRequested, this, [this] {
        const Document& traffic = m_compose->sender().traffic();
        if (const std::optional<index::RowId> row = traffic.selected())
            m_scenarios->take(traffic.snapshot(), {*row});
    });
    connect(&m_document, &Document::preferencesChanged, this,
            [this] { m_compose->sender().traffic().takePreferences(m_document.options()); });
    connect(m_files, &FileActions::scenarioChosen, m_scenarios, &ScenarioActions::open);
    connect(m_scenarios, &ScenarioActions::pageRequested, this, [this] {
        m_banner->hide();
        m_composing->setChecked(true);
        m_compose->finishTyping();
    });
    m_scenarios->finishTyping = [this] { return m_compose->finishTyping(); };
    connect(m_scenarios, &ScenarioActions::failed, this,
            [this](const QString& message) { m_banner->say(Tone::Error, message); });
    connect(m_scenarios, &ScenarioActions::remarked, m_status, &StatusBar::remark);
    connect(&m_compose->composition(), &Composition::changed, this, &MainWindow::showTitle, Qt::QueuedConnection);
}

void MainWindow::connectDefinitions()
{
    m_files->setOpenerOfOthers([this](const QString& path) { return m_definitions->open(path); });
    m_inspect->messageActions().addToContextMenu(m_definitions->describing());
    auto* parts = new PeerRoleActions(m_document, this);
    m_inspect->offerOnSystem(parts->actions());
    connect(m_discover, &DiscoverAction::answered, parts, &PeerRoleActions::followDiscover);
    connect(parts, &PeerRoleActions::failed, m_definitions, &DefinitionActions::failed);
    connect(parts, &PeerRoleActions::composed, this, [this](const compose::Scenario& scenario, peers::PeerRole role) {
        if (!m_scenarios->start(scenario))
            return;
        if (role == peers::PeerRole::Subscriber)
            m_compose->showValues();
        // A note says what the capture could not supply.
        if (const std::string note = scenario.comment + m_compose->composition().step()->comment; !note.empty())
            m_banner->say(Tone::Info, toQt(note));
    });
    connect(parts, &PeerRoleActions::suiteChosen, this, [this](const compose::Scenario& suite) {
        if (m_scenarios->start(suite))
            m_compose->runTests();
    });
    connect(m_compose, &ComposePage::shrunk, this, [this](const compose::Scenario& scenario) {
        if (m_scenarios->mayDiscard())
            m_compose->composition().replace(scenario);
    });
    auto* samples = new SampleActions(m_document, this);
    m_inspect->offerOnSystem(samples->actions());
    for (QAction* action : samples->actions())
        m_inspect->messageActions().addToContextMenu(action);
    connect(samples, &SampleActions::failed, m_definitions, &DefinitionActions::failed);
    connect(samples, &SampleActions::composed, m_scenarios, &ScenarioActions::add);
    const auto composeSample = [samples](const std::shared_ptr<const rtps::SampleType>& type) {
        samples->composeSample(*type);
    };
    connect(&m_definitions->panel(), &DefinitionsPanel::sampleRequested, samples, composeSample);
    connect(&m_scenarios->stepMenu(), &StepMenu::sampleChosen, samples, composeSample);
    connect(m_definitions, &DefinitionActions::failed, this,
            [this](const QString& message) { m_banner->say(Tone::Error, message); });
    connect(m_definitions, &DefinitionActions::remarked, m_status, &StatusBar::remark);
    connect(&m_definitions->panel(), &DefinitionsPanel::composeRequested, &m_scenarios->stepMenu(),
            &StepMenu::chooseDefined);
    connect(&m_definitions->files(), &DefinitionFiles::changed, this, [this] {
        m_scenarios->setLoadedDefinitions(m_definitions->files().loadedDefinitions());
        m_compose->sender().traffic().setLoadedDefinitions(m_definitions->files().loadedDefinitions());
    });
}

void MainWindow::recoverDraft()
{
    const Result<Recovery::RecoveryResult> recovered = m_scenarios->recovery().recover();
    if (!recovered)
        m_banner->say(
            Tone::Warning,
            tr("There is unsaved work from an earlier run, but it cannot be opened. %1").arg(toQt(recovered.error())));
    else if (*recovered == Recovery::RecoveryResult::AfterCrash ||
             (*recovered == Recovery::RecoveryResult::Kept && QSettings().value(composingKey).toBool()))
        m_composing->setChecked(true);
    if (recovered == Recovery::RecoveryResult::AfterCrash)
        m_banner->say(Tone::Info, tr("This scenario was not saved when Reprowire last ended, and has been recovered."));
}

void MainWindow::editDecodeRules()
{
    const std::optional<index::RowId> row = m_document.selected();
    DecodeAsDialog dialog(m_document.rules(), row ? m_document.snapshot().flowOf(*row) : net::Flow(), this);
    if (dialog.exec() == QDialog::Accepted && dialog.rules() != m_document.rules())
        m_document.setRules(dialog.rules());
}

} // namespace reprowire::ui
