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
    const bool isOwnHost = std::ranges::count(reader.owner->addresses, to.address) > 0;
    // Over TCP, the writer may also use a connection that the reader has opened.
    if (!announcementWithLocators(reader) || route.flow.transport == net::Transport::Tcp)
        return multicast || isOwnHost;
    return std::ranges::any_of(locatorsOf(reader, multicast), [&](const TransportEndpoint& locator) {
        return locator.endpoint.port == to.port && (locator.endpoint.address == to.address || isOwnHost);
    });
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
