#include "core/session/extract.h"

#include "core/analysis/extract.h"
#include "core/session/context.h"
#include "core/session/saving.h"
#include "core/session/system_selection.h"
#include "core/util/text.h"

#include <QTemporaryDir>

namespace reprowire::session {
namespace {

bool isAboutCapture(const analysis::Finding& finding)
{
    return finding.subject == analysis::FindingSubject();
}

bool citesAny(const analysis::Finding& finding, const Rows& sorted)
{
    return std::ranges::any_of(finding.evidence.rows,
                               [&](index::RowId row) { return std::ranges::binary_search(sorted, row); });
}

/// A finding that says that something never came needs a frame that shows how long the capture waited for it.
index::RowId rowAfterWait(const index::Snapshot& snapshot, const analysis::Finding& finding)
{
    const Nanoseconds until =
        finding.evidence.periods.empty() ? 0 : finding.evidence.span().end + analysis::Thresholds().answerWait;
    index::RowId row = finding.evidence.rows.back();
    while (row + 1 < snapshot.rowCount && snapshot.frameOf(row).time < until)
        ++row;
    return row;
}

Extract withEvidence(const index::Snapshot& snapshot, const analysis::AnalysisResult& analysisResult, Rows rows,
                     bool explained, CancelToken& token)
{
    std::ranges::sort(rows);
    Extract extract{explained && !rows.empty() ? withDiscovery(snapshot, rows, token) : rows};
    std::set<std::string_view> keptKeys;
    for (const analysis::Finding& finding : analysisResult.findings) {
        // Discovery messages also are the evidence of faults that begin long after the chosen rows.
        const auto beginsInTime = [&] {
            return finding.evidence.periods.empty() ||
                   finding.evidence.span().begin <= snapshot.frameOf(rows.back()).time + second;
        };
        if (isAboutCapture(finding) || citesAny(finding, rows) || (citesAny(finding, extract.rows) && beginsInTime()))
            keptKeys.insert({finding.key, finding.causeKey});
    }
    Rows evidence;
    Rows ends;
    for (const analysis::Finding& finding : analysisResult.findings) {
        if (!keptKeys.contains(finding.key))
            continue;
        extract.findings.push_back(&finding);
        if (explained && !isAboutCapture(finding) && !finding.evidence.rows.empty()) {
            evidence.insert(evidence.end(), finding.evidence.rows.begin(), finding.evidence.rows.end());
            ends.push_back(rowAfterWait(snapshot, finding));
        }
    }
    if (evidence.empty())
        return extract;
    rows.insert(rows.end(), evidence.begin(), evidence.end());
    rows.push_back(std::ranges::max(ends));
    extract.rows = withDiscovery(snapshot, std::move(rows), token);
    return extract;
}

/// Writes the extract to a temporary file and analyses that. Returns nothing if this fails. The reader of the extract
/// then still learns from its note which findings are missing.
std::optional<std::set<std::string>> findingsLostIn(const Extract& extract, const index::Snapshot& snapshot,
                                                    Options options, CancelToken& token)
{
    constexpr std::size_t mostRows = 1'000'000;
    const QTemporaryDir folder;
    const std::string path = folder.filePath("extract.pcapng").toStdString();
    if (extract.rows.size() > mostRows || !folder.isValid() || !saveExtract(snapshot, extract, path, token))
        return std::nullopt;
    const Result<std::unique_ptr<Session>> written = readForFindings(path, std::move(options), token);
    if (!written)
        return std::nullopt;
    return (*written)->analysisResult(*snapshot.settings, token.cancelled).onlyInOriginal;
}

/// The traffic around the evidence of a finding.
struct Surroundings {
    /// Otherwise only the traffic of the finding's topic or service is taken.
    bool isOfHosts = false;
    Nanoseconds margin = 0;
};

/// The rows from `margin` before the evidence to `margin` after it, as a half-open range.
std::pair<index::RowId, index::RowId> rangeAround(const index::Snapshot& snapshot, const analysis::Finding& finding,
                                                  Nanoseconds margin)
{
    constexpr u32 mostOnEachSide = 50'000;
    const index::RowId first = std::ranges::min(finding.evidence.rows);
    const Nanoseconds from = snapshot.frameOf(first).time - margin;
    const Nanoseconds until = snapshot.frameOf(rowAfterWait(snapshot, finding)).time + margin;
    index::RowId begin = first;
    while (begin > 0 && first - begin < mostOnEachSide && snapshot.frameOf(begin - 1).time >= from)
        --begin;
    index::RowId end = first + 1;
    while (end < snapshot.rowCount && end - first < mostOnEachSide && snapshot.frameOf(end).time <= until)
        ++end;
    return {begin, end};
}

void appendSurroundings(Rows& rows, const index::Snapshot& snapshot, const analysis::AnalysisResult& analysisResult,
                        const analysis::Finding& finding, const Surroundings& surroundings, CancelToken& token)
{
    const auto [begin, end] = rangeAround(snapshot, finding, surroundings.margin);
    if (!surroundings.isOfHosts) {
        Query query;
        query.scope = SystemSelection::on(finding).scopeIn(analysisResult);
        forEachMatch(snapshot, query, begin, end, token,
                     [&](index::RowReader&, index::RowId id) { rows.push_back(id); });
        return;
    }
    std::set<std::optional<net::IpAddress>> hosts{finding.subject.host, finding.subject.client};
    for (const index::RowId id : finding.evidence.rows)
        hosts.insert({snapshot.flowOf(id).source.address, snapshot.flowOf(id).destination.address});
    for (index::RowId id = begin; id < end; ++id) {
        if (hosts.contains(snapshot.flowOf(id).source.address))
            rows.push_back(id);
    }
}

/// Returns the extract with the surroundings of the first few findings that it has lost.
Extract widened(Extract extract, const index::Snapshot& snapshot, const analysis::AnalysisResult& analysisResult,
                const Surroundings& surroundings, CancelToken& token)
{
    constexpr int mostFindings = 20;
    int count = 0;
    for (const analysis::Finding* finding : extract.findings) {
        // Every extract lists the notes about the capture, so they do not concern the chosen rows.
        const bool isWorthRows = finding->severity > analysis::Severity::Info || !isAboutCapture(*finding);
        if (isWorthRows && !finding->evidence.rows.empty() &&
            extract.lostFindings.contains(analysis::ExtractNote::identityOf(*finding)) && count++ < mostFindings)
            appendSurroundings(extract.rows, snapshot, analysisResult, *finding, surroundings, token);
    }
    extract.rows = withDiscovery(snapshot, std::move(extract.rows), token);
    return extract;
}

} // namespace

std::string Extract::remark() const
{
    return lostFindings.empty() ? std::string()
                                : phrase("These findings of the original need more frames than the extract has: {}.",
                                         joined(analysis::ExtractNote::rulesOf(lostFindings), ", "));
}

Extract extractOf(const index::Snapshot& snapshot, const analysis::AnalysisResult& analysisResult,
                  const Options& options, Rows rows, bool explained, CancelToken& token)
{
    Extract extract = withEvidence(snapshot, analysisResult, std::move(rows), explained, token);
    if (extract.rows.size() == snapshot.rowCount || extract.findings.empty())
        return extract;
    extract.lostFindings = findingsLostIn(extract, snapshot, options, token).value_or(std::set<std::string>());
    // No rule says which frames it needs, so wider and wider choices are tried. One that does not help is not kept.
    constexpr auto choices = std::to_array<Surroundings>(
        {{false, second}, {false, 10 * second}, {true, second}, {true, 10 * second}, {true, 300 * second}});
    for (const Surroundings& surroundings : choices) {
        if (!explained || extract.lostFindings.empty() || token.cancelled)
            break;
        Extract wider = widened(extract, snapshot, analysisResult, surroundings, token);
        if (wider.rows == extract.rows)
            continue;
        if (const auto lost = findingsLostIn(wider, snapshot, options, token);
            lost && lost->size() < extract.lostFindings.size()) {
            extract = std::move(wider);
            extract.lostFindings = *lost;
        }
    }
    return extract;
}

} // namespace reprowire::session
