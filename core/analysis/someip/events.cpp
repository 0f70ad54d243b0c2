#include "core/analysis/someip/findings.h"
#include "core/analysis/someip/reporter.h"

namespace reprowire::analysis::someip {

namespace {

/// Decides for each pause of one event stream whether it is a loss, a stall or neither.
class PauseCheck {
public:
    PauseCheck(SomeIpReporter& reporter, const EventStream& stream, const StreamRecord& record)
        : m_state(reporter.state), m_builder(reporter.builder), m_stream(stream), m_record(record)
    {
    }

    /// Returns the session ids that are lost, and marks them in the lane.
    RangeSet run(Lane& lane)
    {
        learnUnseenShare();
        for (const Pause& pause : m_stream.pauses) {
            if (!isInterrupted(pause))
                classify(pause, lane);
        }
        reportLoss(m_lost, true);
        reportLoss(m_unconfirmed, false);
        reportStalls();
        return m_lost.ids;
    }

private:
    struct Loss {
        RangeSet ids;
        Evidence evidence;
        u64 count = 0;
        u64 cycles = 0;
    };

    Nanoseconds cycleAt(const Pause& pause) const
    {
        return m_stream.isCyclic() ? pause.cycle.value_or(m_stream.meter.cycle()) : 0;
    }

    RangeSet missingIn(const Pause& pause) const
    {
        if (!m_stream.ownsSkippedIds())
            return pause.withoutLate(m_stream.unusedIn(pause));
        RangeSet ids;
        ids.add({pause.session + 1, std::min<i64>(pause.session + pause.skipped, sessionCount)});
        ids.add({1, pause.session + pause.skipped - sessionCount});
        return pause.withoutLate(ids);
    }

    /// If ids are skipped although no cycle is missing, those ids belong to events that the capture does not see.
    void learnUnseenShare()
    {
        u64 ids = 0;
        u64 intervals = 0;
        for (const Pause& pause : m_stream.pauses) {
            if (pause.cycle)
                break;
            if (!missesCycle(pause.period().length(), cycleAt(pause)) && !isInterrupted(pause)) {
                ids += missingIn(pause).count();
                ++intervals;
            }
        }
        m_unseenPerCycle = ids > 1 ? static_cast<double>(ids) / static_cast<double>(intervals) : 0;
    }

    bool isInterrupted(const Pause& pause) const
    {
        constexpr Nanoseconds margin = 50 * millisecond;
        const std::vector<ServiceInterruption>& interruptions =
            m_state.hosts.at(m_stream.flow.source.address).interruptions;
        const net::IpAddress& to = m_stream.flow.destination.address;
        const auto from =
            std::partition_point(interruptions.begin(), interruptions.end(),
                                 [&](const ServiceInterruption& one) { return one.time < pause.before.time - margin; });
        for (auto one = from; one != interruptions.end() && one->time <= pause.after.time + margin; ++one) {
            if ((one->service == someip::anyService || one->service == m_record.member->service) &&
                (!one->client || one->client == to || to.isMulticast()))
                return true;
        }
        return false;
    }

    void classify(const Pause& pause, Lane& lane)
    {
        const Nanoseconds length = pause.period().length();
        const Nanoseconds cycle = cycleAt(pause);
        const bool overdue = missesCycle(length, cycle);
        const i64 cycles = overdue ? (length + cycle / 2) / cycle - 1 : 0;
        const RangeSet missing = overdue || cycle == 0 ? missingIn(pause) : RangeSet();
        // Another event of the same counter may have stopped reaching the wire, while its ids are still used up.
        const double unseenPerCycle = std::max(m_unseenPerCycle, static_cast<double>(pause.unusedBefore));
        const double byOthers = unseenPerCycle * static_cast<double>(cycles + 1);
        if (!missing.empty() && (unseenPerCycle == 0 || (overdue && static_cast<double>(missing.count()) >=
                                                                        byOthers + static_cast<double>(cycles) / 2))) {
            Loss& loss = overdue ? m_lost : m_unconfirmed;
            loss.ids.addAll(missing);
            loss.count += missing.count();
            loss.cycles += static_cast<u64>(cycles);
            loss.evidence.add(pause.before, pause.after);
            for (const Range& range : overdue ? missing.ranges() : Ranges())
                lane.inferred.emplace_back(Mark::Lost, Moment{pause.before.time + length / 2, pause.after.row},
                                           range.first, range.last);
        } else if (cycles >= m_builder.thresholds.stallCycles && length >= m_builder.thresholds.shortestStall &&
                   !changesCycle(pause)) {
            m_stalls.add(pause.before, pause.after);
            m_stalledCycle = cycle;
        }
    }

    /// Several long intervals in a row mean that the cycle has changed.
    bool changesCycle(const Pause& pause) const
    {
        const auto isAlike = [&](const Pause& other) {
            return (other.after.row == pause.before.row || other.before.row == pause.after.row) &&
                   std::abs(other.period().length() - pause.period().length()) < pause.period().length() / 3;
        };
        return (&pause != &m_stream.pauses.front() && isAlike((&pause)[-1])) ||
               (&pause != &m_stream.pauses.back() && isAlike((&pause)[1]));
    }

    void reportLoss(const Loss& loss, bool confirmed)
    {
        if (!loss.evidence || (!confirmed && !m_stream.skipsRarely()))
            return;
        const bool sharedCounter = confirmed && loss.count > loss.cycles && !m_stream.skipsRarely();
        Finding& finding = m_builder.add(EventsLost{loss.ids, sharedCounter ? loss.cycles : loss.count, sharedCounter},
                                         &m_record, loss.evidence, confirmed ? "" : "unconfirmed");
        m_builder.doubtIfFramesDropped(finding);
        if (!confirmed)
            finding.addCaveat(noCycleConfirmsLoss);
        else if (m_stream.flow.transport == net::Transport::Tcp)
            finding.addCaveat(tcpLosesNothing);
    }

    void reportStalls()
    {
        // Short bursts with pauses between them are not a cycle.
        const bool brief =
            static_cast<i64>(m_stream.meter.count()) < 100 * millisecond / std::max<i64>(m_stalledCycle, 1);
        if (!m_stalls || brief || (m_stalls.count > 2 && m_stalls.count * 15 > m_stream.meter.count()))
            return;
        m_builder.add(CycleStall{m_stalledCycle, m_stream.hasSessions()}, &m_record, m_stalls);
    }

    const SomeIpState& m_state;
    ReportBuilder& m_builder;
    const EventStream& m_stream;
    const StreamRecord& m_record;
    /// The number of session ids in each cycle that go to events which the capture does not see.
    double m_unseenPerCycle = 0;
    Loss m_lost;
    Loss m_unconfirmed;
    Evidence m_stalls;
    Nanoseconds m_stalledCycle = 0;
};

} // namespace

void reportEvent(SomeIpReporter& reporter, const Provider& provider, MemberRecord& member)
{
    ReportBuilder& builder = reporter.builder;
    const std::map<u32, EventStream>& streams = provider.events.at(member.id).streams;
    for (const auto& [flow, stream] : streams) {
        StreamRecord& record =
            builder.records().streams.emplace_back(StreamRecord{.kind = StreamRecord::Kind::Event,
                                                                .member = &member,
                                                                .destination = stream.flow.destination,
                                                                .figures = stream.meter.figures()});
        member.streams.push_back(&record);
        Lane lane = reporter.memberLane(provider, member, stream.track, {stream.first().time, stream.last().time});
        if (streams.size() > 1)
            lane.title = phrase("{} to {}", lane.title, builder.settings().endpoint(record.destination));
        record.losses.lost = PauseCheck(reporter, stream, record).run(lane);
        if (const auto incomplete = reporter.state.incompleteTp.find({&provider, member.id});
            incomplete != reporter.state.incompleteTp.end() && incomplete->second.sessions.contains(flow))
            record.losses.lost.addAll(incomplete->second.sessions.at(flow));
        record.lane = builder.addLane(std::move(lane));
        checkLastEvent(reporter, provider, stream, record);
    }
}

} // namespace reprowire::analysis::someip
