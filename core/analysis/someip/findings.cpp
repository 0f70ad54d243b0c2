#include "core/analysis/someip/findings.h"

#include "core/someip/summary.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

namespace reprowire::analysis::someip {

namespace {

using reprowire::someip::returnCodeText;

std::string describeProblem(const EntryProblem& problem, const ServiceRecord& service)
{
    using enum EntryProblem::Kind;
    const std::string endpoint = problem.endpoint.text();
    switch (problem.kind) {
    case NoEndpoint: return translated("The entry names no endpoint.");
    case UnknownTransport: return phrase("The endpoint {} is neither UDP nor TCP.", problem.endpoint.endpoint.text());
    case NotUnicast: return phrase("The endpoint {} is not unicast.", endpoint);
    case NoAddress: return phrase("The endpoint {} names no address.", endpoint);
    case Loopback: return phrase("The endpoint {} is a loopback address.", endpoint);
    case PortZero: return phrase("The endpoint {} has port 0.", endpoint);
    case SentByMulticast: return translated("The Subscribe was sent by multicast.");
    case OfferEnded: return translated("The Offer had ended.");
    case NeverOffered: return translated("That instance had not been offered.");
    case OtherMajorVersion:
        return phrase("The client asks for major version {}, but version {} is offered.", service.major,
                      problem.offeredMajor);
    case SecondEndpoint: return phrase("The endpoint {} is the second one with the same transport.", endpoint);
    case TransportNotOffered: return phrase("The endpoint {} uses a transport that is not offered.", endpoint);
    case NotConnected: return phrase("The endpoint {} had not connected.", endpoint);
    case ForeignAddress: break;
    }
    return phrase("The endpoint {} is not at the address that sent the Subscribe.", endpoint);
}

std::string byteRangesText(const std::vector<net::ByteRange>& ranges)
{
    std::vector<std::string> parts;
    for (const net::ByteRange& range : ranges)
        parts.push_back(range.end == UINT64_MAX ? phrase("{} to the end", range.begin)
                                                : fmt::format("{}–{}", range.begin, range.end - 1));
    return listed(parts);
}

/// The names in a finding that is about a subscriber.
struct SubscriptionNames {
    SubscriptionNames(const SubscriberRecord& subscriber, const DisplayNames& names)
        : service(names.service(*subscriber.eventgroup->service)),
          server(names.host(subscriber.eventgroup->service->host)),
          client(names.host(subscriber.host)),
          eventgroup(names.eventgroup(*subscriber.eventgroup))
    {
    }

    std::string service;
    std::string server;
    std::string client;
    std::string eventgroup;
};

/// The names in a finding that is about a method or an event.
struct OperationNames {
    OperationNames(const MemberRecord& record, const DisplayNames& names)
        : member(names.member(record)), server(names.host(record.server.endpoint.address))
    {
    }

    std::string member;
    std::string server;
};

/// The names in a finding about payloads, which has only a subject.
struct PayloadNames {
    PayloadNames(const FindingSubject& subject, const DisplayNames& names)
        : member(names.settings.service(subject.service.value_or(0)) + ' ' +
                 names.settings.operation(subject.service.value_or(0), subject.method.value_or(0))),
          sender(names.host(subject.host.value_or(net::IpAddress())))
    {
    }

    std::string member;
    std::string sender;
};

} // namespace

Sentences HostRebooted::describe(const Finding& finding, const DisplayNames& names) const
{
    const std::string host = names.host(finding.about<HostRecord>().address);
    const Period& first = finding.evidence.periods.front();
    Sentences text{finding.evidence.count == 1
                       ? phrase("{} rebooted at {}, {} after its last SD message.", host, names.time(first.end),
                                durationText(first.length()))
                       : phrase("{} rebooted {}, first at {}, {} after its last SD message.", host,
                                times(finding.evidence.count), names.time(first.end), durationText(first.length())),
                   firstSign.flagWasSet ? phrase("Its SD session id went from {} to {} with the reboot flag set.",
                                                 firstSign.sessionBefore, firstSign.sessionAfter)
                                        : translated("Its reboot flag changed from 0 to 1."),
                   translated("A reboot ends the host's offers and subscriptions.")};
    std::vector<std::string> lost;
    for (const SubscriberRecord* subscriber : lostSubscribers) {
        const SubscriptionNames subscription(*subscriber, names);
        lost.push_back(phrase("{} ({} group {})", subscription.client, subscription.service, subscription.eventgroup));
    }
    if (!lost.empty())
        text.push_back(phrase("These clients did not subscribe again: {}.", listed(lost)));
    return text;
}

Sentences WrongSdPort::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("{} sends service discovery from port {}, not from the SD port {}.",
                   names.host(finding.about<HostRecord>().address), sourcePort, sdPort),
            translated("Stacks such as vsomeip ignore these messages.")};
}

Sentences OfferExpired::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& service = finding.about<ServiceRecord>();
    const Evidence& gaps = finding.evidence;
    Sentences text{phrase("{}: the Offer of {} expired at {}, after its TTL of {} s, with no renewal and no StopOffer.",
                          names.service(service), names.host(service.host), names.time(gaps.periods.front().begin),
                          ttlSeconds)};
    if (gaps.count > 1)
        text.push_back(phrase("This happened {}, for up to {}.", times(gaps.count), durationText(gaps.longest)));
    else if (returned)
        text.push_back(phrase("The service was gone for {}.", durationText(gaps.longest)));
    else
        text.emplace_back(translated("The service never came back."));
    return text;
}

Sentences UnusableOffer::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& service = finding.about<ServiceRecord>();
    return {phrase("{}: no client can use the Offer of {}.", names.service(service), names.host(service.host)),
            describeProblem(problem, service)};
}

Sentences CompetingOffers::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& service = finding.about<ServiceRecord>();
    return {phrase("{} is offered by both {} and {} at the same time, so a client may use either.",
                   names.service(service), names.host(otherHost), names.host(service.host))};
}

Sentences MajorVersionDiffers::describe(const Finding& finding, const DisplayNames& names)
{
    const auto& find = finding.about<FindRecord>();
    const FindKey& wanted = find.wanted;
    return {phrase("{}: {} looks for major version {}, but {} offers version {}.",
                   names.service(wanted.service, wanted.instance), names.host(wanted.client), wanted.major,
                   names.host(find.closest->host), find.closest->major)};
}

Sentences ServiceNotOffered::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& find = finding.about<FindRecord>();
    const FindKey& wanted = find.wanted;
    Sentences text{phrase("{}: {} looked for this service {}, but no Offer matches.",
                          names.service(wanted.service, wanted.instance), names.host(wanted.client),
                          times(find.count))};
    if (offeredMinor)
        text.push_back(phrase("The client asks for minor version {}, but {} offers version {}.", wanted.minor,
                              names.host(find.closest->host), *offeredMinor));
    else if (find.closest)
        text.push_back(
            phrase("{} offers instance 0x{:04x}.", names.host(find.closest->host), find.closest->instance.value_or(0)));
    return text;
}

Sentences SubscriptionRefused::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& subscriber = finding.about<SubscriberRecord>();
    const ServiceRecord& offer = *subscriber.eventgroup->service;
    const auto [service, server, client, eventgroup] = SubscriptionNames(subscriber, names);
    Sentences text{phrase("{}: {} refused the subscription of {} to eventgroup {} {}.", service, server, client,
                          eventgroup, times(finding.evidence.count))};
    if (!problems.empty()) {
        text.emplace_back(translated("A Nack gives no reason, but the following may be the cause."));
        for (const EntryProblem& problem : problems)
            text.push_back(describeProblem(problem, offer));
        return text;
    }
    if (grantedAtAnotherTime) {
        text.emplace_back(translated("The capture shows no reason, and the server granted it at another time."));
        return text;
    }
    text.emplace_back(
        translated("The capture shows no reason, so the server may not know that eventgroup, or may deny access."));
    std::vector<std::string> granted;
    for (const u16 id : grantedEventgroups)
        granted.push_back(names.settings.eventgroup(offer.id, id));
    if (!granted.empty())
        text.push_back(phrase("The server grants subscriptions to {}.", listed(granted)));
    return text;
}

Sentences SubscriptionUnanswered::describe(const Finding& finding, const DisplayNames& names)
{
    const auto [service, server, client, eventgroup] = SubscriptionNames(finding.about<SubscriberRecord>(), names);
    return {
        phrase("{}: {} did not answer the subscription of {} to eventgroup {}.", service, server, client, eventgroup),
        phrase("Its next Offer came before any Ack or Nack {}.", times(finding.evidence.count))};
}

Sentences NoResponse::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto [member, server] = OperationNames(finding.about<MemberRecord>(), names);
    const u64 unanswered = finding.evidence.count;
    const std::string first = names.time(finding.evidence.periods.front().begin);
    std::vector<std::string> hosts;
    for (const net::IpAddress& client : clients)
        hosts.push_back(names.host(client));
    Sentences text{requests > unanswered ? phrase("{}: {} never answered {} of {} from {}.", member, server,
                                                  grouped(unanswered), counted(requests, "request"), listed(hosts))
                                         : phrase("{}: {} never answered {} from {}.", member, server,
                                                  counted(requests, "request"), listed(hosts)),
                   unanswered > 1 ? phrase("The first unanswered request was sent at {}.", first)
                                  : phrase("The unanswered request was sent at {}.", first)};
    if (offerHadEnded)
        text.emplace_back(translated("The server's Offer had ended by then."));
    return text;
}

Sentences CallFailed::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto [member, server] = OperationNames(finding.about<MemberRecord>(), names);
    return {phrase("{}: {} answered {} with {}.", member, server, counted(finding.evidence.count, "call"),
                   returnCodeText(returnCode))};
}

Sentences ResponseLate::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto [member, server] = OperationNames(finding.about<MemberRecord>(), names);
    return {phrase("{}: {} answered {} later than the limit of {}.", member, server,
                   counted(finding.evidence.count, "call"), durationText(limit)),
            phrase("The longest response time was {}.", durationText(finding.evidence.longest))};
}

Sentences ProtocolViolation::describe(const Finding& finding, const DisplayNames& names) const
{
    using enum Violation::Kind;
    const std::string member = names.member(finding.about<MemberRecord>());
    const std::string sender = names.host(violation.sender);
    const std::string receiver = names.host(violation.receiver);
    const u64 count = finding.evidence.count;
    switch (violation.kind) {
    case UnaskedAnswer:
        return {phrase("{}: {} sent {} to {} with no matching open request (PRS_SOMEIP_00927, 00739).", member, sender,
                       counted(count, "answer"), receiver)};
    case ErrorForEvent:
        return {phrase("{}: {} sent {} to {} in reply to an event (PRS_SOMEIP_00188).", member, sender,
                       counted(count, "error"), receiver)};
    case ErrorForFireAndForget:
        return {phrase("{}: {} sent {} to {} in reply to a fire-and-forget call (PRS_SOMEIP_00189).", member, sender,
                       counted(count, "error"), receiver)};
    case CodeOnRequest:
        return {
            phrase("{}: {} sent {} to {} with the return code {}, which only an answer may carry (PRS_SOMEIP_00058).",
                   member, sender, counted(count, "message"), receiver, returnCodeText(violation.sent))};
    case ErrorWithoutCode:
        return {phrase("{}: {} sent {} to {} with the return code E_OK (PRS_SOMEIP_00058).", member, sender,
                       counted(count, "ERROR message"), receiver)};
    case OtherVersion: break;
    }
    return {phrase("{}: {} sent {} to {} with interface version {}, but version {} is offered (PRS_SOMEIP_00053).",
                   member, sender, counted(count, "message"), receiver, violation.sent, violation.offeredVersion)};
}

Sentences SegmentsIncomplete::describe(const Finding& finding, const DisplayNames& names) const
{
    Sentences text{phrase("{}: {} from {} cannot be reassembled.", names.member(finding.about<MemberRecord>()),
                          counted(finding.evidence.count, "segmented message"), names.host(sender)),
                   finding.evidence.count > 1 ? phrase("The first one has session id {}.", session)
                                              : phrase("It has session id {}.", session)};
    if (!holes.empty())
        text.push_back(phrase("That message lacks bytes {}.", byteRangesText(holes)));
    if (!conflicts.empty())
        text.push_back(phrase("Its segments disagree on bytes {}.", byteRangesText(conflicts)));
    return text;
}

Sentences EventsLost::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& stream = finding.about<StreamRecord>();
    const auto [member, server] = OperationNames(*stream.member, names);
    const std::string ids = rangesText(sessions.ranges());
    Sentences text{phrase("{}: {} from {} to {} never arrived.", member, counted(events, "event"), server,
                          names.host(stream.destination.address))};
    if (sharedCounter)
        text.emplace_back(translated("The sender uses one session counter for all its events."));
    text.push_back(sessions.count() == 1 ? phrase("The capture lacks session id {}.", ids)
                                         : phrase("The capture lacks session ids {}.", ids));
    return text;
}

Sentences CycleStall::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& stream = finding.about<StreamRecord>();
    const auto [member, server] = OperationNames(*stream.member, names);
    const Evidence& pauses = finding.evidence;
    const std::string start = names.time(pauses.periods.front().begin);
    const std::string length = durationText(pauses.longest);
    return {phrase("{}: the events from {} to {} paused, although their cycle is {}.", member, server,
                   names.host(stream.destination.address), durationText(cycle)),
            pauses.count > 1
                ? phrase("This happened {}, first at {}, for up to {}.", times(pauses.count), start, length)
                : phrase("This began at {} and lasted {}.", start, length),
            hasSessionIds ? translated("No session id is missing.")
                          : translated("The events have no session ids, so they may also have been lost.")};
}

Sentences E2eFailed::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto [member, sender] = PayloadNames(finding.subject, names);
    Sentences text{phrase("{}: the E2E check of profile {} fails for {} from {}.", member,
                          types::profileName(first.profile), counted(finding.evidence.count, "message"), sender)};
    if (!first.fault.empty())
        text.push_back(phrase("In the first such message, {}.", first.fault));
    else if (first.counter == first.counterBefore)
        text.push_back(phrase("In the first such message, the counter repeats {}.", first.counter));
    else
        text.push_back(
            phrase("In the first such message, the counter jumps from {} to {}.", first.counterBefore, first.counter));
    return text;
}

Sentences PayloadMismatch::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto [member, sender] = PayloadNames(finding.subject, names);
    Sentences text{phrase("{}: the definition in {} does not fit {} from {}.", member, first.origin,
                          counted(finding.evidence.count, "message"), sender)};
    if (first.definitionHasOtherVersion)
        text.emplace_back(translated("That definition is for another major version."));
    text.push_back(first.mismatch + '.');
    if (!first.remedy.empty())
        text.push_back(phrase("It would fit {}.", translated(first.remedy)));
    return text;
}

Sentences SessionIdStuck::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("{} sent {} in a row with the same SD session id, {}.",
                   names.host(finding.about<HostRecord>().address), counted(finding.evidence.count, "message"),
                   session)};
}

Sentences TrailingBytes::describe(const Finding& finding, const DisplayNames& names)
{
    return {phrase("{} sent {} in which valid messages are followed by bytes that are no message.",
                   names.host(finding.about<HostRecord>().address), counted(finding.evidence.count, "datagram"))};
}

Sentences TtlBelowCycle::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& service = finding.about<ServiceRecord>();
    return {phrase("{}: the Offers of {} have a TTL of {} s, but they are up to {} apart.", names.service(service),
                   names.host(service.host), ttlSeconds, durationText(finding.evidence.longest)),
            phrase("The service ran out {}, although no SD message was lost.", times(finding.evidence.count))};
}

Sentences OfferNotHeard::describe(const Finding& finding, const DisplayNames& names) const
{
    const FindKey& wanted = finding.about<FindRecord>().wanted;
    return {phrase("{}: {} looked for this service {} more while {} was offering it.", names.wanted(wanted),
                   names.host(wanted.client), times(finding.evidence.count), names.host(server)),
            translated("The client never subscribes or calls, so the Offers do not seem to reach it.")};
}

Sentences SubscriptionExpired::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& subscriber = finding.about<SubscriberRecord>();
    return {phrase("{}: the subscription of {} to eventgroup {} ran out at {}, after its TTL of {} s.",
                   names.service(*subscriber.eventgroup->service), names.host(subscriber.host),
                   names.eventgroup(*subscriber.eventgroup), names.time(finding.evidence.span().begin), ttlSeconds),
            translated("The Offers went on, but the client did not renew it.")};
}

Sentences NotResubscribed::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& subscriber = finding.about<SubscriberRecord>();
    return {phrase("{}: the StopOffer at {} ended the subscription of {} to eventgroup {}.",
                   names.service(*subscriber.eventgroup->service), names.time(stopOffer), names.host(subscriber.host),
                   names.eventgroup(*subscriber.eventgroup)),
            phrase("The client is still active, but it has ignored {} since then.",
                   counted(finding.evidence.count, "new Offer"))};
}

Sentences SubscriberOutsideSubnet::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& subscriber = finding.about<SubscriberRecord>();
    const ServiceRecord& service = *subscriber.eventgroup->service;
    return {
        phrase("{}: {} always refuses {}, but it grants eventgroup {} to {}, whose address is much closer to its own.",
               names.service(service), names.host(service.host), names.host(subscriber.host),
               names.eventgroup(*subscriber.eventgroup), names.host(grantedClient)),
        translated("The refused client is probably outside the server's subnet.")};
}

Sentences NoEvents::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& subscriber = finding.about<SubscriberRecord>();
    Sentences text{phrase("{}: {} was subscribed to eventgroup {} for {}, but no event was sent to it.",
                          names.service(*subscriber.eventgroup->service), names.host(subscriber.host),
                          names.eventgroup(*subscriber.eventgroup), durationText(finding.evidence.longest))};
    if (cycle > 0)
        text.push_back(phrase("By its definition, {} is sent every {}.", printable(cyclicEvent), durationText(cycle)));
    return text;
}

Sentences InitialValueMissing::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& subscriber = finding.about<SubscriberRecord>();
    const ServiceRecord& service = *subscriber.eventgroup->service;
    return {phrase("{}: {} did not send the field {} to its new subscriber {}.", names.service(service),
                   names.host(service.host), printable(field), names.host(subscriber.host)),
            delay ? phrase("The first value came {} after the Subscribe.", durationText(*delay))
                  : translated("No value came later either.")};
}

Sentences AnswersFromOtherPort::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& called = finding.about<MemberRecord>();
    const auto [member, server] = OperationNames(called, names);
    return {phrase("{}: {} sent {} from port {}, but the requests went to port {}.", member, server,
                   counted(finding.evidence.count, "answer"), port, called.server.endpoint.port)};
}

Sentences RequestsToOtherPort::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& called = finding.about<MemberRecord>();
    return {phrase("{}: {} went to {}, but the service is offered at {}.", names.member(called),
                   counted(finding.evidence.count, "request"), called.server.text(), offered.text())};
}

Sentences SeveralResponses::describe(const Finding& finding, const DisplayNames& names)
{
    const auto [member, server] = OperationNames(finding.about<MemberRecord>(), names);
    return {phrase("{}: {} sent {} to requests that it had already answered differently.", member, server,
                   counted(finding.evidence.count, "answer"))};
}

Sentences TpOffsetUnit::describe(const Finding& finding, const DisplayNames& names) const
{
    const std::string member = names.member(finding.about<MemberRecord>());
    const std::string messages = counted(finding.evidence.count, "segmented message");
    return {tooSmall ? phrase("{}: in {} from {}, each offset is a sixteenth of the bytes sent before.", member,
                              messages, names.host(sender))
                     : phrase("{}: in {} from {}, each offset is 16 times the bytes sent before.", member, messages,
                              names.host(sender))};
}

Sentences EventsStopped::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& stream = finding.about<StreamRecord>();
    const auto [member, server] = OperationNames(*stream.member, names);
    return {phrase("{}: the events from {} to {} had a cycle of {}, but they stopped at {}.", member, server,
                   names.host(stream.destination.address), durationText(cycle),
                   names.time(finding.evidence.span().begin)),
            phrase("The subscription was still being renewed {} later.", durationText(finding.evidence.longest))};
}

Sentences EventsWithoutSubscription::describe(const Finding& finding, const DisplayNames& names)
{
    const auto& stream = finding.about<StreamRecord>();
    const auto [member, server] = OperationNames(*stream.member, names);
    return {phrase("{}: {} kept sending events to {} for {} after the subscription had ended at {}.", member, server,
                   names.host(stream.destination.address), durationText(finding.evidence.longest),
                   names.time(finding.evidence.span().begin))};
}

} // namespace reprowire::analysis::someip
