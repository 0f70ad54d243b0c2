// The steps of the delivery of events to a subscriber.

#include "core/analysis/network/path.h"
#include "core/analysis/someip/reporter.h"

namespace reprowire::analysis::someip {

namespace {

DeliveryStep failedStepOf(const SentEvent& event, const char* wording, const TransportEndpoint& place, RowId subscribe)
{
    Evidence evidence;
    evidence.add(event.stream->first(), event.stream->last());
    DeliveryStep step = DeliveryStep::failed(Role::Provider, wording, evidence).at(place).citing(subscribe);
    step.event = event.id;
    return step;
}

class SubscriptionSteps {
public:
    SubscriptionSteps(const SomeIpReporter& reporter, const ServiceInstance& instance, const Subscription& subscription)
        : m_reporter(reporter),
          m_builder(reporter.builder),
          m_instance(instance),
          m_subscription(subscription),
          m_record(*reporter.subscribers.at(&subscription)),
          m_events(reporter.eventsOf(&instance))
    {
        for (const SentEvent* event : m_events.near(m_record.host, subscription)) {
            if (isForClient(*event) && event->stream->last().time >= subscription.namedSince.time - second)
                m_received.push_back(*event);
        }
    }

    DeliveryStep offer() const
    {
        if (!m_instance.offer.hasBegun())
            return DeliveryStep::unknown(Doubt::NotCaptured);
        return DeliveryStep::ok(translatable("{provider} offers the service."), {m_instance.firstOffer.row});
    }

    DeliveryStep subscribe() const
    {
        if (!m_subscription.lastSubscribe)
            return DeliveryStep::unknown(Doubt::OtherDirection);
        return DeliveryStep::ok(translatable("{consumer} sends a Subscribe."), {m_subscription.lastSubscribe->row});
    }

    DeliveryStep subscribeAck() const
    {
        const Repetition& open = m_subscription.openSubscribes;
        if (m_subscription.refused)
            return DeliveryStep::failed(Role::Provider, translatable("{provider} refuses the subscription."),
                                        m_subscription.refusals)
                .withRule();
        if (open.count > 0 && !m_subscription.unsubscribed &&
            m_builder.coverage.isActiveAfter(m_instance.key.host, open.first.time + second) &&
            !m_builder.coverage.cutsMessagesOf(m_instance.key.host) &&
            !m_builder.missesDirection(m_instance.key.host, m_record.host))
            return DeliveryStep::failed(
                Role::Provider,
                translatable("{consumer} subscribes {times}, and {provider} sends neither an Ack nor a Nack."),
                open.evidence());
        if (m_subscription.strayAcks.count > 0)
            return DeliveryStep::failed(Role::Provider,
                                        translatable("The Ack goes to {place}, which is not the client's SD port."),
                                        m_subscription.strayAcks.evidence())
                .at({m_subscription.ackDestination, net::Transport::Udp});
        if (m_subscription.restarts.lasts(3, second))
            return DeliveryStep::failed(
                Role::Consumer,
                translatable("{provider} sends Acks, but {consumer} stops and starts its subscription {times}, "
                             "as a client does that gets no Ack."),
                m_subscription.restarts.evidence());
        if (m_subscription.lastAck)
            return DeliveryStep::proof(translatable("{provider} acknowledges the subscription."),
                                       {m_subscription.lastAck->row});
        return DeliveryStep::unknown(m_builder.coverage.sawUnicast(m_instance.key.host, m_record.host)
                                         ? Doubt::EndsTooSoon
                                         : Doubt::OtherDirection);
    }

    DeliveryStep events() const
    {
        if (!hasEvents() && isEncrypted())
            return DeliveryStep::unknown(Doubt::Encrypted);
        for (const auto find : {&SubscriptionSteps::findStrayEvents, &SubscriptionSteps::findForeignSource,
                                &SubscriptionSteps::findServedRival}) {
            if (std::optional<DeliveryStep> failure =
                    m_subscription.lastSubscribe && m_subscription.lastAck ? (this->*find)() : std::nullopt)
                return std::move(*failure);
        }
        if (m_received.empty())
            return DeliveryStep::unknown(m_subscription.lastAck ? Doubt::NothingSent : Doubt::OtherDirection);
        u64 count = 0;
        std::vector<RowId> rows;
        for (const SentEvent& event : m_received) {
            count += event.stream->meter.count();
            rows.push_back(event.stream->first().row);
        }
        return DeliveryStep::ok(translatable("The events go to {place}, {count} in all."), std::move(rows), count)
            .at(m_received.front().destination());
    }

    std::optional<DeliveryStep> findObstacle() const
    {
        const std::vector<Period>& renewed = m_subscription.lease.confirmedSpans();
        for (const TransportEndpoint& endpoint : m_subscription.endpoints) {
            const net::IpAddress& sender =
                m_received.empty() ? m_instance.key.host : m_received.front().stream->flow.source.address;
            if (auto obstacle = renewed.empty() ? std::nullopt
                                                : network::findObstacle(
                                                      m_builder, {sender, endpoint, Role::Consumer, renewed.back()}))
                return obstacle;
        }
        return std::nullopt;
    }

    DeliveryStep renewal() const
    {
        const Lease& lease = m_subscription.lease;
        if (!lease.hasBegun() || !m_subscription.lastAck)
            return DeliveryStep::unknown(Doubt::OtherDirection);
        if (m_subscription.unsubscribed)
            return DeliveryStep::ok(translatable("{consumer} ends the subscription itself."),
                                    {m_subscription.lastStop.value_or(0)});
        const Nanoseconds ended = lease.endUntil(m_builder.end());
        const Period offered = m_instance.offer.hasBegun() ? m_instance.offer.confirmedSpans().back() : Period();
        const Period missed{std::max(ended, offered.begin), offered.end};
        if (missed.length() > 2 * second && m_subscription.openSubscribes.count == 0 && m_subscription.lastSubscribe &&
            m_builder.coverage.isActiveAfter(m_record.host, missed.begin + second) &&
            !m_builder.coverage.cutsMessagesOf(m_record.host)) {
            Evidence evidence;
            evidence.add(missed, {m_subscription.lastAck->row, m_instance.lastOffer.row});
            return DeliveryStep::failed(
                Role::Consumer,
                translatable("The subscription has ended, and {consumer} ignores the Offers for {duration}."),
                evidence);
        }
        return DeliveryStep::ok(lease.confirmedSpans().back().length() > 0
                                    ? translatable("The subscription is renewed.")
                                    : translatable("No renewal was due."),
                                {m_subscription.lastAck->row});
    }

    bool hasEvents() const { return !m_received.empty(); }
    bool isEncrypted() const { return m_reporter.isEncrypted(m_instance, m_record.host); }

private:
    bool isForClient(const SentEvent& event) const
    {
        const TransportEndpoint to = event.destination();
        if (to.endpoint.address.isMulticast())
            return to.endpoint == m_subscription.multicast;
        // Without the Subscribe, only the client's address is known.
        return m_subscription.endpoints.empty() ? to.endpoint.address == m_record.host
                                                : std::ranges::count(m_subscription.endpoints, to) > 0;
    }

    /// Whether enough of the events were sent while the client waited at its present endpoints.
    bool goesOn(const SentEvent& event) const
    {
        const Period waiting{m_subscription.namedSince.time, m_subscription.lease.endUntil(m_builder.end())};
        return event.stream->meter.count() >= 2 &&
               Period{event.stream->first().time, event.stream->last().time}.overlap(waiting).length() >= second;
    }

    std::optional<DeliveryStep> findStrayEvents() const
    {
        for (const SentEvent* event : m_events.unwanted(m_received.empty())) {
            const TransportEndpoint to = event->destination();
            // Events that were already flowing may belong to a subscription from before the capture.
            const bool beganWithSubscription = event->stream->first().time >= m_subscription.namedSince.time;
            const bool isAtClient = to.endpoint.address == m_record.host;
            const bool isSuspect =
                m_received.empty() ? isAtClient || beganWithSubscription : isAtClient && beganWithSubscription;
            if (isSuspect && goesOn(*event))
                return failedStepOf(
                    *event, translatable("The events go to {place}, which neither the Subscribe nor the Ack names."),
                    to, m_subscription.namedSince.row);
        }
        return std::nullopt;
    }

    std::optional<DeliveryStep> findForeignSource() const
    {
        if (!m_received.empty() || m_instance.endpoints.empty())
            return std::nullopt;
        for (const SentEvent* event : m_reporter.eventsOf(nullptr).near(m_record.host, m_subscription)) {
            const Provider& provider = *event->provider;
            const bool isSameService = provider.service == m_instance.key.service;
            if ((isSameService || std::ranges::count(m_instance.endpoints, provider.endpoint) > 0) &&
                isForClient(*event) && goesOn(*event))
                return failedStepOf(
                    *event,
                    isSameService
                        ? translatable("The events come from {place}, which the Offer does not name. Stacks such "
                                       "as vsomeip ignore them.")
                        : translatable(
                              "The only events from {place} have another service id, which is not offered there."),
                    provider.endpoint, m_instance.lastOffer.row);
        }
        return std::nullopt;
    }

    /// Looks for another subscriber that gets events, although it has only eventgroups that this client has too.
    std::optional<DeliveryStep> findServedRival() const
    {
        const auto wantsNothingElse = [&](const net::IpAddress& rival) {
            return std::ranges::all_of(m_events.subscribersNear(rival), [&](const InstanceEvents::Subscriber& other) {
                return other.client != rival || m_instance.subscriptions.contains({other.eventgroup, m_record.host});
            });
        };
        if (std::ranges::any_of(m_events.near(m_record.host, m_subscription), [&](const SentEvent* event) {
                return event->destination().endpoint.address == m_record.host || isForClient(*event);
            }))
            return std::nullopt;
        for (const SentEvent* event : m_events.cyclic()) {
            const net::IpAddress& rival = event->stream->flow.destination.address;
            if (goesOn(*event) && m_instance.subscriptions.contains({m_record.eventgroup->id, rival}) &&
                wantsNothingElse(rival))
                return failedStepOf(*event,
                                    translatable("The subscriber at {address} gets the events of this eventgroup, but "
                                                 "none are sent to {consumer}."),
                                    event->destination(), m_subscription.namedSince.row);
        }
        return std::nullopt;
    }

    const SomeIpReporter& m_reporter;
    const ReportBuilder& m_builder;
    const ServiceInstance& m_instance;
    const Subscription& m_subscription;
    const SubscriberRecord& m_record;
    const InstanceEvents& m_events;
    /// The events that go where this client listens.
    std::vector<SentEvent> m_received;
};

} // namespace

void accountForSubscription(SomeIpReporter& reporter, const ServiceInstance& instance, const Subscription& subscription)
{
    const SubscriberRecord* record = reporter.subscribers.at(&subscription);
    const bool isWanted = subscription.lastSubscribe || subscription.lastAck || subscription.refused;
    if (!isWanted || record->host.isMulticast())
        return;
    Delivery delivery{Delivery::Kind::Events, record, subjectOf(record), instance.key.host, record->host};
    const SubscriptionSteps steps(reporter, instance, subscription);
    const DeliveryStep idle = DeliveryStep::unknown(steps.isEncrypted() ? Doubt::Encrypted : Doubt::NothingSent);
    const auto ifEvents = [&](const DeliveryStep& step) { return steps.hasEvents() ? step : idle; };
    delivery.add(Step::Offer, steps.offer());
    delivery.add(Step::Subscribe, steps.subscribe());
    delivery.add(Step::SubscribeAck, steps.subscribeAck());
    // If the server cannot reach the endpoint, that is why it sends no events there.
    const std::optional<DeliveryStep> obstacle = steps.findObstacle();
    delivery.add(Step::Events, obstacle && !steps.hasEvents() ? idle : steps.events());
    delivery.add(Step::Network, obstacle.value_or(ifEvents(network::noObstacle())));
    delivery.add(Step::Continuity,
                 ifEvents(DeliveryStep::ok(translatable("The events do not stop, and no session id is missing."))));
    delivery.add(Step::Renewal, steps.renewal());
    delivery.add(Step::Accept,
                 ifEvents(DeliveryStep::ok(translatable("The capture shows no reason to discard them."))));
    reporter.builder.addDelivery(std::move(delivery));
}

} // namespace reprowire::analysis::someip
