// The steps of a client's calls of a method, and of its attempts to reach an offered endpoint.

#include "core/analysis/network/path.h"
#include "core/analysis/someip/reporter.h"

namespace reprowire::analysis::someip {

namespace {

class CallSteps {
public:
    CallSteps(const SomeIpReporter& reporter, const TrackedMethod& method, const net::IpAddress& client)
        : m_reporter(reporter),
          m_builder(reporter.builder),
          m_provider(*method.provider),
          m_client(client),
          m_caller(method.callers.at(client))
    {
    }

    DeliveryStep request() const
    {
        const Repetition& calls = m_caller.calls;
        if (const std::optional<Moment> offer =
                m_provider.instance ? m_provider.instance->firstOffer : offerToDiscover())
            return DeliveryStep::ok(translatable("The calls go to the offered endpoint {place}, {count} in all."),
                                    {offer->row, calls.first.row}, calls.count)
                .at(m_provider.endpoint);
        if (const ServiceInstance* offered = m_caller.answered == 0 ? offerElsewhere() : nullptr)
            return DeliveryStep::failed(
                       Role::Consumer,
                       translatable(
                           "The calls go to an endpoint that no Offer names. The service is offered at {place}."),
                       calls.evidence())
                .at(offered->endpoints.front())
                .citing(offered->lastOffer.row);
        return DeliveryStep::ok(translatable("The calls go to {place}, {count} in all. No Offer names that endpoint, "
                                             "so it may be configured statically."),
                                {calls.first.row}, calls.count)
            .at(m_provider.endpoint);
    }

    DeliveryStep network() const
    {
        // After the last Offer the server may have died, and then its host rightly rejects the calls.
        Period period{m_caller.calls.first.time, m_builder.end()};
        if (m_provider.instance)
            period = period.overlap(m_provider.instance->offer.confirmedSpans().back());
        if (m_caller.answered > 0)
            return network::noObstacle();
        return network::findObstacle(m_builder, {m_client, m_provider.endpoint, Role::Provider, period})
            .value_or(network::noObstacle());
    }

    DeliveryStep response(const Evidence& unanswered) const
    {
        if (m_caller.requests == 0)
            return DeliveryStep::unknown(Doubt::FireAndForget);
        if (std::optional<DeliveryStep> lost = findLostAnswers())
            return std::move(*lost);
        if (unanswered)
            return DeliveryStep::failed(Role::Provider, translatable("Requests without an answer: {count}."),
                                        unanswered)
                .withRule();
        if (m_caller.badAnswers.count > 0)
            return DeliveryStep::failed(Role::Provider, translatable("Answers that are errors or come late: {count}."),
                                        m_caller.badAnswers.evidence())
                .withRule();
        if (m_caller.answered > 0)
            return DeliveryStep::proof(translatable("Requests with an answer: {count}."),
                                       {m_caller.lastExchange.request, m_caller.lastExchange.answer},
                                       m_caller.answered);
        return DeliveryStep::unknown(m_builder.coverage.sawUnicast(server(), m_client) ? Doubt::EndsTooSoon
                                                                                       : Doubt::OtherDirection,
                                     {m_caller.calls.last.row});
    }

private:
    std::optional<Moment> offerToDiscover() const
    {
        for (const auto& [key, offer] : m_reporter.state.discoveredOffers) {
            if (key.service == m_provider.service && std::ranges::count(offer.endpoints, m_provider.endpoint) > 0)
                return offer.at;
        }
        return std::nullopt;
    }

    const net::IpAddress& server() const { return m_provider.endpoint.endpoint.address; }

    /// The instance that the client must mean, if it is offered at another endpoint and the called one seems dead.
    const ServiceInstance* offerElsewhere() const
    {
        const ServiceInstance* offered = nullptr;
        forEachInstance(m_reporter.state.instances, m_provider.service, [&](const ServiceInstance& instance) {
            // If the capture has nothing from the called host, it may just miss that direction.
            const bool wouldShowAnswer =
                instance.key.host == server() || m_builder.coverage.sawUnicast(server(), m_client);
            if (!instance.endpoints.empty() && wouldShowAnswer &&
                m_builder.end() - m_caller.calls.first.time >= m_builder.thresholds.answerWait &&
                anyContains(instance.offer.spansUntil(m_builder.end()), m_caller.calls.last.time))
                offered = &instance;
        });
        return server().isMulticast() ? nullptr : offered;
    }

    /// Looks for answers that are on the wire, but that the client does not get.
    std::optional<DeliveryStep> findLostAnswers() const
    {
        const TransportEndpoint listening{m_caller.endpoint, m_provider.endpoint.transport};
        if (m_caller.strayAnswers.count > 0)
            return DeliveryStep::failed(
                       Role::Provider,
                       translatable("The answers go to {place}, but the requests come from another port."),
                       m_caller.strayAnswers.evidence())
                .at({m_caller.answerDestination, listening.transport})
                .citing(m_caller.lastExchange.request);
        if (m_caller.answered == 0)
            return std::nullopt;
        if (auto obstacle =
                network::findObstacle(m_builder, {server(), listening, Role::Consumer, m_caller.calls.period()}))
            return obstacle;
        if (m_caller.changesSessions && m_caller.repeats.count >= 3 && m_caller.repeats.count * 4 >= m_caller.requests)
            return DeliveryStep::failed(Role::Consumer,
                                        translatable("{consumer} repeats a request {times} after it was answered, so "
                                                     "it does not get or accept the answers."),
                                        m_caller.repeats.evidence());
        return std::nullopt;
    }

    const SomeIpReporter& m_reporter;
    const ReportBuilder& m_builder;
    const Provider& m_provider;
    const net::IpAddress m_client;
    const Caller& m_caller;
};

/// The hosts that ask for the endpoint's MAC address or try to connect to it.
std::set<net::IpAddress> hostsTrying(const network::NetworkState& network, const TransportEndpoint& endpoint)
{
    std::set<net::IpAddress> hosts;
    const net::IpAddress& address = endpoint.endpoint.address;
    for (auto entry = network.resolutions.lower_bound({address, {}});
         entry != network.resolutions.end() && entry->first.first == address; ++entry)
        hosts.insert(entry->first.second);
    if (const auto listener = network.listeners.find(endpoint.endpoint); listener != network.listeners.end()) {
        for (const auto& [client, attempts] : listener->second.failedAttempts)
            hosts.insert(client);
    }
    return hosts;
}

} // namespace

void accountForCalls(SomeIpReporter& reporter, const TrackedMethod& method, const MemberRecord& member)
{
    std::map<const Caller*, Evidence> unanswered;
    for (const UnansweredCalls::Call& call : reporter.unansweredCallsOf(method).calls)
        unanswered[call.caller].add(call.at);
    for (const auto& [client, caller] : method.callers) {
        if (caller.calls.count == 0)
            continue;
        Delivery delivery{Delivery::Kind::Call, &member, subjectOf(&member), member.server.endpoint.address, client};
        delivery.subject.client = client;
        const CallSteps steps(reporter, method, client);
        delivery.add(Step::Request, steps.request());
        delivery.add(Step::Network, steps.network());
        delivery.add(Step::Response, steps.response(unanswered[&caller]));
        delivery.add(Step::Accept, DeliveryStep::ok(translatable("The capture shows no reason to discard them.")));
        reporter.builder.addDelivery(std::move(delivery));
    }
}

void accountForConnections(SomeIpReporter& reporter, const ServiceInstance& instance)
{
    ReportBuilder& builder = reporter.builder;
    for (const TransportEndpoint& endpoint : instance.endpoints) {
        for (const net::IpAddress& client : hostsTrying(builder.network, endpoint)) {
            // A host that only asks for the MAC address may want something else from the server.
            const bool wantsService = builder.network.paths.contains({endpoint, client}) ||
                                      reporter.state.looksFor(client, instance.key.service) ||
                                      endpoint.endpoint.address != instance.key.host;
            if (!wantsService ||
                (reporter.uses(client, instance.key.service) && endpoint.transport == net::Transport::Udp &&
                 endpoint.endpoint.address == instance.key.host))
                continue;
            std::optional<DeliveryStep> obstacle = network::findObstacle(
                builder, {client, endpoint, Role::Provider, instance.offer.confirmedSpans().back()});
            if (!obstacle ||
                !reporter.failedConnections.emplace(std::pair(client, instance.key.service), obstacle->rows.front())
                     .second)
                continue;
            const ServiceRecord* service = &reporter.recordOf(instance);
            Delivery delivery{Delivery::Kind::Connection, service, subjectOf(service), instance.key.host, client};
            delivery.subject.client = client;
            delivery.add(Step::Offer,
                         DeliveryStep::ok(translatable("{provider} offers the service."), {instance.firstOffer.row}));
            delivery.add(Step::Network, std::move(*obstacle));
            builder.addDelivery(std::move(delivery));
        }
    }
}

} // namespace reprowire::analysis::someip
