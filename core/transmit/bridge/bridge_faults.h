#pragma once

#include "core/index/recognizer.h"
#include "core/peers/fault_rules.h"
#include "core/transmit/bridge/fragment_buffer.h"
#include "core/transmit/bridge/tcp_direction.h"

#include <map>

namespace reprowire::transmit {

/// Applies the faults and the cuts to the frames that pass a bridge. It has no socket and no clock.
class BridgeFaults {
public:
    /// `faults` describes the faults that have affected the frame. It is empty for most frames.
    using FrameCallback = std::function<void(const BridgeSide& from, ByteView frame, std::string_view faults)>;

    /// `forward` gets each frame that is to leave on the other side. `onAffected` gets, as it has arrived, each frame
    /// that a fault affects. The sides must outlive this object.
    BridgeFaults(const std::array<BridgeSide, 2>& sides, std::shared_ptr<const index::LoadedDefinitions> definitions,
                 FrameCallback forward, FrameCallback onAffected);
    BridgeFaults(const BridgeFaults&) = delete;

    /// Carries out a `fault` or a `cut` step. The record must outlive this object.
    void add(const peers::Settings& settings, peers::FaultRecord& record, Nanoseconds now);
    /// Ends all faults and cuts, and forwards what was waiting to be reordered. Delayed frames keep their times.
    void clear(Nanoseconds now);
    /// Ends all faults and cuts, and forwards nothing.
    void discard();

    void pass(const BridgeSide& from, ByteView frame, Nanoseconds now);
    /// Forwards the frames that are due, and returns the time at which the next one is due.
    Nanoseconds tick(Nanoseconds now);
    /// Forwards the fragments that still wait for the rest of their datagram.
    void releaseFragments();

    /// How many frames were lost because the delayed frames had filled their memory.
    u64 overflowedFrames() const { return m_overflowedFrames; }
    /// How many frames wait for their time.
    std::size_t delayedFrames() const { return m_delayed.size(); }

    static constexpr std::size_t mostDelayedBytes = 256 << 20;

private:
    struct Cut {
        Cut(peers::FaultRecord& record, const peers::Settings& settings, Nanoseconds now);

        peers::FaultActivation activation;
        std::string fromInterface;
        Nanoseconds end;
        std::string description;
    };
    struct DelayedFrame {
        const BridgeSide* from;
        Bytes frame;
        std::string faults;
        peers::FaultRecord* delayedBy;
    };
    using Messages = std::vector<peers::FaultMessage>;

    /// Returns the description of the cut that stops a frame from that side now, and counts that frame.
    const std::string* cutFor(const BridgeSide& from);
    void takeDatagram(const std::shared_ptr<const BridgedPacket>& packet, bool wasHeld);
    peers::FaultMessage messageOf(const std::shared_ptr<const BridgedPacket>& packet);
    void examine(const std::shared_ptr<const BridgedPacket>& packet);
    /// These two apply the rules for single messages, append what is left, and return the faults that have fired.
    std::string examineDatagram(peers::FaultMessage datagram, Messages& toSend);
    std::string examineSegment(peers::FaultMessage segment, Messages& toSend);
    /// Applies the rules for single frames.
    void send(const peers::FaultMessage& message);
    void sendFrame(const peers::FaultMessage& frame);
    void schedule(const peers::FaultMessage& message, Bytes frame);
    void forwardDueFrames();
    TcpDirection& tcpDirectionOf(const net::Flow& flow);
    const BridgeSide& opposite(const BridgeSide& side) const { return m_sides[1 - side.index]; }

    const std::array<BridgeSide, 2>& m_sides;
    FrameCallback m_forward;
    FrameCallback m_onAffected;
    peers::FaultRules m_rules;
    std::list<Cut> m_cuts;
    std::array<FragmentBuffer, 2> m_fragments;
    index::Recognizer m_recognizer{{}};
    /// It is absent while no rule needs to follow TCP.
    std::optional<net::Pending<net::Flow, TcpDirection>> m_tcpDirections;
    /// Until this time, TCP segments are examined even without a rule, because a fault has changed or delayed one.
    Nanoseconds m_followsTcpUntil = 0;
    std::multimap<Nanoseconds, DelayedFrame> m_delayed;
    std::size_t m_delayedBytes = 0;
    u64 m_overflowedFrames = 0;
    /// The time of the present call.
    Nanoseconds m_now = 0;
};

} // namespace reprowire::transmit
