#include "core/views/stream_table.h"

#include "core/analysis/property.h"
#include "core/util/aligned_table.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/views/sample_text.h"
#include "core/views/stream_figures.h"

#include <cmath>

namespace reprowire::views {

namespace {

using Column = StreamTable::Column;
using Cell = StreamTable::Cell;

struct ColumnNames {
    std::string_view title;
    std::string_view key;
    bool isNumeric = true;
};

/// In the order of `Column`.
constexpr std::array<ColumnNames, StreamTable::columnCount> columnNames{{
    {translatable("Stream"), "stream", false},
    {translatable("From"), "from", false},
    {translatable("To"), "to", false},
    {translatable("Wire bytes"), "wire_bytes"},
    {translatable("Wire rate"), "wire_bytes_per_second"},
    {translatable("Rate"), "rate"},
    {translatable("Latest value"), "latest_value", false},
    {translatable("Lost"), "lost"},
    {translatable("Cycle"), "cycle"},
    {translatable("Jitter"), "jitter"},
    {translatable("Response time"), "response_time"},
    {translatable("Count"), "count"},
    {translatable("Streams"), "streams", false},
}};

Cell durationCell(std::optional<Nanoseconds> duration)
{
    return duration ? Cell{durationText(*duration), static_cast<double>(*duration) / second} : Cell();
}

Cell countCell(std::optional<u64> count)
{
    return count ? Cell{grouped(*count), static_cast<double>(*count)} : Cell();
}

/// Names with the bytes that belong to each.
class Shares {
public:
    void add(const std::string& name, double bytes) { m_bytes[name] += bytes; }

    /// The largest come first.
    Cell cell(bool withBytes) const
    {
        std::vector<std::pair<std::string, double>> sorted(m_bytes.begin(), m_bytes.end());
        std::ranges::stable_sort(sorted, std::greater(), &std::pair<std::string, double>::second);
        std::vector<std::string> texts;
        for (const auto& [name, bytes] : sorted)
            texts.push_back(withBytes ? fmt::format("{} ({})", name, bytesText(bytes)) : name);
        return {analysis::listed(texts)};
    }

private:
    std::map<std::string, double> m_bytes;
};

/// The transfers of one line.
struct LineTraffic {
    StreamKey stream{};
    const NetworkNode* sender = nullptr;
    double bytes = 0;
    double recentRate = 0;
    Shares senders{};
    Shares receivers{};
    Shares streams{};
    std::optional<index::RowId> lastPayload{};
};

class StreamTableBuilder {
public:
    StreamTableBuilder(const Measurement& measurement, StreamTable::Grouping grouping)
        : m_measurement(measurement),
          m_bySender(grouping == StreamTable::Grouping::Sender),
          m_directory(measurement.analysisResult),
          m_reader(measurement.snapshot)
    {
    }

    std::vector<LineTraffic> gather()
    {
        std::vector<LineTraffic> all;
        std::map<std::pair<StreamKey, const NetworkNode*>, std::size_t> positions;
        for (const WireUsage::Transfer& transfer : m_measurement.usage.transfers(m_directory, m_measurement.snapshot)) {
            // Discovery is listed by its sender, since a stream of it has no other subject.
            const bool hasOwnLine =
                transfer.stream.isUserData() || transfer.stream.kind == StreamKey::Kind::OtherFrames;
            const StreamKey stream = m_bySender ? StreamKey() : transfer.stream;
            const NetworkNode* sender = m_bySender || !hasOwnLine ? transfer.sender : nullptr;
            const auto [position, added] = positions.try_emplace({stream, sender}, all.size());
            LineTraffic& traffic = added ? all.emplace_back(LineTraffic{stream, sender}) : all[position->second];
            add(transfer, traffic);
        }
        return all;
    }

    StreamTable::Line lineOf(const LineTraffic& traffic)
    {
        const analysis::AnalysisResult& result = m_measurement.analysisResult;
        StreamTable::Line line{
            .key = fmt::format("{:x} {}", traffic.stream.hash(), traffic.sender ? traffic.sender->key : ""),
            .stream = traffic.stream,
            .lastPayload = m_bySender ? std::nullopt : traffic.lastPayload};
        line[Column::From] = traffic.senders.cell(false);
        line[Column::To] = traffic.receivers.cell(m_bySender);
        line[Column::Streams] = traffic.streams.cell(true);
        line[Column::WireBytes] = {bytesText(traffic.bytes), std::round(traffic.bytes)};
        const Nanoseconds length = m_measurement.period.value_or(result.period).overlap(result.period).length();
        if (length > 0) {
            const double rate = m_measurement.isLive && !m_measurement.period
                                    ? traffic.recentRate
                                    : traffic.bytes * second / static_cast<double>(length);
            line[Column::WireRate] = {analysis::bandwidthText(std::max(rate, 0.0)), std::max(rate, 0.0)};
        }
        if (!m_bySender)
            line[Column::Stream] = {m_directory.nameOf(traffic.stream)};
        if (traffic.sender && result.find(traffic.sender->key))
            line.nodeKey = traffic.sender->key;
        if (const analysis::StreamRecord* record = m_directory.recordOf(traffic.stream))
            addFigures(*record, line);
        if (!m_bySender && traffic.lastPayload)
            index::forEachUserSample(m_reader, *traffic.lastPayload, [&](const Sample& sample) {
                if (sample.stream == traffic.stream)
                    line[Column::Value] = {sampleText(m_reader, sample, longestValue)};
            });
        return line;
    }

private:
    static constexpr std::size_t longestValue = 200;

    void add(const WireUsage::Transfer& transfer, LineTraffic& traffic)
    {
        traffic.bytes += transfer.bytes;
        traffic.recentRate += transfer.recentRate;
        traffic.lastPayload = std::max(traffic.lastPayload, transfer.lastPayload);
        if (m_bySender)
            traffic.streams.add(m_directory.nameOf(transfer.stream), transfer.bytes);
        // The line of a stream names the direction of its data, or of its calls. Answers go the other way.
        const bool isReversed = !m_bySender && transfer.stream.isUserData() &&
                                transfer.isFromConsumer != (transfer.stream.kind == StreamKey::Kind::Method);
        (isReversed ? traffic.receivers : traffic.senders).add(transfer.sender->title(), transfer.bytes);
        for (const NetworkNode* receiver : transfer.receivers)
            (isReversed ? traffic.senders : traffic.receivers)
                .add(receiver->isGroup && !transfer.stream.isUserData() &&
                             transfer.stream.kind != StreamKey::Kind::OtherFrames
                         ? phrase("everyone, through {}", receiver->title())
                         : receiver->title(),
                     transfer.bytes);
    }

    void addFigures(const analysis::StreamRecord& stream, StreamTable::Line& line) const
    {
        const analysis::AnalysisResult& result = m_measurement.analysisResult;
        const analysis::SystemNode* node = result.find(analysis::keyOf(&stream));
        if (!node && stream.member)
            node = result.find(analysis::keyOf(stream.member));
        if (node) {
            line.nodeKey = node->key;
            line.severity = node->worst;
        }
        const MeasuredFigures measured = MeasuredFigures::of(stream, m_measurement);
        line[Column::Lost] = countCell(measured.lost);
        line[Column::ResponseTime] = durationCell(measured.medianResponseTime);
        if (!measured.figures)
            return;
        const analysis::StreamFigures& figures = *measured.figures;
        line[Column::Count] = countCell(figures.count);
        line[Column::Rate] = {analysis::rateText(figures.rate), figures.rate};
        line[Column::Cycle] = durationCell(figures.cycle);
        line[Column::Jitter] = durationCell(figures.jitter);
        line.hasStopped = measured.silence.has_value();
        if (measured.silence)
            line[Column::Rate].text = phrase("silent for {}", durationText(*measured.silence / second * second));
    }

    const Measurement& m_measurement;
    bool m_bySender;
    Directory m_directory;
    index::RowReader m_reader;
};

} // namespace

std::string bytesText(double bytes)
{
    return quantityText(std::round(bytes), "B");
}

StreamTable StreamTable::of(const Measurement& measurement, Grouping grouping, const std::atomic<bool>& cancelled)
{
    using enum Column;
    StreamTable table;
    if (grouping == Grouping::Sender)
        table.columns = {From, WireBytes, WireRate, To, Streams};
    else
        table.columns = {Stream, From, WireBytes, Rate, Value, Lost, Cycle, Jitter, ResponseTime, Count, WireRate, To};
    StreamTableBuilder builder(measurement, grouping);
    std::vector<LineTraffic> all = builder.gather();
    std::ranges::stable_sort(all, std::greater(), &LineTraffic::bytes);
    for (const LineTraffic& traffic : all)
        table.wireBytes += traffic.bytes;
    for (auto traffic = all.begin(); traffic != all.end() && !cancelled; ++traffic)
        table.lines.emplace_back(builder.lineOf(*traffic)).share = traffic->bytes / std::max(table.wireBytes, 1.0);
    return table;
}

std::string_view StreamTable::titleOf(Column column)
{
    return columnNames.at(static_cast<std::size_t>(column)).title;
}

bool StreamTable::isNumeric(Column column)
{
    return columnNames.at(static_cast<std::size_t>(column)).isNumeric;
}

std::string StreamTable::text() const
{
    // The latest value is long, so it goes last here.
    std::vector<Column> order = columns;
    std::ranges::stable_partition(order, [](Column column) { return column != Column::Value; });
    std::vector<std::vector<std::string>> rows(lines.size() + 1);
    for (const Column column : order) {
        rows.front().emplace_back(translated(titleOf(column)));
        for (std::size_t i = 0; i < lines.size(); ++i)
            rows[i + 1].push_back(lines[i][column].text);
    }
    return alignedTable(rows, [&](std::size_t i) { return isNumeric(order[i]); });
}

std::string StreamTable::csv() const
{
    std::vector<std::string> cells;
    for (const Column column : columns)
        cells.emplace_back(columnNames.at(static_cast<std::size_t>(column)).key);
    std::string out = joined(cells, ",") + '\n';
    for (const Line& line : lines) {
        std::ranges::transform(columns, cells.begin(), [&](Column column) {
            const Cell& cell = line[column];
            return cell.number ? fmt::format("{}", *cell.number) : cell.text.empty() ? "" : csvCell(cell.text);
        });
        out += joined(cells, ",") + '\n';
    }
    return out;
}

} // namespace reprowire::views
