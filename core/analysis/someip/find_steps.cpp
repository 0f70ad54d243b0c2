// The steps from a client's Find to an Offer that it hears.

#include "core/analysis/someip/reporter.h"

namespace reprowire::analysis::someip {

namespace {

/// A cyclic Offer would have come within this time, and a client would have reacted to it.
constexpr Nanoseconds reactionTime = 2 * second;

DeliveryStep offerStepOf(const SomeIpReporter& reporter, const FindHistory& history, const ServiceInstance* offer)
{
    if (!offer)
        return DeliveryStep::failed(Role::Provider, translatable("No Offer matches the Find."), history.finds)
            .withRule();
    const Nanoseconds end = reporter.builder.end();
    const Nanoseconds firstFind = history.finds.span().begin;
    const Nanoseconds withdrawn = offer->offer.hasBegun() ? offer->offer.endUntil(end) : 0;
    if (offer->offer.hasBegun() && withdrawn < firstFind && end - firstFind > reactionTime)
        return DeliveryStep::failed(Role::Provider,
                                    translatable("The Offer of {provider} had ended before {consumer} looked for the "
                                                 "service, and no Offer follows."),
                                    history.finds)
            .citing(offer->lastOffer.row);
    if (!offer->offer.hasBegun())
        return DeliveryStep::unknown(Doubt::NotCaptured, history.finds.rows);
    return DeliveryStep::ok(translatable("{provider} offers the service."), {offer->firstOffer.row});
}

/// The Finds that the client sends although it has had time to hear an Offer.
Evidence findsAfterOffer(const Evidence& finds, const ServiceInstance& offer)
{
    constexpr Nanoseconds inFlight = 50 * millisecond;
    Evidence late;
    for (std::size_t i = 0; i < std::min(finds.periods.size(), finds.rows.size()); ++i) {
        const Nanoseconds time = finds.periods[i].begin;
        if (i > 0 && time > offer.firstOffer.time + inFlight && anyContains(offer.offer.confirmedSpans(), time))
            late.add(finds.periods[i], {finds.rows[i]});
    }
    return late;
}

DeliveryStep heardStepOf(const SomeIpReporter& reporter, const FindKey& wanted, const FindHistory& history,
                         const ServiceInstance& offer)
{
    if (reporter.uses(wanted.client, wanted.service))
        return DeliveryStep::proof(translatable("{consumer} goes on to use the service."), {history.finds.rows.back()});
    if (const auto attempt = reporter.failedConnections.find({wanted.client, wanted.service});
        attempt != reporter.failedConnections.end())
        return DeliveryStep::proof(translatable("{consumer} tries to reach the offered endpoint."), {attempt->second});
    if (reporter.isEncrypted(offer, wanted.client))
        return DeliveryStep::unknown(Doubt::Encrypted);
    if (wanted.client == offer.key.host)
        return DeliveryStep::unknown(Doubt::SameHost);
    const ReportBuilder& builder = reporter.builder;
    const Period together{std::max(history.finds.span().begin, offer.firstOffer.time), offer.lastOffer.time};
    if (!offer.offer.hasBegun() || builder.end() - together.begin < reactionTime)
        return DeliveryStep::unknown(Doubt::EndsTooSoon);
    const auto reachesClient = [&](const net::Endpoint& to) {
        return to == history.destination || (to.address == wanted.client && to.port == history.destination.port);
    };
    if (history.destination.address.isMulticast() && wanted.client.isV4() == offer.key.host.isV4() &&
        together.length() > 0 && std::ranges::none_of(offer.offerDestinations, reachesClient) &&
        offer.offeredByMulticast)
        return DeliveryStep::failed(Role::Consumer,
                                    translatable("{consumer} uses {place} for service discovery, but {provider} sends "
                                                 "its Offers to another group or port."),
                                    history.finds)
            .at({history.destination, net::Transport::Udp})
            .citing(offer.lastOffer.row);
    const Evidence late = findsAfterOffer(history.finds, offer);
    if (wanted.instance != anyInstance && late.count >= 3 && late.span().length() >= second &&
        builder.coverage.sawUnicast(offer.key.host, wanted.client))
        return DeliveryStep::failed(
                   Role::Consumer,
                   translatable(
                       "{consumer} looks for the service {times} more although it is offered, and never uses it."),
                   late)
            .citing(offer.firstOffer.row);
    return DeliveryStep::unknown(builder.coverage.sawUnicast(wanted.client, offer.key.host) ? Doubt::NoReaction
                                                                                            : Doubt::OtherDirection,
                                 {history.finds.rows.back()});
}

} // namespace

void accountForFind(SomeIpReporter& reporter, const FindRecord& record, const FindHistory& history,
                    const ServiceInstance* offer)
{
    const FindKey& wanted = record.wanted;
    Delivery delivery{Delivery::Kind::Find, &record, subjectOf(&record), offer ? Party(offer->key.host) : Party(),
                      wanted.client};
    delivery.subject.client = wanted.client;
    delivery.add(Step::Offer, offerStepOf(reporter, history, offer));
    delivery.add(Step::OfferHeard,
                 offer ? heardStepOf(reporter, wanted, history, *offer) : DeliveryStep::unknown(Doubt::NotReached));
    reporter.builder.addDelivery(std::move(delivery));
}

} // namespace reprowire::analysis::someip
