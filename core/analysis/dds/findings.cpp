#include "core/analysis/dds/findings.h"

#include "core/analysis/dds/policies.h"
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
            translated("The capture cannot show which samples were sent in this form, or whether any were lost.")};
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

Sentences LossRepaired::describe(const Finding& finding, const DisplayNames& names)
{
    const Losses& losses = finding.about<PairRecord>().losses;
    const auto [topic, writer, reader] = PairNames(finding, names);
    const std::string delay = durationText(losses.longestRepairDelay.value_or(0));
    return {phrase("{}: the reader in {} missed {} and asked again.", topic, reader, samplesText(losses.repaired)),
            finding.evidence.count == 1 ? phrase("The writer in {} sent the sample again after {}.", writer, delay)
                                        : phrase("The writer in {} sent each sample again within {}.", writer, delay)};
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
        phrase("The writer in {} had more samples, and kept asking for an acknowledgement.", writer)};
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

} // namespace reprowire::analysis::dds
