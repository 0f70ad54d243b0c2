#include "core/anonymize/anonymize.h"

#include "core/analysis/extract.h"
#include "core/analysis/rules.h"
#include "core/anonymize/frame_rewriter.h"
#include "core/capture/before_fault.h"
#include "core/capture/blank_payloads.h"
#include "core/capture/container.h"
#include "core/capture/pcapng.h"
#include "core/rtps/wire_types.h"
#include "core/session/saving.h"

#include <ranges>

namespace reprowire::anonymize {

namespace {

/// These findings rest on two payloads that differ.
constexpr std::array rulesThatComparePayloads{&analysis::ruleWithId("rtps.fragments_disagree"),
                                              &analysis::ruleWithId("someip.several_responses"),
                                              &analysis::ruleWithId("someip.tp_incomplete")};

class RowClassifier {
public:
    explicit RowClassifier(const index::Snapshot& snapshot) : m_reader(snapshot)
    {
        for (index::RowId id = 0; id < snapshot.rowCount; ++id) {
            if (snapshot.row(id).protocol != index::Protocol::Other &&
                snapshot.flowOf(id).transport == net::Transport::Tcp)
                m_connections.insert(snapshot.store->conversations[snapshot.row(id).flow]);
        }
    }

    /// Returns the name of the protocol if it is not understood.
    std::optional<std::string> unknownProtocolOf(index::RowId id)
    {
        const index::Snapshot& snapshot = m_reader.snapshot();
        if (snapshot.row(id).protocol != index::Protocol::Other)
            return std::nullopt;
        const net::Packet packet = m_reader.packet(id);
        const net::TcpHeader& tcp = packet.tcp;
        const bool isTcp = packet.flow.transport == net::Transport::Tcp;
        // A fragment does not show its protocol, and the findings about lost fragments need it. It stays blank.
        const bool isUnderstood =
            (packet.dissector && PacketRewriter::understands(*packet.dissector)) ||
            (packet.fragment && snapshot.frameOf(id).datagram == 0) ||
            (isTcp && m_connections.contains(snapshot.store->conversations[snapshot.row(id).flow])) ||
            (isTcp && packet.payload.empty() && (tcp.syn || tcp.reset));
        return isUnderstood ? std::nullopt : std::optional(m_reader.protocolName(id));
    }

private:
    index::RowReader m_reader;
    /// The TCP connections that carry messages.
    std::set<u32> m_connections;
};

template <class RowIds>
u64 countMessages(const index::Snapshot& snapshot, const RowIds& rows)
{
    return static_cast<u64>(std::ranges::count_if(
        rows, [&](index::RowId id) { return snapshot.row(id).protocol != index::Protocol::Other; }));
}

FrameRewriter::Choice chooseFrames(const index::Snapshot& snapshot, const session::Extract& extract, Summary& summary,
                                   CancelToken& token)
{
    FrameRewriter::Choice choice;
    std::set<index::RowId> evidence;
    for (const analysis::Finding* finding : extract.findings) {
        const std::vector<index::RowId>& rows = finding->evidence.rows;
        evidence.insert(rows.begin(), rows.end());
        if (std::ranges::count(rulesThatComparePayloads, finding->rule) > 0)
            choice.markedRows.insert(choice.markedRows.end(), rows.begin(), rows.end());
    }
    std::ranges::sort(choice.markedRows);

    RowClassifier classifier(snapshot);
    session::Rows rows;
    for (auto id = extract.rows.begin(); id != extract.rows.end() && !token.cancelled; ++id) {
        const std::optional<std::string> unknown = classifier.unknownProtocolOf(*id);
        // The headers of such a frame can be evidence, and so can the last fragment of a datagram.
        const bool isNeeded = evidence.contains(*id) || snapshot.frameOf(*id).datagram != 0;
        if (!unknown || isNeeded || summary.keep.unknownFrames)
            rows.push_back(*id);
        if (unknown && (summary.keep.unknownFrames || !isNeeded))
            ++summary.unknownFrames[*unknown];
        if (unknown && summary.keep.unknownFrames && summary.keep.payloads)
            choice.copiedRows.push_back(*id);
    }
    summary.messages = countMessages(snapshot, rows);
    choice.frames = session::saveOptionsFor(snapshot, rows).frames.value_or(std::vector<u32>());
    return choice;
}

void prepareNames(const index::Snapshot& snapshot, const session::Extract& extract, NamePseudonyms& names)
{
    const rtps::DiscoveryDatabase& database = *snapshot.discoveryDatabase;
    const std::shared_ptr<const types::MemberNames> members = database.types().memberNames();
    for (const auto& [key, usage] : members->all()) {
        for (const std::string& spelling : usage.spellings)
            names.addMemberName(spelling);
    }
    for (const analysis::Finding* finding : extract.findings) {
        const auto* writer = database.endpoint(finding->subject.writer.value_or(rtps::Guid()));
        const auto* reader = database.endpoint(finding->subject.reader.value_or(rtps::Guid()));
        if (finding->rule == &analysis::ruleWithId("rtps.topic_near_miss") && writer && reader)
            names.keepSimilar(writer->topic, reader->topic);
    }
}

/// The findings as the note of an extract lists them. Only their rules, severities and subjects are set.
std::vector<analysis::Finding> withPseudonyms(const std::vector<const analysis::Finding*>& findings,
                                              AddressPseudonyms& addresses)
{
    std::vector<analysis::Finding> renamed;
    const auto replace = [&](auto&... ids) { ((ids = ids ? std::optional(addresses.of(*ids)) : ids), ...); };
    for (const analysis::Finding* finding : findings) {
        analysis::Finding& copy = renamed.emplace_back();
        copy.rule = finding->rule;
        copy.severity = finding->severity;
        analysis::FindingSubject& subject = copy.subject = finding->subject;
        replace(subject.writer, subject.reader, subject.participant, subject.host, subject.client);
        subject.topic.reset();
    }
    return renamed;
}

std::vector<std::string> noteOf(u64 frames, const std::vector<analysis::Finding>& findings)
{
    std::vector<const analysis::Finding*> pointers;
    pointers.reserve(findings.size());
    for (const analysis::Finding& finding : findings)
        pointers.push_back(&finding);
    return analysis::ExtractNote::commentsFor(frames, pointers);
}

std::vector<std::string> sectionCommentsOf(const capture::Source& source)
{
    const std::atomic<bool> neverWait = true;
    const Result<std::unique_ptr<capture::Container>> container = capture::Container::open(source, neverWait);
    return container ? (*container)->comments() : std::vector<std::string>();
}

/// No block or option of the original is copied, because any of them may describe the computer that captured.
Bytes headerBlocks(const index::Store& store, const std::vector<std::string>& comments)
{
    Bytes blocks;
    capture::pcapng::writeSectionHeader(blocks, comments);
    for (u32 i = 0; i < store.interfaces.size(); ++i) {
        const capture::Interface& original = store.interfaces[i];
        // The analysis recognizes these two kinds of interface by their names.
        const std::string name = fmt::format("if{}{}", i, isBeforeFaults(original) ? capture::beforeFaultSuffix : "");
        if (capture::isOfDiscover(original))
            append(blocks, capture::blocksOf({}, 0, {}));
        else
            capture::pcapng::writeInterface(blocks, {original.linkType, original.snapLength, name});
    }
    return blocks;
}

Result<> writeFrames(FrameRewriter& rewriter, Bytes blocks, u64 drops, platform::OutputFile& file, CancelToken& token)
{
    constexpr std::size_t bufferSize = 1 << 20;
    Nanoseconds lastTime = 0;
    const Result<> written = rewriter.run(
        [&](const index::StoredFrame& frame, ByteView bytes) {
            capture::pcapng::writeFrame(
                blocks, {.time = frame.time, .originalSize = frame.originalSize, .interface = frame.interface}, bytes);
            lastTime = frame.time;
            return blocks.size() < bufferSize ? Result<>() : file.write(std::exchange(blocks, {}));
        },
        token);
    if (token.cancelled)
        return failure("saving was cancelled");
    if (drops > 0)
        capture::pcapng::writeDrops(blocks, lastTime, 0, drops);
    return written.and_then([&] { return file.write(blocks); });
}

/// Analyses the written file, and counts the messages and findings that it lacks. Its note keeps it from having other
/// findings.
Result<> compareWithOriginal(const std::vector<analysis::Finding>& expected, const session::Options& options,
                             const std::string& path, Summary& summary, CancelToken& token)
{
    return session::readForFindings(path, options, token).map([&](const std::unique_ptr<session::Session>& written) {
        const index::Snapshot snapshot = written->snapshot();
        summary.lostMessages =
            summary.messages -
            std::min(summary.messages, countMessages(snapshot, std::views::iota(index::RowId{0}, snapshot.rowCount)));
        const std::set<std::string> lost = analysis::ExtractNote::listing(expected).identitiesMissingIn(
            written->analysisResult(*options.names).findings);
        for (const analysis::Finding& finding : expected) {
            if (lost.contains(analysis::ExtractNote::identityOf(finding)))
                ++summary.lostFindings[std::string(finding.rule->id)];
        }
    });
}

} // namespace

Result<Summary> save(const index::Snapshot& snapshot, const session::Extract& extract, const Request& request,
                     const std::string& path, CancelToken& token)
{
    Summary summary{.keep = request.keep, .findings = extract.findings.size()};
    Pseudonyms pseudonyms(request.secret, summary);
    prepareNames(snapshot, extract, pseudonyms.names);
    const std::vector<analysis::Finding> findings = withPseudonyms(extract.findings, pseudonyms.addresses);
    const FrameRewriter::Choice choice = chooseFrames(snapshot, extract, summary, token);
    summary.frames = choice.frames.size();
    if (choice.frames.empty() && !token.cancelled)
        return failure("all chosen frames are of unknown protocols, so nothing was written");

    std::vector<std::string> comments = noteOf(summary.frames, findings);
    const std::vector<std::string> original = sectionCommentsOf(*snapshot.store->source);
    if (!request.keep.payloads || capture::hasBlankPayloads(original))
        comments.emplace_back(capture::blankPayloadsComment);
    else if (capture::hasAnyBlankPayloads(original))
        comments.emplace_back(capture::someBlankPayloadsComment);
    const auto write = [&](platform::OutputFile& file) {
        FrameRewriter rewriter(snapshot, choice, pseudonyms);
        return writeFrames(rewriter, headerBlocks(*snapshot.store, comments), request.drops, file, token);
    };
    return session::exportTo(snapshot, path, write).map([&] {
        if (const Result<> compared = compareWithOriginal(findings, request.options, path, summary, token); !compared)
            summary.whyNotCompared = compared.error();
        return std::move(summary);
    });
}

} // namespace reprowire::anonymize
