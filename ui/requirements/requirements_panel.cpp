#include "ui/requirements/requirements_panel.h"

#include "core/report/outcomes.h"
#include "core/requirements/suggestions.h"
#include "core/util/text.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/common/waiting.h"
#include "ui/document/document.h"
#include "ui/requirements/requirements_editor.h"

#include <QFileDialog>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QToolBar>
#include <QTreeWidget>
#include <numeric>

namespace reprowire::ui {

using requirements::Outcome;
using requirements::Verdict;

RequirementsPanel::RequirementsPanel(Document& document)
    : m_document(document),
      m_summary(summaryLabel("requirementsSummary")),
      m_list(new QTreeWidget),
      m_open(new QAction(icon("open"), tr("Check &Requirements…"), this)),
      m_make(new QAction(icon("add"), tr("&Make Requirements from This Capture…"), this)),
      m_add(new QAction(tr("Add a Re&quirement…"), this))
{
    m_list->setAccessibleName(tr("Requirements"));
    m_list->setHeaderLabels({tr("Verdict"), tr("Requirement"), tr("Result")});
    m_list->header()->hide();
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setIconSize({14, 14});
    m_open->setIconText(tr("Open…"));
    m_make->setIconText(tr("Make…"));
    QToolBar* tools = smallToolBar();
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    tools->addActions({m_open, m_make});
    m_onFile = {tools->addAction(icon("edit"), tr("Edit…"), this, &RequirementsPanel::edit),
                tools->addAction(icon("save"), tr("Export…"), this, &RequirementsPanel::exportOutcomes),
                tools->addAction(icon("close"), tr("Stop Checking"), this, [this] { open({}); })};
    auto* top = new QHBoxLayout;
    top->addWidget(m_summary, 1);
    top->addWidget(tools, 0, Qt::AlignTop);
    stack(this, {m_list})->insertLayout(0, top);

    connect(m_open, &QAction::triggered, this, &RequirementsPanel::browse);
    connect(m_make, &QAction::triggered, this, [this] { addSuggestions({}); });
    const auto selected = [&document] { return document.systemSelection().recordIn(*document.analysisResult()); };
    connect(m_add, &QAction::triggered, this, [this, selected] { addSuggestions(selected()); });
    connect(&document, &Document::systemSelectionChanged, this,
            [this, selected] { m_add->setVisible(requirements::hasSuggestions(selected())); });
    m_add->setVisible(false);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this] {
        // An editor may first remove the file, and then write the new one.
        QTimer::singleShot(100, this, &RequirementsPanel::load);
    });
    connect(&document, &Document::analysed, this, &RequirementsPanel::refresh);
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, &RequirementsPanel::showOutcome);
    refresh();
}

void RequirementsPanel::open(const QString& path)
{
    if (!m_watcher.files().isEmpty())
        m_watcher.removePaths(m_watcher.files());
    m_path = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
    load();
    if (!path.isEmpty())
        Q_EMIT opened();
}

void RequirementsPanel::load()
{
    const Result<requirements::Requirements> all =
        m_path.isEmpty() ? requirements::Requirements() : requirements::load(m_path.toStdString());
    if (QFileInfo::exists(m_path) && m_watcher.files().isEmpty())
        m_watcher.addPath(m_path);
    // The verdicts of the earlier text would look like those of the present one.
    m_document.setRequirements(all.value_or(requirements::Requirements()));
    m_mistake = all ? QString() : toQt(all.error()) + u'.';
    refresh();
    if (!all && !isVisible())
        Q_EMIT failed(m_mistake);
}

void RequirementsPanel::browse()
{
    if (const QString path = QFileDialog::getOpenFileName(window(), tr("Open Requirements"), m_path,
                                                          tr("Requirements (*.yaml *.yml);;All files (*)"));
        !path.isEmpty())
        open(path);
}

void RequirementsPanel::edit()
{
    const Result<std::string> text = requirements::readText(m_path.toStdString());
    if (!text)
        Q_EMIT failed(sentence(text.error()));
    else if (const QString saved = editRequirements(*text, m_path, window()); !saved.isEmpty())
        open(saved);
}

void RequirementsPanel::addSuggestions(const analysis::RecordRef& record)
{
    if (m_document.isReading()) {
        Q_EMIT failed(tr("The capture has not been read to its end yet."));
        return;
    }
    const QString path = std::holds_alternative<std::monostate>(record) ? QString() : m_path;
    std::string text;
    // The job keeps the analysis result alive, because the record points into it.
    const Result<> made =
        waitFor(tr("Measuring the streams…"), window(),
                [&, record, snapshot = m_document.snapshot(),
                 result = m_document.analysisResult()](CancelToken& token) -> Result<> {
                    const requirements::Requirements more =
                        requirements::suggestionsFor(record, snapshot, *result, token);
                    if (more.empty() || token.cancelled)
                        return failure("no requirement was made: that needs a stream with messages");
                    return (path.isEmpty() ? Result<std::string>() : requirements::readText(path.toStdString()))
                        .and_then([&](const std::string& known) { return requirements::appended(known, more); })
                        .map([&](const std::string& all) { text = all; });
                });
    if (!made)
        Q_EMIT failed(sentence(made.error()));
    else if (const QString saved = editRequirements(text, path, window()); !saved.isEmpty())
        open(saved);
}

void RequirementsPanel::refresh()
{
    const std::shared_ptr<const requirements::Outcomes>& outcomes = m_document.outcomes();
    const bool hasOutcomes = !m_path.isEmpty() && m_mistake.isEmpty() && !outcomes->empty();
    m_make->setEnabled(m_document.isOpen());
    for (QAction* action : m_onFile)
        action->setEnabled(!m_path.isEmpty());
    const analysis::AnalysisResult& result = *m_document.analysisResult();
    QString summary = QFileInfo(m_path).fileName();
    if (hasOutcomes)
        summary = (m_document.isBusy() ? tr("%1: %2 so far. %3") : tr("%1: %2. %3"))
                      .arg(summary, toQt(tally(*outcomes)), toQt(report::incompleteWarning(result)));
    m_summary->setText(m_path.isEmpty()      ? tr("Open a file of requirements, or make one from a good run.")
                       : m_mistake.isEmpty() ? summary.trimmed()
                                             : m_mistake);
    setTone(m_summary, m_mistake.isEmpty() ? Tone::Plain : Tone::Error);

    std::vector<std::size_t> order(hasOutcomes ? outcomes->size() : 0);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        return std::pair((*outcomes)[i].verdict() != Verdict::Failed, (*outcomes)[i].verdict() == Verdict::Passed);
    });
    // The items are reused, so that a live capture does not move the list.
    const QSignalBlocker quiet(m_list);
    while (m_list->topLevelItemCount() > std::ssize(order))
        delete m_list->takeTopLevelItem(m_list->topLevelItemCount() - 1);
    for (int row = 0; row < std::ssize(order); ++row) {
        const std::size_t position = order[static_cast<std::size_t>(row)];
        const Outcome& outcome = (*outcomes)[position];
        QTreeWidgetItem* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        item->setIcon(0, outcome.verdict() == Verdict::Untested
                             ? icon("unknown", Tone::Warning)
                             : iconOf(outcome.verdict() == Verdict::Failed ? Tone::Error : Tone::Good));
        item->setText(0, translatedText(verdictName(outcome.verdict())));
        item->setData(0, Qt::UserRole, qulonglong{position});
        item->setText(1, toQt(printable(outcome.requirement.name)));
        item->setText(2, toQt(outcome.text(result.names())));
        item->setToolTip(2, plainTip(item->text(2)));
    }
    m_list->resizeColumnToContents(0);
    m_list->resizeColumnToContents(1);
}

void RequirementsPanel::showOutcome()
{
    const std::shared_ptr<const requirements::Outcomes> outcomes = m_document.outcomes();
    if (m_list->selectedItems().isEmpty())
        return;
    const requirements::Requirement& requirement =
        outcomes->at(m_list->selectedItems().front()->data(0, Qt::UserRole).toULongLong()).requirement;
    const analysis::Finding* finding = findingOf(*m_document.analysisResult(), requirement);
    const session::SystemSelection selection =
        finding ? session::SystemSelection::on(*finding) : session::SystemSelection{{nodeKeyOf(requirement)}};
    if (finding && !finding->evidence.rows.empty())
        m_document.select(finding->evidence.rows.front());
    m_document.setSystemSelection(selection);
    Q_EMIT viewRequested(report::viewFor(requirement));
}

void RequirementsPanel::exportOutcomes()
{
    if (m_list->topLevelItemCount() == 0 || m_document.isReading() || !m_document.analysisFailure().isEmpty()) {
        Q_EMIT failed(tr("Nothing was exported: the requirements have not been checked on the whole capture."));
        return;
    }
    Export file = reportExport(tr("Export the Verdicts"), "-requirements.html", {});
    file.kinds.append(tr("JUnit XML (*.xml)"));
    file.content = [outcomes = m_document.outcomes(), result = m_document.analysisResult(),
                    snapshot = m_document.snapshot(),
                    name = printable(m_document.title().toStdString())](const QString& suffix, CancelToken& token) {
        const report::ReportInput input{name, *result, snapshot};
        return suffix == "xml" ? report::junitOf(*outcomes, input)
                               : report::write(*outcomes, input, reportFormatFor(suffix), token.cancelled);
    };
    Q_EMIT exportRequested(file);
}

} // namespace reprowire::ui
