#include "ui/timeline/legend.h"

#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/timeline/painter_canvas.h"

#include <QKeyEvent>
#include <QPainter>

namespace reprowire::ui {

namespace {

constexpr int side = 16;

QPixmap pictureOf(const chart::Plot::Key& key, double ratio)
{
    QPixmap picture(QSize(side, side) * ratio);
    picture.setDevicePixelRatio(ratio);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    PainterCanvas canvas(painter);
    chart::drawKey(key, {side / 2.0, side / 2.0}, canvas);
    return picture;
}

} // namespace

Legend::Legend()
{
    setAccessibleName(tr("Legend"));
    setToolTip(tr("Click an entry to hide it, or to bring it back."));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setSelectionMode(NoSelection);
    setFrameShape(NoFrame);
    setIconSize({side, side});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.9);
    setFont(small);
    setFixedHeight(side + 2);
    connect(this, &QListWidget::itemPressed, this, &Legend::toggle);
}

void Legend::setKeys(const std::vector<chart::Plot::Key>& keys)
{
    if (std::exchange(m_keys, keys) == keys)
        return;
    clear();
    for (const chart::Plot::Key& key : keys)
        addItem(new QListWidgetItem(pictureOf(key, devicePixelRatioF()), translatedText(key.name) + "  "));
    restyle();
    fitHeight();
}

void Legend::resizeEvent(QResizeEvent* event)
{
    QListWidget::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitHeight();
}

void Legend::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space && currentItem())
        toggle(currentItem());
    else
        QListWidget::keyPressEvent(event);
}

void Legend::toggle(const QListWidgetItem* item)
{
    const std::string& name = m_keys[static_cast<std::size_t>(row(item))].name;
    if (m_hidden.erase(name) == 0)
        m_hidden.insert(name);
    restyle();
    Q_EMIT toggled();
}

void Legend::restyle()
{
    for (int i = 0; i < count(); ++i) {
        QFont style = font();
        style.setStrikeOut(m_hidden.contains(m_keys[static_cast<std::size_t>(i)].name));
        item(i)->setFont(style);
        item(i)->setData(Qt::ForegroundRole, style.strikeOut() ? colorOf(Tone::Muted) : QVariant());
    }
}

void Legend::fitHeight()
{
    constexpr int mostLines = 2;
    if (count() == 0)
        return;
    doItemsLayout();
    const QRect first = rectForIndex(model()->index(0, 0));
    setFixedHeight(std::min(rectForIndex(model()->index(count() - 1, 0)).bottom() + 1, mostLines * first.height()) + 2);
}

} // namespace reprowire::ui
