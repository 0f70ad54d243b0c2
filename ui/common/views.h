#pragma once

#include <QKeySequence>

#include <functional>

class QAction;
class QToolBar;
class QWidget;

namespace reprowire::ui {

/// Says in an empty view what would fill it.
void paintPlaceholder(QWidget* surface, const QString& text);

/// Adds an action whose shortcut works for as long as `owner` is visible.
QAction* makeAction(QWidget* owner, const QString& text, const QKeySequence& shortcut,
                    const std::function<void()>& run);

/// The row of small buttons above a view.
QToolBar* smallToolBar();
/// Adds an action to the bar and to the view, in which its shortcut works. `image` may be empty.
QAction* addTool(QToolBar& bar, QWidget* view, const QString& text, const QString& image, const QKeySequence& shortcut,
                 const std::function<void()>& run);

/// Empty if the user cancels. A name with no suffix gets that of `suggestion`.
QString askSavePath(QWidget* parent, const QString& title, const QString& suggestion, const QString& filter);

} // namespace reprowire::ui
