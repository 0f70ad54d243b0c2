#include "core/analysis/network/tracker.h"

#include "core/net/computed.h"

namespace reprowire::analysis::network {

void NetworkTracker::examine(const FrameContext& frame, TrackedFlow& flow)
{
    constexpr u8 checksumsPerFlow = 8;
    const net::Packet& packet = frame.packet;
    if (packet.flow.source.address.isUnspecified())
        return;
    if (!flow.host || flow.link != linkKeyOf(packet))
        noteLink(frame, flow);
    if (flow.sender)
        flow.sender->last = momentOf(frame);
    if (packet.flow.transport == net::Transport::Tcp)
        return addTcp(frame, flow);
    if (packet.flow.transport == net::Transport::None)
        return addControlMessage(frame, *flow.host);
    if (flow.checkedChecksums == checksumsPerFlow) {
        flow.isSettled = !flow.sender;
        return;
    }
    ++flow.checkedChecksums;
    const net::ChecksumVerdict verdict = net::judgeUdpChecksum(packet);
    const bool isWrong = verdict == net::ChecksumVerdict::Wrong;
    const bool isAcceptable = !isWrong && (verdict != net::ChecksumVerdict::Unknown || packet.udpChecksum == 0);
    const auto note = [&](auto& counts) {
        if (isWrong)
            counts.wrongChecksums.add(momentOf(frame));
        counts.hasAcceptableChecksums = counts.hasAcceptableChecksums || isAcceptable;
    };
    note(*flow.host);
    if (flow.path)
        note(*flow.path);
}

void NetworkTracker::noteLink(const FrameContext& frame, TrackedFlow& flow)
{
    constexpr std::size_t mostKept = 16;
    const net::Packet& packet = frame.packet;
    NetworkHost& host = m_state.hosts[packet.flow.source.address];
    flow.link = linkKeyOf(packet);
    flow.host = &host;
    flow.sender = nullptr;
    if (host.link.vlans.size() < mostKept)
        host.link.vlans.insert(packet.vlan);
    if (packet.flow.transport != net::Transport::None && !packet.flow.destination.address.isMulticast()) {
        const TransportEndpoint destination{packet.flow.destination, packet.flow.transport};
        flow.path =
            &m_state.paths.try_emplace({destination, packet.flow.source.address}, Path{momentOf(frame)}).first->second;
        if (LinkAddresses& link = flow.path->link; link.macs.size() + link.vlans.size() < mostKept) {
            link.macs.insert(packet.destinationMac);
            link.vlans.insert(packet.vlan);
        }
    }
    if (packet.sourceMac == 0 || host.link.macs.size() >= mostKept)
        return;
    host.link.macs.insert(packet.sourceMac);
    if (!packet.isIp || packet.flow.destination.address.isMulticast())
        flow.sender =
            &host.senders.try_emplace({packet.vlan, packet.sourceMac}, LinkSender{momentOf(frame)}).first->second;
}

void NetworkTracker::addTcp(const FrameContext& frame, TrackedFlow& flow)
{
    constexpr std::size_t mostOpenSyns = 4096;
    const net::TcpHeader& tcp = frame.packet.tcp;
    const Moment at = momentOf(frame);
    if (tcp.syn && !tcp.ack) {
        if (m_openSyns.size() == mostOpenSyns)
            m_openSyns.clear();
        m_openSyns[frame.flow()] = at;
        m_state.listeners[frame.flow().destination].failedAttempts[frame.flow().source.address].add(at);
    } else if (tcp.syn || tcp.reset) {
        if (const auto syn = m_openSyns.extract(frame.flow().reversed())) {
            TcpListener& listener = m_state.listeners[frame.flow().source];
            listener.hasAccepted = listener.hasAccepted || tcp.syn;
            if (tcp.syn)
                listener.failedAttempts.erase(frame.flow().destination.address);
            if (tcp.reset && listener.refusals.size() < Evidence::mostKept)
                listener.refusals.emplace_back(syn.mapped(), at);
        }
    }
    if (flow.path && !frame.packet.payload.empty()) {
        if (frame.packet.isRetransmission)
            flow.path->retransmissions.add(at);
        else
            flow.path->retransmissions.count = 0;
    }
    if (!tcp.hasZeroWindow() && !flow.hasZeroWindow)
        return;
    std::vector<std::pair<Moment, Moment>>& periods = m_state.zeroWindows[frame.flow()];
    if (!flow.hasZeroWindow) {
        // A short period is replaced by the next one, so a busy connection does not fill the memory.
        if (periods.empty() || periods.back().second.time - periods.back().first.time > second)
            periods.emplace_back();
        periods.back().first = at;
    }
    periods.back().second = at;
    flow.hasZeroWindow = tcp.hasZeroWindow();
}

void NetworkTracker::addResolution(const net::AddressResolution& resolution, const Moment& at)
{
    constexpr Nanoseconds longestRetryPause = 3 * second;
    constexpr std::size_t shortestRun = 3;
    if (!resolution.isRequest) {
        m_state.resolutions.erase({resolution.target, resolution.asker});
        m_state.resolved.emplace(resolution.target, resolution.asker);
        return;
    }
    if (resolution.asker == resolution.target)
        return;
    OpenResolution& open = m_state.resolutions[{resolution.target, resolution.asker}];
    const Nanoseconds pause = at.time - std::exchange(open.lastRequest, at.time);
    // A mirror port may show each request twice.
    if (std::abs(pause) < 10 * millisecond)
        return;
    if (pause > longestRetryPause) {
        open.run.clear();
        open.runIsLong = false;
    }
    open.run.push_back(at);
    open.runIsLong = open.runIsLong || open.run.size() >= shortestRun;
    if (!open.runIsLong)
        return;
    for (const Moment& request : std::exchange(open.run, {}))
        open.unanswered.add(request);
}

void NetworkTracker::addControlMessage(const FrameContext& frame, NetworkHost& sender)
{
    const net::ControlMessage message = controlMessageOf(frame.packet);
    const Moment at = momentOf(frame);
    if (const auto* resolution = std::get_if<net::AddressResolution>(&message)) {
        addResolution(*resolution, at);
    } else if (const auto* unreachable = std::get_if<net::Unreachable>(&message)) {
        const net::Flow& quoted = unreachable->quoted;
        std::vector<Moment>& moments = m_state.rejections[{
            {quoted.destination, quoted.transport}, frame.flow().source.address, unreachable->reason, quoted.source}];
        if (moments.size() < Evidence::mostKept)
            moments.push_back(at);
    } else if (const auto* report = std::get_if<net::GroupReport>(&message)) {
        sender.groups.insert(report->joined.begin(), report->joined.end());
        if (!sender.firstJoin && !report->joined.empty() && (report->isChange || !m_sawQuery))
            sender.firstJoin = at;
    } else if (std::holds_alternative<net::GroupQuery>(message)) {
        m_sawQuery = true;
    }
}

} // namespace reprowire::analysis::network
