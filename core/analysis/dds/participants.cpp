#include "core/analysis/dds/findings.h"
#include "core/analysis/dds/reporter.h"

namespace reprowire::analysis::dds {
namespace {

void checkLease(ReportBuilder& builder, const TrackedParticipant& participant, const ParticipantRecord& record)
{
    Evidence silences = participant.leaseExpiries;
    const bool neverReturned = record.end == ParticipantRecord::End::LeaseExpired;
    if (neverReturned)
        silences.add({participant.last.time, builder.end()}, {participant.announced.row, participant.last.row});
    if (silences)
        builder.doubtIfFramesDropped(builder.add(LeaseExpired{participant.lease(), neverReturned}, &record, silences));
}

} // namespace

void checkParticipants(DdsReporter& reporter)
{
    ReportBuilder& builder = reporter.builder;
    for (const TrackedParticipant& participant : reporter.state.participants) {
        const ParticipantRecord& record = reporter.recordOf(participant);
        checkLease(builder, participant, record);
        if (participant.collisions)
            builder.add(GuidCollision{participant.collidingHosts}, &record, participant.collisions);
        if (participant.unreadable)
            builder.add(UnreadableSubmessages{}, &record, participant.unreadable);
    }
}

} // namespace reprowire::analysis::dds
