#pragma once

#include "core/net/address.h"
#include "core/transmit/udp.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QSpinBox;

namespace reprowire::ui {

/// Where a message is to go, with the way that it will take in view.
class SendBar final : public QWidget {
    Q_OBJECT
public:
    explicit SendBar(QWidget* parent = nullptr);

    /// Lists the captured destination, but never chooses it: a capture's addresses are real.
    void suggest(const net::Flow& captured);
    transmit::Target target() const;

Q_SIGNALS:
    void sendRequested();

private:
    void showRoute();

    QComboBox* m_destination;
    QSpinBox* m_sourcePort;
    QComboBox* m_interface;
    QLabel* m_route;
    QPushButton* m_send;
    QString m_suggested;
};

} // namespace reprowire::ui
