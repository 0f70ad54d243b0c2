#pragma once

#include "core/compose/actions.h"

#include <QScrollArea>

class QLineEdit;

namespace reprowire::ui {

class Composition;

/// The settings of the current step, for every kind of step except `send`.
class ActionForm final : public QScrollArea {
    Q_OBJECT
public:
    explicit ActionForm(Composition& composition);

private:
    void display();
    void layOut(const compose::Action& action);
    void take(const compose::Setting& setting, QLineEdit& line);

    Composition& m_composition;
    const compose::Action* m_shown = nullptr;
    /// The lines are in the order of the step's settings.
    std::vector<QLineEdit*> m_lines;
};

} // namespace reprowire::ui
