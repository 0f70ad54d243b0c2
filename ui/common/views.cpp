#include "ui/common/views.h"

#include "ui/common/eliding.h"
#include "ui/common/style.h"

#include <QAction>
#include <QFileDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMessageBox>
#include <QPainter>
#include <QRegularExpression>
#include <QTableView>
#include <QToolBar>
#include <QVBoxLayout>
#include <QWidget>

namespace reprowire::ui {

namespace {

/// While a view has the keyboard focus, the view's shortcut wins over the same shortcut in the menu bar.
class ViewShortcut final : public QObject {
public:
    explicit ViewShortcut(QAction* action) : QObject(action), m_action(action)
    {
        action->setShortcutContext(Qt::WidgetShortcut);
    }

    bool eventFilter(QObject* view, QEvent* event) override
    {
        if ((event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) ||
            !static_cast<QWidget*>(view)->hasFocus() ||
            QKeySequence(static_cast<QKeyEvent*>(event)->keyCombination()) != m_action->shortcut())
            return false;
        event->accept();
        if (event->type() == QEvent::KeyPress && m_action->isEnabled())
            m_action->trigger();
        return true;
    }

private:
    QAction* m_action;
};

} // namespace

void paintPlaceholder(QWidget* surface, const QString& text)
{
    QPainter painter(surface);
    painter.setFont({});
    painter.setPen(colorOf(Tone::Muted));
    painter.drawText(surface->rect().adjusted(16, 8, -16, -8), Qt::AlignCenter | Qt::TextWordWrap, text);
}

void showAsLines(QTableView& table)
{
    table.setItemDelegate(new ElidingDelegate(ElidingDelegate::Content::Values, &table));
    table.setSelectionBehavior(QTableView::SelectRows);
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.setTabKeyNavigation(false);
    table.setFrameShape(QTableView::NoFrame);
    table.setHorizontalScrollMode(QTableView::ScrollPerPixel);
    table.setIconSize({14, 14});
    QHeaderView* rows = table.verticalHeader();
    rows->hide();
    rows->setSectionResizeMode(QHeaderView::Fixed);
    rows->setMinimumSectionSize(1);
    rows->setDefaultSectionSize(table.fontMetrics().height() + 4);
    QHeaderView* columns = table.horizontalHeader();
    // If the header shared the table's selection model, it would ask about every row after Select All.
    columns->setSelectionModel(new QItemSelectionModel(table.model(), columns));
    columns->setHighlightSections(false);
    columns->setStretchLastSection(true);
}

QAction* makeAction(QWidget* owner, const QString& text, const QKeySequence& shortcut, const std::function<void()>& run)
{
    auto* action = new QAction(text, owner);
    action->setShortcut(shortcut);
    QObject::connect(action, &QAction::triggered, owner, run);
    owner->addAction(action);
    return action;
}

void hideMnemonicOnButtons(QAction& action)
{
    static const QRegularExpression mnemonic(R"(\([A-Z]\))");
    if (action.iconText().contains(mnemonic))
        action.setIconText(action.iconText().remove(mnemonic));
}

QToolBar* smallToolBar()
{
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});
    return bar;
}

QAction* addTool(QToolBar& bar, QWidget* view, const QString& text, const QString& image, const QKeySequence& shortcut,
                 const std::function<void()>& run)
{
    QAction* action = makeAction(view, text, shortcut, run);
    view->installEventFilter(new ViewShortcut(action));
    if (!image.isEmpty())
        action->setIcon(icon(image));
    if (!shortcut.isEmpty())
        action->setToolTip(QString("%1 (%2)").arg(action->iconText(), shortcut.toString(QKeySequence::NativeText)));
    bar.addAction(action);
    return action;
}

QVBoxLayout* stack(QWidget* holder, std::initializer_list<QWidget*> parts)
{
    auto* layout = new QVBoxLayout(holder);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* part : parts)
        layout->addWidget(part);
    return layout;
}

QString askSavePath(QWidget* parent, const QString& title, const QString& suggestion, const QString& kinds)
{
    const QFileInfo file(suggestion);
    QFileDialog dialog(parent, title, file.absolutePath(), kinds);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(file.suffix());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&dialog](const QString& kind) { dialog.setDefaultSuffix(kind.section(u'.', -1).chopped(1)); });
    dialog.selectFile(file.fileName());
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

bool askToSave(QWidget* parent, const QString& unsaved, const std::function<bool()>& save)
{
    const auto answer =
        QMessageBox::question(parent, QObject::tr("Save?"), unsaved,
                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool askToGoOn(QWidget* parent, const QString& title, const QString& text)
{
    QMessageBox box(QMessageBox::Question, title, text, QMessageBox::Ok | QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Cancel);
    return box.exec() == QMessageBox::Ok;
}

int widthOfLetters(const QWidget& widget, int count)
{
    return widget.fontMetrics().horizontalAdvance(QString(count, u'x'));
}

} // namespace reprowire::ui
