#include "core/transmit/bridge/live_faults.h"

#include "core/capture/before_fault.h"
#include "core/compose/value_edits.h"
#include "core/filter/filter.h"
#include "core/transmit/step_runner.h"
#include "core/util/text.h"

namespace reprowire::transmit {

namespace {

using index::StreamKey;

/// Empty if the row has not passed the bridge.
std::string arrivalInterfaceOf(const index::Snapshot& snapshot, index::RowId row, const BridgeStatus& bridge)
{
    const std::string& name = snapshot.store->interfaces[snapshot.frameOf(row).interface].name;
    for (const std::string& side : bridge.interfaces) {
        if (name == side || name == side + std::string(capture::beforeFaultSuffix))
            return side;
    }
    return {};
}

std::vector<FaultTarget> writerTargets(const index::Snapshot& snapshot, const rtps::Guid& writer)
{
    const rtps::DiscoveryDatabase::DiscoveredEndpoint* endpoint = snapshot.discoveryDatabase->endpoint(writer);
    // The announcement of an endpoint has its topic too, but comes from a built-in writer.
    const std::string match = endpoint ? fmt::format("topic == {} and rtps.sm.wrEntityId.entityKind in {{2, 3}}",
                                                     filter::stringLiteral(endpoint->topic))
                                       : "rtps.writer == " + toHex(writer.octets(), ":");
    const std::string name = endpoint ? printable(endpoint->topic) : writer.text();
    return {{phrase("Samples of {}", name), match + " and rtps.sm.id in {DATA, DATA_FRAG}"},
            {phrase("Heartbeats of {}", name), match + " and rtps.sm.id in {HEARTBEAT, HEARTBEAT_FRAG}"},
            {phrase("Acknowledgements of {}", name), match + " and rtps.sm.id in {ACKNACK, NACK_FRAG}"}};
}

/// These filters name their direction themselves, so they need no interface.
std::vector<FaultTarget> streamTargets(const index::Snapshot& snapshot, const StreamKey& stream)
{
    const std::string member =
        fmt::format("someip.serviceid == 0x{:04x} and someip.methodid == 0x{:04x}", stream.service, stream.member);
    const std::string name = fmt::format("0x{:04x}.0x{:04x}", stream.service, stream.member);
    const bool isOverTcp = stream.transport == net::Transport::Tcp;
    switch (stream.kind) {
    case StreamKey::Kind::Writer: return writerTargets(snapshot, stream.writer);
    case StreamKey::Kind::Event: return {{phrase("Event {}", name), member, {}, isOverTcp}};
    case StreamKey::Kind::Method:
        return {{phrase("Requests of {}", name), member + " and someip.messagetype < 0x80", {}, isOverTcp},
                {phrase("Answers of {}", name), member + " and someip.messagetype >= 0x80", {}, isOverTcp}};
    case StreamKey::Kind::DdsDiscovery:
        return {{std::string(translated(index::nameOf(stream.kind))), "rtps.sm.wrEntityId.entityKind >= 0xc0"}};
    case StreamKey::Kind::ServiceDiscovery: return {{std::string(index::nameOf(stream.kind)), "someipsd"}};
    default: return {};
    }
}

FaultTarget packetTarget(index::RowReader& reader, index::RowId row)
{
    const net::Packet packet = reader.packet(row);
    const net::Flow& flow = packet.flow;
    if (flow.transport != net::Transport::None)
        return {phrase("Packets from {} to {}", flow.source.text(), flow.destination.text()),
                fmt::format("{0}.src == {1} and {0}.dst == {2} and {3}.srcport == {4} and {3}.dstport == {5}",
                            flow.source.address.isV4() ? "ip" : "ipv6", flow.source.address.text(),
                            flow.destination.address.text(), flow.transport == net::Transport::Tcp ? "tcp" : "udp",
                            flow.source.port, flow.destination.port),
                {},
                flow.transport == net::Transport::Tcp};
    const std::string title = phrase("Frames of {}", reader.protocolName(row));
    if (packet.isIp)
        return {title, flow.source.address.isV4()
                           ? fmt::format("ip.proto == {}", packet.ipProtocol)
                           : fmt::format("ipv6.nxt == {0} or ipv6.extension.nxt == {0}", packet.ipProtocol)};
    return {title, fmt::format("eth.type == 0x{0:04x} or vlan.etype == 0x{0:04x}", packet.etherType)};
}

/// The position of the target that has this part, among those of its stream.
std::size_t ownTargetOf(const index::MessagePart& part, index::RowReader& reader, index::RowId row)
{
    static const filter::Filter data = *filter::Filter::compile("rtps.sm.id in {DATA, DATA_FRAG}");
    if (part.stream.kind == StreamKey::Kind::Writer)
        return part.isAnswer ? 2 : filter::Matcher(data).matches(reader, row) ? 0 : 1;
    return part.stream.kind == StreamKey::Kind::Method && part.isAnswer ? 1 : 0;
}

compose::Scenario withOnlyTheBridge(const compose::Scenario& running, const BridgeStatus& bridge)
{
    return {.variables = running.variables,
            .steps = {running.steps.at(bridge.step)},
            .types = running.types,
            .loadedDefinitions = running.loadedDefinitions};
}

} // namespace

std::vector<FaultTarget> faultTargetsOf(index::RowReader& reader, index::RowId row, const BridgeStatus& bridge)
{
    const std::string from = arrivalInterfaceOf(reader.snapshot(), row, bridge);
    if (from.empty())
        return {};
    std::vector<index::MessagePart> parts;
    readParts(reader, row, parts);
    std::vector<FaultTarget> targets;
    for (const index::MessagePart& part : parts) {
        const std::vector<FaultTarget> all = streamTargets(reader.snapshot(), part.stream);
        const std::size_t own = ownTargetOf(part, reader, row);
        if (own < all.size() && std::ranges::count(targets, all[own].match, &FaultTarget::match) == 0)
            targets.push_back(all[own]);
    }
    targets.push_back(packetTarget(reader, row));
    for (FaultTarget& target : targets)
        target.from = from;
    return targets;
}

std::vector<FaultTarget> faultTargetsOf(index::RowReader& reader, const StreamKey& stream,
                                        std::optional<index::RowId> example, const BridgeStatus& bridge)
{
    if (example && arrivalInterfaceOf(reader.snapshot(), *example, bridge).empty())
        return {};
    return streamTargets(reader.snapshot(), stream);
}

std::vector<ChangeableField> changeableFieldsOf(index::RowReader& reader, index::RowId row)
{
    constexpr std::size_t longestText = 400;
    std::array<std::vector<ChangeableField>, 3> groups;
    std::set<std::string_view> known;
    const index::Details details = reader.details(row, true);
    forAll(details.root, [&](const wire::Node& node) {
        if (node.isGroup() || node.generated || node.field->name.find('#') != std::string::npos ||
            !known.insert(node.field->name).second)
            return;
        const std::string_view name = node.field->name;
        const bool isHeaderField = std::ranges::count(net::fieldPrefixes, name.substr(0, name.find('.'))) > 0;
        const index::Layers layers = index::Layers::owning(name).value_or(index::Layers());
        if (!isHeaderField && (layers.protocols == 0 || layers.network))
            return;
        const std::string text = compose::editTextOf(node);
        const bool isPayload = wire::isValueName(name) || name == "someip.payload";
        groups[isPayload       ? 0
               : isHeaderField ? 2
                               : 1]
            .push_back({std::string(name), text.size() > longestText ? "" : text});
    });
    std::vector<ChangeableField> fields;
    for (const std::vector<ChangeableField>& group : groups)
        fields.insert(fields.end(), group.begin(), group.end());
    return fields;
}

compose::Scenario bridgeScenario(const std::string& first, const std::string& other)
{
    yaml::Item between;
    between.push(yaml::Item::of(first));
    between.push(yaml::Item::of(other));
    yaml::Item bridge;
    bridge.add("between", between);
    yaml::Item wait;
    wait.add("for", "forever");
    compose::Scenario scenario;
    scenario.add("bridge", bridge);
    scenario.add("wait", wait);
    return scenario;
}

Result<std::shared_ptr<const compose::Step>> liveFaultStep(const compose::Scenario& running, const BridgeStatus& bridge,
                                                           std::string_view action, yaml::Item settings)
{
    compose::Scenario trial = withOnlyTheBridge(running, bridge);
    trial.add(action, std::move(settings));
    std::size_t failedStep = 0;
    const Result<> tried = StepRunner::dryRun(trial, {}, &failedStep);
    if (tried)
        return trial.steps.back();
    // The number of the step would mean nothing to the user.
    const std::string place = trial.placeOf(failedStep);
    return tl::make_unexpected(tried.error().substr(tried.error().starts_with(place + ": ") ? place.size() + 2 : 0));
}

compose::Scenario scenarioWithFaults(const compose::Scenario& running, const BridgeStatus& bridge)
{
    compose::Scenario scenario = withOnlyTheBridge(running, bridge);
    for (const BridgeStatus::Fault& fault : bridge.faults) {
        if (fault.isOn && !fault.hasMistake)
            scenario.steps.push_back(fault.step);
    }
    compose::Step wait{.comment = phrase("How long the bridge runs. Each fault must fire within this time"),
                       .via = {},
                       .action = &compose::actionNamed("wait")};
    wait.settings.add("for", "10s");
    scenario.steps.push_back(std::make_shared<compose::Step>(std::move(wait)));
    return scenario;
}

} // namespace reprowire::transmit
