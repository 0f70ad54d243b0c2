#include "core/analysis/capture_health.h"

#include "core/analysis/capture_findings.h"
#include "core/rtps/message.h"

namespace reprowire::analysis {

bool CaptureHealth::addFrame(const FrameContext& frame)
{
    if (!m_origin) {
        m_origin = frame.time;
        m_period = {frame.time, frame.time};
    }
    m_period = {std::min(m_period.begin, frame.time), std::max(m_period.end, frame.time)};
    if (frame.flowId >= m_flows.size())
        m_flows.resize(frame.flowId + 1);
    return frame.flow().transport != net::Transport::Udp || !isCopy(frame);
}

bool CaptureHealth::isCopy(const FrameContext& frame)
{
    const u64 hash = mixHash(frame.flowId, frame.digest);
    // Without an IP id, only the short interval tells a copy from a message that was sent again.
    const Nanoseconds window = frame.packet.ipId != 0 ? 100 * millisecond : millisecond / 2;
    const RecentFrame earlier = std::exchange(m_recent[hash % recentCount], {hash, momentOf(frame)});
    if (earlier.hash != hash || std::abs(frame.time - earlier.at.time) > window)
        return false;
    m_copies.add(earlier.at, momentOf(frame));
    return true;
}

void CaptureHealth::addRow(const FrameContext& frame, const index::Row& row, std::string_view problem)
{
    if (row.protocol == index::Protocol::Other)
        return;
    if (m_flows[frame.flowId].messages++ == 0)
        m_flows[frame.flowId].first = momentOf(frame);
    if (row.cutOff > 0)
        m_cut.add(momentOf(frame));
    if (!problem.empty())
        m_malformed[{frame.flow().source.address, std::string(problem)}].add(momentOf(frame));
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
    for (u32 id = 1; id < m_flows.size(); ++id) {
        const net::Flow& flow = m_store.flows[id];
        seen.senders.insert(flow.source.address);
        if (flow.destination.address.isMulticast())
            seen.sawMulticast = true;
        else
            seen.unicast.emplace(flow.source.address, flow.destination.address);
    }
    return seen;
}

void CaptureHealth::report(ReportBuilder& builder, const RecoveryTest& recovered) const
{
    if (builder.coverage.drops > 0) {
        Evidence last;
        if (const u32 rows = m_store.rows.size(); rows > 0)
            last.cite(rows - 1);
        builder.add(DroppedFrames{builder.coverage.drops}, {}, last);
    }
    if (m_cut)
        builder.add(CutBySnapLength{}, {}, m_cut, "snap length");
    if (m_copies.count * 10 > m_store.frames.size())
        builder.add(DuplicateFrames{}, {}, m_copies, "copies");
    reportDirections(builder);
    for (const auto& [key, evidence] : m_malformed) {
        const auto& [sender, problem] = key;
        Finding& finding = builder.add(MalformedMessages{sender, problem}, {}, evidence, sender.text() + ' ' + problem);
        finding.subject.host = sender;
        finding.nodeKey = hostKey(sender);
    }
    for (const auto& [hosts, datagrams] : m_incomplete)
        reportFragments(builder, hosts, datagrams, recovered);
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
        return;
    if (oneWay)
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
