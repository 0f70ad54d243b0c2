#include "core/chart/texts.h"

#include "core/chart/values.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include "core/chart/field_lanes.h"
#include <cmath>

namespace reprowire::chart {

namespace {

using analysis::Event;
using analysis::Lane;

/// "DATA: sample 41"
std::string headlineOf(const Event& event, const Lane& lane)
{
    const std::string_view name = translated(styleOf(event.mark()).name);
    const i64 number = event.value();
    if (lane.numbers == Lane::Numbers::None || event.mark() == Mark::Reboot)
        return std::string(name);
    if (event.mark() == Mark::Heartbeat)
        return event.amount > number ? phrase("{}: empty", name) : fmt::format("{}: {}–{}", name, event.amount, number);
    if (event.mark() == Mark::Acknowledged)
        return phrase("{}: up to sample {}", name, number);
    if (lane.numbers == Lane::Numbers::Count)
        return phrase("{}: number {}", name, number);
    const bool isRange = event.isRange() && event.amount > number;
    if (lane.numbers == Lane::Numbers::Session)
        return isRange ? phrase("{}: session ids {}–{}", name, number, event.amount)
                       : phrase("{}: session id {}", name, number);
    return isRange ? phrase("{}: samples {}–{}", name, number, event.amount) : phrase("{}: sample {}", name, number);
}

/// The headline with the value that the view shows for the event.
std::string firstLineOf(const Plot::Marker& marker, const Lane& lane, View view)
{
    const Event& event = marker.event;
    std::string headline = headlineOf(event, lane);
    if (view == View::Value)
        return fmt::format("{}: {}", headline, marker.value);
    if (view == View::Cycle)
        return phrase("{}, {} after the previous one", headline, durationText(std::llround(marker.value)));
    if (event.isAnswer() && event.amount != Event::unknown)
        return phrase("{}, {} after the request", headline, durationText(event.amount));
    if (event.mark() == Mark::Message && event.amount != Event::unknown)
        return phrase("{}, with a delay of {}", headline, durationText(event.amount));
    if (event.mark() == Mark::Data && event.amount != Event::unknown)
        return phrase("{}, {} after its timestamp", headline, durationText(event.amount));
    return headline;
}

/// Empty for an event that no frame shows, such as a loss.
std::optional<u32> frameNumberOf(const Event& event, const index::Snapshot& snapshot)
{
    if (event.row >= snapshot.rowCount || event.mark() == Mark::Lost || event.mark() == Mark::Expired)
        return std::nullopt;
    return snapshot.row(event.row).frame + 1;
}

std::string_view peerOf(const Event& event, const Lane& lane)
{
    const bool hasPeer =
        event.mark() == Mark::Acknowledged || event.mark() == Mark::Requested || event.mark() == Mark::Repair;
    return hasPeer && event.peer < lane.peers.size() ? std::string_view(lane.peers[event.peer].name) : "";
}

std::string csvHeaderOf(View view)
{
    const std::string common = "stream,time,frame,event,reader,";
    switch (view) {
    case View::Throughput: return "stream,time,bytes_per_second\n";
    case View::Cycle: return common + "number,cycle_time\n";
    case View::Latency: return common + "number,latency\n";
    case View::Value: return common + "value\n";
    default: return common + "first,last\n";
    }
}

/// The CSV columns that depend on the view.
std::string valuesOf(const Event& event, i64 value, View view)
{
    if (view == View::Value)
        return fmt::format("{}", fieldValueOf(value));
    if (view == View::Cycle || view == View::Latency)
        return fmt::format("{},{}", event.value(), secondsText(value));
    if (event.mark() == Mark::Heartbeat)
        return fmt::format("{},{}", event.amount, event.value());
    if (event.mark() > Mark::Wrap)
        return ",";
    return fmt::format("{},{}", event.value(), event.isRange() ? event.amount : event.value());
}

} // namespace

std::string describe(const analysis::AnalysisResult& analysisResult, const index::Snapshot& snapshot, View view,
                     const Plot::Marker& marker)
{
    const Event& event = marker.event;
    const Lane& lane = analysisResult.lanes[marker.lane];
    std::vector<std::string> lines{firstLineOf(marker, lane, view), lane.title};
    if (const std::string_view peer = peerOf(event, lane); !peer.empty())
        lines.push_back(phrase("Reader: {}", peer));
    const std::string time = secondsText(event.time - analysisResult.origin, 6);
    const std::optional<u32> frame = frameNumberOf(event, snapshot);
    lines.push_back(frame ? phrase("At {} s, frame {}", time, *frame) : phrase("At {} s", time));
    if (marker.count > 1)
        lines.push_back(phrase("One of {} events here; zoom in to see each", grouped(marker.count)));
    return joined(lines, "\n");
}

void writeCsv(const analysis::AnalysisResult& analysisResult, const index::Snapshot& snapshot, const Request& request,
              const std::function<void(std::string_view)>& take)
{
    const View view = request.view;
    take(csvHeaderOf(view));
    for (const LaneId id : request.lanes) {
        const Lane& lane = analysisResult.lanes[id];
        const std::string title = csvCell(lane.title);
        if (request.hidden.contains(lane.title))
            continue;
        if (view == View::Throughput) {
            const Throughput throughput(lane, request, analysisResult.origin);
            for (std::size_t i = 0; i < throughput.rates.size(); ++i)
                take(fmt::format("{},{},{}\n", title, secondsText(throughput.timeOf(i) - analysisResult.origin),
                                 throughput.rates[i]));
            continue;
        }
        forEachValue(lane, view, [&](const Event& event, i64 value) {
            const std::string_view name = styleOf(event.mark()).name;
            if (event.time < request.window.begin || event.time > request.window.end ||
                (!request.hidden.empty() && request.hidden.contains(std::string(name))))
                return;
            const std::optional<u32> frame = frameNumberOf(event, snapshot);
            take(fmt::format("{},{},{},{},{},{}\n", title, secondsText(event.time - analysisResult.origin),
                             frame ? std::to_string(*frame) : "", name, csvCell(std::string(peerOf(event, lane))),
                             valuesOf(event, value, view)));
        });
    }
}

} // namespace reprowire::chart
