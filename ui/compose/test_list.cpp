#include "ui/compose/test_list.h"

#include "core/platform/file.h"
#include "core/session/saving.h"
#include "core/testing/test_report.h"
#include "core/util/text.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/common/waiting.h"
#include "ui/compose/composition.h"
#include "ui/compose/sender.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QLabel>
#include <QToolBar>
#include <QTreeWidget>

#include <numeric>

namespace reprowire::ui {

using testing::Verdict;

namespace {

/// The steps of the whole scenario that make up the case.
std::vector<std::shared_ptr<const compose::Step>> sourceOf(const testing::TestCase& test,
                                                           const compose::Scenario& whole)
{
    std::vector steps{whole.steps[test.testStep]};
    for (std::size_t i = 0; i < test.scenario.steps.size(); ++i)
        steps.push_back(whole.steps[test.wholeIndexOf(i)]);
    return steps;
}

} // namespace

TestList::TestList(Composition& composition, Sender& sender)
    : m_composition(composition), m_sender(sender), m_list(new QTreeWidget), m_problem(plainLabel())
{
    m_list->setAccessibleName(tr("Tests"));
    m_list->setHeaderLabels({tr("Test"), tr("Result")});
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_problem->setWordWrap(true);
    m_problem->setMargin(4);
    QToolBar* tools = smallToolBar();
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_runSelected = addTool(*tools, m_list, tr("Run Selected"), "start", {}, [this] { runSelected(); });
    m_runFailed = addTool(*tools, m_list, tr("Run Failed"), "reset", {}, [this] { runFailed(); });
    m_save = addTool(*tools, m_list, tr("Save Report…"), "save", {}, [this] { saveReport(); });
    stack(this, {tools, m_list, m_problem});

    connect(&composition, &Composition::changed, this, &TestList::takeCases);
    connect(&sender, &Sender::advanced, this, &TestList::takeResults);
    connect(&sender, &Sender::trafficCleared, this, [this] {
        // A verdict without its traffic could not be shown or reported.
        for (std::size_t i = 0; i < m_results.size(); ++i) {
            m_results[i] = {};
            displayRow(i);
        }
    });
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, &TestList::showSelected);
    takeCases();
}

/// A case keeps its result for as long as its steps and the variables are the same.
void TestList::takeCases()
{
    const compose::Scenario& scenario = m_composition.scenario();
    Result<testing::TestCases> cases = testing::testCasesOf(scenario);
    m_problem->setText(cases ? QString() : sentence(cases.error()));
    m_problem->setVisible(!cases);
    setTone(m_problem, Tone::Error);
    std::map<std::string, std::size_t> earlier;
    for (std::size_t i = 0; i < m_cases.size(); ++i)
        earlier[m_cases[i].name] = i;
    const testing::TestCases casesBefore = std::exchange(m_cases, std::move(cases).value_or(testing::TestCases()));
    std::vector<testing::TestResult> results(m_cases.size());
    std::vector<std::size_t> newIndices(casesBefore.size(), SIZE_MAX);
    for (std::size_t i = 0; i < m_cases.size(); ++i) {
        const auto same = earlier.find(m_cases[i].name);
        if (same == earlier.end() || !scenario.hasSameSettings(m_scenario) ||
            sourceOf(m_cases[i], scenario) != sourceOf(casesBefore[same->second], m_scenario))
            continue;
        results[i] = std::move(m_results[same->second]);
        newIndices[same->second] = i;
    }
    for (std::size_t& index : m_running)
        index = index == SIZE_MAX ? index : newIndices[index];
    m_results = std::move(results);
    m_scenario = scenario;

    const QSignalBlocker notByTheUser(m_list);
    m_list->clear();
    for (std::size_t i = 0; i < m_cases.size(); ++i) {
        auto* item = new QTreeWidgetItem(m_list, {toQt(m_cases[i].name)});
        item->setToolTip(
            0, plainTip(toQt(m_cases[i].name + '\n' + m_cases[i].purpose + '\n' + m_cases[i].rule).trimmed()));
        displayRow(i);
    }
    enableActions();
}

void TestList::displayRow(std::size_t index)
{
    const testing::TestResult& result = m_results[index];
    const bool isRunning = m_takenCount < m_running.size() && m_running[m_takenCount] == index;
    const std::string& reason = result.verdict ? result.reason : m_cases[index].skipReason;
    const QString word = isRunning                           ? tr("● Running")
                         : result.verdict == Verdict::Passed ? tr("Passed")
                         : result.verdict == Verdict::Failed ? tr("Failed")
                         : result.verdict || !reason.empty() ? tr("Skipped")
                                                             : QString();
    const Tone tone = result.verdict == Verdict::Passed   ? Tone::Good
                      : result.verdict == Verdict::Failed ? Tone::Error
                                                          : Tone::Muted;
    QTreeWidgetItem* item = m_list->topLevelItem(static_cast<int>(index));
    item->setText(1, reason.empty() || isRunning ? word : tr("%1: %2").arg(word, toQt(reason)));
    item->setIcon(1, tone == Tone::Muted ? QIcon() : iconOf(tone));
    item->setForeground(1, colorOf(tone == Tone::Error ? tone : Tone::Muted));
    item->setToolTip(1, plainTip(result.steps.empty() ? item->text(1) : toQt(result.evidenceText()).trimmed()));
}

void TestList::runAll()
{
    std::vector<std::size_t> all(m_cases.size());
    std::iota(all.begin(), all.end(), std::size_t{0});
    if (m_cases.empty())
        Q_EMIT failed(m_problem->text());
    else
        run(all);
}

void TestList::runFailed()
{
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < m_results.size(); ++i) {
        if (m_results[i].verdict == Verdict::Failed)
            chosen.push_back(i);
    }
    run(chosen);
}

void TestList::runSelected()
{
    std::vector<std::size_t> chosen;
    for (const QTreeWidgetItem* item : m_list->selectedItems())
        chosen.push_back(static_cast<std::size_t>(m_list->indexOfTopLevelItem(const_cast<QTreeWidgetItem*>(item))));
    std::ranges::sort(chosen);
    run(chosen);
}

void TestList::run(const std::vector<std::size_t>& chosen)
{
    testing::TestCases cases;
    for (const std::size_t index : chosen)
        cases.push_back(m_cases[index]);
    std::optional<testing::TestRun> planned;
    const Result<> outcome = waitFor(tr("Checking the tests…"), this, [&](CancelToken& token) {
        return testing::TestRun::plan(std::move(cases), {}).map([&](testing::TestRun made) {
            if (!token.cancelled)
                planned = std::move(made);
        });
    });
    if (!outcome)
        Q_EMIT failed(sentence(outcome.error()));
    if (!planned)
        return;
    const bool keepsOthers = chosen.size() < m_cases.size() && !tally().isEmpty();
    m_running.clear();
    if (!keepsOthers)
        m_sender.clearTraffic();
    m_running = chosen;
    m_takenCount = 0;
    for (const std::size_t index : chosen) {
        m_results[index] = {};
        displayRow(index);
    }
    m_sender.traffic().setPeriod({});
    m_sender.startTests(std::move(*planned));
}

void TestList::takeResults()
{
    const testing::TestRun* run = m_sender.testRun();
    while (run && m_takenCount < std::min(run->endedCount(), m_running.size())) {
        const testing::TestResult& result = run->results()[m_takenCount];
        if (const std::size_t index = m_running[m_takenCount++]; index != SIZE_MAX) {
            m_results[index] = result;
            displayRow(index);
        }
        if (const std::size_t next = m_takenCount < m_running.size() ? m_running[m_takenCount] : SIZE_MAX;
            next != SIZE_MAX) {
            displayRow(next);
            if (m_list->selectedItems().isEmpty())
                m_list->scrollToItem(m_list->topLevelItem(static_cast<int>(next)));
        }
    }
    if (run && run->isOver() && !m_running.empty() && m_list->selectedItems().isEmpty()) {
        if (const testing::TestCase* failed = failedCase())
            m_list->setCurrentItem(m_list->topLevelItem(static_cast<int>(failed - m_cases.data())));
    }
    if (!run || run->isOver())
        m_running.clear();
    enableActions();
}

void TestList::showSelected()
{
    enableActions();
    const QList<QTreeWidgetItem*> selected = m_list->selectedItems();
    m_problem->hide();
    if (selected.size() != 1)
        return m_sender.traffic().setPeriod({});
    const auto index = static_cast<std::size_t>(m_list->indexOfTopLevelItem(selected.front()));
    const testing::TestResult& result = m_results[index];
    m_sender.traffic().setPeriod(result.period);
    const auto failedStep = std::ranges::find_if(result.steps, [](const auto& step) { return !step.outcome.passed; });
    const bool showsFailedStep = failedStep != result.steps.end() && failedStep->step < m_scenario.steps.size();
    m_composition.select(showsFailedStep ? failedStep->step : m_cases[index].testStep);
    // The column is too narrow for a whole reason.
    m_problem->setText(sentence(result.reason));
    m_problem->setVisible(!result.reason.empty());
    setTone(m_problem, result.verdict == Verdict::Failed ? Tone::Error : Tone::Muted);
}

const testing::TestCase* TestList::failedCase() const
{
    const auto selected = static_cast<std::size_t>(m_list->indexOfTopLevelItem(m_list->currentItem()));
    if (selected < m_results.size() && m_results[selected].verdict == Verdict::Failed)
        return &m_cases[selected];
    const auto first = std::ranges::find(m_results, Verdict::Failed, &testing::TestResult::verdict);
    return first == m_results.end() ? nullptr : &m_cases[static_cast<std::size_t>(first - m_results.begin())];
}

QString TestList::tally() const
{
    const bool hasRun =
        std::ranges::any_of(m_results, [](const testing::TestResult& one) { return one.verdict.has_value(); });
    return hasRun ? toQt(testing::tally(m_results)) : QString();
}

void TestList::enableActions()
{
    const bool isIdle = !m_sender.status().running;
    m_runSelected->setEnabled(isIdle && !m_list->selectedItems().isEmpty());
    m_runFailed->setEnabled(isIdle && failedCase());
    m_save->setEnabled(isIdle && !tally().isEmpty());
}

void TestList::saveReport()
{
    const QString path =
        askSavePath(this, tr("Save the Test Report"), "tests.html", tr("HTML (*.html);;JUnit XML (*.xml)"));
    if (path.isEmpty())
        return;
    const QString name = QFileInfo(m_composition.path().isEmpty() ? path : m_composition.path()).completeBaseName();
    const testing::TestReport report{printable(name.toStdString()), m_scenario, m_cases, m_results};
    const std::string to = path.toStdString();
    const bool isJunit = path.endsWith(".xml", Qt::CaseInsensitive);
    const std::string capturePath = testing::capturePathBeside(to);
    if (!isJunit && QFileInfo::exists(toQt(capturePath)) &&
        !askToGoOn(this, tr("Replace the Capture?"),
                   tr("The traffic is saved beside the report, and replaces %1.").arg(toQt(capturePath))))
        return;
    const index::Snapshot snapshot = m_sender.traffic().snapshot();
    const Result<> saved = waitFor(tr("Saving…"), this, [&](CancelToken& token) {
        if (isJunit)
            return platform::writeWhole(to, junitOf(report));
        if (!snapshot.store)
            return Result<>(failure("the traffic has not been read yet"));
        return session::save(snapshot, {}, capturePath, token).and_then([&] {
            return writeHtml(report, capturePath, to);
        });
    });
    if (saved)
        Q_EMIT remarked(isJunit ? tr("Saved %1").arg(path)
                                : tr("Saved %1, and the traffic in %2").arg(path, toQt(capturePath)));
    else
        Q_EMIT failed(sentence(saved.error()));
}

} // namespace reprowire::ui
