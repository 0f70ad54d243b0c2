#include "ui/compose/sender.h"

#include "core/transmit/bridge/live_faults.h"
#include "core/transmit/junit.h"
#include "core/util/text.h"
#include "ui/common/text.h"

namespace reprowire::ui {

Sender::Sender()
{
    m_timer.setInterval(50);
    connect(&m_timer, &QTimer::timeout, this, &Sender::poll);
    connect(&m_traffic, &Document::failed, this, &Sender::failed);
    connect(&m_traffic, &Document::finished, this, [this] {
        if (const session::Status& status = m_traffic.status(); status.aborted)
            Q_EMIT failed(sentence(joined(status.problems, "; ")));
    });
}

std::optional<compose::Outcome> Sender::outcomeOf(const compose::Scenario& scenario, std::size_t step) const
{
    if (!m_hasActions || step >= m_lastScenario.steps.size() || m_lastScenario.steps[step] != scenario.steps[step] ||
        !m_lastScenario.hasSameSettings(scenario))
        return std::nullopt;
    return m_status.outcomeOf(m_lastScenario, step);
}

std::string Sender::junit(const QString& name) const
{
    return transmit::junitOf(name.toStdString(), m_lastScenario, m_status);
}

void Sender::start(compose::Scenario scenario)
{
    m_testRun.reset();
    m_lastScenario = scenario;
    m_faultSwitches.clear();
    const bool hadActions = std::exchange(m_hasActions, scenario.hasActions());
    // Each run has new peers. Their counters start again, which would look like faults beside the earlier traffic.
    if (!m_following || m_hasActions || hadActions)
        clearTraffic();
    if (scenario.loadedDefinitions)
        m_traffic.setLoadedDefinitions(scenario.loadedDefinitions);
    m_transmitter.start(std::move(scenario));
    m_status = {};
    m_timer.start();
    poll();
}

void Sender::startTests(testing::TestRun run)
{
    m_lastScenario = {};
    m_hasActions = true;
    if (const index::LoadedDefinitionsPtr& definitions = run.cases().front().scenario.loadedDefinitions)
        m_traffic.setLoadedDefinitions(definitions);
    m_testRun = std::move(run);
    m_status = {};
    m_timer.start();
    poll();
}

transmit::Transmitter::RunStatus Sender::advanceTests(testing::TestRun& run)
{
    const std::string refusal = m_transmitter.status().refusal;
    const bool isRunning = !run.isOver() && run.advance(m_transmitter);
    return {.running = isRunning,
            .refusal = refusal.empty() ? m_status.refusal : refusal,
            .error = run.error(),
            .began = false};
}

void Sender::stop()
{
    if (m_testRun)
        m_testRun->stop(m_transmitter);
    m_transmitter.stop();
    poll();
}

void Sender::closeLinks()
{
    m_transmitter.closeLinks();
    if (m_status.running)
        return poll();
    // The transmitter forgets its last run, whose results the user may still want to save.
    m_status.openLinks = 0;
    m_timer.stop();
    Q_EMIT advanced();
}

void Sender::clearTraffic()
{
    m_following = true;
    m_traffic.follow(transmit::follow(m_trafficLog), tr("Traffic"));
    Q_EMIT trafficCleared();
    Q_EMIT advanced();
}

Result<> Sender::addBridgeFault(std::string_view action, yaml::Item settings)
{
    if (!m_status.running || !m_status.bridge)
        return failure("the bridge has stopped");
    return liveFaultStep(m_lastScenario, *m_status.bridge, action, std::move(settings))
        .map([this](const std::shared_ptr<const compose::Step>& step) { m_transmitter.addBridgeFault(step); });
}

void Sender::switchBridgeFault(std::size_t id, bool isOn)
{
    m_faultSwitches[id] = isOn;
    m_transmitter.switchBridgeFault(id, isOn);
}

compose::Scenario Sender::bridgeWithFaults() const
{
    if (!m_status.bridge)
        return {};
    transmit::BridgeStatus bridge = *m_status.bridge;
    for (transmit::BridgeStatus::Fault& fault : bridge.faults)
        fault.isOn = !m_faultSwitches.contains(fault.id) || m_faultSwitches.at(fault.id);
    return scenarioWithFaults(m_lastScenario, bridge);
}

void Sender::poll()
{
    const transmit::Transmitter::RunStatus previous =
        std::exchange(m_status, m_testRun ? advanceTests(*m_testRun) : m_transmitter.status());
    if (!m_status.running && m_status.openLinks == 0)
        m_timer.stop();
    Q_EMIT advanced();
    if (m_status.bridge && !previous.bridge)
        Q_EMIT bridgeStarted();
    if (!m_status.error.empty() && m_status.error != previous.error)
        Q_EMIT failed(sentence(m_status.error));
    // The counts keep growing, so the user is told only when a new kind of warning appears.
    const std::vector<std::string> warnings = counts().warnings();
    if (warnings.size() > m_warningCount && m_status.error.empty() && !m_status.failure())
        Q_EMIT failed(sentence(joined(warnings, "; ")));
    m_warningCount = warnings.size();
    if (!m_status.refusal.empty() && m_status.refusal != previous.refusal && !m_status.failure())
        Q_EMIT failed(sentence(m_status.refusal));
    // A stop leaves the present step unfinished, which is no news to the user.
    const std::optional<std::size_t> step = m_status.failedStep();
    if (step && step != previous.failedStep() && !(m_status.stopped && step == m_status.step))
        Q_EMIT failed(tr("Step %L1 failed: %2.").arg(*step + 1).arg(toQt(m_status.failure()->text)));
}

} // namespace reprowire::ui
