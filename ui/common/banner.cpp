#include "ui/common/banner.h"

#include "ui/common/text.h"

#include <QAction>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace reprowire::ui {

Banner::Banner(QWidget* parent) : QWidget(parent), m_icon(new QLabel), m_text(plainLabel()), m_button(new QPushButton)
{
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_text->setWordWrap(true);
    auto* dismiss = new QToolButton;
    dismiss->setIcon(icon("close"));
    dismiss->setAutoRaise(true);
    dismiss->setToolTip(tr("Dismiss"));
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    m_button->setObjectName("offer");
    connect(m_button, &QPushButton::clicked, this, [this] {
        hide();
        m_action->trigger();
    });

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 4, 4, 4);
    layout->addWidget(m_icon);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_button);
    layout->addWidget(dismiss, 0, Qt::AlignTop);
    setAutoFillBackground(true);
    hide();
}

void Banner::say(Tone tone, const QString& text, QAction* action)
{
    m_action = action;
    m_button->setVisible(action != nullptr);
    m_button->setText(action ? action->text() : QString());
    setTint(this, QPalette::Window, tone);
    m_icon->setPixmap(iconOf(tone).pixmap(16));
    m_text->setText(text);
    show();
}

QString Banner::text() const
{
    return isHidden() ? QString() : m_text->text();
}

} // namespace reprowire::ui
