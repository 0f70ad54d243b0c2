#pragma once

#include "core/analysis/dds/state.h"

/// Which of a writer's messages are for one reader.
namespace reprowire::analysis::dds {

/// The UDP or TCP locators at which the reader listens. It is empty if they are unknown.
std::vector<TransportEndpoint> locatorsOf(const TrackedEndpoint& reader, bool multicast);
/// Whether the reader listens where the route goes.
bool reaches(const SampleRoute& route, const TrackedEndpoint& reader);

/// The routes of one stream by their destination. A writer that runs for a day may have thousands.
class RouteIndex {
public:
    explicit RouteIndex(const WriterStream& stream);

    const std::vector<const SampleRoute*>& all() const { return m_routes; }
    /// The routes that reach the reader, in order of appearance.
    std::vector<const SampleRoute*> to(const TrackedEndpoint& reader) const;

    bool hasHoles = false;
    /// The highest sequence number on any route.
    i64 highest = 0;

private:
    std::vector<const SampleRoute*> m_routes;
    /// These two have positions in that list.
    std::multimap<net::Endpoint, std::size_t> m_udp;
    std::vector<std::size_t> m_tcp;
};
/// Whether samples have gone to an address at which the reader listens.
bool sendsTo(const TrackedEndpoint& writer, const TrackedEndpoint& reader);
/// The writer sends only some of its samples to a reader with a content filter or a time-based filter.
bool filtersSamples(const TrackedEndpoint& reader);
/// The latest proxy that the writer has for the reader; null if it has none.
const ReaderProxy* readerProxyOf(const TrackedEndpoint& writer, const TrackedEndpoint& reader);

} // namespace reprowire::analysis::dds
