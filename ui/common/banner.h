#pragma once

#include "ui/common/style.h"

#include <QWidget>

class QLabel;

namespace reprowire::ui {

/// A message in place, which the user can copy from and dismiss.
class Banner final : public QWidget {
    Q_OBJECT
public:
    explicit Banner(QWidget* parent = nullptr);

    void say(Tone tone, const QString& text);
    /// Empty while it is hidden.
    QString text() const;

private:
    QLabel* m_icon;
    QLabel* m_text;
};

} // namespace reprowire::ui
