#pragma once

#include <QStyledItemDelegate>

namespace reprowire::ui {

/// Shortens a text at its end, but never inside a number: "1.23…" would hide that the number ends in "e-17". A text
/// that is only one number loses digits from its middle.
QString elidedKeepingNumbers(const QString& text, const QFontMetrics& metrics, int width);

/// Shortens the texts of cells that do not fit.
class ElidingDelegate : public QStyledItemDelegate {
public:
    /// A name is shortened in its middle, because long names of ROS 2 differ at their ends.
    enum class Content : quint8 { Values, Names };

    ElidingDelegate(Content content, QObject* parent) : QStyledItemDelegate(parent), m_content(content) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    Content m_content;
};

} // namespace reprowire::ui
