#include "ui/compose/send_bar.h"

#include "core/capture/devices.h"
#include "ui/common/style.h"
#include "ui/common/text.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace reprowire::ui {

SendBar::SendBar(QWidget* parent)
    : QWidget(parent),
      m_destination(new QComboBox),
      m_sourcePort(new QSpinBox),
      m_interface(new QComboBox),
      m_route(plainLabel()),
      m_send(new QPushButton(icon("send"), tr("Send")))
{
    m_destination->setObjectName("destination");
    m_destination->setEditable(true);
    m_destination->setCompleter(nullptr);
    m_destination->setMinimumContentsLength(22);
    m_sourcePort->setRange(0, UINT16_MAX);
    m_sourcePort->setSpecialValueText(tr("any"));
    m_interface->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_route->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_send->setObjectName("send");
    m_send->setShortcut(QKeySequence("Ctrl+Return"));
    m_send->setToolTip(tr("Send as one UDP datagram (Ctrl+Enter)"));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 6, 8, 6);
    const auto addLabelled = [&](const QString& text, QWidget* field) {
        auto* label = new QLabel(text);
        label->setBuddy(field);
        layout->addWidget(label);
        layout->addWidget(field);
    };
    addLabelled(tr("UDP &to"), m_destination);
    addLabelled(tr("from &port"), m_sourcePort);
    addLabelled(tr("&multicast on"), m_interface);
    layout->addWidget(m_send);
    layout->addWidget(m_route, 1);

    connect(m_destination, &QComboBox::currentTextChanged, this, &SendBar::showRoute);
    connect(m_interface, &QComboBox::currentIndexChanged, this, &SendBar::showRoute);
    connect(m_send, &QPushButton::clicked, this, &SendBar::sendRequested);
}

void SendBar::suggest(const net::Flow& captured)
{
    const QString interface = m_interface->currentText();
    m_interface->clear();
    m_interface->addItem(tr("the routed interface"));
    for (const capture::Device& device : capture::listDevices().value_or(std::vector<capture::Device>())) {
        if (device.up && device.name != "any")
            m_interface->addItem(toQt(device.name), toQt(device.name));
    }
    m_interface->setCurrentText(interface);

    const QString typed = m_destination->currentText();
    const bool keep = !typed.isEmpty() && typed != m_suggested;
    m_suggested = QString("127.0.0.1:%1").arg(captured.destination.port);
    m_destination->clear();
    m_destination->addItems({m_suggested, toQt(captured.destination.text())});
    m_destination->setCurrentText(keep ? typed : m_suggested);
    m_sourcePort->setToolTip(tr("It was captured from port %1. Some stacks take messages only from the port they know.")
                                 .arg(captured.source.port));
}

transmit::Target SendBar::target() const
{
    return {m_destination->currentText().toStdString(), static_cast<u16>(m_sourcePort->value()),
            m_interface->currentData().toString().toStdString()};
}

void SendBar::showRoute()
{
    const Result<transmit::Route> route = transmit::routeTo(target());
    m_route->setText(route ? tr("Leaves through %1, from %2").arg(toQt(route->interface), toQt(route->source))
                           : sentence(route.error()));
    setTone(m_route, route ? Tone::Muted : Tone::Error);
    m_interface->setEnabled(!route || route->multicast);
    m_send->setEnabled(route.has_value());
}

} // namespace reprowire::ui
