#include "core/analysis/rules.h"
#include "core/analysis/someip/reporter.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

namespace reprowire::analysis::someip {

namespace {

/// Tells losses from stalls in the pauses of one stream.
class PauseJudge {
public:
    PauseJudge(SomeIpReporter& reporter, const Provider& provider, u16 id, const EventStream& stream, std::string about)
        : m_reporter(reporter),
          m_builder(reporter.builder),
          m_provider(provider),
          m_id(id),
          m_stream(stream),
          m_about(std::move(about))
    {
    }

    /// Gives the ids that are lost, and marks them in the lane.
    RangeSet judge(Lane& lane)
    {
        learnUnseenShare();
        for (const Pause& pause : m_stream.pauses) {
            if (!isInterrupted(pause))
                judge(pause, lane);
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
        if (!m_stream.countsAlone())
            return m_stream.unusedIn(pause).without(pause.late);
        RangeSet ids;
        ids.add({pause.session + 1, std::min(pause.session + pause.skipped, sessionCount)});
        ids.add({1, pause.session + pause.skipped - sessionCount});
        return ids.without(pause.late);
    }

    /// Ids that are missing although no cycle is belong to events that the capture does not see.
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
        const std::vector<Break>& breaks = m_reporter.system.hosts.at(m_provider.port.endpoint.address).breaks;
        const net::IpAddress& to = m_stream.flow.destination.address;
        const auto from = std::partition_point(breaks.begin(), breaks.end(),
                                               [&](const Break& one) { return one.time < pause.before.time - margin; });
        for (auto one = from; one != breaks.end() && one->time <= pause.after.time + margin; ++one) {
            if ((one->service == someip::anyService || one->service == m_provider.service) &&
                (!one->client || one->client == to || to.isMulticast()))
                return true;
        }
        return false;
    }

    void judge(const Pause& pause, Lane& lane)
    {
        const Nanoseconds length = pause.period().length();
        const Nanoseconds cycle = cycleAt(pause);
        const bool overdue = missesCycle(length, cycle);
        const i64 cycles = overdue ? (length + cycle / 2) / cycle - 1 : 0;
        const RangeSet missing = overdue || cycle == 0 ? missingIn(pause) : RangeSet();
        const double byOthers = m_unseenPerCycle * static_cast<double>(cycles + 1);
        if (!missing.empty() &&
            (m_unseenPerCycle == 0 ||
             (overdue && static_cast<double>(missing.count()) >= byOthers + static_cast<double>(cycles) / 2))) {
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

    /// Long intervals in a row are a new cycle.
    bool changesCycle(const Pause& pause) const
    {
        const auto isAlike = [&](const Pause& other) {
            return (other.after.row == pause.before.row || other.before.row == pause.after.row) &&
                   std::abs(other.period().length() - pause.period().length()) < pause.period().length() / 3;
        };
        return (&pause != &m_stream.pauses.front() && isAlike((&pause)[-1])) ||
               (&pause != &m_stream.pauses.back() && isAlike((&pause)[1]));
    }

    std::string route() const
    {
        return phrase("from {} to {}", m_reporter.host(m_stream.flow.source.address),
                      m_reporter.host(m_stream.flow.destination.address));
    }

    void reportLoss(const Loss& loss, bool confirmed)
    {
        if (!loss.evidence || (!confirmed && !m_stream.skipsRarely()))
            return;
        const std::string ids = rangesText(loss.ids.ranges());
        const bool shared = confirmed && loss.count > loss.cycles && !m_stream.skipsRarely();
        const std::string text =
            shared ? phrase("{} {} never arrived. The sender counts once for all its events, and the session ids "
                            "missing then are {}.",
                            counted(loss.cycles, "event"), route(), ids)
                   : phrase("{} {} never arrived: session id{} {}.", counted(loss.count, "event"), route(),
                            loss.count > 1 ? "s" : "", ids);
        Finding finding{&rule::eventsLost,
                        fmt::format("{}: {}{}", m_reporter.nameOf(m_provider, m_id), text, m_builder.dropCaveat()),
                        loss.evidence,
                        m_about,
                        m_reporter.subjectOf(m_provider, m_id),
                        loss.ids.ranges()};
        if (!confirmed)
            finding.excuse("It has no cycle to confirm that, and other events may have used the ids.");
        else if (m_stream.flow.transport == net::Transport::Tcp)
            finding.excuse("TCP loses nothing, so the sender dropped them or the capture missed them.");
        m_builder.add(std::move(finding));
    }

    void reportStalls()
    {
        // Bursts with rests between them are no cycle.
        const bool brief =
            static_cast<i64>(m_stream.meter.count()) < 100 * millisecond / std::max<i64>(m_stalledCycle, 1);
        if (!m_stalls || brief || (m_stalls.count > 2 && m_stalls.count * 15 > m_stream.meter.count()))
            return;
        const bool many = m_stalls.count > 1;
        m_builder.add({&rule::cycleStall,
                       phrase("{}: its cycle of {} {} paused {}for {}{}, {}{}. {}", m_reporter.nameOf(m_provider, m_id),
                              durationText(m_stalledCycle), route(), many ? times(m_stalls.count) + " " : "",
                              many ? "up to " : "", durationText(m_stalls.longest), many ? "first " : "",
                              m_builder.at(m_stalls.periods.front().begin),
                              m_stream.hasSessions() ? "No session id is missing."
                                                     : "It has no session ids, so events may as well be lost."),
                       m_stalls, m_about, m_reporter.subjectOf(m_provider, m_id)});
    }

    SomeIpReporter& m_reporter;
    ReportBuilder& m_builder;
    const Provider& m_provider;
    u16 m_id;
    const EventStream& m_stream;
    std::string m_about;
    double m_unseenPerCycle = 0;
    Loss m_lost;
    Loss m_unconfirmed;
    Evidence m_stalls;
    Nanoseconds m_stalledCycle = 0;
};

} // namespace

void describeEvent(SomeIpReporter& reporter, const Provider& provider, u16 id, SystemNodeId parent)
{
    ReportBuilder& builder = reporter.builder;
    const std::map<u32, EventStream>& streams = provider.events.at(id).streams;
    const SystemNodeId common = builder.add(parent, reporter.memberItem(provider, id));
    builder.item(common).remark = counted(streams.size(), "destination");
    for (const auto& [flow, stream] : streams) {
        const net::Endpoint& to = stream.flow.destination;
        Lane lane = reporter.memberLane(provider, id, stream.track);
        SystemNodeId own = common;
        if (streams.size() > 1) {
            SystemNode item = reporter.memberItem(provider, id);
            item.key += " to " + to.text();
            item.title = translated("To ") + builder.names.endpoint(to);
            item.filter += fmt::format(" and {} and {}.dstport == {}", hostFilter(to.address),
                                       stream.flow.transport == net::Transport::Tcp ? "tcp" : "udp", to.port);
            lane.title += translated(" to ") + builder.names.endpoint(to);
            own = builder.add(common, std::move(item));
        }
        const RangeSet lost = PauseJudge(reporter, provider, id, stream, builder.item(own).key).judge(lane);
        const LaneId laneId = builder.add(std::move(lane));
        SystemNode& item = builder.item(own);
        item.lanes = {laneId};
        item.remark = stream.meter.brief("event");
        item.properties.push_back(property::text("destination", "Destination", to.text()));
        stream.meter.describe(item.stream);
        item.stream.push_back(property::ranges("lost", "Lost session ids", lost));
    }
}

} // namespace reprowire::analysis::someip
