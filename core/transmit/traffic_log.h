#pragma once

#include "core/capture/input.h"
#include "core/compose/framing.h"

#include <chrono>
#include <mutex>

namespace reprowire::transmit {

/// What was sent and what came back, as a capture. A socket shows no headers, so its frames get made-up ones.
/// One thread adds, and another may take.
class TrafficLog {
public:
    enum class Way : u8 { Out, In };
    enum class Control : u8 { Open, Close };
    struct Counts {
        u64 sent = 0;
        u64 received = 0;
        /// Past `mostBytes`.
        u64 unrecorded = 0;
    };
    /// Sending without end must not fill the disk.
    static constexpr u64 mostBytes = u64{512} << 20;

    /// With `keeps` off it only counts.
    explicit TrafficLog(bool keeps = true) : m_keeps(keeps) {}

    void add(Way way, Nanoseconds time, const net::Flow& flow, ByteView payload) { append({time, flow}, way, payload); }
    void addFrame(Way way, Nanoseconds time, ByteView frame) { append({time}, way, frame); }
    /// The flow is from the end that opens or closes the connection.
    void addControl(Nanoseconds time, const net::Flow& flow, Control control)
    {
        append({time, flow, 0, control}, {}, {});
    }
    Counts counts() const;
    /// What is added from now on goes to that one too, unless it is null. For the thread that adds.
    void copyTo(std::shared_ptr<TrafficLog> other) { m_copy = std::move(other); }

    /// The next bytes of a pcapng file; none if a later one has been started.
    Bytes take(u64 file = 0);
    /// Makes the next bytes the start of a new file, and counts from 0. Gives the number of the file.
    u64 restart();

private:
    struct Entry {
        Nanoseconds time = 0;
        /// With no transport, the bytes are a frame.
        net::Flow flow{};
        std::size_t size = 0;
        std::optional<Control> control{};
    };
    struct Stream {
        std::unique_ptr<compose::FrameBuilder> framer{};
        u32 sequence = 1;
    };

    void append(Entry entry, std::optional<Way> way, ByteView bytes);
    void write(const Entry& entry, ByteView bytes, Bytes& out);
    void writeSegment(const Entry& entry, const net::Flow& flow, ByteView bytes, u8 flags, Bytes& out);

    const bool m_keeps;
    std::shared_ptr<TrafficLog> m_copy;
    mutable std::mutex m_mutex;
    std::vector<Entry> m_entries;
    Bytes m_bytes;
    Counts m_counts;
    u64 m_kept = 0;
    bool m_begun = false;
    u64 m_file = 0;
    /// Guards those below, and is taken first.
    std::mutex m_taking;
    std::map<net::Flow, Stream> m_streams;
    Bytes m_frame;
};

/// Starts the journal over, as a live capture.
std::unique_ptr<capture::Input> follow(std::shared_ptr<TrafficLog> trafficLog,
                                       std::chrono::milliseconds lag = std::chrono::milliseconds(20));

} // namespace reprowire::transmit
