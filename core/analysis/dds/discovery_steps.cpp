#include "core/analysis/dds/discovery_steps.h"

namespace reprowire::analysis::dds {

namespace {

using Contact = TrackedParticipant::Contact;

/// What one participant should learn from another: its writers or its readers.
struct Learning {
    const TrackedParticipant& learner;
    const TrackedParticipant& announcer;
    bool ofWriters = false;

    const EndpointExchange& sideOf(const TrackedParticipant& from, const TrackedParticipant& to) const
    {
        static const EndpointExchange silent;
        const Contact* contact = contactOf(from, to);
        if (!contact)
            return silent;
        return ofWriters ? contact->writers : contact->readers;
    }
    const EndpointExchange& asking() const { return sideOf(learner, announcer); }
    const EndpointExchange& offering() const { return sideOf(announcer, learner); }
    const AnnouncementHistory& history() const { return ofWriters ? announcer.writers : announcer.readers; }
    bool covers(const TrackedEndpoint& endpoint) const
    {
        return endpoint.announcementNumber > 0 && asking().acknowledged >= endpoint.announcementNumber;
    }
};

/// Whether these messages go on for long, while both take part in DDS and there is something to learn.
bool isPersistent(const DdsReporter& reporter, const Learning& learning, const Repetition& messages)
{
    const Nanoseconds end = reporter.builder.end();
    const Period together = learning.learner.life(end)
                                .overlap(learning.announcer.life(end))
                                .overlap({std::min(learning.history().since, end), end});
    return messages.count >= 3 &&
           messages.period().overlap(together).length() >= reporter.builder.thresholds.readerStall;
}

/// `wanted` is the number of an announcement that is known to exist, or 0.
std::optional<DeliveryStep> findStuckLearning(const DdsReporter& reporter, const Learning& learning, i64 wanted)
{
    const EndpointExchange& asking = learning.asking();
    const EndpointExchange& offering = learning.offering();
    // A Discovery Server filters what it passes on, and a secure participant announces in encrypted form.
    if (std::max(wanted, learning.history().last) <= asking.acknowledged || usesDiscoveryServer(learning.learner) ||
        learning.learner.unreadable || learning.announcer.unreadable)
        return std::nullopt;
    if (isPersistent(reporter, learning, asking.requests))
        return DeliveryStep::failed(learning.ofWriters ? Role::Provider : Role::Consumer,
                                    learning.ofWriters
                                        ? translatable("{consumer} asks {times} in {duration} for the announcements of "
                                                       "the writers in {provider}, and never gets them.")
                                        : translatable("{provider} asks {times} in {duration} for the announcements of "
                                                       "the readers in {consumer}, and never gets them."),
                                    asking.requests.evidence());
    if (isPersistent(reporter, learning, offering.heartbeats) && !learning.learner.truncated &&
        seesUnicast(reporter.builder.coverage, learning.learner, learning.announcer))
        return DeliveryStep::failed(learning.ofWriters ? Role::Consumer : Role::Provider,
                                    learning.ofWriters
                                        ? translatable("{provider} offers the announcements of its writers {times} in "
                                                       "{duration}, but {consumer} never acknowledges them.")
                                        : translatable("{consumer} offers the announcements of its readers {times} in "
                                                       "{duration}, but {provider} never acknowledges them."),
                                    offering.heartbeats.evidence());
    return std::nullopt;
}

DeliveryStep announceStepOf(const TrackedParticipant& left, const TrackedParticipant& right)
{
    if (!left.announcement || !right.announcement)
        return DeliveryStep::unknown(Doubt::NotCaptured);
    return DeliveryStep::ok(&left == &right ? translatable("{consumer} announces itself.")
                                            : translatable("{provider} and {consumer} announce themselves."),
                            {left.announced.row, right.announced.row});
}

Doubt doubtAbout(const DdsReporter& reporter, const TrackedParticipant& left, const TrackedParticipant& right)
{
    if (std::ranges::find_first_of(left.addresses, right.addresses) != left.addresses.end())
        return Doubt::SameHost;
    if (left.unreadable || right.unreadable || left.truncated || right.truncated)
        return Doubt::Encrypted;
    const Coverage& coverage = reporter.builder.coverage;
    return seesUnicast(coverage, left, right) == seesUnicast(coverage, right, left) ? Doubt::NotCaptured
                                                                                    : Doubt::OtherDirection;
}

DeliveryStep hearingStepOf(const DdsReporter& reporter, const TrackedParticipant& left, const TrackedParticipant& right)
{
    const Contact* forward = contactOf(left, right);
    const Contact* backward = contactOf(right, left);
    if (forward && backward)
        return DeliveryStep::proof(translatable("Each one sends messages that are addressed to the other."),
                                   {forward->first.row, backward->first.row});
    return DeliveryStep::unknown(doubtAbout(reporter, left, right));
}

Delivery endpointsDeliveryOf(DdsReporter& reporter, const Learning& learning, DeliveryStep stuck)
{
    // The participant with the writers is the provider, whichever way the announcements go.
    const TrackedParticipant& provider = learning.ofWriters ? learning.announcer : learning.learner;
    const TrackedParticipant& consumer = learning.ofWriters ? learning.learner : learning.announcer;
    Delivery delivery{.kind = Delivery::Kind::Endpoints,
                      .record = &reporter.recordOf(learning.announcer),
                      .subject = subjectOf(&reporter.recordOf(learning.announcer)),
                      .provider = &reporter.recordOf(provider),
                      .consumer = &reporter.recordOf(consumer)};
    std::set<std::string_view> topics;
    for (const TrackedEndpoint* endpoint : learning.learner.endpoints) {
        if (endpoint->announcement && endpoint->isWriter != learning.ofWriters)
            topics.insert(endpoint->announcement->topic);
    }
    if (topics.size() == 1)
        delivery.subject.topic = *topics.begin();
    delivery.add(Step::Announce, announceStepOf(provider, consumer));
    delivery.add(Step::ParticipantDiscovery, hearingStepOf(reporter, provider, consumer));
    delivery.add(Step::EndpointDiscovery, std::move(stuck));
    return delivery;
}

} // namespace

void addDiscoverySteps(DdsReporter& reporter, Delivery& delivery, const TrackedEndpoint& writer,
                       const TrackedEndpoint& reader)
{
    delivery.add(Step::Announce, announceStepOf(*writer.owner, *reader.owner));
    delivery.add(Step::ParticipantDiscovery, hearingStepOf(reporter, *writer.owner, *reader.owner));
    const Learning ofWriter{*reader.owner, *writer.owner, true};
    const Learning ofReader{*writer.owner, *reader.owner, false};
    for (const auto& [learning, endpoint] : {std::pair(&ofWriter, &writer), {&ofReader, &reader}}) {
        if (learning->covers(*endpoint) || !endpoint->announcement)
            continue;
        if (std::optional<DeliveryStep> stuck = findStuckLearning(reporter, *learning, endpoint->announcementNumber)) {
            reporter.accountedExchanges.emplace(&learning->learner, &learning->announcer);
            return delivery.add(Step::EndpointDiscovery, std::move(*stuck).citing(endpoint->announced.row));
        }
    }
    if (!ofWriter.covers(writer) || !ofReader.covers(reader))
        return delivery.add(Step::EndpointDiscovery,
                            DeliveryStep::unknown(doubtAbout(reporter, *writer.owner, *reader.owner)));
    delivery.add(Step::EndpointDiscovery,
                 DeliveryStep::proof(translatable("Each one acknowledges the other's announcement."),
                                     {writer.announced.row, reader.announced.row, ofWriter.asking().lastProgress.row,
                                      ofReader.asking().lastProgress.row}));
}

bool showsEndpointDiscovery(const TrackedEndpoint& writer, const TrackedEndpoint& reader)
{
    const Learning ofWriter{*reader.owner, *writer.owner, true};
    const Learning ofReader{*writer.owner, *reader.owner, false};
    return ofWriter.covers(writer) && ofReader.covers(reader) &&
           (ofWriter.asking().firstAcknowledged < writer.announcementNumber ||
            ofReader.asking().firstAcknowledged < reader.announcementNumber);
}

void accountForLoneReader(DdsReporter& reporter, const TrackedEndpoint& reader)
{
    const EndpointRecord* record = &reporter.recordOf(reader);
    Delivery delivery{.record = record, .subject = subjectOf(record), .consumer = record};
    delivery.add(Step::Announce, announceStepOf(*reader.owner, *reader.owner));
    DeliveryStep discovery = DeliveryStep::unknown(Doubt::NoWriter, {reader.announced.row});
    for (const auto& [prefix, contact] : reader.owner->contacts) {
        const TrackedParticipant* other = reporter.state.participant(prefix);
        if (std::optional<DeliveryStep> stuck =
                other ? findStuckLearning(reporter, {*reader.owner, *other, true}, 0) : std::nullopt) {
            reporter.accountedExchanges.emplace(reader.owner, other);
            delivery.provider = &reporter.recordOf(*other);
            discovery = std::move(*stuck);
            break;
        }
    }
    delivery.add(Step::EndpointDiscovery, std::move(discovery));
    reporter.builder.addDelivery(std::move(delivery));
}

void accountForEndpointDiscovery(DdsReporter& reporter)
{
    const auto account = [&](const TrackedParticipant& learner, const TrackedParticipant& announcer) {
        for (const bool ofWriters : {true, false}) {
            const Learning learning{learner, announcer, ofWriters};
            std::optional<DeliveryStep> stuck = findStuckLearning(reporter, learning, 0);
            // If discovery fails in both directions, one delivery is enough.
            if (stuck && !reporter.accountedExchanges.contains({&announcer, &learner}) &&
                reporter.accountedExchanges.emplace(&learner, &announcer).second)
                reporter.builder.addDelivery(endpointsDeliveryOf(reporter, learning, std::move(*stuck)));
        }
    };
    for (const TrackedParticipant& participant : reporter.state.participants) {
        for (const auto& [prefix, contact] : participant.contacts) {
            if (const TrackedParticipant* other = reporter.state.participant(prefix)) {
                account(participant, *other);
                account(*other, participant);
            }
        }
    }
}

} // namespace reprowire::analysis::dds
