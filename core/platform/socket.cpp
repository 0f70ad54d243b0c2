#include "core/platform/socket.h"

#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <vector>

namespace reprowire::platform {

namespace {

tl::unexpected<std::string> socketFailure(int error = errno)
{
    return tl::make_unexpected(std::generic_category().message(error));
}

/// Returns 0, or the error number.
template <class Value>
int trySocketOption(SocketHandle socket, int level, int option, const Value& value)
{
    return setsockopt(static_cast<int>(socket), level, option, &value, sizeof value) == 0 ? 0 : errno;
}

template <class Value>
Result<> setSocketOption(SocketHandle socket, int level, int option, const Value& value)
{
    const int error = trySocketOption(socket, level, option, value);
    return error == 0 ? Result<>() : socketFailure(error);
}

sockaddr_in ipv4AddressOf(const SocketAddress& address)
{
    sockaddr_in result{};
    result.sin_family = AF_INET;
    result.sin_port = htons(address.port);
    std::memcpy(&result.sin_addr, &address.octets[12], sizeof result.sin_addr);
    return result;
}

sockaddr_in6 ipv6AddressOf(const SocketAddress& address)
{
    sockaddr_in6 result{};
    result.sin6_family = AF_INET6;
    result.sin6_port = htons(address.port);
    result.sin6_scope_id = address.interfaceIndex;
    std::memcpy(&result.sin6_addr, address.octets.data(), sizeof result.sin6_addr);
    return result;
}

/// Interprets the result of `send` or `recv` on a stream.
Result<std::optional<std::size_t>> transferredBytes(ssize_t count)
{
    if (count >= 0)
        return static_cast<std::size_t>(count);
    if (errno == EAGAIN || errno == EINTR)
        return std::size_t{0};
    if (errno == EPIPE || errno == ECONNRESET)
        return std::nullopt;
    return socketFailure();
}

} // namespace

Result<> waitForSockets(std::span<PollRequest> requests, Nanoseconds timeout)
{
    std::vector<pollfd> entries;
    entries.reserve(requests.size());
    for (const PollRequest& request : requests) {
        const int events = (request.forReading ? POLLIN : 0) | (request.forWriting ? POLLOUT : 0);
        entries.push_back({static_cast<int>(request.socket), static_cast<short>(events), 0});
    }
    const timespec time{timeout / second, timeout % second};
    if (ppoll(entries.data(), entries.size(), &time, nullptr) < 0 && errno != EINTR)
        return socketFailure();
    for (std::size_t i = 0; i < requests.size(); ++i)
        requests[i].isReady = entries[i].revents != 0;
    return {};
}

Result<> setTtl(SocketHandle socket, bool isV4, int ttl)
{
    const int level = isV4 ? IPPROTO_IP : IPPROTO_IPV6;
    int type = 0;
    socklen_t size = sizeof type;
    if (getsockopt(static_cast<int>(socket), SOL_SOCKET, SO_TYPE, &type, &size) != 0)
        return socketFailure();
    // Linux refuses the multicast option for TCP.
    if (type == SOCK_DGRAM) {
        if (Result<> set = setSocketOption(socket, level, isV4 ? IP_MULTICAST_TTL : IPV6_MULTICAST_HOPS, ttl); !set)
            return set;
    }
    return setSocketOption(socket, level, isV4 ? IP_TTL : IPV6_UNICAST_HOPS, ttl);
}

Result<> bindToInterface(SocketHandle socket, const std::string& name)
{
    if (setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_BINDTODEVICE, name.data(),
                   static_cast<socklen_t>(name.size())) != 0)
        return socketFailure();
    return {};
}

Result<> setReceiveBufferSize(SocketHandle socket, int bytes)
{
    return setSocketOption(socket, SOL_SOCKET, SO_RCVBUF, bytes);
}

Result<> setNoDelay(SocketHandle socket)
{
    return setSocketOption(socket, IPPROTO_TCP, TCP_NODELAY, 1);
}

Result<> setMulticastInterface(SocketHandle socket, bool isV4, unsigned interfaceIndex)
{
    if (!isV4)
        return setSocketOption(socket, IPPROTO_IPV6, IPV6_MULTICAST_IF, interfaceIndex);
    return setSocketOption(socket, IPPROTO_IP, IP_MULTICAST_IF, ip_mreqn{{}, {}, static_cast<int>(interfaceIndex)});
}

Result<> receiveOnlyJoinedGroups(SocketHandle socket, bool isV4)
{
    const int error = isV4 ? trySocketOption(socket, IPPROTO_IP, IP_MULTICAST_ALL, 0)
                           : trySocketOption(socket, IPPROTO_IPV6, IPV6_MULTICAST_ALL, 0);
    // Linux before 4.20 lacks the IPv6 option. The socket then receives more groups, but it loses nothing.
    return error == 0 || error == ENOPROTOOPT ? Result<>() : socketFailure(error);
}

Result<> joinGroup(SocketHandle socket, const SocketAddress& group)
{
    if (group.isV4)
        return setSocketOption(socket, IPPROTO_IP, IP_ADD_MEMBERSHIP,
                               ip_mreqn{ipv4AddressOf(group).sin_addr, {}, static_cast<int>(group.interfaceIndex)});
    return setSocketOption(socket, IPPROTO_IPV6, IPV6_JOIN_GROUP,
                           ipv6_mreq{ipv6AddressOf(group).sin6_addr, group.interfaceIndex});
}

Result<bool> sendDatagram(SocketHandle socket, const SocketAddress& destination, ByteView bytes)
{
    const auto sendTo = [&](const auto& address) {
        return sendto(static_cast<int>(socket), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL,
                      reinterpret_cast<const sockaddr*>(&address), sizeof address);
    };
    const ssize_t count = destination.isV4 ? sendTo(ipv4AddressOf(destination)) : sendTo(ipv6AddressOf(destination));
    if (count == std::ssize(bytes))
        return true;
    if (count >= 0)
        return socketFailure(EMSGSIZE);
    if (errno == EAGAIN || errno == EINTR)
        return false;
    return socketFailure();
}

u32 droppedDatagrams(SocketHandle socket)
{
    std::array<u32, SK_MEMINFO_VARS> counters{};
    socklen_t size = sizeof counters;
    if (getsockopt(static_cast<int>(socket), SOL_SOCKET, SO_MEMINFO, counters.data(), &size) != 0)
        return 0;
    return counters[SK_MEMINFO_DROPS];
}

Result<std::pair<LocalSocket, LocalSocket>> LocalSocket::makePair()
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return socketFailure();
    return std::pair(LocalSocket(ends[0]), LocalSocket(ends[1]));
}

Result<> LocalSocket::setSendBufferSize(int bytes) const
{
    return setSocketOption(m_handle, SOL_SOCKET, SO_SNDBUF, bytes);
}

Result<std::optional<std::size_t>> LocalSocket::write(ByteView bytes) const
{
    return transferredBytes(send(static_cast<int>(m_handle), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL));
}

Result<std::optional<std::size_t>> LocalSocket::read(std::span<u8> buffer) const
{
    const ssize_t count = recv(static_cast<int>(m_handle), buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (count == 0)
        return std::nullopt;
    return transferredBytes(count);
}

void LocalSocket::close()
{
    if (m_handle >= 0)
        ::close(static_cast<int>(m_handle));
    m_handle = -1;
}

void LocalSocket::useAsStandardStreams(SocketHandle socket)
{
    if (dup2(static_cast<int>(socket), STDIN_FILENO) < 0 || dup2(static_cast<int>(socket), STDOUT_FILENO) < 0)
        _exit(EXIT_FAILURE);
}

} // namespace reprowire::platform
