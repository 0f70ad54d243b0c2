#include "core/analysis/dds/findings.h"
#include "core/analysis/dds/reporter.h"

namespace reprowire::analysis::dds {
namespace {

/// Stacks repeat a request several times within their usual delay before an answer, so both limits must be reached.
bool isPersistent(const Repetition& messages)
{
    return messages.lasts(3, second);
}

} // namespace

bool checkReliability(DdsReporter& reporter, const WriterStream& stream, const ReaderProxy& proxy,
                      const PairRecord& pair, const std::string& life)
{
    ReportBuilder& builder = reporter.builder;
    if (proxy.storms)
        builder.add(ControlStorm{}, &pair, proxy.storms, life);
    if (isPersistent(proxy.lowHeartbeats) && proxy.acknowledges &&
        pair.reader->participant->endTime > proxy.lowHeartbeats.first.time)
        builder.add(CountWentBack{true}, &pair, proxy.lowHeartbeats.evidence(), life);

    RequestUnanswered unanswered;
    Repetition longest;
    for (const auto& [number, request] : proxy.requests) {
        const auto partial = stream.partial.find(number);
        const bool getsFragments =
            partial != stream.partial.end() && partial->second.last.time > request.asked.first.time;
        if (request.abandoned || getsFragments || proxy.gaps.contains(number) || stream.gaps.contains(number) ||
            !isPersistent(request.asked))
            continue;
        unanswered.samples.add(number);
        if (request.asked.count > longest.count)
            longest = request.asked;
    }
    // The writer's answers are in the capture only if its HEARTBEATs are, and only if they are readable.
    const TrackedParticipant& writer = *reporter.state.participant(pair.writer->guid.prefix);
    if (writer.unreadable || writer.truncated)
        return false;
    if (longest.count > 0 && proxy.lastHeartbeat.time > longest.first.time) {
        if (isPersistent(proxy.lowAckNacks))
            builder.add(CountWentBack{false}, &pair, proxy.lowAckNacks.evidence(), life + " ACKNACK");
        builder.doubtIfFramesDropped(builder.add(std::move(unanswered), &pair, longest.evidence(), life));
        return true;
    }
    return false;
}

} // namespace reprowire::analysis::dds
