#include "core/analysis/capture_health.h"

#include "core/analysis/capture_findings.h"
#include "core/rtps/message.h"
#include "core/wire/first_problem.h"

namespace reprowire::analysis {

bool CaptureHealth::addFrame(const FrameContext& frame)
{
    if (frame.flowId >= m_flows.size())
        m_flows.resize(frame.flowId + 1);
    if (frame.flow().transport == net::Transport::None) [[unlikely]]
        noteOtherFrame(frame);
    if (frame.packet.missing > 0) [[unlikely]]
        ++m_flows[frame.flowId].hidingFrames;
    return frame.flow().transport != net::Transport::Udp || !isCopy(frame);
}

[[gnu::noinline]] void CaptureHealth::noteOtherFrame(const FrameContext& frame)
{
    const net::ControlMessage message = network::controlMessageOf(frame.packet);
    const auto* resolution = std::get_if<net::AddressResolution>(&message);
    const bool isBroadcast = !frame.packet.isIp && (!resolution || resolution->isRequest);
    FlowHealth& flow = m_flows[frame.flowId];
    flow.isBroadcast = isBroadcast && (flow.isBroadcast || !flow.isSeen);
    flow.isSeen = true;
}

bool CaptureHealth::isCopy(const FrameContext& frame)
{
    const u64 hash = mixHash(frame.flowId, frame.digest);
    FlowHealth& flow = m_flows[frame.flowId];
    if (const u16 before = std::exchange(flow.lastIpId, frame.packet.ipId); before != 0 && before != frame.packet.ipId)
        flow.ipIds = FlowHealth::IpIds::Changing;
    const RecentFrame earlier = std::exchange(m_recent[hash % recentCount], {hash, momentOf(frame)});
    if (earlier.hash != hash)
        return false;
    // Without an IP id that changes, only the short interval tells a copy from a message that was sent again.
    const Nanoseconds interval = std::abs(frame.time - earlier.at.time);
    Nanoseconds window = millisecond / 2;
    if (frame.packet.ipId != 0 && flow.ipIds != FlowHealth::IpIds::Constant)
        window = flow.ipIds == FlowHealth::IpIds::Changing ? 100 * millisecond : 4 * millisecond;
    if (flow.ipIds == FlowHealth::IpIds::Unknown && interval > millisecond / 2)
        flow.ipIds = FlowHealth::IpIds::Constant;
    if (interval > window)
        return false;
    m_copies.add(earlier.at, momentOf(frame));
    return true;
}

void CaptureHealth::addRow(const FrameContext& frame, const index::Row& row, std::string_view problem)
{
    if (row.protocol == index::Protocol::Other)
        return m_undecoded.add(frame);
    if (m_flows[frame.flowId].messages++ == 0)
        m_flows[frame.flowId].first = momentOf(frame);
    m_flows[frame.flowId].lastMessage = frame.time;
    if (row.cutOff > 0)
        m_cut.add(momentOf(frame));
    if (!problem.empty())
        addMalformed(frame, problem);
}

[[gnu::noinline]] void CaptureHealth::addMalformed(const FrameContext& frame, std::string_view problem)
{
    // Random bytes would give one finding for each message.
    constexpr std::size_t mostWithIds = 100;
    const InvalidPart part = m_invalid && m_invalid->row == frame.row ? *m_invalid : InvalidPart();
    MalformedKey key{frame.flow().source.address, problem, part.service, part.method};
    if (m_malformed.size() >= mostWithIds && !m_malformed.contains(key))
        key = {frame.flow().source.address, std::string(problem), {}, {}};
    m_malformed.try_emplace(key, MalformedRows{part.name}).first->second.evidence.add(momentOf(frame));
}

[[gnu::noinline]] void CaptureHealth::noteInvalid(const FrameContext& frame, const reprowire::someip::Message& message)
{
    wire::FirstProblem problem;
    wire::Cursor cursor(message.bytes, &problem);
    reprowire::someip::walkMessage(cursor);
    m_invalid = {.row = frame.row, .name = problem.place};
    if (message.discovery) {
        const auto& entries = message.discovery->entries;
        if (!entries.empty() && std::ranges::count(entries, entries.front().service,
                                                   &reprowire::someip::Entry::service) == std::ssize(entries))
            m_invalid->service = entries.front().service;
    } else if (message.hasWholeHeader && message.header.protocolVersion == 1 && !message.header.isDiscovery()) {
        m_invalid->service = message.header.service;
        m_invalid->method = message.header.method;
    }
}

[[gnu::noinline]] void CaptureHealth::noteInvalid(const FrameContext& frame, const rtps::Submessage& submessage)
{
    // The submessages after an invalid one are invalid too.
    if (!m_invalid || m_invalid->row != frame.row)
        m_invalid = {.row = frame.row, .name = std::string(submessage.name())};
}

void CaptureHealth::noteCut(const FrameContext& frame, const reprowire::someip::Message& message)
{
    constexpr std::size_t uncountedBytes = 8;
    const bool losesOnlyPayload = message.hasWholeHeader && !message.header.isDiscovery() &&
                                  message.bytes.size() + frame.packet.missing == message.header.length + uncountedBytes;
    if (u32& hiding = m_flows[frame.flowId].hidingFrames; losesOnlyPayload && frame.packet.missing > 0 && hiding > 0)
        --hiding;
}

void CaptureHealth::addModuleStatus(const FrameContext& frame, const net::ModuleStatus& status)
{
    // A larger step in either direction means that the module has restarted.
    constexpr int largestGap = 10'000;
    constexpr int largestReordering = 16;
    if (status.hasOverflowed)
        m_moduleOverflows.add(momentOf(frame));
    const auto last = m_moduleCounters.try_emplace(status.device, status.counter).first;
    const auto step = static_cast<i16>(status.counter - last->second);
    if (step < 0 && step > -largestReordering) {
        m_missingModulePackets -= std::min<u64>(m_missingModulePackets, 1);
        return;
    }
    last->second = status.counter;
    if (step > 1 && step <= largestGap) {
        m_missingModulePackets += static_cast<u64>(step - 1);
        m_moduleGaps.add(momentOf(frame));
    }
}

const CaptureHealth::IncompleteDatagram& CaptureHealth::addIncomplete(const net::LostDatagram& datagram, ByteView head)
{
    constexpr std::size_t udpHeaderSize = 8;
    IncompleteDatagram lost{{datagram.lastTime, datagram.lastTime}, {}, {}};
    for (const net::Extent& piece : datagram.pieces.extents({0, UINT64_MAX}))
        lost.frames.push_back(piece.frame);
    rtps::Visit keepData([&](const rtps::Submessage& submessage, const rtps::Receiver&) {
        if (submessage.isData() && submessage.addressed)
            lost.data = {.writer = submessage.writer, .number = submessage.number};
    });
    if (const ByteView message = clip(head, udpHeaderSize); rtps::looksLikeMessage(message)) {
        wire::Cursor cursor(message, nullptr, UINT16_MAX);
        rtps::walkMessage(cursor, &keepData);
    }
    return m_incomplete[{datagram.source, datagram.destination}].emplace_back(std::move(lost));
}

Coverage CaptureHealth::coverage(Nanoseconds quiet, u64 drops) const
{
    Coverage seen{m_origin.value_or(0), {m_period.begin, m_period.end + (m_origin ? quiet : 0)}, drops};
    seen.lacksFrames = drops > 0 || m_missingModulePackets > 0 || m_moduleOverflows;
    seen.moduleDrops = m_moduleOverflows.periods;
    if (m_missingModulePackets > 0)
        seen.moduleDrops.insert(seen.moduleDrops.end(), m_moduleGaps.periods.begin(), m_moduleGaps.periods.end());
    for (u32 id = 1; id < m_flows.size(); ++id) {
        const net::Flow& flow = m_store.flows[id];
        if (m_flows[id].isBroadcast)
            continue;
        if (m_flows[id].messages > 0) {
            seen.messageFlows.emplace(flow, m_flows[id].lastMessage);
            Nanoseconds& last = seen.lastMessages[flow.source.address];
            last = std::max(last, m_flows[id].lastMessage);
        }
        seen.senders.insert(flow.source.address);
        if (m_flows[id].hidingFrames > 0 && m_flows[id].messages > 0)
            seen.cutSenders.insert(flow.source.address);
        if (flow.destination.address.isMulticast())
            seen.sawMulticast = true;
        else
            seen.unicast.emplace(flow.source.address, flow.destination.address);
    }
    m_undecoded.addTo(seen);
    return seen;
}

void CaptureHealth::reportDrops(ReportBuilder& builder) const
{
    if (builder.coverage.drops > 0) {
        Evidence last;
        if (const u32 rows = m_store.rows.size(); rows > 0)
            last.cite(rows - 1);
        builder.add(DroppedFrames{builder.coverage.drops}, {}, last);
    }
    if (m_moduleOverflows)
        builder.add(ModuleOverflow{}, {}, m_moduleOverflows, "overflow");
    if (m_missingModulePackets > 0)
        builder.add(ModulePacketsMissing{m_missingModulePackets}, {}, m_moduleGaps, "counter");
}

void CaptureHealth::reportMalformed(ReportBuilder& builder) const
{
    for (const auto& [key, rows] : m_malformed) {
        const auto& [sender, problem, service, method] = key;
        const std::string ids = service ? fmt::format(" {}.{}", *service, method.value_or(0)) : "";
        Finding& finding = builder.add(MalformedMessages{sender, problem, rows.part}, {}, rows.evidence,
                                       fmt::format("{} {}{}", sender.text(), problem, ids));
        finding.subject = {.service = service, .method = method, .host = sender};
        finding.nodeKey = hostKey(sender);
    }
}

void CaptureHealth::report(ReportBuilder& builder, const RecoveryTest& recovered) const
{
    reportDrops(builder);
    if (m_cut)
        builder.add(CutBySnapLength{}, {}, m_cut, "snap length");
    if (m_copies.count * 10 > m_store.frames.size())
        builder.add(DuplicateFrames{}, {}, m_copies, "copies");
    reportDirections(builder);
    m_undecoded.report(builder);
    reportMalformed(builder);
    for (const auto& [hosts, datagrams] : m_incomplete)
        reportFragments(builder, hosts, datagrams, recovered);
}

/// On a port of a switch, the capturing host sees its own unicast, which proves nothing about that of other hosts.
void CaptureHealth::reportOwnUnicast(ReportBuilder& builder) const
{
    const auto& unicast = builder.coverage.unicast;
    for (const net::IpAddress& host : {unicast.begin()->first, unicast.begin()->second}) {
        if (!std::ranges::all_of(unicast, [&](const Hosts& pair) { return pair.first == host || pair.second == host; }))
            continue;
        std::set<net::IpAddress> others;
        Evidence evidence;
        for (u32 id = 1; id < m_flows.size(); ++id) {
            const net::Flow& flow = m_store.flows[id];
            const net::IpAddress& sender = flow.source.address;
            if (m_flows[id].messages > 0 && flow.destination.address.isMulticast() && sender != host &&
                sender.isV4() == host.isV4() && !sender.isLoopback() && others.insert(sender).second)
                evidence.add(m_flows[id].first);
        }
        if (others.size() >= 2 && !host.isLoopback()) {
            builder.add(UnicastOfOneHost{host}, {}, evidence, "one host");
            return;
        }
    }
}

void CaptureHealth::reportDirections(ReportBuilder& builder) const
{
    Evidence multicast;
    Evidence oneWay;
    bool twoWay = false;
    for (u32 id = 1; id < m_flows.size(); ++id) {
        const net::Flow& flow = m_store.flows[id];
        if (m_flows[id].messages == 0)
            continue;
        if (flow.destination.address.isMulticast())
            multicast.add(m_flows[id].first);
        else if (builder.coverage.sawUnicast(flow.destination.address, flow.source.address))
            twoWay = true;
        else
            oneWay.add(m_flows[id].first);
    }
    if (twoWay)
        reportOwnUnicast(builder);
    else if (oneWay)
        builder.add(OneDirectionOnly{}, {}, oneWay, "one direction");
    else if (multicast)
        builder.add(MulticastOnly{}, {}, multicast, "multicast");
}

void CaptureHealth::reportFragments(ReportBuilder& builder, const Hosts& hosts,
                                    const std::vector<IncompleteDatagram>& datagrams,
                                    const RecoveryTest& recovered) const
{
    // Near the start or the end of the capture, the missing fragments may just lie outside it.
    constexpr Nanoseconds edge = 20 * millisecond;
    Evidence evidence;
    u64 unrepaired = 0;
    for (const IncompleteDatagram& lost : datagrams) {
        if (lost.period.begin - m_period.begin < edge || m_period.end - lost.period.end < edge)
            continue;
        evidence.add(lost.period, {});
        if (evidence.count <= Evidence::mostKept) {
            for (const index::FrameId frame : lost.frames)
                evidence.cite(m_store.firstRowFrom(frame));
        }
        unrepaired += recovered(hosts.first, lost.data) ? 0U : 1U;
    }
    if (!evidence)
        return;
    const auto& [source, destination] = hosts;
    Finding& finding = builder.add(IncompleteDatagrams{source, destination}, {}, evidence,
                                   source.text() + " to " + destination.text());
    finding.subject.host = source;
    builder.doubtIfFramesDropped(finding);
    if (unrepaired == 0)
        finding.addCaveat(samplesRepairedLater);
}

} // namespace reprowire::analysis
