#include "ui/views/trace_view.h"

#include "core/trace/findings.h"
#include "core/util/text.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/document/document.h"
#include "ui/views/line_table.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolBar>

namespace reprowire::ui {

class TraceView::Model final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setTrace(std::shared_ptr<const trace::Trace> trace, std::shared_ptr<const index::DecodeSettings> names)
    {
        beginResetModel();
        m_trace = std::move(trace);
        m_names = std::move(names);
        m_lines = m_trace ? report::TraceTable::of(*m_trace, *m_names) : report::TraceTable();
        endResetModel();
    }
    bool shows(const Document& document) const
    {
        return m_trace == document.trace() && m_names == document.options().names;
    }
    const report::TraceTable::Line& lineAt(int row) const { return m_lines.lines.at(static_cast<std::size_t>(row)); }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_lines.lines.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_lines.titles.size());
    }

    QVariant data(const QModelIndex& cell, int role) const override
    {
        if (!cell.isValid())
            return {};
        const report::TraceTable::Line& line = lineAt(cell.row());
        const auto column = static_cast<std::size_t>(cell.column());
        switch (role) {
        case Qt::DisplayRole: return toQt(line.cells[column]) + (report::TraceTable::isNumeric(column) ? "  " : "");
        case Qt::ToolTipRole: return plainTip(toQt(line.cells[column]));
        case Qt::TextAlignmentRole: return alignmentOf(cell.column());
        case Qt::DecorationRole: return line.hop->lost && column == 0 ? iconOf(Tone::Warning) : QVariant();
        case Qt::BackgroundRole: return line.hop->lost ? tintOf(Tone::Warning) : QVariant();
        default: return {};
        }
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
            return {};
        if (role == Qt::TextAlignmentRole)
            return alignmentOf(section);
        return role == Qt::DisplayRole ? toQt(m_lines.titles[static_cast<std::size_t>(section)]) : QVariant();
    }

private:
    static int alignmentOf(int column)
    {
        return static_cast<int>(
            Qt::AlignVCenter |
            (report::TraceTable::isNumeric(static_cast<std::size_t>(column)) ? Qt::AlignRight : Qt::AlignLeft));
    }

    std::shared_ptr<const trace::Trace> m_trace;
    std::shared_ptr<const index::DecodeSettings> m_names;
    report::TraceTable m_lines;
};

TraceView::TraceView(Document& document)
    : m_document(document),
      m_summary(summaryLabel("traceSummary")),
      m_model(new Model(this)),
      m_table(new LineTable(tr("Trace"), m_model))
{
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    QToolBar* tools = smallToolBar();
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    tools->addAction(icon("save"), tr("Export…"), this, &TraceView::exportTrace);
    auto* top = new QHBoxLayout;
    top->addWidget(m_summary, 1);
    top->addWidget(tools, 0, Qt::AlignTop);
    stack(this, {m_table})->insertLayout(0, top);
    setFocusProxy(m_table);
    connect(&document, &Document::analysed, this, &TraceView::refresh);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& chosen) {
                if (!chosen.isEmpty())
                    showLine(chosen.front().top());
            });
}

void TraceView::refresh()
{
    if (m_model->shows(m_document))
        return;
    const std::shared_ptr<const trace::Trace>& trace = m_document.trace();
    m_model->setTrace(trace, m_document.options().names);
    m_table->fitColumns(true, [](int) { return 44; });
    m_summary->setText(trace ? toQt(trace->summary() + ' ' + joined(trace->remarks(), " ")) : QString());
}

void TraceView::showLine(int row)
{
    const report::TraceTable::Line& line = m_model->lineAt(row);
    session::SystemSelection selection{{trace::nodeKeyOf(line.stream, *line.hop)}};
    const std::vector<analysis::Finding>& findings = m_document.analysisResult()->findings;
    if (const auto loss = std::ranges::find(findings, selection.nodeKeys.front(), &analysis::Finding::nodeKey);
        loss != findings.end()) {
        selection.finding = loss->key;
        m_document.select(loss->evidence.rows.front());
    }
    m_document.setSystemSelection(std::move(selection));
}

void TraceView::exportTrace()
{
    const std::shared_ptr<const trace::Trace> trace = m_document.trace();
    if (!trace)
        return;
    std::vector<std::string> files;
    const QStringList paths = m_document.paths();
    for (qsizetype i = 0; i < std::ssize(trace->points); ++i)
        files.push_back(paths.value(m_document.isMerged() ? i : 0).toStdString());
    Q_EMIT exportRequested(reportExport(
        tr("Export the Trace"), "-trace.html",
        [trace, files, names = m_document.options().names](report::ReportFormat format, CancelToken& token) {
            return report::write(*trace, files, *names, format, token.cancelled);
        }));
}

} // namespace reprowire::ui
