#include "ui/compose/sender.h"

#include "ui/common/text.h"

namespace reprowire::ui {

Sender::Sender()
{
    m_timer.setInterval(50);
    connect(&m_timer, &QTimer::timeout, this, &Sender::poll);
}

void Sender::start(compose::Scenario scenario)
{
    if (!m_following)
        clearTraffic();
    m_transmitter.start(std::move(scenario));
    m_status = {};
    m_timer.start();
    poll();
}

void Sender::stop()
{
    m_transmitter.stop();
    poll();
}

void Sender::closeLinks()
{
    m_transmitter.closeLinks();
    poll();
}

void Sender::clearTraffic()
{
    m_following = true;
    m_traffic.follow(transmit::follow(m_journal), tr("Traffic"));
    Q_EMIT advanced();
}

void Sender::poll()
{
    const std::string known = std::exchange(m_status, m_transmitter.status()).error;
    if (!m_status.running && m_status.openLinks == 0)
        m_timer.stop();
    Q_EMIT advanced();
    if (!m_status.error.empty() && m_status.error != known)
        Q_EMIT failed(sentence(m_status.error));
}

} // namespace reprowire::ui
