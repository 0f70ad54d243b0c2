#pragma once

#include <QTableView>

namespace reprowire::ui {

/// A table whose rows are equally high and are selected whole. Its cost does not depend on the number of rows.
///
/// Qt's vertical header keeps a record for each row, and adds up their heights in an int. So this table gives that
/// header no rows, and places the rows itself. The header only says how high a row is. `QTableView::rowAt`,
/// `rowViewportPosition`, hidden rows and spans do not work; use `indexAt` and `visualRect`.
class UniformTable : public QTableView {
    Q_OBJECT
public:
    UniformTable();

    int rowHeight(int row = 0) const;

    QRect visualRect(const QModelIndex& cell) const override;
    QModelIndex indexAt(const QPoint& point) const override;
    void scrollTo(const QModelIndex& cell, ScrollHint hint = EnsureVisible) override;
    void reset() override;

protected:
    void dataChanged(const QModelIndex& topLeft, const QModelIndex& bottomRight, const QList<int>& roles) override;
    void rowsInserted(const QModelIndex& parent, int first, int last) override;
    void rowsAboutToBeRemoved(const QModelIndex& parent, int first, int last) override;
    void updateGeometries() override;
    void scrollContentsBy(int dx, int dy) override;
    int verticalOffset() const override;
    int sizeHintForColumn(int column) const override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    void setSelection(const QRect& area, QItemSelectionModel::SelectionFlags command) override;
    QRegion visualRegionForSelection(const QItemSelection& selection) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    /// This search is turned off, because Qt would ask for every row to find the typed letters.
    void keyboardSearch(const QString& /*typed*/) override {}

private:
    int rowCount() const;
    int topRow() const;
    /// The number of rows that fit in the viewport completely, and at least 1.
    int rowsPerPage() const;
    /// The row after the last one of which a part is in the viewport.
    int endOfPage() const;
    /// The row's upper edge in the viewport.
    int topOf(int row) const;
    /// The inverse of `topOf`. The row may lie outside the model.
    int rowAtHeight(int y) const;
    /// The columns that are not hidden, from left to right.
    QList<int> shownColumns() const;

    /// The top row at the time of the latest mouse press.
    int m_topRowAtPress = 0;
    bool m_isUpdatingGeometries = false;
};

} // namespace reprowire::ui
