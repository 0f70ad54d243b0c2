#include "ui/compare/compare_actions.h"

#include "core/trace/trace.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/compare/comparison_window.h"
#include "ui/compare/message_comparison.h"
#include "ui/compose/compose_page.h"
#include "ui/compose/composition.h"
#include "ui/messages/message_table.h"
#include "ui/start/recent_files.h"
#include "ui/views/view_tabs.h"
#include "ui/window/file_actions.h"
#include "ui/window/inspect_page.h"

#include <QFileDialog>
#include <QMenu>

namespace reprowire::ui {

CompareActions::CompareActions(const Document& document, InspectPage& inspect, ComposePage& compose, FileActions& files,
                               QWidget* window)
    : QObject(window),
      m_document(document),
      m_inspect(inspect),
      m_compose(compose),
      m_files(files),
      m_window(window),
      m_compareRuns(makeAction(window, tr("&Compare Two Runs…"), {}, [this] { compareRuns(); })),
      m_trace(makeAction(window, tr("Trace Between Capture &Points…"), QKeySequence("Alt+6"), [this] { trace(); })),
      m_compareMessages(
          makeAction(window, tr("Compare Me&ssages"), QKeySequence("Ctrl+Shift+K"), [this] { compareMessages(); })),
      m_messages(new MessageComparison(window))
{
    connect(&document, &Document::replaced, this, [this] { m_hasOffered = m_hasOffered && m_document.wasReread(); });
    connect(&document, &Document::analysed, this, &CompareActions::offer);
}

void CompareActions::addToMenu(QMenu& menu) const
{
    menu.addActions({m_compareRuns, m_compareMessages, m_trace});
}

QStringList CompareActions::askCaptures(const QString& title) const
{
    return QFileDialog::getOpenFileNames(m_window, title, QFileInfo(recentFiles().value(0)).path(),
                                         FileActions::captureKinds());
}

void CompareActions::compareRuns()
{
    std::vector<QStringList> runs = m_document.runs();
    if (runs.empty() && m_document.isOpen() && m_document.paths().isEmpty()) {
        Q_EMIT failed(tr("Only files can be compared. Save this capture, and open the file."));
        return;
    }
    if (runs.empty())
        runs.push_back(askCaptures(m_document.isOpen() ? tr("Compare with This Earlier Run") : tr("The Earlier Run")));
    if (runs.size() == 1 && !runs.front().isEmpty())
        runs.push_back(m_document.isOpen() ? m_document.paths() : askCaptures(tr("The Later Run")));
    if (!runs.back().isEmpty())
        (new ComparisonWindow(runs.front(), runs.back(), m_document, m_window))->show();
}

void CompareActions::trace()
{
    if (m_document.trace())
        return m_inspect.views().setCurrent(ViewTabs::View::Trace);
    const QStringList chosen = askCaptures(m_document.paths().isEmpty() ? tr("The Captures of All Points")
                                                                        : tr("The Captures of the Other Points"));
    if (chosen.isEmpty())
        return;
    m_traced = m_document.paths() + chosen;
    m_traced.removeDuplicates();
    m_files.open(m_traced);
}

void CompareActions::offer()
{
    if (!m_document.isOpen() || m_document.isBusy() || std::exchange(m_hasOffered, true))
        return;
    const bool isWanted = std::exchange(m_traced, {}) == m_document.paths() && !m_document.paths().isEmpty();
    if (m_document.trace() && isWanted)
        m_inspect.views().setCurrent(ViewTabs::View::Trace);
    else if (!m_document.runs().empty())
        Q_EMIT offered(tr("These files are several runs of one system."), m_compareRuns);
    else if (isWanted)
        Q_EMIT failed(tr("There is no trace, because no traffic passes two of the capture points."));
    // The banner may already warn that the capture is damaged.
    else if (m_document.trace() && m_document.status().problems.empty())
        Q_EMIT offered(
            tr("The same traffic was captured at several points. %1").arg(toQt(m_document.trace()->summary())),
            m_trace);
}

void CompareActions::compareMessages()
{
    using Message = MessageComparison::Message;
    const compose::Step* step = m_compose.composition().step();
    const session::Rows rows = m_inspect.isVisible() ? m_inspect.table().selectedRows() : session::Rows();
    if (m_compose.isVisible() && step && !step->action)
        m_messages->add({tr("Step %1").arg(m_compose.composition().current() + 1), step->message.tree(), true});
    else if (rows.size() == 1)
        m_messages->add(Message::of(m_document.snapshot(), rows.front()));
    else if (rows.size() == 2)
        m_messages->compare(Message::of(m_document.snapshot(), rows.front()),
                            Message::of(m_document.snapshot(), rows.back()));
    else
        Q_EMIT failed(tr("Select one or two messages, or a draft, to compare."));
}

} // namespace reprowire::ui
