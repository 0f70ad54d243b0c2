#include "core/views/sequence.h"

#include "core/util/text.h"
#include "core/util/time_text.h"

#include <QString>

namespace reprowire::views {

namespace {

using ArrowKind = SequenceDiagram::Arrow::Kind;

/// The entries of an SD message stand on lines of their own, so that a Nack behind three Acks is not cut off.
std::vector<std::string> linesOf(const std::string& text)
{
    constexpr qsizetype longest = 100;
    constexpr qsizetype mostLines = 8;
    const QStringList parts = QString::fromStdString(text).split("; ");
    std::vector<std::string> lines;
    for (const QString& part : parts.mid(0, parts.size() > mostLines ? mostLines - 1 : mostLines))
        lines.push_back((part.size() > longest ? part.left(longest) + u'…' : part).toStdString());
    if (parts.size() > mostLines)
        lines.push_back(phrase("and {} more", parts.size() - mostLines + 1));
    return lines;
}

/// Mermaid reads several signs as syntax or as HTML, so they are written as its character codes.
std::string mermaidText(std::string_view text)
{
    std::string out;
    for (const char letter : text) {
        if (std::string_view("#;<>&%`$\"\\").find(letter) == std::string_view::npos)
            out += letter;
        else
            out += fmt::format("#{};", static_cast<int>(letter));
    }
    return out;
}

std::string lossText(const analysis::Lane& lane, const analysis::Event& loss)
{
    const std::string numbers = rangesText({{loss.value(), std::max(loss.value(), loss.amount)}});
    return lane.numbers == analysis::Lane::Numbers::Session ? phrase("Lost: session id {} of {}", numbers, lane.title)
                                                            : phrase("Lost: sample {} of {}", numbers, lane.title);
}

} // namespace

std::vector<std::string> SequenceDiagram::Arrow::label() const
{
    std::vector<std::string> lines = linesOf(text);
    if (count > 1)
        lines.front() = fmt::format("{}× {}", grouped(count), lines.front());
    if (kind == Kind::Unanswered)
        lines.back() += fmt::format(" ({})", translated("no answer"));
    else if (!finding.empty())
        lines.push_back(fmt::format("({})", finding));
    return lines;
}

std::string SequenceDiagram::Repeats::title() const
{
    return phrase("Repeated from {} s to {} s", secondsText(period.begin, 3), secondsText(period.end, 3));
}

std::string SequenceDiagram::omissions() const
{
    return omittedMessages == 0
               ? ""
               : phrase("The diagram is full, and leaves out {}. Select a part of the system, or use a filter.",
                        counted(omittedMessages, "message"));
}

std::string SequenceDiagram::mermaid() const
{
    constexpr std::array heads{"->>", "-->>", "->>", "-x"};
    std::string out = "sequenceDiagram\n";
    for (std::size_t i = 0; i < lifelines.size(); ++i)
        out += fmt::format("    participant p{} as {}{}{}\n", i, mermaidText(lifelines[i].name),
                           lifelines[i].host.empty() ? "" : "<br/>", mermaidText(lifelines[i].host));
    auto loop = repeats.begin();
    for (std::size_t i = 0; i < arrows.size(); ++i) {
        const Arrow& arrow = arrows[i];
        const bool isInLoop = loop != repeats.end() && i >= loop->firstArrow;
        if (isInLoop && i == loop->firstArrow)
            out += fmt::format("    loop {}\n", mermaidText(loop->title()));
        const std::string place = arrow.kind == ArrowKind::Loss ? "" : fmt::format("[{}] ", arrow.frameNumber);
        std::vector<std::string> label = arrow.label();
        std::ranges::transform(label, label.begin(), mermaidText);
        out += fmt::format("{}p{}{}p{}: {}{}\n", isInLoop ? "        " : "    ", arrow.from,
                           heads.at(static_cast<std::size_t>(arrow.kind)), arrow.to, place, joined(label, "<br/>"));
        if (isInLoop && i + 1 == loop->firstArrow + loop->arrowCount) {
            out += "    end\n";
            ++loop;
        }
    }
    if (omittedMessages > 0 && !lifelines.empty())
        out += fmt::format("    Note over p0: {}\n", mermaidText(omissions()));
    return out;
}

SequenceBuilder::SequenceBuilder(const analysis::AnalysisResult& analysisResult, Options options)
    : m_result(analysisResult), m_options(options), m_directory(analysisResult)
{
    for (const analysis::Lane& lane : analysisResult.lanes) {
        for (const analysis::Event& event : lane.inferred) {
            if (event.mark() == analysis::Mark::Lost && lane.numbers != analysis::Lane::Numbers::Count)
                m_losses.emplace(event.row, lossText(lane, event));
            else if (event.mark() == analysis::Mark::Unanswered)
                m_unanswered.insert(event.row);
        }
    }
}

std::optional<std::pair<std::size_t, std::size_t>> SequenceBuilder::endsOf(const net::Flow& flow)
{
    constexpr std::size_t mostLifelines = 60;
    const MessagePart& part = m_parts.front();
    const NetworkNode& sender = m_directory.senderOf(part, flow);
    const NetworkNode& receiver = m_directory.receiverOf(part, flow);
    // Between two programs on one host, only the ports tell the ends apart.
    const bool usesPorts = &sender == &receiver && !part.stream.isDds();
    std::array<std::size_t, 2> ends{};
    for (const bool isSender : {true, false}) {
        const NetworkNode& node = isSender ? sender : receiver;
        const u16 port = usesPorts ? (isSender ? flow.source : flow.destination).port : u16{0};
        if (!m_lifelines.contains({&node, port}) && m_lifelines.size() == mostLifelines)
            return std::nullopt;
        const auto [entry, added] = m_lifelines.try_emplace({&node, port}, m_lifelines.size());
        if (added)
            m_diagram.lifelines.push_back({node.name, port != 0 ? phrase("port {}", port) : node.host});
        ends.at(isSender ? 0 : 1) = entry->second;
    }
    return std::pair(ends[0], ends[1]);
}

void SequenceBuilder::add(index::RowReader& reader, index::RowId id)
{
    const index::Snapshot& snapshot = reader.snapshot();
    if (m_diagram.arrows.size() < m_options.mostArrows && m_diagram.omittedMessages == 0)
        readParts(reader, id, m_parts);
    else
        m_parts.clear();
    const auto ends = m_parts.empty() ? std::nullopt : endsOf(snapshot.flowOf(id));
    if (!ends) {
        ++m_diagram.omittedMessages;
        return;
    }
    Arrow arrow{.kind = m_unanswered.contains(id)  ? ArrowKind::Unanswered
                        : m_parts.front().isAnswer ? ArrowKind::Answer
                                                   : ArrowKind::Message,
                .from = ends->first,
                .to = ends->second,
                .row = id,
                .frameNumber = snapshot.row(id).frame + 1,
                .time = snapshot.frameOf(id).time - snapshot.origin()};
    addLosses(arrow);
    u64 signature = mixHash(arrow.from << 16 | arrow.to << 4 | static_cast<u8>(arrow.kind), snapshot.row(id).malformed);
    u64 previous = 0;
    for (const MessagePart& part : m_parts) {
        if (std::exchange(previous, part.signature) != part.signature)
            signature = mixHash(signature, part.signature);
    }
    if (const auto findings = m_result.findingsOn(id);
        !findings.empty() && findings.front()->severity > analysis::Severity::Info) {
        arrow.finding = translated(findings.front()->rule->title);
        arrow.severity = findings.front()->severity;
        signature = mixHash(signature, std::hash<std::string>()(arrow.finding));
    }
    if (!m_options.foldsRepeats || m_seen.insert(signature).second) {
        closeRepeats();
    } else {
        m_repeatedIn = {m_repeated.empty() ? arrow.time : m_repeatedIn.begin, arrow.time};
        if (const auto [known, added] = m_repeated.try_emplace(signature, m_diagram.arrows.size()); !added) {
            ++m_diagram.arrows[known->second].count;
            return;
        }
    }
    arrow.text = reader.summary(id);
    m_diagram.arrows.push_back(std::move(arrow));
}

void SequenceBuilder::addLosses(const Arrow& next)
{
    for (auto [loss, end] = m_losses.equal_range(next.row); loss != end; ++loss) {
        closeRepeats();
        Arrow& arrow = m_diagram.arrows.emplace_back(next);
        arrow.kind = ArrowKind::Loss;
        arrow.text = loss->second;
    }
}

void SequenceBuilder::closeRepeats()
{
    const std::span open = std::span(m_diagram.arrows).last(m_repeated.size());
    if (std::ranges::any_of(open, [](const Arrow& arrow) { return arrow.count > 1; }))
        m_diagram.repeats.push_back({m_diagram.arrows.size() - open.size(), open.size(), m_repeatedIn});
    m_repeated.clear();
}

SequenceDiagram SequenceBuilder::finish() &&
{
    closeRepeats();
    return std::move(m_diagram);
}

} // namespace reprowire::views
