#include "core/analysis/discover_traffic.h"

#include "core/capture/added_frames.h"
#include "core/rtps/message.h"

namespace reprowire::analysis {

namespace {

bool isFindOfDiscover(ByteView payload)
{
    wire::Cursor cursor(payload);
    const auto discovery = reprowire::someip::walkMessage(cursor).discovery;
    if (!discovery || discovery->entries.size() != 1)
        return false;
    const reprowire::someip::Entry& entry = discovery->entries.front();
    return entry.action() == reprowire::someip::EntryAction::Find && entry.service == reprowire::someip::anyService &&
           entry.ttl == discoverFindTtl;
}

} // namespace

[[gnu::noinline]] bool DiscoverTraffic::examine(const index::FrameContext& frame)
{
    constexpr std::size_t mostSockets = 256;
    for (; m_interfaceCount < m_store.interfaces.size(); ++m_interfaceCount) {
        if (capture::isOfDiscover(m_store.interfaces[m_interfaceCount])) {
            m_addedInterfaces.push_back(m_interfaceCount);
            m_hasSigns = true;
        }
    }
    if (!m_addedInterfaces.empty() &&
        std::ranges::count(m_addedInterfaces, m_store.frames[frame.frame].interface) > 0) {
        ++m_addedFrames;
        return true;
    }
    const net::Flow& flow = frame.flow();
    if (flow.transport != net::Transport::Udp)
        return false;
    const ByteView payload = frame.packet.payload;
    std::erase(m_sockets, flow.source);
    if ((hasOwnPrefix(payload) && rtps::looksLikeMessage(payload)) ||
        (mayBeFind(payload) && isFindOfDiscover(payload))) {
        if (m_sockets.size() == mostSockets)
            m_sockets.erase(m_sockets.begin());
        m_sockets.push_back(flow.source);
        return m_hasSigns = true;
    }
    return std::ranges::count(m_sockets, flow.destination) > 0;
}

} // namespace reprowire::analysis
