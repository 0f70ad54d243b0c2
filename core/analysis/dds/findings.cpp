#include "core/analysis/dds/findings.h"

#include "core/analysis/dds/policies.h"
#include "core/rtps/ros.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

namespace reprowire::analysis::dds {

namespace {

/// "sample 7" or "3 samples (7–9)"
std::string samplesText(const RangeSet& numbers)
{
    if (numbers.count() == 1)
        return phrase("sample {}", numbers.ranges().front().first);
    return fmt::format("{} ({})", counted(numbers.count(), "sample"), rangesText(numbers.ranges()));
}

/// The names in a finding that is about a writer or about a pair.
struct PairNames {
    PairNames(const Finding& finding, const DisplayNames& names)
    {
        const auto* pair = recordAs<PairRecord>(finding.record);
        const EndpointRecord& endpoint = pair ? *pair->writer : finding.about<EndpointRecord>();
        topic = DisplayNames::topic(endpoint);
        writer = names.owner(endpoint);
        if (pair)
            reader = names.owner(*pair->reader);
    }

    std::string topic;
    std::string writer;
    std::string reader;
};

std::string describeVlans(u16 first, u16 second)
{
    if (first == 0 || second == 0)
        return first == 0 ? phrase("The first uses no VLAN, and the second uses VLAN {}.", second)
                          : phrase("The first uses VLAN {}, and the second uses no VLAN.", first);
    return phrase("The first uses VLAN {}, and the second uses VLAN {}.", first, second);
}

std::string describeDifference(TopicNearMiss::Difference difference)
{
    using enum TopicNearMiss::Difference;
    switch (difference) {
    case LetterCase: return translated("The names differ only in letter case, so they never match.");
    case RosPrefix: return translated("The names differ only in the prefix of ROS 2, so they never match.");
    case Slash: return translated("The names differ only in a slash, so they never match.");
    case OneCharacter: break;
    }
    return translated("The names differ only in one character, so they never match.");
}

std::string describeStage(rtps::HandshakeMessage::Stage stage)
{
    using enum rtps::HandshakeMessage::Stage;
    switch (stage) {
    case Request:
        return translated("The receiver never replies to the request, so it probably rejects the sender's certificate "
                          "or permissions.");
    case Reply:
        return translated(
            "The receiver never confirms the reply, so it probably rejects the sender's certificate or permissions.");
    case Final: return translated("The receiver does not accept the final message.");
    case Other: break;
    }
    return translated("The receiver does not go on with the handshake.");
}

} // namespace

Sentences LeaseExpired::describe(const Finding& finding, const DisplayNames& names) const
{
    const std::string participant = names.participant(finding.about<ParticipantRecord>());
    const Evidence& silences = finding.evidence;
    if (neverReturned && silences.count == 1)
        return {phrase("{} fell silent at {} with no goodbye, and its lease of {} ran out.", participant,
                       names.time(silences.periods.front().begin), durationText(lease))};
    return {phrase("{} was silent for longer than its lease of {}, with no goodbye.", participant, durationText(lease)),
            phrase("This happened {}, for up to {}.", times(silences.count), durationText(silences.longest))};
}

Sentences GuidCollision::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("The GUID prefix {} is announced from both {} and {}, with different locators.",
                   finding.about<ParticipantRecord>().prefix.text(), names.host(hosts.first),
                   names.host(hosts.second))};
}

Sentences UnreadableSubmessages::describe(const Finding& finding, const DisplayNames& names)
{
    return {phrase("{} sent {} in encrypted or vendor-specific form.",
                   names.participant(finding.about<ParticipantRecord>()),
                   counted(finding.evidence.count, "submessage")),
            translated("It cannot be judged whether any of the samples in this form were lost.")};
}

Sentences UnreachableLocator::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("{} announces the locator {}, but nothing is ever sent from that address.",
                   names.participant(finding.about<ParticipantRecord>()), locator.text()),
            phrase("Its peers sent {} there and got no answer.", counted(messages, "message"))};
}

Sentences DiscoveryFailed::describe(const Finding& finding, const DisplayNames& names) const
{
    const std::string participant = names.participant(finding.about<ParticipantRecord>());
    Sentences text{phrase("{} and {} are both in domain {}, but they never exchange endpoints.",
                          names.participant(*peer), participant, domain)};
    if (const auto& groups = obstacles.multicastGroups)
        text.push_back(phrase("They announce themselves to different multicast groups, {} and {}.",
                              groups->first.text(), groups->second.text()));
    if (const auto& tags = obstacles.domainTags)
        text.push_back(
            phrase("Their domain tags are \"{}\" and \"{}\".", printable(tags->first), printable(tags->second)));
    if (obstacles.vlans)
        text.push_back(describeVlans(obstacles.vlans->first, obstacles.vlans->second));
    if (obstacles.unansweredCaller)
        text.push_back(phrase("{} sends to the other participant, which never answers.",
                              names.participant(*obstacles.unansweredCaller)));
    if (obstacles.serverUser)
        text.push_back(phrase("{} uses a Discovery Server, but the other participant uses simple discovery.",
                              names.participant(*obstacles.serverUser)));
    if (obstacles.neitherCalls)
        text.emplace_back(translated("Neither sends to the other, although unicast between their hosts is seen."));
    if (finding.evidence.count > 1)
        text.push_back(phrase("Discovery also fails between {} and {}.", participant,
                              counted(finding.evidence.count - 1, "other participant")));
    return text;
}

Sentences AloneInDomain::describe(const Finding& /*finding*/, const DisplayNames& names) const
{
    const auto shown = std::span(participants).first(std::min<std::size_t>(participants.size(), 5));
    Sentences text;
    for (const ParticipantRecord* participant : shown)
        text.push_back(
            phrase("{} is alone in domain {}.", names.participant(*participant), participant->domain.value_or(0)));
    if (shown.size() < participants.size())
        text.push_back(
            phrase("The same is true of {}.", counted(participants.size() - shown.size(), "other participant")));
    text.emplace_back(translated("Participants in different domains never communicate."));
    return text;
}

Sentences EndpointsIncompatible::describe(const Finding& finding, const DisplayNames& names)
{
    const auto& pair = finding.about<PairRecord>();
    const auto [topic, writer, reader] = PairNames(finding, names);
    Sentences text{pair.isMatched()
                       ? phrase("{}: the writer in {} and the reader in {} should not match.", topic, writer, reader)
                       : phrase("{}: the writer in {} and the reader in {} do not match.", topic, writer, reader)};
    for (const rtps::QosConflict& conflict : pair.conflicts) {
        text.push_back(describeConflict(conflict, pair.writer->qos(), pair.reader->qos()));
        if (conflict.criterion == rtps::MatchCriterion::Type && pair.typeDifference)
            text.push_back(phrase("The first difference: {}.", *pair.typeDifference));
    }
    if (pair.writerRefuses() != pair.readerRefuses())
        text.emplace_back(pair.writerRefuses() ? translated("Only the writer refuses; the reader reports a match.")
                                               : translated("Only the reader refuses; the writer reports a match."));
    if (finding.evidence.count > 1)
        text.push_back(phrase("The topic has {} like this one.", counted(finding.evidence.count - 1, "more pair")));
    return text;
}

std::string EndpointsIncompatible::distinction(const RecordRef& record)
{
    const PairRecord& pair = *std::get<const PairRecord*>(record);
    return fmt::format("{} {} {}", joined(pair.reasons(), " "), pair.writerRefuses(), pair.readerRefuses());
}

Sentences RepairsAtStart::describe(const Finding& /*finding*/, const DisplayNames& names) const
{
    std::set<std::string> topics;
    for (const PairRecord* pair : pairs)
        topics.insert(names.of(pair));
    return {phrase("Right after they had matched, {} asked again for their first samples, and got them within {}.",
                   counted(pairs.size(), "reader"), durationText(wait)),
            phrase("This is usual while a system starts. The topics are {}.", listed({topics.begin(), topics.end()}))};
}

Sentences LossRepaired::describe(const Finding& finding, const DisplayNames& names) const
{
    const Losses& losses = finding.about<PairRecord>().losses;
    const auto [topic, writer, reader] = PairNames(finding, names);
    const std::string delay = durationText(wait);
    return {phrase("{}: the reader in {} missed {} and asked again.", topic, reader, samplesText(losses.repaired)),
            finding.evidence.count == 1
                ? phrase("The writer in {} sent the sample again, so it arrived {} late.", writer, delay)
                : phrase("The writer in {} sent each sample again, so they arrived up to {} late.", writer, delay)};
}

Sentences ReaderStalled::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto [topic, writer, reader] = PairNames(finding, names);
    const Evidence& stalls = finding.evidence;
    const std::string start = names.time(stalls.periods.front().begin);
    const std::string length = durationText(stalls.longest);
    Sentences text{
        keptAsking
            ? phrase("{}: the reader in {} kept asking for sample {}.", topic, reader, lastAcknowledged + 1)
            : phrase("{}: the reader in {} acknowledged nothing after sample {}.", topic, reader, lastAcknowledged),
        keptAsking ? phrase("The writer in {} sent it again, so it was lost behind the capture point or the reader had "
                            "no room for it.",
                            writer)
                   : phrase("The writer in {} had more samples, and kept asking for an acknowledgement.", writer)};
    if (stalls.count > 1)
        text.push_back(phrase("This happened {}, first at {}, for up to {}.", times(stalls.count), start, length));
    else if (neverEnded)
        text.push_back(phrase("This began at {}, and had not ended {} later.", start, length));
    else
        text.push_back(phrase("This began at {} and lasted {}.", start, length));
    return text;
}

Sentences SamplesLost::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto [topic, writer, reader] = PairNames(finding, names);
    const std::string lost = samplesText(samples);
    if (wereSkipped)
        return {phrase("{}: the writer in {} never sent {}, and its HEARTBEAT told the reader in {} not to wait.",
                       topic, writer, lost, reader)};
    if (reliable)
        return {phrase("{}: the reader in {} asked for {}, but the writer in {} went on without a repair.", topic,
                       reader, lost, writer)};
    if (finding.subject.reader)
        return {phrase("{}: {} of the writer in {} never reached the best-effort reader in {}.", topic, lost, writer,
                       reader)};
    return {phrase("{}: {} of the writer in {} never appeared, and the stream is best-effort.", topic, lost, writer)};
}

Sentences TopicNearMiss::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& writer = finding.about<EndpointRecord>();
    return {phrase("{} writes \"{}\", and {} reads \"{}\".", names.owner(writer), printable(writer.announcement->topic),
                   names.owner(*reader), printable(reader->announcement->topic)),
            describeDifference(difference)};
}

Sentences SamplesNotCaptured::describe(const Finding& finding, const DisplayNames& names) const
{
    const PairNames pair(finding, names);
    return {phrase("{}: a reader acknowledges {} of the writer in {}, which the capture lacks.", pair.topic,
                   samplesText(samples), pair.writer),
            translated("The capture missed this data, but the reader received it.")};
}

Sentences SamplesIncomplete::describe(const Finding& finding, const DisplayNames& names) const
{
    const PairNames pair(finding, names);
    Sentences text{
        phrase("{}: {} of the writer in {} never arrived completely.", pair.topic, samplesText(samples), pair.writer)};
    if (fragments)
        text.push_back(phrase("Sample {} has {}, and these are missing: {}.", fragments->sample,
                              counted(fragments->total, "fragment"), rangesText(fragments->missing)));
    return text;
}

Sentences DeadlineMissed::describe(const Finding& finding, const DisplayNames& names) const
{
    const PairNames pair(finding, names);
    const Evidence& pauses = finding.evidence;
    Sentences text{phrase("{}: the writer in {} missed its deadline of {} {}, first at {}.", pair.topic, pair.writer,
                          durationText(deadline), times(pauses.count), names.time(pauses.periods.front().begin))};
    if (instance)
        text.push_back(phrase("The first miss was for the instance ({}).", DisplayNames::instance(*instance)));
    text.push_back(phrase("The longest pause was {}.", durationText(pauses.longest)));
    return text;
}

Sentences ClockStep::describe(const Finding& finding, const DisplayNames& names) const
{
    const PairNames pair(finding, names);
    return {phrase("{}: the timestamps of the writer in {} jumped against the capture's clock {}, first at {}.",
                   pair.topic, pair.writer, times(finding.evidence.count),
                   names.time(finding.evidence.periods.front().end)),
            largest < 0 ? phrase("The largest step is {} back.", durationText(-largest))
                        : phrase("The largest step is {} ahead.", durationText(largest))};
}

Sentences SampleMismatch::describe(const Finding& finding, const DisplayNames& names) const
{
    const PairNames pair(finding, names);
    const std::string origin = DisplayNames::typeOrigin(finding.about<EndpointRecord>().typeOrigin.value_or(""));
    return {phrase("{}: the type {}, as defined in {}, does not fit {} of the writer in {}.", pair.topic,
                   printable(typeName), origin, counted(finding.evidence.count, "sample"), pair.writer),
            problem};
}

Sentences WritersNotAnnounced::describe(const Finding& finding, const DisplayNames& /*names*/)
{
    return {phrase("The capture lacks the announcement of {}, as happens when it starts after discovery.",
                   counted(finding.evidence.count, "writer")),
            translated("The topic, type and QoS of such a writer are unknown.")};
}

Sentences LeaseTooShort::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("{} announces itself only every {}, but its lease is {}.",
                   names.participant(finding.about<ParticipantRecord>()), durationText(finding.evidence.longest),
                   durationText(lease)),
            translated("It sends nothing in between, so its peers drop it and find it again each time.")};
}

Sentences MulticastStopped::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("The multicast announcements of {} came every {}, but they stopped at {}.",
                   names.participant(finding.about<ParticipantRecord>()), durationText(period),
                   names.time(finding.evidence.span().begin)),
            phrase("Its unicast messages went on for {} more.", durationText(finding.evidence.longest))};
}

Sentences LocatorNotResolved::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("{} announces a locator at {}, but no host answers for that address.",
                   names.participant(finding.about<ParticipantRecord>()), address.text()),
            phrase("Its peers asked {} for the MAC address.", times(finding.evidence.count))};
}

Sentences RediscoveryIncomplete::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& participant = finding.about<ParticipantRecord>();
    return {phrase("{} had forgotten {} and asked {} for its endpoints again, but never got them.",
                   names.participant(*asker), names.participant(participant), times(finding.evidence.count)),
            phrase("The forgotten participant has a lease of {}, and the other one has a lease of {}.",
                   durationText(participant.lease.value_or(0)), durationText(asker->lease.value_or(0)))};
}

Sentences AuthenticationFailed::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("{} sent {} of the security handshake to {} in {}, and no key exchange followed.",
                   names.participant(*sender), counted(finding.evidence.count, "message"),
                   names.participant(finding.about<ParticipantRecord>()), durationText(finding.evidence.longest)),
            describeStage(stage)};
}

Sentences SecurityMismatch::describe(const Finding& finding, const DisplayNames& names) const
{
    return {phrase("{} uses DDS Security, but {} does not.", names.participant(finding.about<ParticipantRecord>()),
                   names.participant(*insecure)),
            translated("The secure participant neither gives nor takes any endpoint.")};
}

Sentences HostIdCollision::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& participant = finding.about<ParticipantRecord>();
    return {phrase("{} and {} are on different hosts, but their GUID prefixes both start with {}.",
                   names.participant(*peer), names.participant(participant), participant.prefix.text().substr(0, 8)),
            translated("So Fast DDS takes them for one host and uses shared memory, and nothing passes between them.")};
}

Sentences RequestUnanswered::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto [topic, writer, reader] = PairNames(finding, names);
    return {
        phrase("{}: the reader in {} asked {} for {}, over {}.", topic, reader, times(finding.evidence.count),
               samplesText(samples), durationText(finding.evidence.longest)),
        phrase("The writer in {} sent neither the data nor a GAP for it, so the reader holds back all later samples.",
               writer)};
}

Sentences CallUnanswered::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto& client = finding.about<EndpointRecord>();
    return {phrase("/{}: the server in {} never replied to {} of {} from {}.",
                   printable(rtps::ros::serviceOfRequests(client.announcement->topic)), names.owner(*server),
                   grouped(finding.evidence.count), counted(calls, "request"), names.owner(client)),
            phrase("The first unanswered request was sent at {}.", names.time(finding.evidence.span().begin))};
}

Sentences CountWentBack::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto [topic, writer, reader] = PairNames(finding, names);
    const std::string start = names.time(finding.evidence.span().begin);
    return {ofWriter ? phrase("{}: the HEARTBEAT count of the writer in {} went back at {}.", topic, writer, start)
                     : phrase("{}: the ACKNACK count of the reader in {} went back at {}.", topic, reader, start),
            phrase("{} has ignored {} since then.", ofWriter ? reader : writer,
                   counted(finding.evidence.count, "message"))};
}

Sentences ControlStorm::describe(const Finding& finding, const DisplayNames& names)
{
    const auto [topic, writer, reader] = PairNames(finding, names);
    return {
        phrase("{}: the writer in {} and the reader in {} exchange HEARTBEATs and ACKNACKs although nothing changes.",
               topic, writer, reader),
        phrase("A hundred rounds took at most {}.", durationText(finding.evidence.longest))};
}

Sentences UnexpectedRepresentation::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto [topic, writer, reader] = PairNames(finding, names);
    return {phrase("{}: the writer in {} sends {}, but the reader in {} has not announced that it can read it.", topic,
                   writer, isXcdr2 ? "XCDR2" : "XCDR1", reader)};
}

Sentences LifespanExpired::describe(const Finding& finding, const DisplayNames& names) const
{
    const auto [topic, writer, reader] = PairNames(finding, names);
    return {
        phrase(
            "{}: by the clock of the reader in {}, each sample of the writer in {} is at least {} old when it arrives.",
            topic, reader, writer, durationText(age)),
        phrase("The lifespan is only {}.", durationText(lifespan))};
}

Sentences TypeHashDiffers::describe(const Finding& finding, const DisplayNames& names)
{
    const auto [topic, writer, reader] = PairNames(finding, names);
    return {
        phrase("{}: the writer in {} and the reader in {} have the same type name, but different ROS 2 type hashes.",
               topic, writer, reader)};
}

Sentences WrittenBeforeMatch::describe(const Finding& finding, const DisplayNames& names)
{
    const auto [topic, writer, reader] = PairNames(finding, names);
    return {phrase("{}: the server in {} wrote a reply before it knew the reply reader of the client in {}.", topic,
                   writer, reader),
            translated("That reply was never sent, so the client still waits for it.")};
}

Sentences HistoryNotRequested::describe(const Finding& finding, const DisplayNames& names)
{
    const auto [topic, writer, reader] = PairNames(finding, names);
    return {phrase("{}: the writer in {} keeps earlier samples, but the reader in {} is VOLATILE and joined later.",
                   topic, writer, reader),
            translated("No sample was written after that, so the reader has received nothing.")};
}

Sentences GuidReused::describe(const Finding& finding, const DisplayNames& names)
{
    const PairNames pair(finding, names);
    return {phrase("{}: the writer in {} started its sequence numbers again at {}, with the same GUID and no goodbye.",
                   pair.topic, pair.writer, names.time(finding.evidence.span().begin)),
            phrase("Readers take {} for old ones and drop them.", counted(finding.evidence.count, "new sample"))};
}

Sentences FragmentsDisagree::describe(const Finding& finding, const DisplayNames& names)
{
    const PairNames pair(finding, names);
    return {phrase("{}: the writer in {} sent fragments of one sample that differ in the sample size, the fragment "
                   "size or the bytes where they overlap.",
                   pair.topic, pair.writer)};
}

Sentences LivelinessLost::describe(const Finding& finding, const DisplayNames& names) const
{
    const PairNames pair(finding, names);
    return {phrase("{}: the writer in {} has manual liveliness with a lease of {}.", pair.topic, pair.writer,
                   durationText(lease)),
            phrase("From {}, it neither wrote nor asserted its liveliness for up to {}.",
                   names.time(finding.evidence.span().begin), durationText(finding.evidence.longest))};
}

Sentences WriterOutranked::describe(const Finding& finding, const DisplayNames& names) const
{
    const PairNames pair(finding, names);
    const auto strengthOf = [](const EndpointRecord& writer) {
        return writer.announcement->qos.ownershipStrength.value_or(0);
    };
    return {phrase("{}: the writer in {} has strength {}, but the writer in {} has strength {}.", pair.topic,
                   pair.writer, strengthOf(finding.about<EndpointRecord>()), names.owner(*stronger),
                   strengthOf(*stronger)),
            instancesAreKnown
                ? translated("Both write the same instance.")
                : translated("Without the type, the capture does not show whether both write the same instance.")};
}

} // namespace reprowire::analysis::dds
