#pragma once

#include <QWidget>

class QTableView;

namespace reprowire::ui {

class Composition;
class Sender;

/// Lists the steps of the scenario, each with its destination or, after a run, its result.
class StepList final : public QWidget {
    Q_OBJECT
public:
    StepList(Composition& composition, const Sender& sender);

private:
    class Model;

    void display();
    void fitVisibleRows();
    void remove();
    void move(bool down);

    Composition& m_composition;
    Model* m_model;
    QTableView* m_table;
    bool m_displaying = false;
};

} // namespace reprowire::ui
