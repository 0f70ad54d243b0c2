#pragma once

#include <QKeySequence>

#include <functional>

class QAction;
class QToolBar;
class QVBoxLayout;
class QWidget;

namespace reprowire::ui {

/// Says in an empty view what would fill it.
void paintPlaceholder(QWidget* surface, const QString& text);

/// Adds an action whose shortcut works for as long as `owner` is visible.
QAction* makeAction(QWidget* owner, const QString& text, const QKeySequence& shortcut,
                    const std::function<void()>& run);

/// Chinese puts a menu's mnemonic in brackets, which Qt leaves on a tool button.
void hideMnemonicOnButtons(QAction& action);

/// The row of small buttons above a view.
QToolBar* smallToolBar();
/// Adds an action to the bar and to the view, in which its shortcut works. `image` may be empty.
QAction* addTool(QToolBar& bar, QWidget* view, const QString& text, const QString& image, const QKeySequence& shortcut,
                 const std::function<void()>& run);

/// Lays the parts out in `holder`, one above the other with no gaps.
QVBoxLayout* stack(QWidget* holder, std::initializer_list<QWidget*> parts);

/// Empty if the user cancels. `kinds` are as in "Text (*.txt);;JSON (*.json)", and give a name with no suffix its own.
QString askSavePath(QWidget* parent, const QString& title, const QString& suggestion, const QString& kinds);
/// Offers to save work that is about to go. False if it is to stay.
bool askToSave(QWidget* parent, const QString& unsaved, const std::function<bool()>& save);

/// Of Latin letters; a Chinese font's average character is twice as wide.
int widthOfLetters(const QWidget& widget, int count);

} // namespace reprowire::ui
