#pragma once

#include "core/util/bytes.h"

#include <functional>
#include <string>
#include <utility>

namespace reprowire::test {

/// A socket of the kernel's own stack. A read waits for at most 5 s.
class KernelSocket {
public:
    explicit KernelSocket(int handle);
    KernelSocket(KernelSocket&& other) noexcept : m_handle(std::exchange(other.m_handle, -1)) {}
    ~KernelSocket();

    int handle() const { return m_handle; }
    bool connectTo(const std::string& address, u16 port) const;
    KernelSocket accept() const;
    bool write(ByteView bytes) const;
    /// One datagram or frame, or the next bytes of a stream. It is empty if nothing comes in time.
    Bytes read(int milliseconds = 5000) const;

private:
    int m_handle;
};

/// A host in a network namespace of its own. A veth pair with default offloads joins its `eth0` to an interface of the
/// test's namespace, which has no address. The host has 10.8.0.NUMBER and fd08::NUMBER.
class CabledHost {
public:
    CabledHost(const std::string& interface, int number);
    CabledHost(const CabledHost&) = delete;
    ~CabledHost();

    /// The sockets and the processes that `work` makes belong to the host.
    void inside(const std::function<void()>& work) const;
    /// A UDP or a TCP socket for both IP versions. With a port, a TCP socket listens.
    KernelSocket udp(u16 port = 0) const;
    KernelSocket tcp(u16 port = 0) const;
    /// Sends whole frames, and receives those that have this EtherType.
    KernelSocket raw(u16 etherType) const;

private:
    KernelSocket bound(int type, u16 port) const;

    std::string m_interface;
    int m_home;
    int m_namespace = -1;
};

/// Runs the commands of `ip`, one on each line.
bool configureNetwork(const std::string& commands);

} // namespace reprowire::test
