#include "core/analysis/dds/routes.h"

namespace reprowire::analysis::dds {

namespace {

/// A reader with no locators of its own listens at its participant's default locators.
const rtps::Announcement* announcementWithLocators(const TrackedEndpoint& reader)
{
    const rtps::Announcement* found = reader.announcement.get();
    if (!found || (!found->isCut && found->unicast.empty() && found->multicast.empty()))
        found = reader.owner->announcement ? &*reader.owner->announcement : nullptr;
    return found && !found->isCut ? found : nullptr;
}

} // namespace

std::vector<TransportEndpoint> locatorsOf(const TrackedEndpoint& reader, bool multicast)
{
    std::vector<TransportEndpoint> all;
    const rtps::Announcement* announcement = announcementWithLocators(reader);
    if (!announcement)
        return all;
    for (const rtps::Locator& locator : multicast ? announcement->multicast : announcement->unicast) {
        if (const std::optional<net::Endpoint> endpoint = locator.endpoint(reader.owner->vendor))
            all.push_back({*endpoint, locator.isUdp() ? net::Transport::Udp : net::Transport::Tcp});
    }
    return all;
}

bool reaches(const SampleRoute& route, const TrackedEndpoint& reader)
{
    const net::Endpoint& to = route.flow.destination;
    const bool multicast = to.address.isMulticast();
    const auto isOwnHost = [&] { return std::ranges::count(reader.owner->addresses, to.address) > 0; };
    const rtps::Announcement* announcement = announcementWithLocators(reader);
    // Over TCP, the writer may also use a connection that the reader has opened.
    if (!announcement || route.flow.transport == net::Transport::Tcp)
        return multicast || isOwnHost();
    return std::ranges::any_of(
        multicast ? announcement->multicast : announcement->unicast, [&](const rtps::Locator& locator) {
            const std::optional<net::Endpoint> listening = locator.endpoint(reader.owner->vendor);
            return listening && listening->port == to.port && (listening->address == to.address || isOwnHost());
        });
}

RouteIndex::RouteIndex(const WriterStream& stream)
{
    for (const auto& [flow, route] : stream.routes) {
        if (route.flow.transport == net::Transport::Tcp)
            m_tcp.push_back(m_routes.size());
        else
            m_udp.emplace(route.flow.destination, m_routes.size());
        m_routes.push_back(&route);
        hasHoles = hasHoles || !route.holes.empty();
        highest = std::max(highest, route.seen.empty() ? 0 : route.seen.ranges().back().last);
    }
}

std::vector<const SampleRoute*> RouteIndex::to(const TrackedEndpoint& reader) const
{
    std::vector<const SampleRoute*> found;
    const auto isOther = [&](const SampleRoute* route) { return !reaches(*route, reader); };
    // For a few routes, looking at each is quicker.
    if (m_routes.size() <= 8 || !announcementWithLocators(reader)) {
        std::ranges::remove_copy_if(m_routes, std::back_inserter(found), isOther);
        return found;
    }
    std::set<std::size_t> positions(m_tcp.begin(), m_tcp.end());
    const auto take = [&](const net::Endpoint& destination) {
        for (auto [entry, end] = m_udp.equal_range(destination); entry != end; ++entry)
            positions.insert(entry->second);
    };
    for (const bool multicast : {false, true}) {
        for (const TransportEndpoint& locator : locatorsOf(reader, multicast)) {
            take(locator.endpoint);
            for (const net::IpAddress& own : reader.owner->addresses)
                take({own, locator.endpoint.port});
        }
    }
    for (const std::size_t position : positions)
        found.push_back(m_routes[position]);
    std::erase_if(found, isOther);
    return found;
}

bool sendsTo(const TrackedEndpoint& writer, const TrackedEndpoint& reader)
{
    return std::ranges::any_of(writer.streams, [&](const auto& stream) {
        return std::ranges::any_of(stream->routes, [&](const auto& entry) {
            return !entry.second.seen.empty() && reaches(entry.second, reader);
        });
    });
}

bool filtersSamples(const TrackedEndpoint& reader)
{
    const auto& announcement = reader.announcement;
    return announcement &&
           (announcement->filtersContent || announcement->qos.minimumSeparation.value_or(0) > 0 || announcement->isCut);
}

const ReaderProxy* readerProxyOf(const TrackedEndpoint& writer, const TrackedEndpoint& reader)
{
    for (auto stream = writer.streams.rbegin(); stream != writer.streams.rend(); ++stream) {
        if (const auto found = (*stream)->readerProxies.find(reader.guid); found != (*stream)->readerProxies.end())
            return &found->second;
    }
    return nullptr;
}

} // namespace reprowire::analysis::dds
