#pragma once

#include "core/chart/plot.h"

#include <QListWidget>

namespace reprowire::ui {

/// Says what the shapes and lines mean. A click or Space hides one kind, or shows it again.
class Legend final : public QListWidget {
    Q_OBJECT
public:
    Legend();

    void setKeys(const std::vector<chart::Plot::Key>& keys);
    const std::set<std::string>& hidden() const { return m_hidden; }

Q_SIGNALS:
    void toggled();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void toggle(const QListWidgetItem* item);
    void restyle();
    void fitHeight();

    std::vector<chart::Plot::Key> m_keys;
    std::set<std::string> m_hidden;
};

} // namespace reprowire::ui
