#pragma once

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace reprowire::transmit {
struct BridgeStatus;
}

namespace reprowire::ui {

class Sender;

/// The counts of the bridge, and its faults with a count and a switch each. It is hidden unless the run has a bridge.
class BridgePanel final : public QWidget {
    Q_OBJECT
public:
    explicit BridgePanel(Sender& sender);

private:
    void display();
    void displayFaults(const transmit::BridgeStatus& bridge);
    void saveScenario();

    Sender& m_sender;
    QLabel* m_counts;
    QTreeWidget* m_faults;
    /// The actions that need a running bridge.
    QList<QAction*> m_adding;
};

} // namespace reprowire::ui
