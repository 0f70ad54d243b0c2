#include "ui/compose/sender.h"

#include "core/transmit/junit.h"
#include "ui/common/text.h"

namespace reprowire::ui {

Sender::Sender()
{
    m_timer.setInterval(50);
    connect(&m_timer, &QTimer::timeout, this, &Sender::poll);
}

std::optional<compose::Outcome> Sender::outcomeOf(const compose::Scenario& scenario, std::size_t step) const
{
    if (!m_staged || step >= m_ran.steps.size() || m_ran.steps[step] != scenario.steps[step])
        return std::nullopt;
    if (!m_status.error.empty() && step == m_status.step)
        return compose::Outcome{false, m_status.error};
    if (const auto found = m_status.outcomes.find(step); found != m_status.outcomes.end())
        return found->second;
    const bool over = step < m_status.step ||
                      (!m_status.running && !m_status.stopped && m_status.error.empty() && !m_status.failure());
    return over && m_status.began ? std::optional(compose::Outcome()) : std::nullopt;
}

std::string Sender::junit(const QString& name) const
{
    return transmit::junitOf(name.toStdString(), m_ran, m_status);
}

void Sender::start(compose::Scenario scenario)
{
    m_ran = scenario;
    m_staged = scenario.needsStage();
    // Each run has peers of its own, whose counters start over.
    if (!m_following || m_staged)
        clearTraffic();
    if (scenario.loadedDefinitions)
        m_traffic.setLoadedDefinitions(scenario.loadedDefinitions);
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
    m_traffic.follow(transmit::follow(m_trafficLog), tr("Traffic"));
    Q_EMIT advanced();
}

void Sender::poll()
{
    const transmit::Transmitter::Status known = std::exchange(m_status, m_transmitter.status());
    if (!m_status.running && m_status.openLinks == 0)
        m_timer.stop();
    Q_EMIT advanced();
    if (!m_status.error.empty() && m_status.error != known.error)
        Q_EMIT failed(sentence(m_status.error));
    if (m_status.failure() && !known.failure())
        Q_EMIT failed(tr("Step %L1 failed: %2.").arg(m_status.step + 1).arg(toQt(m_status.failure()->text)));
}

} // namespace reprowire::ui
