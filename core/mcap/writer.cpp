#include "core/mcap/writer.h"

#include <zlib.h>

namespace reprowire::mcap {

namespace {

constexpr std::string_view magic = "\x89MCAP0\r\n";
constexpr std::size_t chunkSize = 1 << 20;

enum class Opcode : u8 {
    Header = 0x01,
    Footer = 0x02,
    Schema = 0x03,
    Channel = 0x04,
    Message = 0x05,
    Chunk = 0x06,
    MessageIndex = 0x07,
    ChunkIndex = 0x08,
    Statistics = 0x0B,
    SummaryOffset = 0x0E,
    DataEnd = 0x0F,
};

/// The content of a record, or of an array or a map in it.
struct Content {
    Content& number(u64 value, std::size_t width)
    {
        appendNumber(bytes, value, width, ByteOrder::Little);
        return *this;
    }
    /// Strings, arrays and maps all start with their size in bytes.
    Content& sized(ByteView value)
    {
        append(number(value.size(), 4).bytes, value);
        return *this;
    }
    Content& text(std::string_view value) { return sized(asBytes(value)); }

    /// `rest` ends the record. It is given apart, so that a large one is copied only once.
    void appendTo(Bytes& out, Opcode opcode, ByteView rest = {}) const
    {
        out.push_back(static_cast<u8>(opcode));
        appendNumber(out, bytes.size() + rest.size(), 8, ByteOrder::Little);
        append(out, bytes);
        append(out, rest);
    }

    Bytes bytes{};
};

u32 crcOf(ByteView bytes, u32 before = 0)
{
    return bytes.empty() ? before : static_cast<u32>(crc32_z(before, bytes.data(), bytes.size()));
}

/// MCAP has no times before 1970.
u64 timestampOf(Nanoseconds time)
{
    return static_cast<u64>(std::max<Nanoseconds>(time, 0));
}

} // namespace

Writer::Writer(platform::OutputFile& file, std::string_view profile, const std::vector<Channel>& channels)
    : m_file(file), m_messageCounts(channels.size())
{
    std::map<Schema, u16> schemaIds;
    u16 channelId = 0;
    for (const Channel& channel : channels) {
        const auto [schema, isNew] = schemaIds.try_emplace(channel.schema, m_schemaCount + 1);
        if (isNew) {
            Content()
                .number(++m_schemaCount, 2)
                .text(channel.schema.name)
                .text(channel.schema.encoding)
                .text(channel.schema.data)
                .appendTo(m_schemas, Opcode::Schema);
        }
        Content metadata;
        for (const auto& [key, value] : channel.metadata)
            metadata.text(key).text(value);
        Content()
            .number(++channelId, 2)
            .number(schema->second, 2)
            .text(channel.topic)
            .text(channel.messageEncoding)
            .sized(metadata.bytes)
            .appendTo(m_channels, Opcode::Channel);
    }
    append(m_out, asBytes(magic));
    Content().text(profile).text("Reprowire " REPROWIRE_VERSION).appendTo(m_out, Opcode::Header);
    append(m_chunk, m_schemas);
    append(m_chunk, m_channels);
}

Result<> Writer::add(const Message& message)
{
    const auto channelId = static_cast<u16>(message.channel + 1);
    const u64 time = timestampOf(message.logTime);
    ++m_messageCounts.at(message.channel);
    for (TimeRange* range : {&m_times, &m_chunkTimes})
        *range = {std::min(range->start, time), std::max(range->end, time)};
    m_messageIndexes[channelId].emplace_back(time, m_chunk.size());
    Content()
        .number(channelId, 2)
        .number(message.sequence, 4)
        .number(time, 8)
        .number(timestampOf(message.publishTime), 8)
        .appendTo(m_chunk, Opcode::Message, message.data);
    if (m_chunk.size() < chunkSize)
        return {};
    closeChunk();
    return flush();
}

void Writer::closeChunk()
{
    if (m_chunk.empty())
        return;
    Content times;
    times.number(std::min(m_chunkTimes.start, m_chunkTimes.end), 8).number(m_chunkTimes.end, 8);
    const u64 start = offset();
    Content(times)
        .number(m_chunk.size(), 8)
        .number(crcOf(m_chunk), 4)
        .text("")
        .number(m_chunk.size(), 8)
        .appendTo(m_out, Opcode::Chunk, m_chunk);
    const u64 end = offset();

    Content indexOffsets;
    for (auto& [channelId, entries] : m_messageIndexes) {
        // The clock of a capture can step back, and readers search these entries by time.
        std::ranges::sort(entries);
        Content array;
        for (const auto& [time, position] : entries)
            array.number(time, 8).number(position, 8);
        indexOffsets.number(channelId, 2).number(offset(), 8);
        Content().number(channelId, 2).sized(array.bytes).appendTo(m_out, Opcode::MessageIndex);
    }
    times.number(start, 8)
        .number(end - start, 8)
        .sized(indexOffsets.bytes)
        .number(offset() - end, 8)
        .text("")
        .number(m_chunk.size(), 8)
        .number(m_chunk.size(), 8)
        .appendTo(m_chunkIndexes, Opcode::ChunkIndex);
    ++m_chunkCount;
    m_chunk.clear();
    m_chunkTimes = {};
    m_messageIndexes.clear();
}

Bytes Writer::statistics() const
{
    Content counts;
    u64 total = 0;
    u16 channelId = 0;
    for (const u64 count : m_messageCounts) {
        counts.number(++channelId, 2).number(count, 8);
        total += count;
    }
    constexpr u32 attachments = 0;
    constexpr u32 metadataRecords = 0;
    Bytes record;
    Content()
        .number(total, 8)
        .number(m_schemaCount, 2)
        .number(m_messageCounts.size(), 4)
        .number(attachments, 4)
        .number(metadataRecords, 4)
        .number(m_chunkCount, 4)
        .number(std::min(m_times.start, m_times.end), 8)
        .number(m_times.end, 8)
        .sized(counts.bytes)
        .appendTo(record, Opcode::Statistics);
    return record;
}

Result<> Writer::finish()
{
    closeChunk();
    Content().number(crcOf(m_out, m_crc), 4).appendTo(m_out, Opcode::DataEnd);

    const u64 summaryStart = offset();
    const Bytes statisticsRecord = statistics();
    Bytes groups;
    for (const auto& [opcode, records] : {std::pair<Opcode, ByteView>(Opcode::Schema, m_schemas),
                                          {Opcode::Channel, m_channels},
                                          {Opcode::Statistics, statisticsRecord},
                                          {Opcode::ChunkIndex, m_chunkIndexes}}) {
        Content()
            .number(static_cast<u8>(opcode), 1)
            .number(offset(), 8)
            .number(records.size(), 8)
            .appendTo(groups, Opcode::SummaryOffset);
        append(m_out, records);
    }
    const u64 groupsStart = offset();
    append(m_out, groups);

    // The CRC is the last field of the footer, and covers the summary and the footer up to itself.
    constexpr std::size_t crcSize = 4;
    Content().number(summaryStart, 8).number(groupsStart, 8).number(0, crcSize).appendTo(m_out, Opcode::Footer);
    m_out.resize(m_out.size() - crcSize);
    appendNumber(m_out, crcOf(clip(m_out, summaryStart - m_flushed)), crcSize, ByteOrder::Little);
    append(m_out, asBytes(magic));
    return flush();
}

Result<> Writer::flush()
{
    m_crc = crcOf(m_out, m_crc);
    m_flushed += m_out.size();
    return m_file.write(std::exchange(m_out, {}));
}

} // namespace reprowire::mcap
