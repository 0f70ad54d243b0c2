#include "core/report/changes.h"

#include "core/chart/choice.h"
#include "core/chart/svg.h"
#include "core/report/frames.h"
#include "core/report/html_parts.h"
#include "core/report/json_parts.h"
#include "core/util/text.h"

#include <future>

namespace reprowire::report {

namespace {

Json valueJson(const compare::Change::Side& side)
{
    return std::visit(
        []<class Value>(const Value& value) {
            if constexpr (std::is_same_v<Value, std::monostate>)
                return Json();
            else
                return Json(value);
        },
        side.value);
}

std::string changesJson(const compare::Changes& changes, const ReportInput& before, const ReportInput& after)
{
    Json list = Json::array();
    for (const compare::Change& change : changes.list) {
        list.push_back({{"kind", kindName(change.kind)},
                        {"severity", severityName(change.severity)},
                        {"subject", subjectJson(change.subject)},
                        {"property", change.property.empty() ? Json() : Json(change.property)},
                        {"before", valueJson(change.before)},
                        {"after", valueJson(change.after)},
                        {"text", change.text},
                        {"frames_before", framesOf(change.before.rows, before.snapshot)},
                        {"frames_after", framesOf(change.after.rows, after.snapshot)}});
    }
    return textOf(
        {{"version", 1},
         {"complete", before.analysisResult.incompleteReason.empty() && after.analysisResult.incompleteReason.empty()},
         {"compared", changes.compared},
         {"remarks", changes.remarks},
         {"changes", std::move(list)}});
}

std::vector<std::string> runsText(const ReportInput& before, const ReportInput& after)
{
    return {phrase("Before: {}: {}", before.name, extent(before.analysisResult)),
            phrase("After: {}: {}", after.name, extent(after.analysisResult))};
}

std::string sideHtml(const compare::Change& change, const compare::Change::Side& side, const ReportInput& input,
                     bool withChart, const std::atomic<bool>& cancelled)
{
    const analysis::AnalysisResult& result = input.analysisResult;
    if (side.rows.empty())
        return {};
    std::string out = asidesOf({fmt::format("{}: {}", input.name, framesText(side.rows, input.snapshot))});
    const analysis::SystemNode* node = result.find(side.nodeKey);
    if (withChart && node && viewFor(change) != chart::View::Overview)
        out += chartOf(result, viewFor(change), result.lanesOf(*node), chart::wholeOf(result), cancelled);
    return out;
}

std::string changesHtml(const compare::Changes& changes, const ReportInput& before, const ReportInput& after,
                        const std::atomic<bool>& cancelled)
{
    std::string out = asidesOf(runsText(before, after)) + "<h2>" + chart::escaped(changes.summary()) + "</h2>\n" +
                      asidesOf(changes.remarks);
    for (std::size_t i = 0; const compare::Change& change : changes.list) {
        const bool withCharts = i++ < mostCharts;
        out += fmt::format("<section class=\"{}\"><p>{}</p>\n{}{}</section>\n", severityName(change.severity),
                           chart::escaped(change.text), sideHtml(change, change.before, before, withCharts, cancelled),
                           sideHtml(change, change.after, after, withCharts, cancelled));
    }
    return pageOf(phrase("Changes from {} to {}", before.name, after.name), out);
}

} // namespace

compare::Changes changesBetween(const ReportInput& before, const ReportInput& after, const std::atomic<bool>& cancelled)
{
    std::future<compare::Profile> earlier = std::async(
        std::launch::async, [&] { return compare::Profile::of(before.analysisResult, before.snapshot, cancelled); });
    const compare::Profile later = compare::Profile::of(after.analysisResult, after.snapshot, cancelled);
    return compare::Changes::between(earlier.get(), later);
}

chart::View viewFor(const compare::Change& change)
{
    constexpr std::array<std::pair<std::string_view, chart::View>, 5> views{{{"rate", chart::View::Cycle},
                                                                             {"size", chart::View::Throughput},
                                                                             {"loss", chart::View::Sequence},
                                                                             {"errors", chart::View::Sequence},
                                                                             {"response_time", chart::View::Latency}}};
    const auto* found = std::ranges::find(views, change.property, &decltype(views)::value_type::first);
    return found == views.end() ? chart::View::Overview : found->second;
}

std::string write(const compare::Changes& changes, const ReportInput& before, const ReportInput& after,
                  ReportFormat format, const std::atomic<bool>& cancelled)
{
    if (format != ReportFormat::Text)
        return format == ReportFormat::Json ? changesJson(changes, before, after)
                                            : changesHtml(changes, before, after, cancelled);
    std::string out = joined(runsText(before, after), "\n") + '\n' + changes.summary() + '\n';
    for (const compare::Change& change : changes.list)
        out += fmt::format("\n{} [{}]\n  {}\n", severityName(change.severity),
                           change.property.empty() ? kindName(change.kind) : change.property, change.text);
    return changes.remarks.empty() ? out : out + '\n' + joined(changes.remarks, "\n") + '\n';
}

} // namespace reprowire::report
