#pragma once

#include "core/util/bytes.h"
#include "core/util/result.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>

/// The socket calls that Qt lacks, or whose errors it hides. Each error is the system's text for the cause.
namespace reprowire::platform {

/// The same as Qt's `socketDescriptor()`. A closed socket has -1.
using SocketHandle = std::intptr_t;

struct SocketAddress {
    bool isV4 = true;
    /// In network order. An IPv4 address is in the last four bytes.
    std::array<u8, 16> octets{};
    u16 port = 0;
    /// The scope of an IPv6 address, or the interface on which a group is joined. With 0, the system chooses.
    unsigned interfaceIndex = 0;
};

struct PollRequest {
    SocketHandle socket = -1;
    bool forWriting = false;
    bool forReading = true;
    /// Set by `waitForSockets`, also if the socket has an error.
    bool isReady = false;
};

/// Waits until a socket is ready, the time is over, or a signal arrives. Closed sockets are skipped.
Result<> waitForSockets(std::span<PollRequest> requests, Nanoseconds timeout);

/// Sets the TTL or the hop limit, for both unicast and multicast.
Result<> setTtl(SocketHandle socket, bool isV4, int ttl);
Result<> bindToInterface(SocketHandle socket, const std::string& name);
Result<> setReceiveBufferSize(SocketHandle socket, int bytes);
/// Turns Nagle's algorithm off.
Result<> setNoDelay(SocketHandle socket);
/// Chooses the interface through which multicast is sent.
Result<> setMulticastInterface(SocketHandle socket, bool isV4, unsigned interfaceIndex);
/// By default, a socket also receives the groups that other sockets of the host have joined.
Result<> receiveOnlyJoinedGroups(SocketHandle socket, bool isV4);
Result<> joinGroup(SocketHandle socket, const SocketAddress& group);

/// Returns false if the send buffer is full. It never blocks.
Result<bool> sendDatagram(SocketHandle socket, const SocketAddress& destination, ByteView bytes);
/// How many datagrams the system has dropped at this socket, mostly because its buffer was full. It is 0 if the system
/// does not tell.
u32 droppedDatagrams(SocketHandle socket);

/// One end of a connection to a child process. None of its calls blocks.
class LocalSocket {
public:
    static Result<std::pair<LocalSocket, LocalSocket>> makePair();
    LocalSocket(LocalSocket&& other) noexcept : m_handle(std::exchange(other.m_handle, -1)) {}
    ~LocalSocket() { close(); }

    SocketHandle handle() const { return m_handle; }
    Result<> setSendBufferSize(int bytes) const;
    /// Returns how many bytes were taken. It is absent if the other end is closed.
    Result<std::optional<std::size_t>> write(ByteView bytes) const;
    /// Returns how many bytes were read. It is absent if the other end is closed.
    Result<std::optional<std::size_t>> read(std::span<u8> buffer) const;
    void close();

    /// Makes the socket the standard input and output of a child process, between fork and exec. If that fails, the
    /// child ends.
    static void useAsStandardStreams(SocketHandle socket);

private:
    explicit LocalSocket(SocketHandle handle) : m_handle(handle) {}

    SocketHandle m_handle;
};

} // namespace reprowire::platform
