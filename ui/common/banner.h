#pragma once

#include "ui/common/style.h"

#include <QWidget>

class QLabel;

namespace reprowire::ui {

/// A message inside the window, not in a dialog. The user can copy its text and close it.
class Banner final : public QWidget {
    Q_OBJECT
public:
    explicit Banner(QWidget* parent = nullptr);

    void say(Tone tone, const QString& text);
    /// The message, or an empty text while the banner is hidden.
    QString text() const;

private:
    QLabel* m_icon;
    QLabel* m_text;
};

} // namespace reprowire::ui
