#include "ui/views/values_view.h"

#include "core/util/text.h"
#include "ui/common/eliding.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/document/document.h"
#include "ui/views/line_table.h"
#include "ui/views/picture_view.h"
#include "ui/views/sample_model.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSplitter>
#include <QToolBar>

namespace reprowire::ui {

using views::SampleTable;

ValuesView::ValuesView(Document& document, const MessageModel& messages)
    : CaptureView(document, messages, true),
      m_model(new SampleModel(this)),
      m_table(new LineTable(tr("Values"), m_model)),
      m_names(new ElidingDelegate(ElidingDelegate::Content::Names, this)),
      m_picture(new PictureView)
{
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_plot = addTool(tools(), m_table, tr("Plot over Time"), "vary", QKeySequence("Ctrl+Shift+L"),
                     [this] { plot(m_table->currentIndex().column()); });
    m_plot->setEnabled(false);
    tools().addAction(icon("save"), tr("Export…"), this, &ValuesView::valuesExportRequested);
    auto* sides = new QSplitter;
    sides->addWidget(m_table);
    sides->addWidget(m_picture);
    sides->setSizes({5000, 5000});
    sides->setFocusProxy(m_table);
    setContent(sides);

    connect(m_table, &QTableView::doubleClicked, this, [this](const QModelIndex& cell) { plot(cell.column()); });
    connect(m_table->horizontalHeader(), &QHeaderView::sectionDoubleClicked, this, &ValuesView::plot);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this, &document](const QModelIndex& cell) {
                m_plot->setEnabled(isPlottable(cell.column()));
                if (m_isUpdating || !cell.isValid())
                    return;
                const QScopedValueRollback updating(m_isUpdating, true);
                document.select(m_model->table().places[static_cast<std::size_t>(cell.row())].row);
                if (m_picture->isVisible())
                    outdate();
            });
    connect(&document, &Document::selectionChanged, this, &ValuesView::showSelection);
    QScrollBar* bar = m_table->verticalScrollBar();
    connect(bar, &QScrollBar::valueChanged, this, [this, bar](int value) { m_isAtEnd = value == bar->maximum(); });
    connect(bar, &QScrollBar::rangeChanged, this, [this, bar, &document](int, int last) {
        if (m_isAtEnd && document.isLive())
            bar->setValue(last);
    });
}

CaptureView::Work ValuesView::prepareWork()
{
    const std::set<rtps::Guid> writers = document().systemSelection().writersIn(*document().analysisResult());
    if (!m_samples || m_samples->writers() != writers)
        m_samples = std::make_shared<session::SampleList>(query(), writers);
    const bool follows = document().isLive() && m_isAtEnd;
    return [this, follows, samples = m_samples, selected = document().selected(), snapshot = document().snapshot(),
            analysisResult = document().analysisResult()](CancelToken& token) -> Show {
        samples->extend(snapshot, token);
        const auto table = std::make_shared<const SampleTable>(SampleTable::of(
            snapshot, analysisResult, samples->places(), {samples->isUniform(), samples->hasSeveralSenders()}));
        std::optional<Picture> picture;
        if (!table->places.empty() && samples->isUniform()) {
            const auto chosen = follows ? std::nullopt : table->positionOf(selected.value_or(0));
            if (const auto image = SampleTable::Reader(*table).imageAt(chosen.value_or(table->places.size() - 1)))
                picture = Picture::of(*image);
        }
        return [this, table, picture] {
            m_picture->setPicture(picture);
            showTable(table);
        };
    };
}

void ValuesView::forget(bool clearsContent)
{
    m_samples.reset();
    if (!clearsContent)
        return;
    m_picture->setPicture({});
    showTable(std::make_shared<SampleTable>());
}

void ValuesView::showTable(std::shared_ptr<const SampleTable> table)
{
    const bool isNew = table->columns != m_model->table().columns || m_model->rowCount() == 0;
    const bool follows = document().isLive() && (isNew || m_isAtEnd);
    {
        const QScopedValueRollback updating(m_isUpdating, true);
        m_model->setTable(std::move(table));
    }
    m_plot->setEnabled(isPlottable(m_table->currentIndex().column()));
    const std::vector<SampleTable::Column>& columns = m_model->table().columns;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const bool hasNames =
            columns[i].kind == SampleTable::Column::Kind::Stream || columns[i].kind == SampleTable::Column::Kind::From;
        m_table->setItemDelegateForColumn(static_cast<int>(i), hasNames ? m_names : nullptr);
    }
    m_table->fitColumns(isNew, [this](int column) { return column + 1 == m_model->columnCount() ? 100 : 30; });
    m_table->setEmptyText(document().systemSelection().isEmpty() && query().filter.isBlank()
                              ? tr("Samples, events and calls appear here, one line each.")
                              : tr("The shown messages have no samples, events or calls."));
    if (follows)
        m_table->scrollToBottom();
    else if (!m_table->currentIndex().isValid())
        showSelection();
    const QString count = toQt(counted(m_model->table().places.size(), "sample"));
    if (std::ranges::any_of(columns, &SampleTable::Column::isPlottable))
        setStatus(tr("%1. Double-click a number to plot it.").arg(count));
    else if (m_model->table().lacksType)
        setStatus(tr("%1. Their type is not known: add its definition to see values.").arg(count));
    else
        setStatus(m_model->rowCount() == 0 ? QString() : count);
}

void ValuesView::showSelection()
{
    const std::optional<index::RowId> row = document().selected();
    const std::optional<std::size_t> position = row ? m_model->table().positionOf(*row) : std::nullopt;
    if (m_isUpdating || !position)
        return;
    const QScopedValueRollback updating(m_isUpdating, true);
    const int sideways = m_table->horizontalScrollBar()->value();
    m_table->setCurrentIndex(
        m_model->index(static_cast<int>(*position), std::max(m_table->currentIndex().column(), 0)));
    m_table->horizontalScrollBar()->setValue(sideways);
    if (m_picture->isVisible())
        outdate();
}

bool ValuesView::isPlottable(int column) const
{
    return column >= 0 && column < m_model->columnCount() &&
           m_model->table().columns[static_cast<std::size_t>(column)].isPlottable();
}

void ValuesView::plot(int column)
{
    if (!isPlottable(column))
        return;
    const SampleTable& table = m_model->table();
    const SampleTable::Column& chosen = table.columns[static_cast<std::size_t>(column)];
    if (const wire::FieldNamePtr field = wire::Registry::find(chosen.fieldName))
        Q_EMIT plotRequested(
            chart::PlottedField::in(table.snapshot, field, table.places.back().row, table.places.back().position));
}

} // namespace reprowire::ui
