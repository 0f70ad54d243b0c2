#include "ui/common/uniform_table.h"

#include <QHeaderView>
#include <QPaintEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStringListModel>

namespace reprowire::ui {

namespace {

/// Qt describes a selection by the pixels of its two ends, and the pixels of all rows do not fit in an int. So rows
/// that are farther than this from the top row count as one pixel high.
constexpr int fullHeightRows = 1 << 20;

class HeaderWithoutRows final : public QHeaderView {
public:
    explicit HeaderWithoutRows(QWidget* table) : QHeaderView(Qt::Vertical, table)
    {
        QHeaderView::setModel(new QStringListModel(this));
    }

    void setModel(QAbstractItemModel* /*model*/) override {}
    void setSelectionModel(QItemSelectionModel* /*selection*/) override {}
};

} // namespace

UniformTable::UniformTable()
{
    setVerticalHeader(new HeaderWithoutRows(this));
    verticalHeader()->hide();
    setSelectionBehavior(SelectRows);
    setVerticalScrollMode(ScrollPerItem);
    setHorizontalScrollMode(ScrollPerPixel);
    // Only this function hides the button in the corner between the headers.
    QTableView::updateGeometries();
}

int UniformTable::rowHeight(int /*row*/) const
{
    return std::max(verticalHeader()->defaultSectionSize(), 1);
}

int UniformTable::rowCount() const
{
    return model() ? model()->rowCount() : 0;
}

int UniformTable::topRow() const
{
    return verticalScrollBar()->value();
}

int UniformTable::rowsPerPage() const
{
    return std::max(viewport()->height() / rowHeight(), 1);
}

int UniformTable::endOfPage() const
{
    return std::min(rowAtHeight(viewport()->height() - 1) + 1, rowCount());
}

int UniformTable::topOf(int row) const
{
    const int distance = row - topRow();
    const int near = std::clamp(distance, -fullHeightRows, fullHeightRows);
    return near * rowHeight() + (distance - near);
}

int UniformTable::rowAtHeight(int y) const
{
    const int limit = fullHeightRows * rowHeight();
    const int near = std::clamp(y, -limit, limit);
    // Dividing a number that is not negative rounds down, also for the rows above the viewport.
    return topRow() + (near + limit) / rowHeight() - fullHeightRows + (y - near);
}

QList<int> UniformTable::shownColumns() const
{
    QList<int> columns;
    for (int position = 0; position < horizontalHeader()->count(); ++position) {
        if (const int column = horizontalHeader()->logicalIndex(position); !isColumnHidden(column))
            columns.append(column);
    }
    return columns;
}

QRect UniformTable::visualRect(const QModelIndex& cell) const
{
    if (!cell.isValid())
        return {};
    const int top = topOf(cell.row());
    return {columnViewportPosition(cell.column()), top, columnWidth(cell.column()), topOf(cell.row() + 1) - top};
}

QModelIndex UniformTable::indexAt(const QPoint& point) const
{
    return model() ? model()->index(rowAtHeight(point.y()), columnAt(point.x())) : QModelIndex();
}

void UniformTable::scrollTo(const QModelIndex& cell, ScrollHint hint)
{
    if (!cell.isValid() || isColumnHidden(cell.column()))
        return;
    executeDelayedItemsLayout();
    const int left = horizontalHeader()->sectionPosition(cell.column());
    const int right = left + columnWidth(cell.column());
    horizontalScrollBar()->setValue(
        std::min(left, std::max(horizontalScrollBar()->value(), right - viewport()->width())));

    const int topIfLast = cell.row() - rowsPerPage() + 1;
    switch (hint) {
    case EnsureVisible: verticalScrollBar()->setValue(std::clamp(topRow(), topIfLast, cell.row())); break;
    case PositionAtTop: verticalScrollBar()->setValue(cell.row()); break;
    case PositionAtBottom: verticalScrollBar()->setValue(topIfLast); break;
    case PositionAtCenter: verticalScrollBar()->setValue(cell.row() - (rowsPerPage() - 1) / 2); break;
    }
}

void UniformTable::reset()
{
    QTableView::reset();
    updateGeometries();
}

void UniformTable::dataChanged(const QModelIndex& topLeft, const QModelIndex& bottomRight, const QList<int>& roles)
{
    // Some versions of Qt visit each of the cells.
    const int first = std::max(topLeft.row(), topRow());
    const int last = std::min(bottomRight.row(), endOfPage() - 1);
    if (first > last)
        return;
    QTableView::dataChanged(topLeft.siblingAtRow(first), bottomRight.siblingAtRow(last), roles);
    viewport()->update();
}

void UniformTable::rowsInserted(const QModelIndex& parent, int first, int last)
{
    QTableView::rowsInserted(parent, first, last);
    updateGeometries();
    if (first < endOfPage())
        viewport()->update();
}

void UniformTable::rowsAboutToBeRemoved(const QModelIndex& parent, int first, int last)
{
    QTableView::rowsAboutToBeRemoved(parent, first, last);
    scheduleDelayedItemsLayout();
}

void UniformTable::updateGeometries()
{
    if (m_isUpdatingGeometries)
        return;
    const QScopedValueRollback updating(m_isUpdatingGeometries, true);
    QHeaderView* header = horizontalHeader();
    const int headerHeight = header->isHidden() ? 0 : header->sizeHint().height();
    setViewportMargins(0, headerHeight, 0, 0);
    header->setGeometry(viewport()->x(), viewport()->y() - headerHeight, viewport()->width(), headerHeight);

    // Each scroll bar takes room, and could otherwise keep the other one in place when neither is needed.
    const QSize most = maximumViewportSize();
    const bool fits = header->length() <= most.width() && rowCount() <= most.height() / rowHeight();
    horizontalScrollBar()->setSingleStep(3 * rowHeight());
    horizontalScrollBar()->setPageStep(viewport()->width());
    horizontalScrollBar()->setRange(0, fits ? 0 : std::max(header->length() - viewport()->width(), 0));
    verticalScrollBar()->setSingleStep(1);
    verticalScrollBar()->setPageStep(rowsPerPage());
    verticalScrollBar()->setRange(0, fits ? 0 : std::max(rowCount() - rowsPerPage(), 0));
}

void UniformTable::scrollContentsBy(int /*dx*/, int /*dy*/)
{
    horizontalHeader()->setOffset(horizontalScrollBar()->value());
    viewport()->update();
}

/// Qt only takes differences of this value, to find the start of a drag again after the table has scrolled.
int UniformTable::verticalOffset() const
{
    return -topOf(m_topRowAtPress);
}

void UniformTable::mousePressEvent(QMouseEvent* event)
{
    m_topRowAtPress = topRow();
    QTableView::mousePressEvent(event);
}

int UniformTable::sizeHintForColumn(int column) const
{
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    int width = 0;
    for (int row = topRow(); row < endOfPage(); ++row) {
        const QModelIndex cell = model()->index(row, column);
        width = std::max(width, itemDelegateForIndex(cell)->sizeHint(option, cell).width());
    }
    return width;
}

QModelIndex UniformTable::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers)
{
    const QList<int> columns = shownColumns();
    if (rowCount() == 0 || columns.isEmpty())
        return {};
    if (!currentIndex().isValid())
        return model()->index(0, columns.front());
    int row = currentIndex().row();
    qsizetype position = std::max<qsizetype>(columns.indexOf(currentIndex().column()), 0);
    const bool toCorner = modifiers.testFlag(Qt::ControlModifier);
    switch (action) {
    case MoveUp: --row; break;
    case MoveDown: ++row; break;
    case MovePageUp: row -= rowsPerPage(); break;
    case MovePageDown: row += rowsPerPage(); break;
    case MoveLeft:
    case MovePrevious: --position; break;
    case MoveRight:
    case MoveNext: ++position; break;
    case MoveHome:
        position = 0;
        row = toCorner ? 0 : row;
        break;
    case MoveEnd:
        position = columns.size() - 1;
        row = toCorner ? rowCount() - 1 : row;
        break;
    }
    return model()->index(std::clamp(row, 0, rowCount() - 1),
                          columns[std::clamp<qsizetype>(position, 0, columns.size() - 1)]);
}

void UniformTable::setSelection(const QRect& area, QItemSelectionModel::SelectionFlags command)
{
    const int first = rowAtHeight(std::min(area.top(), area.bottom()));
    const int last = rowAtHeight(std::max(area.top(), area.bottom()));
    if (first >= 0 && last < rowCount())
        selectionModel()->select({model()->index(first, 0), model()->index(last, model()->columnCount() - 1)}, command);
}

QRegion UniformTable::visualRegionForSelection(const QItemSelection& selection) const
{
    QRegion region;
    for (const QItemSelectionRange& range : selection) {
        const int first = std::max(range.top(), topRow());
        const int end = std::min(range.bottom() + 1, endOfPage());
        if (first < end)
            region += QRect(0, topOf(first), viewport()->width(), (end - first) * rowHeight());
    }
    return region;
}

void UniformTable::paintEvent(QPaintEvent* event)
{
    QPainter painter(viewport());
    QStyleOptionViewItem common;
    initViewItemOption(&common);
    if (isEnabled())
        common.palette.setCurrentColorGroup(QPalette::Normal);
    const QList<int> columns = shownColumns();
    for (int row = topRow(); row < endOfPage(); ++row) {
        for (const int column : columns) {
            const QModelIndex cell = model()->index(row, column);
            QStyleOptionViewItem option = common;
            option.rect = visualRect(cell);
            if (!event->region().intersects(option.rect))
                continue;
            option.state.setFlag(QStyle::State_Selected, selectionModel()->isSelected(cell));
            option.state.setFlag(QStyle::State_HasFocus, hasFocus() && cell == currentIndex());
            style()->drawPrimitive(QStyle::PE_PanelItemViewRow, &option, &painter, this);
            itemDelegateForIndex(cell)->paint(&painter, option, cell);
        }
    }
}

} // namespace reprowire::ui
