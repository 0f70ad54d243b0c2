#include "ui/compose/compose_page.h"

#include "core/transmit/schedule.h"
#include "core/util/text.h"
#include "ui/bytes/bytes_panel.h"
#include "ui/capture/grant_offer.h"
#include "ui/common/banner.h"
#include "ui/common/text.h"
#include "ui/compose/link_bar.h"
#include "ui/compose/message_form.h"
#include "ui/compose/step_list.h"
#include "ui/compose/timing.h"
#include "ui/compose/traffic_panel.h"

#include "core/compose/splitting.h"
#include "core/transmit/step_runner.h"
#include "ui/common/views.h"
#include "ui/compose/action_form.h"
#include "ui/compose/shrink_dialog.h"
#include "ui/compose/test_list.h"
#include "ui/views/view_tabs.h"
#include <QCoreApplication>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

namespace reprowire::ui {

namespace {

constexpr auto runKeys = "Ctrl+Shift+Return";

QSplitter* splitter(Qt::Orientation direction, std::initializer_list<QWidget*> parts, const QList<int>& shares)
{
    auto* splitter = new QSplitter(direction);
    for (QWidget* part : parts)
        splitter->addWidget(part);
    splitter->setSizes(shares);
    return splitter;
}

} // namespace

ComposePage::ComposePage(const Document& document)
    : m_banner(new Banner),
      m_problems(new QListWidget),
      m_route(plainLabel()),
      m_progress(plainLabel()),
      m_editors(new QStackedWidget)
{
    m_composition.history().setUndoLimit(200);
    auto* bytes = new BytesPanel;
    m_form = new MessageForm(m_composition, document, *bytes);
    setFocusProxy(m_form);
    m_problems->setAccessibleName(tr("What a receiver would find wrong"));
    m_problems->setWordWrap(true);
    m_problems->setFrameShape(QFrame::NoFrame);
    m_problems->setIconSize({14, 14});
    m_problems->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_banner->setObjectName("composeBanner");
    m_traffic = new TrafficPanel(m_sender);
    m_editors->addWidget(
        splitter(Qt::Horizontal, {m_form, splitter(Qt::Vertical, {bytes, m_problems}, {3000, 1000})}, {6500, 3260}));
    m_editors->addWidget(new ActionForm(m_composition, document));
    m_tests = new TestList(m_composition, m_sender);
    m_lists = new QTabWidget;
    m_lists->setDocumentMode(true);
    m_lists->addTab(new StepList(m_composition, m_sender), tr("Steps"));
    m_lists->addTab(m_tests, tr("Tests"));
    m_editing = splitter(Qt::Horizontal, {m_lists, m_editors}, {4600, 9060});

    m_halves = splitter(Qt::Vertical, {m_editing, m_traffic}, {6500, 3500});
    stack(this, {new LinkBar(m_composition), makeStepTiming(m_composition), makeSendRow(), m_banner})
        ->addWidget(m_halves, 1);

    const auto fail = [offer = new GrantOffer(*m_banner)](const QString& message) { offer->showError(message); };
    connect(&m_composition, &Composition::refused, this, [this, fail](const QString& message) {
        m_refused = true;
        fail(message);
    });
    connect(&m_sender, &Sender::failed, this, fail);
    connect(m_tests, &TestList::failed, this, fail);
    connect(m_tests, &TestList::remarked, this, [this](const QString& message) { m_banner->say(Tone::Good, message); });
    connect(m_traffic, &TrafficPanel::failed, this, fail);
    connect(m_traffic, &TrafficPanel::composeRequested, this, &ComposePage::composeRequested);
    connect(&m_composition, &Composition::changed, this, &ComposePage::display);
    connect(&m_composition, &Composition::selected, this, &ComposePage::display);
    connect(&m_composition, &Composition::changed, this, &ComposePage::showStatus);
    connect(&m_sender, &Sender::advanced, this, &ComposePage::showStatus);
    connect(&m_sender, &Sender::bridgeStarted, this, [this] { m_halves->setSizes({2000, 8000}); });
    display();
    showStatus();
}

ComposePage::~ComposePage()
{
    // The child widgets refer to members of this class, and C++ destroys members before Qt deletes the children.
    qDeleteAll(findChildren<QWidget*>(QString(), Qt::FindDirectChildrenOnly));
}

QWidget* ComposePage::makeSendRow()
{
    auto* widget = new QWidget;
    auto* row = new QHBoxLayout(widget);
    row->setContentsMargins(8, 0, 8, 6);
    const auto add = [&](const char* name, const QIcon& image, const QString& text, const char* keys,
                         const QString& tip) {
        auto* button = new QPushButton(image, text);
        button->setObjectName(name);
        button->setShortcut(QKeySequence(keys));
        button->setToolTip(QString("%1 (%2)").arg(tip, QKeySequence(keys).toString(QKeySequence::NativeText)));
        // A click must not take the focus from an editor, because `finishTyping` has to check the typed text first.
        button->setFocusPolicy(Qt::TabFocus);
        row->addWidget(button);
        return button;
    };
    m_send = add("send", icon("send"), tr("Send"), "Ctrl+Return", tr("Send the current step"));
    m_sendAll = add("sendAll", icon("start"), tr("Send All"), runKeys, tr("Run every step"));
    m_stop = add("stop", icon("stop"), tr("Stop"), "Esc", tr("Stop sending"));
    m_shrink = add("shrink", icon("fit"), tr("Shrink…"), "Ctrl+Shift+H",
                   tr("Find the smallest scenario that fails at the same check"));
    m_route->setObjectName("route");
    m_route->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_progress->setObjectName("progress");
    row->addWidget(m_route, 1);
    row->addWidget(m_progress);
    connect(m_send, &QPushButton::clicked, this, [this] { send(false); });
    connect(m_sendAll, &QPushButton::clicked, this, [this] { send(true); });
    connect(m_shrink, &QPushButton::clicked, this, &ComposePage::shrink);
    connect(m_stop, &QPushButton::clicked, &m_sender, &Sender::stop);
    return widget;
}

void ComposePage::showValues()
{
    m_traffic->views().setCurrent(ViewTabs::View::Values);
    m_halves->setSizes({4000, 6000});
}

bool ComposePage::finishTyping()
{
    m_refused = false;
    if (isVisible())
        m_editors->currentIndex() == 0 ? m_form->setFocus() : m_editors->currentWidget()->setFocus();
    Q_EMIT m_composition.typingEnds();
    for (MessageForm* form : findChildren<MessageForm*>())
        QCoreApplication::sendPostedEvents(form, QEvent::MetaCall);
    return !m_refused;
}

compose::Scenario ComposePage::currentAlone() const
{
    const compose::Scenario& whole = m_composition.scenario();
    auto step = std::make_shared<compose::Step>(*m_composition.step());
    step->after = 0;
    return {.variables = whole.variables, .links = whole.links, .steps = {step}, .speed = whole.speed};
}

void ComposePage::send(bool all)
{
    if (!finishTyping() || !m_composition.step())
        return;
    m_banner->hide();
    m_sendingAll = all;
    if (all && m_composition.scenario().hasTests())
        runTests();
    else
        m_sender.start(all ? m_composition.scenario() : currentAlone());
}

void ComposePage::runTests()
{
    m_lists->setCurrentWidget(m_tests);
    m_tests->runAll();
}

bool ComposePage::wasEditedSinceRun() const
{
    const compose::Scenario& ran = m_sender.lastScenario();
    const compose::Scenario& shown = m_composition.scenario();
    return !ran.hasSameSettings(shown) || (m_sendingAll && ran.steps != shown.steps);
}

const compose::Scenario* ComposePage::failedScenario() const
{
    if (m_sender.status().running)
        return nullptr;
    if (const testing::TestCase* test = m_tests->failedCase())
        return &test->scenario;
    return m_sender.status().failure() && !m_sender.status().stopped && !wasEditedSinceRun() ? &m_sender.lastScenario()
                                                                                             : nullptr;
}

void ComposePage::shrink()
{
    const compose::Scenario* failed = failedScenario();
    if (!failed)
        return;
    const compose::Scenario scenario = *failed;
    // The tries need the ports of the links.
    m_sender.closeLinks();
    const std::optional<testing::Shrunk> result = askAndShrink(scenario, this);
    if (!result)
        return;
    if (result->scenario)
        Q_EMIT shrunk(*result->scenario);
    const QString error = result->error.empty() ? QString() : sentence(result->error) + u' ';
    m_banner->say(result->scenario && error.isEmpty() ? Tone::Good : Tone::Error, error + toQt(result->text));
}

void ComposePage::displayLists()
{
    const bool hasTests = m_composition.scenario().hasTests();
    if (hasTests == !m_lists->tabBar()->isHidden() && m_lists->isTabVisible(1) == hasTests)
        return;
    m_lists->setTabVisible(1, hasTests);
    m_lists->tabBar()->setVisible(hasTests);
    m_lists->setCurrentIndex(hasTests ? 1 : 0);
    m_editing->setSizes(hasTests ? QList{7600, 6060} : QList{4600, 9060});
}

void ComposePage::display()
{
    m_banner->hide();
    m_problems->clear();
    displayLists();
    const compose::Link* link = m_composition.link();
    m_send->setEnabled(link != nullptr);
    const compose::Step* step = m_composition.step();
    m_send->setVisible(link || !step);
    m_sendAll->setEnabled(step != nullptr);
    m_sendAll->setText(m_composition.scenario().hasTests()     ? tr("Run All Tests")
                       : m_composition.scenario().hasActions() ? tr("Run")
                                                               : tr("Send All"));
    // Qt clears a button's shortcut when its text is set.
    m_sendAll->setShortcut(QKeySequence(runKeys));
    m_editors->setCurrentIndex(step && step->action ? 1 : 0);
    m_route->clear();
    if (!link)
        return step ? displayPeerInterfaces() : void();
    const Result<transmit::Target> target = transmit::Target::of(*link, m_composition.scenario());
    const Result<std::string> way = target.and_then([](const transmit::Target& known) {
        return routeTo(known).map([&](const transmit::Route& route) { return describe(known, route); });
    });
    m_route->setText(way ? toQt(*way) : sentence(way.error()));
    setTone(m_route, way ? Tone::Plain : Tone::Error);
    const auto planned = transmit::Schedule::plan(currentAlone());
    showProblems(planned || !target ? "" : planned.error());
}

void ComposePage::displayPeerInterfaces()
{
    const compose::Scenario& scenario = m_composition.scenario();
    std::set<std::string> interfaces;
    for (const std::shared_ptr<const compose::Step>& step : scenario.steps) {
        if (const yaml::Item* given = compose::valueIn(step->settings, "interface");
            step->action && step->action->traits.startsPeer)
            interfaces.insert(printable(given ? scenario.expand(given->text).value_or(given->text)
                                              : step->action->setting("interface")->fallback));
    }
    // Tests are tried before their run, because a suite has too many to try after each click.
    const Result<> sound = scenario.hasTests() ? Result<>() : transmit::StepRunner::dryRun(scenario, {});
    m_route->setText(!sound               ? sentence(sound.error())
                     : interfaces.empty() ? QString()
                                          : tr("The peers run on %1").arg(toQt(joined(interfaces, " and "))));
    setTone(m_route, sound ? Tone::Plain : Tone::Error);
    if (!m_composition.step()->action)
        showProblems({});
}

void ComposePage::showProblems(const std::string& unsendable)
{
    constexpr std::size_t mostShown = 100;
    const compose::Step& step = *m_composition.step();
    const auto add = [this](Tone tone, const QString& text) {
        m_problems->addItem(new QListWidgetItem(iconOf(tone), text));
    };
    if (!unsendable.empty())
        add(Tone::Error, tr("The message cannot be sent: %1.").arg(toQt(unsendable)));
    const std::vector<wire::Problem> problems =
        step.message.error().empty() ? step.message.problems() : std::vector<wire::Problem>();
    for (const wire::Problem& problem : std::span(problems).first(std::min(problems.size(), mostShown)))
        add(problem.severity == wire::ProblemLevel::Error ? Tone::Warning : Tone::Info, toQt(problem.text));
    const QString size = toQt(counted(step.message.bytes().size(), "byte"));
    if (m_problems->count() == 0)
        add(Tone::Good,
            step.message.format() == compose::Format::Bytes ? size : tr("A valid message of %1.").arg(size));
    if (const auto all = step.split.size ? compose::splitMessage(step.message, step.split.size) : failure("whole"))
        add(Tone::Info, tr("The message is split into %1.").arg(toQt(counted(all->size(), "piece"))));
}

void ComposePage::showStatus()
{
    const transmit::Transmitter::RunStatus& status = m_sender.status();
    m_stop->setEnabled(status.running);
    m_shrink->setVisible(failedScenario() != nullptr);
    if (const testing::TestRun* tests = m_sender.testRun())
        m_progress->setText(status.running
                                ? tr("● Test %L1 of %L2").arg(tests->endedCount() + 1).arg(tests->cases().size())
                                : m_tests->tally());
    else if (!status.running && wasEditedSinceRun())
        m_progress->clear();
    else if (!status.running)
        m_progress->setText(status.stopped                                     ? tr("Stopped")
                            : status.failure()                                 ? tr("Failed")
                            : !status.outcomes.empty() && status.error.empty() ? tr("Passed")
                                                                               : QString());
    else if (!status.blockedBy.empty())
        m_progress->setText(sentence(status.blockedBy));
    else
        m_progress->setText(m_sendingAll ? tr("● Step %L1").arg(status.step + 1) : tr("● Sending"));
}

} // namespace reprowire::ui
