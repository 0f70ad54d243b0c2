#pragma once

#include "core/net/received_bytes.h"
#include "core/someip/segmented_message.h"

#include <functional>
#include <map>
#include <tuple>

namespace reprowire::peers {

/// Turns the datagrams and the TCP streams that a peer receives into whole SOME/IP messages.
class MessageAssembler {
public:
    /// `valid` is false if the message, or an earlier one in the same datagram, breaks a rule of the protocol.
    using MessageCallback = std::function<void(const net::Flow& flow, const someip::Message& message, bool valid)>;

    explicit MessageAssembler(MessageCallback onMessage) : m_onMessage(std::move(onMessage)) {}

    /// Returns false if a TCP stream has a wrong Length, after which no further message can be found in it.
    bool receive(const net::Flow& flow, ByteView bytes, Nanoseconds now);
    void forgetStream(const net::Flow& flow) { m_streams.erase(flow); }
    /// A rebooted host uses its session ids again, so its old segments must not complete its new messages.
    void forgetSegmentsOf(const net::IpAddress& host) { ++m_reboots[host]; }

private:
    struct PendingMessage {
        someip::SegmentedMessage message{};
        net::ReceivedBytes bytes{};
        Nanoseconds lastTime = 0;
    };
    /// The flow, the number of reboots of its sender, and the message.
    using TransferKey = std::tuple<net::Flow, u64, someip::SegmentedMessage::Key>;

    void takeMessages(const net::Flow& flow, ByteView bytes, Nanoseconds now);
    void takeSegment(const net::Flow& flow, const someip::Message& segment, Nanoseconds now);

    const MessageCallback m_onMessage;
    /// The start of the next message of each TCP stream.
    std::map<net::Flow, Bytes> m_streams;
    net::Pending<TransferKey, PendingMessage> m_transfers{64};
    std::map<net::IpAddress, u64> m_reboots;
};

} // namespace reprowire::peers
