#pragma once

#include "core/platform/file.h"

#include <map>

/// Writes the samples of a capture as MCAP, the container of Foxglove and of ROS 2 bags. See https://mcap.dev/spec.
namespace reprowire::mcap {

struct Schema {
    std::string name{};
    std::string encoding{};
    std::string data{};

    auto operator<=>(const Schema&) const = default;
};

struct Channel {
    std::string topic{};
    std::string messageEncoding{};
    Schema schema{};
    std::map<std::string, std::string> metadata{};
};

struct Message {
    /// The position of the channel in the list that the writer got.
    std::size_t channel = 0;
    u32 sequence = 0;
    Nanoseconds logTime = 0;
    Nanoseconds publishTime = 0;
    ByteView data{};
};

/// Writes an indexed file with uncompressed chunks, which every reader supports. It holds one chunk in memory.
class Writer {
public:
    /// Ids have 16 bits, and the id 0 is not used.
    static constexpr std::size_t mostChannels = UINT16_MAX;

    Writer(platform::OutputFile& file, std::string_view profile, const std::vector<Channel>& channels);

    Result<> add(const Message& message);
    /// Writes the summary and the footer. The caller commits the file.
    Result<> finish();

private:
    struct TimeRange {
        u64 start = UINT64_MAX;
        u64 end = 0;
    };

    void closeChunk();
    Bytes statistics() const;
    Result<> flush();
    u64 offset() const { return m_flushed + m_out.size(); }

    platform::OutputFile& m_file;
    Bytes m_out;
    u64 m_flushed = 0;
    u32 m_crc = 0;

    /// The summary repeats these records.
    Bytes m_schemas;
    Bytes m_channels;
    Bytes m_chunkIndexes;
    u16 m_schemaCount = 0;
    u32 m_chunkCount = 0;
    std::vector<u64> m_messageCounts;
    TimeRange m_times;

    Bytes m_chunk;
    TimeRange m_chunkTimes;
    /// For each channel id: the log time and the offset of its messages in the chunk.
    std::map<u16, std::vector<std::pair<u64, u64>>> m_messageIndexes;
};

} // namespace reprowire::mcap
