#include "core/analysis/capture_health.h"

#include "core/analysis/rules.h"
#include "core/rtps/message.h"
#include "core/util/text.h"

namespace reprowire::analysis {

bool CaptureHealth::addFrame(const FrameContext& place)
{
    if (!m_origin) {
        m_origin = place.time;
        m_period = {place.time, place.time};
    }
    m_period = {std::min(m_period.begin, place.time), std::max(m_period.end, place.time)};
    if (place.flowId >= m_flows.size())
        m_flows.resize(place.flowId + 1);
    return place.flow().transport != net::Transport::Udp || !isCopy(place);
}

bool CaptureHealth::isCopy(const FrameContext& place)
{
    const u64 hash = mixHash(place.flowId, place.digest);
    // With no IP id to go by, only closeness tells a copy from a message that is sent again.
    const Nanoseconds window = place.packet.ipId != 0 ? 100 * millisecond : millisecond / 2;
    const Recent earlier = std::exchange(m_recent[hash % recentCount], {hash, momentOf(place)});
    if (earlier.hash != hash || std::abs(place.time - earlier.at.time) > window)
        return false;
    m_copies.add(earlier.at, momentOf(place));
    return true;
}

void CaptureHealth::addRow(const FrameContext& place, const index::Row& row, std::string_view brokenRule)
{
    if (row.protocol == index::Protocol::Other)
        return;
    if (m_flows[place.flowId].messages++ == 0)
        m_flows[place.flowId].first = momentOf(place);
    if (row.cutOff > 0)
        m_cut.add(momentOf(place));
    if (!brokenRule.empty())
        m_malformed[{place.flow().source.address, std::string(brokenRule)}].add(momentOf(place));
}

const CaptureHealth::Lost& CaptureHealth::addLost(const net::LostDatagram& datagram, ByteView head)
{
    constexpr std::size_t udpHeaderSize = 8;
    Lost lost{{datagram.lastTime, datagram.lastTime}, {}, {}};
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
    return m_lost[{datagram.source, datagram.destination}].emplace_back(std::move(lost));
}

Coverage CaptureHealth::coverage(Nanoseconds quiet, u64 drops) const
{
    Coverage seen{m_origin.value_or(0), {m_period.begin, m_period.end + (m_origin ? quiet : 0)}, drops};
    for (u32 id = 1; id < m_flows.size(); ++id) {
        const net::Flow& flow = m_store.flows[id];
        seen.speakers.insert(flow.source.address);
        if (flow.destination.address.isMulticast())
            seen.sawMulticast = true;
        else
            seen.unicast.emplace(flow.source.address, flow.destination.address);
    }
    return seen;
}

void CaptureHealth::report(ReportBuilder& builder, const Recovered& recovered) const
{
    if (builder.coverage.drops > 0) {
        Evidence last;
        if (const u32 rows = m_store.rows.size(); rows > 0)
            last.cite(rows - 1);
        builder.add(
            {&rule::captureDrops,
             phrase("The capture dropped {} before its last one, so a message that seems lost may have arrived.",
                    counted(builder.coverage.drops, "frame")),
             last});
    }
    if (m_cut)
        builder.add({&rule::partialView,
                     phrase("The snap length cut {} short. What followed the cut, such as further samples or "
                            "discovery data, cannot be known.",
                            counted(m_cut.count, "message")),
                     m_cut});
    if (m_copies.count * 10 > m_store.frames.size())
        builder.add({&rule::partialView,
                     phrase("{} came twice, as on a mirror port or the any interface. Second copies are listed, but "
                            "count for nothing else; a real duplicate cannot be told from them.",
                            counted(m_copies.count, "frame")),
                     m_copies});
    reportDirections(builder);
    for (const auto& [key, evidence] : m_malformed) {
        builder.add({&rule::malformed,
                     phrase("{} sent {}: {}.", builder.names.host(key.first),
                            counted(evidence.count, "malformed message"), key.second),
                     evidence,
                     "host " + key.first.text(),
                     {property::text("host", {}, key.first.text())}});
    }
    for (const auto& [hosts, datagrams] : m_lost)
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
        builder.add(
            {&rule::partialView,
             translated(
                 "Unicast is seen in one direction only. If the capture misses the other, it cannot be known what "
                 "was answered or acknowledged."),
             oneWay});
    else if (multicast)
        builder.add(
            {&rule::partialView,
             translated(
                 "Only multicast is seen. If the capture was made on a third port of a switch, it cannot be known "
                 "who has matched, subscribed, called or answered."),
             multicast});
}

void CaptureHealth::reportFragments(ReportBuilder& builder, const Hosts& hosts, const std::vector<Lost>& datagrams,
                                    const Recovered& recovered) const
{
    constexpr Nanoseconds edge = 20 * millisecond;
    Evidence evidence;
    u64 forGood = 0;
    for (const Lost& lost : datagrams) {
        if (lost.period.begin - m_period.begin < edge || m_period.end - lost.period.end < edge)
            continue;
        evidence.add(lost.period, {});
        for (const index::FrameId frame :
             evidence.count <= Evidence::mostKept ? std::span(lost.frames) : std::span<const index::FrameId>())
            evidence.cite(m_store.firstRowFrom(frame));
        forGood += recovered(hosts.first, lost.data) ? 0U : 1U;
    }
    if (!evidence)
        return;
    Finding finding{&rule::fragmentsIncomplete,
                    phrase("{} from {} to {} never completed: some fragments are missing.{}",
                           counted(evidence.count, "IP datagram"), builder.names.host(hosts.first),
                           builder.names.host(hosts.second), builder.dropCaveat()),
                    evidence,
                    {},
                    {property::text("host", {}, hosts.first.text())}};
    if (forGood == 0)
        finding.excuse("The samples were repaired later.");
    builder.add(std::move(finding));
}

} // namespace reprowire::analysis
