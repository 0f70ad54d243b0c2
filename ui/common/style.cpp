#include "ui/common/style.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>
#include <QWidget>

namespace reprowire::ui {
namespace {

QColor mix(const QColor& base, const QColor& added, float share)
{
    const auto blend = [&](float from, float to) { return from + (to - from) * share; };
    return QColor::fromRgbF(blend(base.redF(), added.redF()), blend(base.greenF(), added.greenF()),
                            blend(base.blueF(), added.blueF()));
}

/// An icon that is drawn again each time, so that it follows the current size and palette.
class TintedIcon final : public QIconEngine {
public:
    TintedIcon(QString name, Tone tone) : m_name(std::move(name)), m_tone(tone) {}

    QIconEngine* clone() const override { return new TintedIcon(m_name, m_tone); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QPalette palette = QApplication::palette();
        const QColor color = mode == QIcon::Disabled   ? palette.color(QPalette::Disabled, QPalette::Text)
                             : mode == QIcon::Selected ? palette.color(QPalette::HighlightedText)
                                                       : colorOf(m_tone);
        const QString key = QString("%1 %2 %3").arg(m_name, color.name(), QString::number(size.width()));
        QPixmap picture;
        QFile file(":/icons/" + m_name + ".svg");
        if (size.isEmpty() || QPixmapCache::find(key, &picture) || !file.open(QIODevice::ReadOnly))
            return picture;
        picture = QPixmap(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        QSvgRenderer(file.readAll().replace("currentColor", color.name().toLatin1())).render(&painter);
        painter.end();
        QPixmapCache::insert(key, picture);
        return picture;
    }

private:
    QString m_name;
    Tone m_tone;
};

/// Applies a widget's own colours again when the application's palette changes.
class PaletteFollower final : public QObject {
public:
    static PaletteFollower& of(QWidget* widget)
    {
        auto* known = widget->findChild<QObject*>("colorist", Qt::FindDirectChildrenOnly);
        return known ? *static_cast<PaletteFollower*>(known) : *new PaletteFollower(widget);
    }

    void set(std::function<void(QPalette&)> color)
    {
        m_color = std::move(color);
        apply();
    }

private:
    explicit PaletteFollower(QWidget* widget) : QObject(widget)
    {
        setObjectName("colorist");
        widget->installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::PaletteChange && m_base != QApplication::palette().color(QPalette::Base))
            apply();
        return false;
    }

    void apply()
    {
        m_base = QApplication::palette().color(QPalette::Base);
        QPalette colors;
        m_color(colors);
        static_cast<QWidget*>(parent())->setPalette(colors);
    }

    std::function<void(QPalette&)> m_color;
    QColor m_base;
};

} // namespace

QColor colorOf(Tone tone)
{
    const QPalette palette = QApplication::palette();
    const bool dark = palette.color(QPalette::Base).lightness() < 128;
    switch (tone) {
    case Tone::Plain: break;
    case Tone::Muted: return mix(palette.color(QPalette::Base), palette.color(QPalette::Text), 0.6F);
    case Tone::Accent:
    case Tone::Info: return dark ? QColor(0x79B8FF) : QColor(0x1F5FA8);
    case Tone::Good: return dark ? QColor(0x6FD08C) : QColor(0x1B7A3D);
    case Tone::Warning: return dark ? QColor(0xF2B84B) : QColor(0xA35F00);
    case Tone::Error: return dark ? QColor(0xFF8585) : QColor(0xC0262D);
    }
    return palette.color(QPalette::Text);
}

QColor tintOf(Tone tone)
{
    return mix(QApplication::palette().color(QPalette::Base), colorOf(tone), 0.14F);
}

QIcon icon(const QString& name, Tone tone)
{
    return QIcon(new TintedIcon(name, tone));
}

QIcon iconOf(Tone tone)
{
    return icon(tone == Tone::Error     ? "error"
                : tone == Tone::Warning ? "warning"
                : tone == Tone::Good    ? "good"
                                        : "note",
                tone);
}

QFont fixedFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

void setTone(QWidget* widget, Tone tone)
{
    PaletteFollower::of(widget).set(
        [widget, tone](QPalette& colors) { colors.setColor(widget->foregroundRole(), colorOf(tone)); });
}

void setTint(QWidget* widget, QPalette::ColorRole role, std::optional<Tone> tone)
{
    PaletteFollower::of(widget).set([role, tone](QPalette& colors) {
        if (tone)
            colors.setColor(role, tintOf(*tone));
    });
}

} // namespace reprowire::ui
