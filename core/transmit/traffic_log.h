#pragma once

#include "core/capture/input.h"
#include "core/compose/framing.h"

#include <chrono>
#include <functional>
#include <map>
#include <mutex>

namespace reprowire::transmit {

/// Records the sent and the received packets as a capture. A socket does not show the headers below its payload, so
/// these are made up. One thread adds packets, and another thread may take the capture.
class TrafficLog {
public:
    enum class Way : u8 { Out, In };
    enum class Control : u8 { Open, Close };
    struct PacketCounts {
        u64 sent = 0;
        u64 received = 0;
        /// Packets that came after the log had reached `mostBytes`.
        u64 unrecorded = 0;
        /// Datagrams that the system dropped before we could read them.
        u64 dropped = 0;
        /// Datagrams that a peer could not send to an address that another party had announced.
        u64 unsent = 0;
        std::string firstSendError{};

        /// One clause for each way in which the traffic is incomplete.
        std::vector<std::string> warnings() const;
    };
    /// The peer or the link that sent a packet.
    struct OwnSender {
        std::string_view name;
        /// Another peer or link of this run receives the packet, and will not log it a second time.
        bool isReceivedInRun = false;
    };
    struct LoggedPacket {
        Nanoseconds time = 0;
        /// If the flow has no transport, the event's bytes are a whole frame.
        net::Flow flow{};
        /// Absent if the event opens or closes a connection.
        std::optional<Way> way{};
        std::optional<Control> control{};
        /// The interface on which a bridge has received the frame; empty for other packets.
        std::string_view interface {
        };
        std::string_view comment{};
        /// A fault has dropped, changed or delayed this frame, so it has not passed the bridge like this.
        bool isBeforeFault = false;
    };
    /// The sender has an empty name if the packet was received.
    using Observer = std::function<void(const LoggedPacket&, ByteView, const OwnSender&)>;

    /// An endless run must not fill the disk.
    static constexpr u64 mostBytes = u64{512} << 20;

    /// If `keepsPackets` is false, the log only counts.
    explicit TrafficLog(bool keepsPackets = true) : m_keepsPackets(keepsPackets) {}

    void add(Way way, Nanoseconds time, const net::Flow& flow, ByteView payload, const OwnSender& sender = {{}, false})
    {
        append({time, flow, way}, payload, sender);
    }
    void addFrame(Way way, Nanoseconds time, ByteView frame, const OwnSender& sender = {{}, false})
    {
        append({time, {}, way}, frame, sender);
    }
    /// The source of the flow is the end that opens or closes the connection.
    void addControl(Nanoseconds time, const net::Flow& flow, Control control, const OwnSender& sender = {{}, false})
    {
        append({time, flow, {}, control}, {}, sender);
    }
    /// Returns false if the event was only counted.
    bool append(const LoggedPacket& event, ByteView bytes, const OwnSender& sender = {{}, false});
    void addDrops(u64 count);
    void addSendError(const std::string& error);
    PacketCounts counts() const;
    /// Says that the peers have closed their sockets. The log then misses what others send, until it is restarted.
    void stopListening() { m_isListening = false; }
    bool isListening() const { return m_isListening; }
    /// The observer sees every later event, except for frames before a fault. Only the thread that adds may call this.
    void setObserver(Observer observer) { m_observer = std::move(observer); }

    /// Returns the next bytes of the pcapng file with that number, or none if a later file has been started.
    Bytes take(u64 file = 0);
    /// Starts a new file, resets the counts, and returns the file's number.
    u64 restart();

private:
    struct StoredEvent {
        Nanoseconds time = 0;
        net::Flow flow{};
        std::optional<Control> control{};
        u32 interface = 0;
        /// The comment follows the bytes in `m_bytes`.
        std::size_t size = 0;
        std::size_t commentSize = 0;
    };
    struct LoggedFlow {
        std::unique_ptr<compose::FrameBuilder> framer{};
        u32 sequence = 1;
    };

    u32 interfaceNumberOf(const LoggedPacket& event);
    void write(const StoredEvent& event, ByteView bytes, std::string_view comment, Bytes& out);
    void writeSegment(const StoredEvent& event, const net::Flow& flow, ByteView bytes, u8 flags, Bytes& out);

    const bool m_keepsPackets;
    std::atomic<bool> m_isListening = true;
    Observer m_observer;
    mutable std::mutex m_mutex;
    std::vector<StoredEvent> m_events;
    Bytes m_bytes;
    PacketCounts m_counts;
    u64 m_keptBytes = 0;
    std::vector<std::string> m_interfaces{"composer"};
    /// How many of the interfaces the file has declared. With none, it has no header yet.
    std::size_t m_declaredInterfaces = 0;
    u64 m_file = 0;
    /// Guards the members below. It is locked before `m_mutex`.
    std::mutex m_taking;
    std::map<net::Flow, LoggedFlow> m_flows;
    Bytes m_frame;
    std::vector<StoredEvent> m_takenEvents;
    Bytes m_takenBytes;
};

/// Restarts the log, and reads it as a live capture. `lag` is the time between two reads.
std::unique_ptr<capture::Input> follow(std::shared_ptr<TrafficLog> trafficLog,
                                       std::chrono::milliseconds lag = std::chrono::milliseconds(20));

} // namespace reprowire::transmit
