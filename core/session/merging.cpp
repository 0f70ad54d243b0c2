#include "core/session/merging.h"

#include "core/analysis/rules.h"
#include "core/session/session.h"
#include "core/someip/message.h"
#include "core/trace/topology.h"
#include "core/util/text.h"

#include <filesystem>
#include <numeric>

namespace reprowire::session {

namespace {

struct SeveralRuns {
    static constexpr const analysis::FindingRule& rule = analysis::ruleWithId("capture.several_runs");
    analysis::Sentences describe(const analysis::Finding& /*finding*/, const analysis::DisplayNames& /*names*/) const
    {
        analysis::Sentences text{
            phrase("The files are {} of one system, which begin with {}.", counted(firstFiles.size(), "run"),
                   analysis::listed(firstFiles)),
            translated("Only the findings that a run has on its own are reported, so the restart is no reboot.")};
        if (wereMoved)
            text.emplace_back(translated("Their times overlapped, so each run is moved behind the one before it."));
        return text;
    }

    std::vector<std::string> firstFiles{};
    bool wereMoved = false;
};

/// The ids at the start or at the end of a file that a restart changes.
struct RunIds {
    RunIds(const index::Snapshot& snapshot, bool atStart)
    {
        constexpr index::RowId examined = 50'000;
        index::RowReader reader(snapshot);
        for (index::RowId i = 0; i < std::min(snapshot.rowCount, examined); ++i) {
            const index::RowId id = atStart ? i : snapshot.rowCount - 1 - i;
            const net::Flow& flow = snapshot.flowOf(id);
            if (snapshot.row(id).protocol == index::Protocol::Other)
                continue;
            std::vector<index::MessagePart> parts;
            readParts(reader, id, parts);
            if (parts.front().sender.prefix.isKnown()) {
                participants.insert(parts.front().sender.prefix);
                ddsHosts.insert(flow.source.address);
            } else if (parts.front().stream.kind == index::StreamKey::Kind::ServiceDiscovery) {
                sessions.try_emplace({flow.source.address, flow.destination.address},
                                     someip::readHeader(reader.message(id)).session);
            }
        }
    }

    /// Some host is in both files, and nothing of it goes on from the earlier file.
    bool isRestartAfter(const RunIds& earlier) const
    {
        bool hasRestarted =
            std::ranges::any_of(ddsHosts, [&](const net::IpAddress& host) { return earlier.ddsHosts.contains(host); });
        for (const auto& [route, session] : sessions) {
            const auto before = earlier.sessions.find(route);
            if (before != earlier.sessions.end() && session > before->second)
                return false;
            hasRestarted = hasRestarted || before != earlier.sessions.end();
        }
        return hasRestarted && std::ranges::none_of(participants, [&](const rtps::GuidPrefix& one) {
                   return earlier.participants.contains(one);
               });
    }

    std::set<rtps::GuidPrefix> participants;
    std::set<net::IpAddress> ddsHosts;
    /// SD counts its messages for each destination.
    std::map<trace::Route, u16> sessions;
};

/// It fails if the capture cannot be read, or if `stop` is set.
bool readToEnd(const Session& session, const std::atomic<bool>& stop)
{
    while (!stop && !session.status(std::chrono::milliseconds(10)).isOver()) {
    }
    return !stop && session.status().stage == Status::Stage::Done && !session.status().aborted;
}

void findRuns(MergePlan& plan, std::vector<capture::MergedPart>& parts, const std::vector<std::string>& paths,
              const std::vector<trace::Point>& files, const trace::Traffic& traffic)
{
    std::vector<std::size_t> order(parts.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t i) { return files[i].snapshot.rowCount == 0; });
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return traffic.points[i].period.begin; });
    std::optional<std::size_t> previous;
    Nanoseconds shift = 0;
    Nanoseconds end = 0;
    for (const std::size_t i : order) {
        const analysis::Period& period = traffic.points[i].period;
        const bool isRestart =
            previous && RunIds(files[i].snapshot, true).isRestartAfter(RunIds(files[*previous].snapshot, false));
        if (isRestart || !previous)
            plan.runs.emplace_back();
        if (isRestart && period.begin + shift < end)
            shift = end + second - period.begin;
        plan.runs.back().push_back(paths[i]);
        parts[i].clock.offset = -shift;
        end = std::max(end, period.end + shift);
        previous = i;
    }
    plan.hasMovedRuns = shift != 0;
    if (plan.runs.size() < 2)
        plan.runs.clear();
}

} // namespace

MergePlan MergePlan::of(std::vector<capture::MergedPart>& parts, const std::vector<std::string>& paths,
                        const Options& options, const std::atomic<bool>& stop)
{
    MergePlan plan;
    if (parts.size() > trace::mostPoints)
        return plan;
    std::vector<trace::Point> files;
    for (const capture::MergedPart& part : parts) {
        const Session alone(part.source, {.rules = options.rules, .analyses = false, .findsPoints = false});
        // The merge meets the same failure, and reports it.
        if (!readToEnd(alone, stop))
            return {};
        files.push_back({.snapshot = alone.snapshot()});
        plan.drops.push_back(alone.status().drops);
    }
    const trace::Topology topology = trace::Topology::of(files, stop);
    if (topology.hasHops()) {
        plan.clocks = topology.clocks;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            plan.points.push_back(parts[i].name);
            parts[i].clock = topology.clocks[i].correction;
        }
        return plan;
    }
    findRuns(plan, parts, paths, files, topology.traffic);
    std::vector<analysis::Finding> findings;
    for (const std::vector<std::string>& run : plan.runs) {
        const Result<std::unique_ptr<Session>> alone = Session::open(
            run,
            {.rules = options.rules, .names = options.names, .thresholds = options.thresholds, .timelines = false});
        if (!alone || !readToEnd(**alone, stop))
            return {};
        std::ranges::move((*alone)->analysisResult(*options.names, stop).findings, std::back_inserter(findings));
    }
    plan.findingsOfRuns = analysis::ExtractNote::ofRuns(findings);
    return plan;
}

analysis::Finding runsFinding(const MergePlan& plan)
{
    SeveralRuns values{.wereMoved = plan.hasMovedRuns};
    for (const std::vector<std::string>& run : plan.runs)
        values.firstFiles.push_back(printable(std::filesystem::path(run.front()).filename().string()));
    return analysis::Finding::of(std::move(values), {}, {});
}

} // namespace reprowire::session
