#pragma once

#include <QKeySequence>

#include <functional>

class QAction;
class QWidget;

namespace reprowire::ui {

/// Says in an empty view what would fill it.
void paintPlaceholder(QWidget* surface, const QString& text);

/// Adds an action whose shortcut works for as long as `owner` is visible.
QAction* makeAction(QWidget* owner, const QString& text, const QKeySequence& shortcut,
                    const std::function<void()>& run);

} // namespace reprowire::ui
