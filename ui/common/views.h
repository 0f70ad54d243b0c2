#pragma once

#include <QKeySequence>

#include <functional>

class QAction;
class QTableView;
class QToolBar;
class QVBoxLayout;
class QWidget;

namespace reprowire::ui {

/// Paints a text in an empty view. The text should say what would fill the view.
void paintPlaceholder(QWidget* surface, const QString& text);

/// Gives a table rows of one line each, with no grid. Set the table's model first.
void showAsLines(QTableView& table);

/// Adds an action whose shortcut works for as long as `owner` is visible.
QAction* makeAction(QWidget* owner, const QString& text, const QKeySequence& shortcut,
                    const std::function<void()>& run);

/// Chinese writes a menu's mnemonic in brackets, and Qt would also show those brackets on a tool button.
void hideMnemonicOnButtons(QAction& action);

/// Makes the row of small buttons above a view.
QToolBar* smallToolBar();
/// Adds an action to the bar and to the view. Its shortcut works while the view has the focus. `image` may be empty.
QAction* addTool(QToolBar& bar, QWidget* view, const QString& text, const QString& image, const QKeySequence& shortcut,
                 const std::function<void()>& run);

/// Lays the widgets out in `holder`, one above the other with no gaps.
QVBoxLayout* stack(QWidget* holder, std::initializer_list<QWidget*> parts);

/// Asks for a file name, and returns an empty one if the user cancels. `kinds` is a list such as "Text (*.txt);;JSON
/// (*.json)". A name with no suffix gets the suffix of the chosen kind.
QString askSavePath(QWidget* parent, const QString& title, const QString& suggestion, const QString& kinds);
/// Asks whether to save work that is about to be discarded. Returns false if the work must stay open.
bool askToSave(QWidget* parent, const QString& unsaved, const std::function<bool()>& save);

/// Asks before something is lost. The text is plain. Returns false if the user cancels.
bool askToGoOn(QWidget* parent, const QString& title, const QString& text);

/// The width of `count` Latin letters. Qt's average character width is twice as large in a Chinese font.
int widthOfLetters(const QWidget& widget, int count);

} // namespace reprowire::ui
