#pragma once

#include "ui/common/style.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace reprowire::ui {

/// A message inside the window, not in a dialog. The user can copy its text and close it.
class Banner final : public QWidget {
    Q_OBJECT
public:
    explicit Banner(QWidget* parent = nullptr);

    /// With an action, the banner has a button for it.
    void say(Tone tone, const QString& text, QAction* action = nullptr);
    /// The message, or an empty text while the banner is hidden.
    QString text() const;

private:
    QLabel* m_icon;
    QLabel* m_text;
    QPushButton* m_button;
    QAction* m_action = nullptr;
};

} // namespace reprowire::ui
