#include "ui/messages/message_table.h"

#include "core/util/text.h"
#include "ui/common/eliding.h"
#include "ui/common/settings.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/document/document.h"
#include "ui/messages/message_model.h"

#include <QHeaderView>
#include <QMenu>
#include <QScrollBar>
#include <QSettings>

namespace reprowire::ui {

namespace {

/// Calls `visit(first, end)` for runs of positions that together hold each selected position once, from the top.
template <class Visit>
void forEachSelectedRun(QItemSelection ranges, const Visit& visit)
{
    std::sort(ranges.begin(), ranges.end(),
              [](const auto& left, const auto& right) { return left.top() < right.top(); });
    int end = 0;
    for (const QItemSelectionRange& range : ranges) {
        const int first = std::max(end, range.top());
        end = std::max(end, range.bottom() + 1);
        visit(first, end);
    }
}

} // namespace

MessageTable::MessageTable(Document& document, QString settingsKey)
    : m_document(document), m_model(new MessageModel(document, this)), m_settingsKey(std::move(settingsKey))
{
    setAccessibleName(tr("Messages"));
    setModel(m_model);
    showAsLines(*this);
    for (const auto kind : {session::TableColumn::Kind::From, session::TableColumn::Kind::To})
        setItemDelegateForColumn(static_cast<int>(kind), new ElidingDelegate(ElidingDelegate::Content::Names, this));
    setUpHeaders();
    setFieldColumns(QSettings().value(m_settingsKey).toStringList());

    connect(&document, &Document::selectionChanged, this, &MessageTable::showSelection);
    connect(&document, &Document::replaced, this, [this] { m_fitted = 0; });
    connect(m_model, &MessageModel::modelReset, this, &MessageTable::showSelection, Qt::QueuedConnection);
    connect(m_model, &MessageModel::rowsAboutToBeInserted, this, [this] {
        // New rows must not push away the message that the user is reading.
        m_followsNewRows = verticalScrollBar()->value() == verticalScrollBar()->maximum() &&
                           !(m_document.selected() && isInView(currentIndex()));
    });
    connect(m_model, &MessageModel::rowsInserted, this, &MessageTable::showNewRows);
    // The names of nodes come with the analysis, and need other widths than addresses.
    connect(&document, &Document::analysed, this, [this] {
        const std::size_t named = m_document.analysisResult()->records->participants.size();
        if (std::exchange(m_fittedParticipants, named) != named && m_model->rowCount() > 0)
            fitColumns();
    });
    connect(m_model, &MessageModel::queryChanged, this, [this] { m_isNarrowed = true; });
    connect(m_model, &MessageModel::progressed, this, &MessageTable::followQuery, Qt::QueuedConnection);
    connect(&document, &Document::analysed, this, &MessageTable::followQuery, Qt::QueuedConnection);
    connect(m_model, &MessageModel::progressed, this, [this] {
        if (m_model->rowCount() == 0)
            viewport()->update();
    });
}

MessageTable::~MessageTable()
{
    storeSetting(m_settingsKey, fieldColumns());
}

QStringList MessageTable::fieldColumns() const
{
    QStringList fields;
    for (const session::TableColumn& column : m_model->columns()) {
        if (column.field)
            fields.append(toQt(column.field->name));
    }
    return fields;
}

void MessageTable::setFieldColumns(const QStringList& names)
{
    if (m_model->query().sortBy.field)
        sortByColumn(0, Qt::AscendingOrder);
    for (int column = m_model->columnCount() - 1; column >= 0; --column) {
        if (m_model->columns()[static_cast<std::size_t>(column)].field)
            m_model->removeFieldColumn(column);
    }
    for (const QString& name : names)
        addColumn(name);
}

void MessageTable::setUpHeaders()
{
    QHeaderView* header = horizontalHeader();
    header->setSectionsMovable(true);
    header->setSortIndicator(0, Qt::AscendingOrder);
    header->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(header, &QWidget::customContextMenuRequested, this, &MessageTable::showHeaderMenu);
    setSortingEnabled(true);
}

session::Rows MessageTable::selectedRows() const
{
    session::Rows rows;
    rows.reserve(selectedRowCount());
    forEachSelectedRun(selectionModel()->selection(), [&](int first, int end) {
        for (int position = first; position < end; ++position)
            rows.push_back(m_model->rowAt(position));
    });
    return rows;
}

std::size_t MessageTable::selectedRowCount() const
{
    int count = 0;
    forEachSelectedRun(selectionModel()->selection(), [&](int first, int end) { count += end - first; });
    return static_cast<std::size_t>(count);
}

void MessageTable::addColumn(const QString& fieldName)
{
    if (const wire::FieldNamePtr field = wire::Registry::find(fieldName.toStdString())) {
        const int column = m_model->addFieldColumn(field);
        setColumnWidth(column, horizontalHeader()->sectionSizeHint(column));
    }
}

void MessageTable::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    const int sideways = horizontalScrollBar()->value();
    UniformTable::currentChanged(current, previous);
    horizontalScrollBar()->setValue(sideways);
    if (current.isValid())
        m_document.select(m_model->rowAt(current.row()));
}

/// Qt makes the first row current if a view gets the focus without a current row. That would replace a selected message
/// that is hidden by the filter, or that is not listed again yet.
void MessageTable::focusInEvent(QFocusEvent* event)
{
    const bool keepsSelection = !currentIndex().isValid() && (m_document.selected() || m_document.awaitsSelection());
    QFocusEvent asByMouse(QEvent::FocusIn, Qt::MouseFocusReason);
    UniformTable::focusInEvent(keepsSelection ? &asByMouse : event);
}

void MessageTable::paintEvent(QPaintEvent* event)
{
    UniformTable::paintEvent(event);
    if (m_model->rowCount() == 0)
        paintPlaceholder(viewport(), placeholder());
}

void MessageTable::resizeEvent(QResizeEvent* event)
{
    UniformTable::resizeEvent(event);
    // On a small screen, some columns are hidden to leave room for the summary.
    const bool narrow = width() < 125 * fontMetrics().horizontalAdvance(u'0');
    for (int column = 0; column < m_model->columnCount() && !m_columnsChosen; ++column) {
        const session::TableColumn::Kind kind = m_model->columns()[static_cast<std::size_t>(column)].kind;
        if (kind == session::TableColumn::Kind::Protocol || kind == session::TableColumn::Kind::Length)
            setColumnHidden(column, narrow);
    }
}

bool MessageTable::isInView(const QModelIndex& cell) const
{
    return cell.isValid() && viewport()->rect().contains(QPoint(0, visualRect(cell).center().y()));
}

void MessageTable::showSelection()
{
    const std::optional<index::RowId> row = m_document.selected();
    if (row && currentIndex().isValid() && m_model->rowAt(currentIndex().row()) == *row)
        return;
    const int position = row ? m_model->positionFrom(*row) : -1;
    const QModelIndex cell = m_model->index(position, 0);
    const bool inView = isInView(cell);
    if (cell.isValid() && m_model->rowAt(position) == row)
        selectionModel()->setCurrentIndex(cell, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    else
        selectionModel()->clear();
    if (cell.isValid() && !inView)
        scrollTo(cell, PositionAtCenter);
}

/// Details would otherwise go on showing a message that the table no longer has.
void MessageTable::followQuery()
{
    const std::optional<index::RowId> row = m_document.selected();
    const bool isIncomplete = m_model->progress() || m_document.isReading();
    if (isIncomplete || !std::exchange(m_isNarrowed, false) || m_document.awaitsSelection())
        return;
    const int position = row ? m_model->positionFrom(*row) : -1;
    if (m_model->rowCount() == 0)
        m_document.select({});
    else if (row ? position < 0 || m_model->rowAt(position) != row : !m_document.isLive())
        m_document.select(m_model->rowAt(0));
}

void MessageTable::showNewRows()
{
    if (m_model->rowCount() >= 4 * m_fitted)
        fitColumns();
    if (m_document.isLive()) {
        if (m_followsNewRows)
            scrollToBottom();
    } else if (!m_document.selected()) {
        if (!m_document.awaitsSelection())
            m_document.select(m_model->rowAt(0));
    } else if (!currentIndex().isValid() && m_model->positionFrom(*m_document.selected()) >= 0) {
        showSelection();
    }
}

void MessageTable::fitColumns()
{
    constexpr int samples = 60;
    const int count = m_model->rowCount();
    const bool first = std::exchange(m_fitted, count) == 0;
    const int margin = fontMetrics().horizontalAdvance("00");
    for (int column = 0; column + 1 < m_model->columnCount(); ++column) {
        int width =
            fontMetrics().horizontalAdvance(m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
        for (i64 i = 0; i <= samples; ++i)
            width = std::max(
                width, fontMetrics().horizontalAdvance(
                           m_model->index(static_cast<int>(i * (count - 1) / samples), column).data().toString()));
        // Long names must leave most of the table to the summary.
        const int widest = std::clamp(viewport()->width() / 6, 8 * margin, 20 * margin);
        width = std::min(width, widest) + margin + (column == 0 ? iconSize().width() + margin / 2 : 0);

        setColumnWidth(column, first ? width : std::max(width, columnWidth(column)));
    }
}

void MessageTable::showHeaderMenu(const QPoint& position)
{
    QMenu menu;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const session::TableColumn& shown = m_model->columns()[static_cast<std::size_t>(column)];
        if (shown.field) {
            menu.addAction(tr("Remove %1").arg(translatedText(shown.title())), this,
                           [this, column, sorted = shown == m_model->query().sortBy] {
                               if (sorted)
                                   sortByColumn(0, Qt::AscendingOrder);
                               m_model->removeFieldColumn(column);
                           });
        } else if (column > 0) {
            QAction* toggle = menu.addAction(translatedText(shown.title()), this, [this, column](bool on) {
                m_columnsChosen = true;
                setColumnHidden(column, !on);
            });
            toggle->setCheckable(true);
            toggle->setChecked(!isColumnHidden(column));
        }
    }
    menu.exec(horizontalHeader()->mapToGlobal(position));
}

QString MessageTable::placeholder() const
{
    const session::Status& status = m_document.status();
    if (status.frames == 0 && !m_emptyText.isEmpty())
        return m_emptyText;
    if (m_model->progress() || m_document.isReading())
        return tr("Reading…");
    if (QString cause = m_model->whyIncomplete(); !cause.isEmpty())
        return cause;
    if (status.rows.messages() > 0 || (m_model->query().otherFrames && status.frames > 0))
        return m_document.systemSelection().isEmpty() ? tr("No message passes the filter.")
                                                      : tr("No message of the selection passes the filter.");
    if (status.frames == 0)
        return m_document.isLive() ? tr("Waiting for the first frame…") : tr("The capture has no frames.");
    return tr("No RTPS or SOME/IP message in %1.\nView > Other Frames shows them, and Analyze > Decode As overrides "
              "recognition.")
        .arg(toQt(counted(status.frames, "frame")));
}

} // namespace reprowire::ui
