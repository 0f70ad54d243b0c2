#include "ui/common/eliding.h"

#include <QApplication>
#include <QRegularExpression>

namespace reprowire::ui {

QString elidedKeepingNumbers(const QString& text, const QFontMetrics& metrics, int width)
{
    static const QRegularExpression number(R"((?<![\w.])-?\d+(\.\d+)?(e[-+]\d+)?(?![\w.]))");
    QString shorter = metrics.elidedText(text, Qt::ElideRight, width);
    const qsizetype cut = shorter.size() - 1;
    for (auto matches = number.globalMatch(text); shorter != text && matches.hasNext();) {
        const QRegularExpressionMatch match = matches.next();
        if (match.capturedStart() >= cut)
            break;
        if (match.capturedEnd() <= cut)
            continue;
        if (match.capturedStart() > 0)
            return text.left(match.capturedStart()) + u'…';
        const QString exponent = match.captured(2);
        return metrics.elidedText(match.captured().chopped(exponent.size()) + (exponent.isEmpty() ? "" : "…"),
                                  Qt::ElideRight, width - metrics.horizontalAdvance(exponent)) +
               exponent;
    }
    return shorter;
}

void ElidingDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QStyleOptionViewItem item = option;
    initStyleOption(&item, index);
    const QStyle* style = item.widget ? item.widget->style() : QApplication::style();
    const int margins = 2 * (style->pixelMetric(QStyle::PM_FocusFrameHMargin, nullptr, item.widget) + 1);
    if (m_content == Content::Names) {
        item.textElideMode = Qt::ElideMiddle;
    } else {
        // Qt lays out all of a text before it cuts it, and a cell shows fewer letters than it has pixels.
        constexpr int fewestKept = 100;
        item.text.truncate(std::max(item.rect.width(), fewestKept));
        item.text = elidedKeepingNumbers(
            item.text, item.fontMetrics,
            style->subElementRect(QStyle::SE_ItemViewItemText, &item, item.widget).width() - margins - 1);
    }
    style->drawControl(QStyle::CE_ItemViewItem, &item, painter, item.widget);
}

} // namespace reprowire::ui
