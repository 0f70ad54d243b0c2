#include "ui/views/line_table.h"

#include "ui/common/views.h"

#include <QHeaderView>

namespace reprowire::ui {

LineTable::LineTable(const QString& name, QAbstractItemModel* model)
{
    setAccessibleName(name);
    setModel(model);
    showAsLines(*this);
}

void LineTable::setEmptyText(const QString& text)
{
    m_emptyText = text;
    viewport()->update();
}

void LineTable::fitColumns(bool mayShrink, const std::function<int(int column)>& mostLetters)
{
    constexpr int measuredLines = 24;
    const int count = model()->rowCount();
    const int margin = fontMetrics().horizontalAdvance("00");
    for (int column = 0; column < model()->columnCount(); ++column) {
        int width = 0;
        for (int i = 0; i < std::min(count, measuredLines); ++i) {
            const QModelIndex cell =
                model()->index(i < measuredLines / 2 || count <= measuredLines ? i : count - measuredLines + i, column);
            const int icon = cell.data(Qt::DecorationRole).isValid() ? iconSize().width() + margin / 2 : 0;
            width = std::max(width, fontMetrics().horizontalAdvance(cell.data().toString().left(200)) + icon);
        }
        width = std::max(std::min(width, widthOfLetters(*this, mostLetters(column))) + margin,
                         horizontalHeader()->sectionSizeHint(column));
        if (mayShrink || width > columnWidth(column))
            setColumnWidth(column, width);
    }
}

void LineTable::paintEvent(QPaintEvent* event)
{
    UniformTable::paintEvent(event);
    if (model()->rowCount() == 0)
        paintPlaceholder(viewport(), m_emptyText);
}

} // namespace reprowire::ui
