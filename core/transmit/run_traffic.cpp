#include "core/transmit/run_traffic.h"

#include "core/compose/step_settings.h"
#include "core/index/row_reader.h"
#include "core/net/packet.h"
#include "core/transmit/clock.h"
#include "core/util/text.h"
#include "core/wire/tree_builder.h"

#include <algorithm>

namespace reprowire::transmit {

namespace {

/// A packet has the same digest when we send it and when it arrives at another of our sockets.
u64 echoDigestOf(const net::Flow& flow, ByteView bytes)
{
    const auto hashOf = [](ByteView data) { return std::hash<std::string_view>()(asText(data)); };
    // TCP does not keep the boundaries of writes, but a connection has only one sender in each direction.
    if (flow.transport == net::Transport::Tcp)
        return flow.hash();
    if (flow.transport == net::Transport::Udp)
        return flow.hash() ^ hashOf(bytes);
    net::Packet packet;
    wire::Cursor frame(bytes);
    net::walkFrame(frame, net::ethernetLink, packet);
    if (packet.isIp && !packet.fragment) {
        wire::Cursor transport(packet.payload);
        net::walkTransport(transport, packet);
    }
    return packet.flow.transport == net::Transport::Udp ? packet.flow.hash() ^ hashOf(packet.payload) : hashOf(bytes);
}

} // namespace

RunTraffic::RunTraffic(TrafficLog& trafficLog, const compose::Scenario& scenario, bool analyses)
    : m_trafficLog(trafficLog),
      m_scenario(scenario),
      m_session(session::Session::follow(follow(m_copy, std::chrono::milliseconds(1)), {},
                                         {.names = std::make_shared<index::DecodeSettings>(
                                              index::DecodeSettings{.loadedDefinitions = scenario.loadedDefinitions}),
                                          .analyses = analyses,
                                          .timelines = false})),
      m_clockOffset(wallNow() - steadyNow())
{
    m_trafficLog.setObserver(std::bind_front(&RunTraffic::copy, this));
}

RunTraffic::~RunTraffic()
{
    m_trafficLog.setObserver({});
}

Nanoseconds RunTraffic::nextTime()
{
    m_lastTime = std::max(m_lastTime + 1, m_clockOffset + steadyNow());
    return m_lastTime;
}

void RunTraffic::copy(TrafficLog::LoggedPacket event, ByteView bytes, const TrafficLog::OwnSender& sender)
{
    constexpr std::size_t mostRemembered = 100'000;
    event.time = nextTime();
    if (!m_copy->append(event, bytes))
        return;
    if (!sender.name.empty()) {
        auto name = m_senderNames.find(sender.name);
        if (name == m_senderNames.end())
            name = m_senderNames.emplace(sender.name).first;
        m_ownFrames.push_back(
            {event.time, sender.isReceivedInRun ? OwnFrame::Kind::SentAndReceived : OwnFrame::Kind::Sent, &*name});
        if (m_recentlySent[0].size() == mostRemembered)
            m_recentlySent[1] = std::exchange(m_recentlySent[0], {});
        m_recentlySent[0][echoDigestOf(event.flow, bytes)] = &*name;
    } else if (event.way == TrafficLog::Way::In) {
        const u64 digest = echoDigestOf(event.flow, bytes);
        for (const auto& senders : m_recentlySent) {
            if (const auto found = senders.find(digest); found != senders.end())
                return m_ownFrames.push_back({event.time, OwnFrame::Kind::Echo, found->second});
        }
    }
}

const RunTraffic::OwnFrame* RunTraffic::ownFrameAt(Nanoseconds time) const
{
    const auto found = std::partition_point(m_ownFrames.begin(), m_ownFrames.end(),
                                            [&](const OwnFrame& frame) { return frame.time < time; });
    return found != m_ownFrames.end() && found->time == time ? &*found : nullptr;
}

void RunTraffic::poll(Deadline& deadline)
{
    constexpr std::size_t ethernetHeaderSize = 14;
    if (m_copy->counts().unrecorded > 0)
        throw compose::StepError{
            phrase("expect can examine only the first {} MB of a run's traffic", TrafficLog::mostBytes >> 20)};
    if (const session::Status status = m_session->status(); status.isOver())
        throw compose::StepError{phrase("the run's traffic cannot be examined: {}", joined(status.problems, "; "))};
    // The marker is added one poll after the deadline, so that the sockets are read once more before it.
    if (deadline.isOverdue && !deadline.marker) {
        const Nanoseconds time = nextTime();
        deadline.marker = time;
        m_copy->addFrame(TrafficLog::Way::In, time, Bytes(ethernetHeaderSize));
        m_ownFrames.push_back({time, OwnFrame::Kind::Marker, nullptr});
    }
    deadline.isOverdue = nextTime() > deadline.time;
}

std::string RunTraffic::describeRow(index::RowReader& reader, index::RowId row) const
{
    wire::TreeBuilder builder(false, wire::TreeBuilder::mostNodes);
    reader.walk(row, builder, index::Layers::ofMessage());
    const wire::Node tree = builder.take();
    const wire::Node* values = findFirst(tree, "value");
    const std::string message = reader.summary(row) + (values ? ' ' + values->text() : "");
    const index::Snapshot& snapshot = reader.snapshot();
    const std::string source = snapshot.flowOf(row).source.text();
    const OwnFrame* own = ownFrameAt(snapshot.store->frames[snapshot.row(row).frame].time);
    if (!own)
        return phrase("{} from {}", message, source);
    if (m_scenario.link(*own->sender))
        return phrase("{} from {}, sent by our own link {}", message, source, printable(*own->sender));
    return phrase("{} from {}, sent by our own peer {}", message, source, printable(*own->sender));
}

} // namespace reprowire::transmit
