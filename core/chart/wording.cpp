#include "core/chart/wording.h"

#include "core/chart/values.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include "core/chart/field_lanes.h"
#include <cmath>

namespace reprowire::chart {

namespace {

using analysis::Event;
using analysis::Lane;

std::string numbersOf(const Event& event, const Lane& lane)
{
    if (lane.numbers == Lane::Numbers::None || event.mark() == Mark::Reboot)
        return {};
    if (event.mark() == Mark::Heartbeat)
        return event.amount > event.value() ? translated(": empty")
                                            : fmt::format(": {}–{}", event.amount, event.value());
    const bool many = event.isRange() && event.amount > event.value();
    return phrase(": {}{}{} {}{}", event.mark() == Mark::Acknowledged ? "up to " : "",
                  lane.numbers == Lane::Numbers::Session ? "session id" : "sample", many ? "s" : "", event.value(),
                  many ? fmt::format("–{}", event.amount) : "");
}

std::string_view peerOf(const Event& event, const Lane& lane)
{
    const bool hasPeer =
        event.mark() == Mark::Acknowledged || event.mark() == Mark::Requested || event.mark() == Mark::Repair;
    return hasPeer && event.peer < lane.peers.size() ? std::string_view(lane.peers[event.peer].name) : "";
}

/// The columns that depend on the view.
std::string valuesOf(const Event& event, i64 value, View view)
{
    if (view == View::Value)
        return fmt::format("{}", fieldValueOf(value));
    if (view == View::Cycle || view == View::Latency)
        return fmt::format("{},{}", event.value(), secondsText(value));
    if (event.mark() == Mark::Heartbeat)
        return fmt::format("{},{}", event.amount, event.value());
    return event.mark() > Mark::Wrap
               ? ","
               : fmt::format("{},{}", event.value(), event.isRange() ? event.amount : event.value());
}

} // namespace

std::string describe(const analysis::AnalysisResult& analysisResult, const index::Snapshot& snapshot, View view,
                     const Plot::Marker& marker)
{
    const Event& event = marker.event;
    const Lane& lane = analysisResult.lanes[marker.lane];
    std::string text = fmt::format("{}{}", translated(styleOf(event.mark()).name), numbersOf(event, lane));
    if (view == View::Value)
        text += fmt::format(": {}", marker.value);
    else if (view == View::Cycle)
        text += phrase(", {} after the one before", durationText(std::llround(marker.value)));
    else if ((event.isAnswer() || event.mark() == Mark::Data) && event.amount != Event::unknown)
        text += phrase(", {} after {}", durationText(event.amount), event.isAnswer() ? "the request" : "its timestamp");
    text += "\n" + lane.title;
    if (const std::string_view peer = peerOf(event, lane); !peer.empty())
        text += phrase("\nReader: {}", peer);
    text += phrase("\nAt {} s", secondsText(event.time - analysisResult.origin, 6));
    if (event.row < snapshot.rowCount && event.mark() != Mark::Lost && event.mark() != Mark::Expired)
        text += phrase(", frame {}", snapshot.row(event.row).frame + 1);
    return marker.count > 1 ? phrase("{}\nOne of {} here; zoom in for each", text, grouped(marker.count)) : text;
}

std::string csvOf(const analysis::AnalysisResult& analysisResult, const index::Snapshot& snapshot,
                  const Request& request)
{
    const View view = request.view;
    std::string out = view == View::Throughput ? "stream,time,bytes_per_second\n"
                                               : fmt::format("stream,time,frame,event,reader,{}\n",
                                                             view == View::Cycle     ? "number,cycle_time"
                                                             : view == View::Latency ? "number,latency"
                                                             : view == View::Value   ? "value"
                                                                                     : "first,last");
    for (const LaneId id : request.lanes) {
        const Lane& lane = analysisResult.lanes[id];
        const std::string title = csvCell(lane.title);
        if (request.hidden.contains(lane.title))
            continue;
        if (view == View::Throughput) {
            const Throughput throughput(lane, request, analysisResult.origin);
            for (std::size_t i = 0; i < throughput.rates.size(); ++i)
                out += fmt::format("{},{},{}\n", title, secondsText(throughput.timeOf(i) - analysisResult.origin),
                                   throughput.rates[i]);
            continue;
        }
        forEachValue(lane, view, [&](const Event& event, i64 value) {
            const std::string_view name = styleOf(event.mark()).name;
            if (event.time < request.window.begin || event.time > request.window.end ||
                (!request.hidden.empty() && request.hidden.contains(std::string(name))))
                return;
            const bool seen =
                event.row < snapshot.rowCount && event.mark() != Mark::Lost && event.mark() != Mark::Expired;
            out += fmt::format("{},{},{},{},{},{}\n", title, secondsText(event.time - analysisResult.origin),
                               seen ? std::to_string(snapshot.row(event.row).frame + 1) : "", name,
                               csvCell(std::string(peerOf(event, lane))), valuesOf(event, value, view));
        });
    }
    return out;
}

} // namespace reprowire::chart
