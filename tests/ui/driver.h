#pragma once

#include "tests/support/support.h"
#include "ui/compose/compose_page.h"
#include "ui/details/field_view.h"
#include "ui/filter/filter_edit.h"
#include "ui/messages/message_model.h"
#include "ui/messages/message_table.h"
#include "ui/window/inspect_page.h"
#include "ui/window/main_window.h"

#include "ui/timeline/timeline_panel.h"
#include "ui/views/view_tabs.h"
#include <QAbstractItemModelTester>
#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QSettings>

namespace reprowire::test {

/// The real window with settings of its own, operated by keys and clicks.
class Driver {
public:
    Driver()
    {
        window.resize(1366, 768);
        window.show();
        activate();
    }

    template <class Widget>
    Widget& find(const QString& name = {}) const
    {
        for (Widget* widget : window.findChildren<Widget*>()) {
            if (widget->isVisible() &&
                (name.isEmpty() || widget->objectName() == name || widget->accessibleName() == name))
                return *widget;
        }
        qFatal("no visible %s named \"%s\"", Widget::staticMetaObject.className(), qPrintable(name));
    }

    ui::MessageTable& table() const { return window.findChild<ui::InspectPage*>()->table(); }
    ui::MessageModel& rows() const { return table().messages(); }
    QString cell(int row, int column) const { return rows().index(row, column).data().toString(); }

    void checkModels()
    {
        for (QAbstractItemView* view : window.findChildren<QAbstractItemView*>()) {
            if (QByteArray(view->model()->metaObject()->className()).startsWith("reprowire"))
                new QAbstractItemModelTester(view->model(), &window);
        }
    }
    [[nodiscard]] bool settle() const
    {
        return QTest::qWaitFor(
            [this] {
                // The table finds its selection again one event after its rows are replaced.
                QCoreApplication::sendPostedEvents();
                return !document.isBusy() && !(document.isOpen() && rows().progress()) &&
                       !window.findChild<ui::InspectPage*>()->timeline().isPlotting() &&
                       std::ranges::none_of(window.findChildren<ui::ViewTabs*>(), &ui::ViewTabs::isUpdating);
            },
            static_cast<int>(patience.count()));
    }
    [[nodiscard]] bool open(const QString& path)
    {
        document.open(path);
        return settle();
    }
    void press(const char* keys)
    {
        activate();
        QTest::keySequence(&window, QKeySequence(keys));
        QCoreApplication::sendPostedEvents();
    }
    /// Replaces the text that has the focus, and presses Enter.
    static void enter(QWidget* widget, const QString& text)
    {
        widget->setFocus();
        QTest::keyClick(widget, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(widget, Qt::Key_Delete);
        QTest::keyClicks(widget, text);
        QTest::keyClick(widget, Qt::Key_Return);
        // An editor commits its text in one queued event, and the edit is applied in the next.
        for (int round = 0; round < 3; ++round) {
            QCoreApplication::processEvents();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }
    }
    /// Edits a field on the Compose page.
    void editField(const char* name, const QString& text)
    {
        QVERIFY(find<ui::FieldView>("Fields to edit").selectField(name));
        press("F2");
        enter(QApplication::focusWidget(), text);
    }
    [[nodiscard]] bool filter(const QString& text) const
    {
        enter(&find<ui::FilterEdit>(), text);
        return settle();
    }
    static void click(QAbstractItemView& view, const QModelIndex& index)
    {
        view.scrollTo(index);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
    }
    void trigger(const QString& text, const QWidget* within = nullptr) const
    {
        for (QAction* action : (within ? within : &window)->findChildren<QAction*>()) {
            const auto* page = window.findChild<ui::ComposePage*>();
            const bool elsewhere = !page->isVisible() && page->isAncestorOf(qobject_cast<QWidget*>(action->parent()));
            if (action->text().remove(u'&') == text && action->isEnabled() && !elsewhere)
                return action->trigger();
        }
        qFatal("no enabled action \"%s\"", qPrintable(text));
    }
    /// Fills in the next modal dialog.
    template <class Dialog, class Fill>
    void answer(Fill fill)
    {
        QTimer::singleShot(5, &window, [this, fill] {
            if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget()))
                fill(*dialog);
            else
                answer<Dialog>(fill);
        });
    }

private:
    static bool useOwnSettings()
    {
        for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
            qputenv(variable, scratch("home").toUtf8());
        QCoreApplication::setOrganizationName("reprowire");
        QSettings().clear();
        return QDir(scratch("home")).removeRecursively();
    }
    void activate()
    {
        window.activateWindow();
        if (!QTest::qWaitForWindowActive(&window))
            qFatal("the window does not become active");
    }

    const bool m_isolated = useOwnSettings();

public:
    /// How long `settle` waits.
    std::chrono::milliseconds patience = std::chrono::seconds(30);
    ui::Document document;
    ui::MainWindow window{document};
};

} // namespace reprowire::test
