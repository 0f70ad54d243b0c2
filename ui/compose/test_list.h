#pragma once

#include "core/testing/test_run.h"

#include <QWidget>

class QAction;
class QLabel;
class QTreeWidget;

namespace reprowire::ui {

class Composition;
class Sender;

/// Lists the tests of the scenario with their verdicts, runs them, and saves their report.
class TestList final : public QWidget {
    Q_OBJECT
public:
    TestList(Composition& composition, Sender& sender);

    void runAll();
    /// The selected case if it has failed, or else the first one that has. Null if none has failed.
    const testing::TestCase* failedCase() const;
    /// "48 passed, 2 failed, 3 skipped", or an empty text before the first run.
    QString tally() const;

Q_SIGNALS:
    void failed(const QString& message);
    void remarked(const QString& message);

private:
    void takeCases();
    void run(const std::vector<std::size_t>& chosen);
    void runFailed();
    void runSelected();
    void takeResults();
    void displayRow(std::size_t index);
    void showSelected();
    void enableActions();
    void saveReport();

    Composition& m_composition;
    Sender& m_sender;
    QTreeWidget* m_list;
    QLabel* m_problem;
    QAction* m_runSelected = nullptr;
    QAction* m_runFailed = nullptr;
    QAction* m_save = nullptr;
    /// The scenario that the cases were made from.
    compose::Scenario m_scenario;
    testing::TestCases m_cases;
    /// One for each case. A later run of some cases replaces only their results.
    std::vector<testing::TestResult> m_results;
    /// For each case of the sender's run: its index in `m_cases`.
    std::vector<std::size_t> m_running;
    std::size_t m_takenCount = 0;
};

} // namespace reprowire::ui
