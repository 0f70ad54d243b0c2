#pragma once

#include <QObject>

#include <functional>

class QAction;

namespace reprowire::ui {

class Banner;

/// Shows errors in a banner. If the right to capture is missing, it adds a button that grants the right.
class GrantOffer final : public QObject {
    Q_OBJECT
public:
    explicit GrantOffer(Banner& banner);

    /// `retry` runs once the right is granted. Without it, the banner asks the user to try again.
    void showError(const QString& error, const std::function<void()>& retry = {});

private:
    void askAndGrant();

    Banner& m_banner;
    QAction* m_action;
    /// The error with the command, which is shown again if the right is not granted.
    QString m_error;
    std::function<void()> m_retry;
};

} // namespace reprowire::ui
