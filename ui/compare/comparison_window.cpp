#include "ui/compare/comparison_window.h"

#include "core/report/changes.h"
#include "core/util/text.h"
#include "ui/common/banner.h"
#include "ui/common/disposal.h"
#include "ui/common/severity.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/compare/message_comparison.h"
#include "ui/compare/run_panel.h"
#include "ui/export/export_actions.h"
#include "ui/messages/message_table.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QSplitter>
#include <QToolBar>

namespace reprowire::ui {

namespace {

/// What a job needs of a document.
struct ComparedRun {
    explicit ComparedRun(const Document& document)
        : name(printable(document.title().toStdString())),
          result(document.analysisResult()),
          snapshot(document.snapshot())
    {
    }

    report::ReportInput input() const { return {name, *result, snapshot}; }

    std::string name;
    std::shared_ptr<const analysis::AnalysisResult> result;
    index::Snapshot snapshot;
};

} // namespace

ComparisonWindow::ComparisonWindow(QStringList before, QStringList after, const Document& like, QWidget* parent)
    : QWidget(parent, Qt::Window),
      m_beforePaths(std::move(before)),
      m_afterPaths(std::move(after)),
      m_banner(new Banner),
      m_summary(summaryLabel("changesSummary")),
      m_list(new QListWidget),
      m_beforePanel(new RunPanel(m_before, tr("Before"))),
      m_afterPanel(new RunPanel(m_after, tr("After"))),
      m_exports(new ExportActions(m_after, m_afterPanel->timeline(), m_afterPanel->table().messages(), this)),
      m_messages(new MessageComparison(this))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Compare Two Runs"));
    m_list->setAccessibleName(tr("Changes"));
    m_list->setWordWrap(true);
    m_list->setSpacing(2);
    m_list->setIconSize({14, 14});
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QToolBar* tools = smallToolBar();
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    tools->addAction(icon("reset"), tr("Swap the Sides"), this, [this] {
        std::swap(m_beforePaths, m_afterPaths);
        openBoth();
    });
    tools->addAction(icon("duplicate"), tr("Compare Messages"), this, &ComparisonWindow::compareMessages);
    tools->addAction(icon("save"), tr("Export…"), this, &ComparisonWindow::exportChanges);
    auto* top = new QHBoxLayout;
    top->addWidget(m_summary, 1);
    top->addWidget(tools, 0, Qt::AlignTop);
    auto* sides = new QSplitter;
    sides->addWidget(m_beforePanel);
    sides->addWidget(m_afterPanel);
    sides->setSizes({5000, 5000});
    auto* parts = new QSplitter(Qt::Vertical);
    parts->addWidget(m_list);
    parts->addWidget(sides);
    parts->setSizes({2000, 8000});
    QVBoxLayout* layout = stack(this, {m_banner});
    layout->addLayout(top);
    layout->addWidget(parts, 1);
    resize(parent->size());
    makeAction(this, tr("Close"), QKeySequence("Ctrl+W"), [this] { close(); });

    const auto fail = [this](const QString& message) { m_banner->say(Tone::Error, message); };
    connect(m_exports, &ExportActions::failed, this, fail);
    connect(m_exports, &ExportActions::remarked, this,
            [this](const QString& text) { m_banner->say(Tone::Good, text); });
    connect(m_list, &QListWidget::currentRowChanged, this, &ComparisonWindow::showEvidence);
    connect(&m_timer, &QTimer::timeout, this, &ComparisonWindow::showChanges);
    auto* earlierExports =
        new ExportActions(m_before, m_beforePanel->timeline(), m_beforePanel->table().messages(), this);
    connect(earlierExports, &ExportActions::failed, this, fail);
    for (Document* document : {&m_before, &m_after}) {
        document->takePreferences(like.options());
        document->setLoadedDefinitions(like.options().names->loadedDefinitions);
        document->setRules(like.rules());
        connect(document, &Document::analysed, this, &ComparisonWindow::startIfRead);
        connect(document, &Document::failed, this, [this, fail](const QString& message) {
            fail(message);
            m_summary->setText(tr("Nothing was compared."));
        });
    }
    openBoth();
}

ComparisonWindow::~ComparisonWindow()
{
    // The panels refer to the documents, and Qt would delete them after those.
    dispose(std::move(m_job));
    delete m_beforePanel;
    delete m_afterPanel;
}

void ComparisonWindow::openBoth()
{
    dispose(std::move(m_job));
    dispose(std::move(m_changes));
    m_list->clear();
    m_summary->setText(tr("Reading…"));
    m_before.close();
    m_after.close();
    m_before.open(m_beforePaths);
    m_after.open(m_afterPaths);
}

void ComparisonWindow::startIfRead()
{
    for (const Document* document : {&m_before, &m_after}) {
        if (!document->isOpen() || document->isBusy() || !document->analysisFailure().isEmpty())
            return;
    }
    dispose(std::move(m_job));
    m_job = std::make_unique<Job<compare::Changes>>(
        [before = ComparedRun(m_before), after = ComparedRun(m_after)](CancelToken& token) {
            return changesBetween(before.input(), after.input(), token.cancelled);
        });
    m_timer.start(10);
}

void ComparisonWindow::showChanges()
{
    if (m_job && !m_job->isDone())
        return;
    m_timer.stop();
    if (!m_job)
        return;
    Result<compare::Changes> changes = m_job->take();
    m_job.reset();
    if (!changes)
        return m_summary->setText(sentence(changes.error()));
    m_changes = std::make_shared<const compare::Changes>(std::move(*changes));
    m_summary->setText(toQt(m_changes->summary() + ' ' + joined(m_changes->remarks, " ")).trimmed());
    m_list->clear();
    for (const compare::Change& change : m_changes->list)
        new QListWidgetItem(iconOf(toneOf(change.severity)), toQt(change.text), m_list);
    m_list->setCurrentRow(0);
}

void ComparisonWindow::showEvidence(int row)
{
    if (!m_changes || row < 0)
        return;
    const compare::Change& change = m_changes->list.at(static_cast<std::size_t>(row));
    m_beforePanel->showEvidence(change.before, report::viewFor(change));
    m_afterPanel->showEvidence(change.after, report::viewFor(change));
}

void ComparisonWindow::compareMessages()
{
    const std::optional<index::RowId> earlier = m_before.selected();
    const std::optional<index::RowId> later = m_after.selected();
    if (!earlier || !later)
        return m_banner->say(Tone::Info, tr("Select a message on each side."));
    auto left = MessageComparison::Message::of(m_before.snapshot(), *earlier);
    auto right = MessageComparison::Message::of(m_after.snapshot(), *later);
    left.title = tr("Before") + ": " + left.title;
    right.title = tr("After") + ": " + right.title;
    m_messages->compare(std::move(left), std::move(right));
}

void ComparisonWindow::exportChanges()
{
    if (!m_changes)
        return m_banner->say(Tone::Error, tr("Nothing was exported: the comparison has not finished."));
    m_exports->offer(reportExport(tr("Export the Changes"), "-changes.html",
                                  [changes = m_changes, before = ComparedRun(m_before),
                                   after = ComparedRun(m_after)](report::ReportFormat format, CancelToken& token) {
                                      return report::write(*changes, before.input(), after.input(), format,
                                                           token.cancelled);
                                  }));
}

} // namespace reprowire::ui
