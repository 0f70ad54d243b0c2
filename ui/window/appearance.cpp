#include "ui/window/appearance.h"

#include "ui/common/settings.h"
#include "ui/common/style.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenu>
#include <QSettings>

#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

namespace reprowire::ui {
namespace {

constexpr auto appearanceKey = "window/appearance";

QPalette paletteOf(bool dark)
{
    const QColor window = dark ? 0x2B2E33 : 0xEFEFEF;
    const QColor base = dark ? 0x1D1F23 : 0xFFFFFF;
    const QColor text = dark ? 0xE4E6EA : 0x000000;
    QPalette palette(dark ? QColor(0x383C43) : window, window);
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, dark ? 0x7C818A : 0x9A9A9A);
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, dark ? 0x24272C : 0xF7F7F7);
    palette.setColor(QPalette::ToolTipBase, window);
    palette.setColor(QPalette::PlaceholderText, dark ? 0x8D929B : 0x808080);
    palette.setColor(QPalette::Highlight, dark ? 0x2F6CB3 : 0x2A7FBF);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, dark ? 0x79B8FF : 0x1F5FA8);
    return palette;
}

/// Fusion draws outlines darker than the window. On a dark window, an empty check box would be invisible.
class OutlinedStyle final : public QProxyStyle {
public:
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if ((element != PE_IndicatorCheckBox && element != PE_IndicatorItemViewItemCheck) ||
            option->palette.color(QPalette::Base).lightness() > 127)
            return;
        painter->save();
        painter->setPen(colorOf(Tone::Muted));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

void applyAppearance(const QString& name)
{
    // An empty palette brings the system's colours back.
    QApplication::setPalette(name.isEmpty() ? QPalette() : paletteOf(name == "dark"));
    QToolTip::setPalette(QApplication::palette());
}

} // namespace

void restoreAppearance()
{
    QApplication::setStyle(new OutlinedStyle);
    if (const QString name = QSettings().value(appearanceKey).toString(); !name.isEmpty())
        applyAppearance(name);
}

void addAppearanceMenu(QMenu& menu)
{
    QMenu* choices = menu.addMenu(QObject::tr("&Appearance"));
    auto* group = new QActionGroup(choices);
    const auto offer = [&](const QString& text, const QString& name) {
        QAction* choice = group->addAction(choices->addAction(text, choices, [name] {
            storeSetting(appearanceKey, name);
            applyAppearance(name);
        }));
        choice->setCheckable(true);
        choice->setChecked(QSettings().value(appearanceKey).toString() == name);
    };
    offer(QObject::tr("As the &System"), {});
    offer(QObject::tr("&Light"), "light");
    offer(QObject::tr("&Dark"), "dark");
}

} // namespace reprowire::ui
