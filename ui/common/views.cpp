#include "ui/common/views.h"

#include "ui/common/style.h"

#include <QAction>
#include <QPainter>
#include <QWidget>

namespace reprowire::ui {

void paintPlaceholder(QWidget* surface, const QString& text)
{
    QPainter painter(surface);
    painter.setFont({});
    painter.setPen(colorOf(Tone::Muted));
    painter.drawText(surface->rect().adjusted(16, 8, -16, -8), Qt::AlignCenter | Qt::TextWordWrap, text);
}

QAction* makeAction(QWidget* owner, const QString& text, const QKeySequence& shortcut, const std::function<void()>& run)
{
    auto* action = new QAction(text, owner);
    action->setShortcut(shortcut);
    QObject::connect(action, &QAction::triggered, owner, run);
    owner->addAction(action);
    return action;
}

} // namespace reprowire::ui
