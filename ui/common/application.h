#pragma once

#include <QApplication>

namespace reprowire::ui {

/// Catches exceptions on the window's thread. Only the action that threw is lost: the window reports the failure and
/// stays open, with the capture and the user's unsaved work.
class Application final : public QApplication {
    Q_OBJECT
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override;
};

/// Carries the failures that have no caller to return them to. The main window shows them in its banner.
class FailureReporter final : public QObject {
    Q_OBJECT
public:
    static FailureReporter& instance();
    static void report(const QString& message) { Q_EMIT instance().failed(message); }

Q_SIGNALS:
    void failed(const QString& message);
};

} // namespace reprowire::ui
