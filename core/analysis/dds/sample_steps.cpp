// The steps of a DDS delivery from the match on.

#include "core/analysis/dds/sample_steps.h"

#include "core/analysis/dds/discovery_steps.h"
#include "core/analysis/dds/routes.h"
#include "core/analysis/network/path.h"

namespace reprowire::analysis::dds {

namespace {

class PairSteps {
public:
    PairSteps(DdsReporter& reporter, const TrackedEndpoint& writer, const TrackedEndpoint& reader)
        : m_builder(reporter.builder),
          m_writer(writer),
          m_reader(reader),
          m_stream(writer.streams.empty() ? nullptr : writer.streams.back().get()),
          m_proxy(readerProxyOf(writer, reader)),
          m_together(reporter.lifeOf(writer).overlap(reporter.lifeOf(reader)))
    {
        if (!m_stream)
            return;
        m_routes = reporter.routesOf(*m_stream).to(reader);
        m_highest = reporter.routesOf(*m_stream).highest;
        for (const SampleRoute* route : m_routes) {
            // An unannounced reader appears only with its first ACKNACK, which may be for earlier samples.
            const bool isForReader =
                !route->seen.empty() && (route->last.time >= m_together.begin || !reader.announcement ||
                                         (reader.isFoundByDiscover && reader.owner->seenOnWire));
            if (isForReader && (!m_latest || route->last.time > m_latest->last.time))
                m_latest = route;
        }
    }

    DeliveryStep match(const PairRecord& pair) const
    {
        if (!pair.isMatched())
            return DeliveryStep::failed(Role::Provider, translatable("Their types or QoS are incompatible."),
                                        announcements())
                .withRule();
        if (m_proxy && m_proxy->acknowledges)
            return DeliveryStep::proof(
                translatable("The reader sends ACKNACKs to the writer, so it accepts the writer."),
                {m_proxy->firstAckNack.row});
        if (!pair.isAnnounced() || m_writer.announcement->isCut || m_reader.announcement->isCut)
            return DeliveryStep::unknown(Doubt::NotCaptured);
        // After a match, every stack sends a HEARTBEAT or an ACKNACK at once.
        if (isAcknowledging() && !m_proxy && m_routes.empty() && !writesMeanwhile() && wouldShowSilence())
            return DeliveryStep::failed(
                Role::Provider,
                translatable(
                    "Their QoS are compatible and each has learned of the other, but the capture has no HEARTBEAT and "
                    "no "
                    "ACKNACK between them. One of them may ignore the other, or their data ports may be blocked."),
                announcements());
        return DeliveryStep::ok(translatable("Their types and QoS are compatible."), announcements().rows);
    }

    DeliveryStep send() const
    {
        if (std::optional<DeliveryStep> omitted = findOmittedReader())
            return std::move(*omitted);
        if (m_latest)
            return DeliveryStep::ok(translatable("The samples go to {place}, {count} in all."),
                                    {m_latest->first.row, m_latest->last.row}, m_latest->seen.count())
                .at({m_latest->flow.destination, m_latest->flow.transport});
        if (m_proxy && m_routes.empty() && isPersistent(m_proxy->heartbeatRequests) && wouldShowSilence())
            return DeliveryStep::failed(Role::Provider,
                                        translatable("{consumer} asks {times} in {duration} for a HEARTBEAT, but the "
                                                     "writer sends nothing to the reader's address."),
                                        m_proxy->heartbeatRequests.evidence());
        return DeliveryStep::unknown(whyUnseen(*m_writer.owner, *m_reader.owner).value_or(whyIdle()));
    }

    /// Returns a failed step if the messages cannot get to any of the reader's addresses.
    std::optional<DeliveryStep> findObstacle() const
    {
        const Nanoseconds lastProof = m_proxy && m_proxy->highestAcknowledged > 0 ? m_proxy->lastProgress.time : 0;
        const Period waiting{std::max(m_together.begin, lastProof),
                             std::min(m_together.end, m_reader.owner->last.time)};
        std::optional<DeliveryStep> obstacle;
        for (const SampleRoute* route : m_routes) {
            obstacle = network::findObstacle(m_builder, {route->flow.source.address,
                                                         {route->flow.destination, route->flow.transport},
                                                         Role::Consumer,
                                                         waiting});
            if (!obstacle)
                break;
        }
        return obstacle;
    }

    DeliveryStep acknowledge() const
    {
        if (!isAcknowledging())
            return DeliveryStep::unknown(Doubt::BestEffort);
        const bool hasAcknowledged =
            m_proxy && m_latest && m_proxy->highestAcknowledged >= m_latest->seen.ranges().front().first;
        if (m_proxy && m_latest && isPersistent(m_proxy->futileAckNacks))
            return keepsAsking();
        if (hasAcknowledged)
            return DeliveryStep::proof(translatable("The reader acknowledges the samples up to number {count}."),
                                       {m_proxy->lastProgress.row}, static_cast<u64>(m_proxy->highestAcknowledged));
        if (const std::optional<Doubt> doubt = whyUnseen(*m_reader.owner, *m_writer.owner))
            return DeliveryStep::unknown(*doubt);
        if (const std::optional<Repetition> heartbeats = ignoredHeartbeats())
            return DeliveryStep::failed(
                Role::Consumer,
                translatable(
                    "The writer asks {times} in {duration} for an acknowledgement, but the reader in {consumer} never "
                    "answers. A firewall may drop the writer's messages, or the reader has not matched the writer."),
                heartbeats->evidence());
        return DeliveryStep::unknown(m_latest ? Doubt::EndsTooSoon : whyIdle());
    }

    /// The capture may not reach the place where an endpoint is that only Discover has found.
    Doubt whyIdle() const
    {
        return m_writer.isFoundByDiscover || m_reader.isFoundByDiscover ? Doubt::NotCaptured : Doubt::NothingSent;
    }

    bool hasSamples() const { return m_latest != nullptr; }

private:
    Evidence announcements() const
    {
        Evidence evidence;
        evidence.add(m_together, {m_writer.announced.row, m_reader.announced.row});
        return evidence;
    }

    bool isAcknowledging() const
    {
        if (!m_reader.announcement || m_reader.announcement->isCut)
            return m_proxy && m_proxy->acknowledges;
        return isReliable(*m_reader.announcement, false) && !m_reader.announcement->qos.disablesPositiveAcks;
    }

    bool isPersistent(const Repetition& messages) const
    {
        return messages.count >= 3 &&
               messages.period().overlap(m_together).length() >= m_builder.thresholds.readerStall * 9 / 10;
    }

    /// Why the capture may miss what one participant sends to the other. There is no reason if it would show it.
    std::optional<Doubt> whyUnseen(const TrackedParticipant& from, const TrackedParticipant& to) const
    {
        if (from.unreadable || from.truncated)
            return Doubt::Encrypted;
        // If samples go to the reader by unicast on the loopback interface, the answers do too.
        if ((!m_latest || m_latest->flow.destination.address.isMulticast()) &&
            std::ranges::find_first_of(from.addresses, to.addresses) != from.addresses.end())
            return Doubt::SameHost;
        return seesUnicast(m_builder.coverage, from, to) ? std::nullopt : std::optional(Doubt::OtherDirection);
    }

    /// Whether the two would have exchanged messages by now, and the capture would show them.
    bool wouldShowSilence() const
    {
        return m_together.length() > m_builder.thresholds.readerStall && showsEndpointDiscovery(m_writer, m_reader) &&
               !whyUnseen(*m_writer.owner, *m_reader.owner) && !whyUnseen(*m_reader.owner, *m_writer.owner);
    }

    bool writesMeanwhile() const
    {
        return m_stream && m_stream->meter.count() > 0 && m_stream->lastSample.time > m_together.begin;
    }

    /// Looks for samples that go to other addresses, but not to this reader.
    std::optional<DeliveryStep> findOmittedReader() const
    {
        constexpr i64 fewestOmitted = 3;
        const std::vector<TransportEndpoint> locators = locatorsOf(m_reader, false);
        if (!m_stream || locators.empty() || !m_reader.announcement || filtersSamples(m_reader) || m_writer.replies ||
            whyUnseen(*m_writer.owner, *m_reader.owner))
            return std::nullopt;
        const Nanoseconds since =
            m_latest ? m_latest->last.time : std::max(m_together.begin, m_stream->firstSample.time);
        const i64 lastReceived =
            std::max(m_latest ? m_latest->seen.ranges().back().last : 0, m_proxy ? m_proxy->highestAcknowledged : 0);
        if (m_highest - lastReceived < fewestOmitted || m_together.end - since <= m_builder.thresholds.readerStall)
            return std::nullopt;
        const SampleRoute* elsewhere = nullptr;
        for (const auto& [flow, route] : m_stream->routes) {
            if (route.seen.count() >= fewestOmitted &&
                route.seen.ranges().back().last - lastReceived >= fewestOmitted &&
                std::min(route.last.time, m_together.end) - std::max(since, route.first.time) >
                    m_builder.thresholds.readerStall)
                elsewhere = &route;
        }
        if (!elsewhere)
            return std::nullopt;
        Evidence evidence;
        evidence.add(
            {since, elsewhere->last.time},
            {m_reader.announced.row, m_latest ? m_latest->last.row : elsewhere->first.row, elsewhere->last.row});
        return DeliveryStep::failed(Role::Provider,
                                    m_latest ? translatable("The samples to the reader's address {place} stop, "
                                                            "although the writer goes on sending to other addresses.")
                                             : translatable("The writer sends its samples to other addresses, but none "
                                                            "to the reader's address {place}."),
                                    evidence)
            .at(locators.front());
    }

    DeliveryStep keepsAsking() const
    {
        const Repetition& requests = m_proxy->futileAckNacks;
        if (m_proxy->highestAcknowledged == 0 && m_proxy->heartbeatRequests.count >= requests.count)
            return DeliveryStep::failed(Role::Provider,
                                        translatable("The reader asks {times} in {duration} for a HEARTBEAT, but the "
                                                     "writer sends only samples. A reliable "
                                                     "reader may deliver nothing before its first HEARTBEAT."),
                                        requests.evidence());
        return DeliveryStep::failed(Role::Consumer,
                                    translatable("The reader asks {times} in {duration} for more, although the writer "
                                                 "has sent more. The messages are lost "
                                                 "behind the capture point, or the reader rejects them."),
                                    requests.evidence());
    }

    std::optional<Repetition> ignoredHeartbeats() const
    {
        if (m_proxy && m_proxy->acknowledges) {
            const Repetition wait{m_proxy->wait.since, m_proxy->wait.lastHeartbeat, m_proxy->wait.heartbeats};
            return m_proxy->wait.ackNacks == 0 && isPersistent(wait) ? std::optional(wait) : std::nullopt;
        }
        for (const SampleRoute* route : m_routes) {
            // Another reader may be the one that a HEARTBEAT to a shared address is for.
            const bool isForThisReader = m_proxy || m_stream->readerProxies.empty() || m_latest;
            if (isForThisReader && isPersistent(route->heartbeats))
                return route->heartbeats;
        }
        return std::nullopt;
    }

    const ReportBuilder& m_builder;
    const TrackedEndpoint& m_writer;
    const TrackedEndpoint& m_reader;
    const WriterStream* m_stream;
    const ReaderProxy* m_proxy;
    const Period m_together;
    /// The routes to the reader's addresses, and the one of them that has the latest sample for the reader.
    std::vector<const SampleRoute*> m_routes;
    const SampleRoute* m_latest = nullptr;
    /// The highest sequence number that has gone to any address.
    i64 m_highest = 0;
};

} // namespace

Delivery deliveryOf(DdsReporter& reporter, const TrackedEndpoint& writer, const TrackedEndpoint& reader,
                    const PairRecord& pair)
{
    Delivery delivery{.record = &pair, .subject = subjectOf(&pair), .provider = pair.writer, .consumer = pair.reader};
    if (!writer.announcement && reader.announcement)
        delivery.subject.topic = reader.announcement->topic;
    const PairSteps steps(reporter, writer, reader);
    if (writer.owner == reader.owner && !readerProxyOf(writer, reader)) {
        delivery.add(Step::Match, steps.match(pair));
        delivery.add(Step::Send, DeliveryStep::unknown(Doubt::SameHost));
        return delivery;
    }
    addDiscoverySteps(reporter, delivery, writer, reader);
    delivery.add(Step::Match, steps.match(pair));
    delivery.add(Step::Send, steps.send());
    const DeliveryStep idle = DeliveryStep::unknown(steps.whyIdle());
    delivery.add(Step::Network, steps.findObstacle().value_or(steps.hasSamples() ? network::noObstacle() : idle));
    delivery.add(Step::Acknowledge, steps.acknowledge());
    delivery.add(Step::Accept, steps.hasSamples()
                                   ? DeliveryStep::ok(translatable("The capture shows no reason to discard them."))
                                   : idle);
    if (writer.calls)
        delivery.add(Step::Reply, replyStepOf(reporter, writer));
    return delivery;
}

} // namespace reprowire::analysis::dds
