#include "core/transmit/bridge/bridge.h"

#include "core/platform/scheduling.h"
#include "core/transmit/clock.h"
#include "core/util/text.h"

#include <QNetworkInterface>

namespace reprowire::transmit {

using compose::orThrow;
using compose::StepError;

std::array<std::string, 2> bridgedInterfacesOf(const compose::StepSettings& settings)
{
    const yaml::Item& given = *settings.tree("between");
    std::vector<std::string> names;
    for (const std::string_view name : split(given.text, ','))
        names.emplace_back(name);
    for (const yaml::Item& name : given.children)
        names.push_back(name.text);
    if (given.kind == yaml::Item::Kind::Map || names.size() != 2 || names[0].empty() || names[1].empty())
        throw StepError{phrase("between: give two interfaces, as in [eth0, eth1]")};
    // An interface can have several names, so the indexes are compared.
    std::array<int, 2> indexes{};
    for (std::size_t i = 0; i < names.size(); ++i) {
        indexes[i] = QNetworkInterface::interfaceIndexFromName(QString::fromStdString(names[i]));
        if (indexes[i] == 0 && names[0] != names[1])
            throw StepError{phrase("between: there is no interface named {}", printable(names[i]))};
    }
    if (indexes[0] == indexes[1])
        throw StepError{
            phrase("between: {} cannot be bridged to itself; give two different interfaces", printable(names[0]))};
    return {names[0], names[1]};
}

Bridge::Bridge(std::size_t step, const compose::Scenario& scenario, TrafficLog* trafficLog)
    : m_step(step),
      m_scenario(scenario),
      m_trafficLog(trafficLog),
      m_faults(m_sides, scenario.loadedDefinitions, std::bind_front(&Bridge::forward, this),
               std::bind_front(&Bridge::logAffected, this))
{
    const compose::StepSettings settings(*scenario.steps[step], scenario);
    m_name = settings.text("name");
    m_allowsLoss = settings.isOn("allow_loss");
    const std::array<std::string, 2> names = bridgedInterfacesOf(settings);
    if (trafficLog)
        platform::preferShortTimeSlices();
    for (std::size_t i = 0; i < m_sides.size(); ++i) {
        if (trafficLog)
            m_ports[i] = orThrow(EthernetPort::open(names[i]));
        m_sides[i] = {i, names[i], trafficLog ? m_ports[i]->mtu() : 0};
    }
}

void Bridge::startFault(Fault& fault)
{
    const compose::StepSettings settings(*fault.step, m_scenario);
    const std::string from = settings.text("from");
    if (!from.empty() && from != m_sides[0].interface && from != m_sides[1].interface)
        throw StepError{phrase("from: give {} or {}, which are the interfaces of the bridge",
                               printable(m_sides[0].interface), printable(m_sides[1].interface))};
    fault.record.isOptional = settings.isOn("optional");
    m_faults.add(settings, fault.record, steadyNow());
}

void Bridge::addFault(std::size_t step)
{
    Fault& fault = m_addedFaults[step];
    fault.step = m_scenario.steps[step];
    startFault(fault);
}

void Bridge::addLiveFault(std::shared_ptr<const compose::Step> step)
{
    const std::size_t id =
        std::max(m_scenario.steps.size(), m_addedFaults.empty() ? 0 : m_addedFaults.rbegin()->first + 1);
    Fault& fault = m_addedFaults[id];
    fault.step = std::move(step);
    if (const Result<> started = compose::catchStepErrors([&] { startFault(fault); }); !started)
        fault.record.error = started.error();
}

void Bridge::switchFault(std::size_t id, bool isOn)
{
    if (const auto found = m_addedFaults.find(id); found != m_addedFaults.end())
        found->second.record.isSwitchedOff = !isOn;
}

void Bridge::clearFaults()
{
    m_faults.clear(steadyNow());
}

void Bridge::addPollRequests(std::vector<platform::PollRequest>& requests) const
{
    for (const std::unique_ptr<EthernetPort>& port : m_ports)
        port->addPollRequests(requests);
}

Nanoseconds Bridge::serve()
{
    for (const BridgeSide& side : m_sides) {
        orThrow(m_ports[side.index]->serve([&](Nanoseconds /*wallTime*/, ByteView frame) { receive(side, frame); }));
        orThrow(exitOf(side).flush());
    }
    const Nanoseconds due = m_faults.tick(steadyNow());
    for (const std::unique_ptr<EthernetPort>& port : m_ports)
        orThrow(port->flush());
    logDrops();
    return due;
}

void Bridge::receive(const BridgeSide& from, ByteView frame)
{
    m_hasLoop = m_loopDetector.isProbe(frame);
    if (m_hasLoop)
        throw StepError{
            phrase("there is a loop: what the bridge sends comes back on {}. {} and {} must not be joined in "
                   "any other way, such as by a switch. The bridge has stopped",
                   printable(from.interface), printable(m_sides[0].interface), printable(m_sides[1].interface))};
    const Nanoseconds now = steadyNow();
    if (const std::optional<Bytes> probe = m_loopDetector.examine(frame, now))
        orThrow(exitOf(from).send(*probe));
    m_faults.pass(from, frame, now);
}

void Bridge::forward(const BridgeSide& from, ByteView frame, std::string_view faults)
{
    Counts& counts = m_counts[from.index];
    if (!exitOf(from).send(frame)) {
        ++counts.tooLarge;
        counts.largest = std::max(counts.largest, frame.size());
        const std::string comment = phrase("Not forwarded, because it is too large");
        m_trafficLog->append({wallNow(), {}, {}, {}, from.interface, comment, true}, frame);
        return;
    }
    ++counts.forwarded;
    const std::string comment = faults.empty() ? "" : phrase("Forwarded after {}", faults);
    m_trafficLog->append({wallNow(), {}, TrafficLog::Way::In, {}, from.interface, comment}, frame);
}

void Bridge::logAffected(const BridgeSide& from, ByteView frame, std::string_view faults)
{
    const std::string comment = phrase("As it arrived, before {}", faults);
    m_trafficLog->append({wallNow(), {}, {}, {}, from.interface, comment, true}, frame);
}

/// With these drops, an `expect` cannot know that a message was absent.
void Bridge::logDrops()
{
    const u64 drops = m_ports[0]->droppedFrames() + m_ports[1]->droppedFrames();
    if (drops != m_loggedDrops)
        m_trafficLog->addDrops(drops - std::exchange(m_loggedDrops, drops));
}

/// A bridge that is behind has frames waiting. These came during the run, so leaving them would be a loss.
void Bridge::forwardBacklog()
{
    const Nanoseconds end = wallNow();
    const Nanoseconds deadline = steadyNow() + 8 * second;
    for (bool hasMore = true; hasMore;) {
        if (steadyNow() > deadline)
            throw StepError{phrase("the bridge was too far behind to forward the last frames of the run")};
        hasMore = false;
        for (const BridgeSide& side : m_sides) {
            orThrow(m_ports[side.index]->drain([&](Nanoseconds wallTime, ByteView frame) {
                if (wallTime > end)
                    return;
                hasMore = true;
                receive(side, frame);
            }));
        }
    }
    m_faults.releaseFragments();
    for (const std::unique_ptr<EthernetPort>& port : m_ports)
        orThrow(port->drain([](Nanoseconds, ByteView) {}));
}

void Bridge::finish(bool isComplete)
{
    m_hasEnded = true;
    if (!m_hasLoop)
        forwardBacklog();
    if (isComplete)
        m_faults.discard();
    logDrops();
}

u64 Bridge::describeLosses(const BridgeSide& from, std::vector<std::string>& clauses) const
{
    constexpr std::size_t headerWithTwoTags = 22;
    const Counts& counts = m_counts[from.index];
    const EthernetPort& exit = exitOf(from);
    const std::string exitName = printable(m_sides[1 - from.index].interface);
    const u64 dropped = m_ports[from.index]->droppedFrames();
    if (dropped > 0)
        clauses.push_back(phrase("{} came on {} faster than the bridge could read", counted(dropped, "frame"),
                                 printable(from.interface)));
    if (counts.tooLarge > 0 && counts.largest <= from.mtu + headerWithTwoTags)
        clauses.push_back(
            phrase("{} of up to {} did not fit the MTU of {}, which is {}; give both interfaces the same MTU",
                   counted(counts.tooLarge, "frame"), counted(counts.largest, "byte"), exitName, exit.mtu()));
    else if (counts.tooLarge > 0)
        clauses.push_back(phrase("{0} of up to {1} did not fit the MTU of {2}, because offloading had joined packets "
                                 "that the bridge cannot split. Turn that off with: ethtool -K {3} gro off lro off",
                                 counted(counts.tooLarge, "frame"), counted(counts.largest, "byte"), exitName,
                                 printable(from.interface)));
    if (exit.unsentFrames() > 0)
        clauses.push_back(phrase("{} could not be sent on {}, and the first error was: {}",
                                 counted(exit.unsentFrames(), "frame"), exitName, exit.firstSendError()));
    return dropped + counts.tooLarge + exit.unsentFrames();
}

BridgeStatus Bridge::status() const
{
    BridgeStatus status{.step = m_step, .interfaces = {m_sides[0].interface, m_sides[1].interface}};
    std::vector<std::string> losses;
    std::vector<std::string> remarks;
    for (const BridgeSide& side : m_sides) {
        const EthernetPort& exit = exitOf(side);
        const u64 taken = m_counts[side.index].forwarded;
        status.forwarded[side.index] = taken - std::min(taken, exit.unsentFrames());
        status.lost += describeLosses(side, losses);
        if (exit.framesWithoutLink() > 0)
            remarks.push_back(phrase("{} had no link for {}", printable(m_sides[1 - side.index].interface),
                                     counted(exit.framesWithoutLink(), "frame")));
    }
    if (const u64 overflowed = m_faults.overflowedFrames(); overflowed > 0) {
        status.lost += overflowed;
        losses.push_back(phrase("{} found no room, because the delayed frames had filled {} MB",
                                counted(overflowed, "frame"), BridgeFaults::mostDelayedBytes >> 20));
    }
    if (m_hasEnded && m_faults.delayedFrames() > 0)
        remarks.push_back(
            phrase("the run ended before the time of {}", counted(m_faults.delayedFrames(), "delayed frame")));

    const std::string counts =
        phrase("forwarded {} from {} and {} from {}", counted(status.forwarded[0], "frame"),
               printable(status.interfaces[0]), grouped(status.forwarded[1]), printable(status.interfaces[1]));
    remarks.insert(remarks.begin(), status.lost == 0 ? phrase("{}, and lost none", counts)
                                                     : phrase("{}, but the bridge itself lost {}: {}", counts,
                                                              grouped(status.lost), joined(losses, "; ")));
    status.outcome = {status.lost == 0 || m_allowsLoss, joined(remarks, "; ")};
    if (!status.outcome.passed)
        status.outcome.text = phrase("{}. If that is acceptable, add allow_loss: true", status.outcome.text);

    for (const auto& [id, fault] : m_addedFaults) {
        const peers::FaultRecord& record = fault.record;
        status.faults.push_back(
            {id, fault.step, !record.isSwitchedOff, record.openActivations == 0, record.fired, record.describe(),
             !record.error.empty() || record.refused > 0 || record.undecided > 0 || record.undiscovered > 0,
             !record.error.empty()});
    }
    return status;
}

void Bridge::forEachFaultRecord(const std::function<void(std::size_t, const peers::FaultRecord&)>& visit) const
{
    for (const auto& [id, fault] : m_addedFaults) {
        if (id < m_scenario.steps.size())
            visit(id, fault.record);
    }
}

} // namespace reprowire::transmit
