#include "core/analysis/dds/findings.h"
#include "core/analysis/dds/reporter.h"

namespace reprowire::analysis::dds {
namespace {

bool areEquallyLong(const std::vector<Period>& periods)
{
    const auto [shortest, longest] = std::ranges::minmax(periods, {}, &Period::length);
    return longest.length() - shortest.length() < longest.length() / 5;
}

void checkMulticast(ReportBuilder& builder, const TrackedParticipant& participant, const ParticipantRecord& record)
{
    const auto [period, before] = participant.multicastIntervals;
    const Moment end = participant.goodbye.value_or(participant.last);
    // The first announcements are much quicker than the periodic ones. Those of Connext are a whole second apart.
    const bool mayBeFirstOnes =
        period < (rtps::vendor::familyOf(participant.vendor) == rtps::vendor::Family::Rti ? 1200 : 500) * millisecond;
    if (mayBeFirstOnes || std::abs(period - before) > period / 5 || participant.leaseExpiries ||
        end.time - participant.lastMulticast.time < 3 * period)
        return;
    Evidence evidence;
    evidence.add(participant.lastMulticast, end);
    builder.doubtIfFramesDropped(builder.add(MulticastStopped{period}, &record, evidence));
}

void checkLease(DdsReporter& reporter, const TrackedParticipant& participant, const ParticipantRecord& record)
{
    ReportBuilder& builder = reporter.builder;
    Evidence silences = participant.leaseExpiries;
    const bool neverReturned = record.end == ParticipantRecord::End::LeaseExpired;
    if (neverReturned)
        silences.add({participant.last.time, builder.end()}, {participant.announced.row, participant.last.row});
    if (!silences)
        return;
    const bool isUnseen = renewsLeaseUnseen(reporter.state, participant);
    if (!isUnseen && participant.leaseExpiries.count >= 2 && areEquallyLong(participant.leaseExpiries.periods))
        builder.add(LeaseTooShort{participant.lease}, &record, participant.leaseExpiries);
    Finding& finding = builder.add(LeaseExpired{participant.lease, neverReturned}, &record, silences);
    builder.doubtIfFramesDropped(finding);
    if (isUnseen)
        finding.addCaveat(leaseRenewedWithServer);
}

} // namespace

bool renewsLeaseUnseen(const DdsState& state, const TrackedParticipant& participant)
{
    return usesDiscoveryServer(participant) && std::ranges::none_of(participant.contacts, [&](const auto& entry) {
               const TrackedParticipant* other = state.participant(entry.first);
               return other && other->announcement && other->announcement->property("PARTICIPANT_TYPE") == "SERVER";
           });
}

void checkParticipants(DdsReporter& reporter)
{
    ReportBuilder& builder = reporter.builder;
    for (const TrackedParticipant& participant : reporter.state.participants) {
        const ParticipantRecord& record = reporter.recordOf(participant);
        checkLease(reporter, participant, record);
        checkMulticast(builder, participant, record);
        if (participant.collisions)
            builder.add(GuidCollision{participant.collidingHosts}, &record, participant.collisions);
        if (participant.unreadable)
            builder.add(UnreadableSubmessages{}, &record, participant.unreadable);
    }
}

} // namespace reprowire::analysis::dds
