#include "core/report/deliveries.h"

#include "core/analysis/extract.h"
#include "core/chart/svg.h"
#include "core/report/frames.h"
#include "core/util/text.h"

namespace reprowire::report {

namespace {

using analysis::Delivery;
using analysis::DeliveryStep;
using analysis::Verdict;

std::string reasonsText(const std::map<analysis::Doubt, u64>& doubts)
{
    std::vector<std::pair<analysis::Doubt, u64>> sorted(doubts.begin(), doubts.end());
    std::ranges::stable_sort(sorted, std::greater(), &std::pair<analysis::Doubt, u64>::second);
    std::vector<std::string> reasons;
    for (const auto& [doubt, count] : sorted)
        reasons.push_back(sorted.size() == 1 ? std::string(reasonFor(doubt))
                                             : fmt::format("{} ({})", reasonFor(doubt), grouped(count)));
    return joined(reasons, ", ");
}

std::string_view markOf(Verdict verdict)
{
    constexpr std::array marks{"✓", "✗", "?"};
    return marks.at(static_cast<std::size_t>(verdict));
}

} // namespace

std::string deliveriesSummary(const Deliveries& deliveries)
{
    std::map<Verdict, u64> counts;
    std::map<analysis::Doubt, u64> doubts;
    for (const Delivery* delivery : deliveries) {
        ++counts[delivery->verdict()];
        if (delivery->verdict() == Verdict::Unknown)
            ++doubts[delivery->decisiveStep()->doubt];
    }
    const u64 confirmed = counts[Verdict::Ok];
    std::vector<std::string> parts{confirmed == 1 ? phrase("1 delivery confirmed")
                                                  : phrase("{} deliveries confirmed", grouped(confirmed))};
    if (const u64 failed = counts[Verdict::Failed]; failed > 0)
        parts.push_back(phrase("{} failed", grouped(failed)));
    if (!doubts.empty())
        parts.push_back(
            phrase("{} cannot be judged, because {}", grouped(counts[Verdict::Unknown]), reasonsText(doubts)));
    return phrase("{}.", joined(parts, "; "));
}

std::string omittedText(u64 count)
{
    return phrase("Another {} were not followed, because there are too many.", grouped(count));
}

std::string deliveriesSummary(const analysis::AnalysisResult& analysisResult)
{
    std::vector<std::string> sentences{
        analysisResult.deliveries.empty()
            ? translated("No delivery can be judged, because the capture shows no reader, subscriber, call or Find.")
            : deliveriesSummary(analysisResult.deliveriesAbout({{}}))};
    if (const u64 omitted = analysisResult.omittedDeliveriesAbout({{}}); omitted > 0)
        sentences.push_back(omittedText(omitted));
    if (analysisResult.isExtract)
        sentences.emplace_back(translated("The capture is an extract, so it reports missing messages only where its "
                                          "original did. The counts may include messages that were left out."));
    if (!analysisResult.onlyInOriginal.empty())
        sentences.push_back(phrase("The original also had findings that these frames do not show: {}.",
                                   joined(analysis::ExtractNote::rulesOf(analysisResult.onlyInOriginal), ", ")));
    return joined(sentences, " ");
}

std::string deliveriesText(const ReportInput& input, const Deliveries& deliveries)
{
    const analysis::AnalysisResult& result = input.analysisResult;
    std::string out;
    for (const Delivery* delivery : deliveries) {
        out += fmt::format("\n{}: {}\n", delivery->title(result.names()), translated(verdictName(delivery->verdict())));
        for (const DeliveryStep& step : delivery->steps) {
            out += fmt::format("  {} {}\n", markOf(step.state), stepTitle(step.step));
            if (step.state == Verdict::Unknown && step.doubt == analysis::Doubt::NotReached)
                continue;
            const std::string frames = framesText(result.rowsOf(step), input.snapshot);
            out +=
                fmt::format("      {}{}\n", result.textOf(*delivery, step), frames.empty() ? "" : " [" + frames + "]");
            if (const analysis::Finding* finding = result.finding(step.findingKey))
                out += fmt::format("      {} [{}]\n", translated(finding->rule->advice), finding->rule->id);
        }
    }
    return out;
}

std::string deliveriesHtml(const ReportInput& input)
{
    using chart::escaped;
    constexpr std::size_t mostShown = 200;
    const analysis::AnalysisResult& result = input.analysisResult;
    const Deliveries deliveries = result.deliveriesAbout({{}});
    std::string out = deliveries.empty() ? "" : fmt::format("<h2>{}</h2>\n", translated("Deliveries"));
    for (const Delivery* delivery : std::span(deliveries).first(std::min(deliveries.size(), mostShown))) {
        out += fmt::format("<details><summary>{} {}</summary><table>\n", markOf(delivery->verdict()),
                           escaped(delivery->title(result.names())));
        for (const DeliveryStep& step : delivery->steps)
            out += fmt::format("<tr{}><td>{}</td><td>{}</td><td>{}</td><td class=\"aside\">{}</td></tr>\n",
                               step.state == Verdict::Failed ? " class=\"fails\"" : "", markOf(step.state),
                               escaped(stepTitle(step.step)), escaped(result.textOf(*delivery, step)),
                               framesText(result.rowsOf(step), input.snapshot));
        out += "</table></details>\n";
    }
    if (deliveries.size() > mostShown)
        out += fmt::format("<p class=\"aside\">{}</p>\n",
                           phrase("The list shows the first {} of {}.", mostShown, grouped(deliveries.size())));
    return out;
}

} // namespace reprowire::report
