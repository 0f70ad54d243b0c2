#include "ui/compare/run_panel.h"

#include "ui/bytes/bytes_panel.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/details/details_view.h"
#include "ui/document/document.h"
#include "ui/messages/message_model.h"
#include "ui/messages/message_table.h"
#include "ui/timeline/timeline_panel.h"

#include <QLabel>
#include <QSplitter>
#include <QTabWidget>
#include <QVBoxLayout>

namespace reprowire::ui {

RunPanel::RunPanel(Document& document, const QString& role)
    : m_document(document),
      m_value(summaryLabel("value")),
      m_table(new MessageTable(document, "table/comparedFields")),
      m_below(new QTabWidget),
      m_timeline(new TimelinePanel(document))
{
    setAccessibleName(role);
    QLabel* title = summaryLabel("title");
    title->setStyleSheet("font-weight: bold");
    connect(&document, &Document::replaced, title,
            [title, role, &document] { title->setText(role + ": " + document.title()); });
    auto* bytes = new BytesPanel;
    m_below->setDocumentMode(true);
    m_below->addTab(new DetailsView(document, *bytes), tr("Details"));
    m_below->addTab(bytes, tr("Bytes"));
    m_below->addTab(m_timeline, tr("Timeline"));
    auto* parts = new QSplitter(Qt::Vertical);
    parts->addWidget(m_table);
    parts->addWidget(m_below);
    parts->setSizes({3500, 6500});
    stack(this, {title, m_value})->addWidget(parts, 1);
}

void RunPanel::showEvidence(const compare::Change::Side& side, chart::View view)
{
    const analysis::AnalysisResult& result = *m_document.analysisResult();
    const bool hasNode = result.find(side.nodeKey) != nullptr;
    const session::SystemSelection selection =
        hasNode ? session::SystemSelection{{side.nodeKey}} : session::SystemSelection();
    session::Rows rows = side.rows;
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    m_value->setText(rows.empty() && !hasNode ? tr("This run does not have it.") : toQt(side.text));
    m_document.select(rows.empty() ? std::nullopt : std::optional(rows.front()));
    m_table->messages().setQuery(
        {.scope = {hasNode ? selection.scopeIn(result).filter : std::nullopt, std::move(rows)}});
    m_document.setSystemSelection(selection);
    m_timeline->showView(view);
    m_below->setCurrentIndex(view == chart::View::Overview ? 0 : m_below->indexOf(m_timeline));
}

} // namespace reprowire::ui
