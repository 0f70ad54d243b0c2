#include "tests/support/cabled_host.h"

#include "tests/support/support.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/if_packet.h>
#include <net/if.h>
#include <poll.h>
#include <sched.h>
#include <unistd.h>

namespace reprowire::test {

namespace {

int openNamespaceOfThread()
{
    return open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC);
}

} // namespace

KernelSocket::KernelSocket(int handle) : m_handle(handle)
{
    const timeval timeout{5, 0};
    const int bufferSize = 4 << 20;
    setsockopt(handle, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    setsockopt(handle, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(handle, SOL_SOCKET, SO_RCVBUF, &bufferSize, sizeof bufferSize);
}

KernelSocket::~KernelSocket()
{
    if (m_handle >= 0)
        close(m_handle);
}

bool KernelSocket::connectTo(const std::string& address, u16 port) const
{
    sockaddr_in6 to{AF_INET6, htons(port), 0, {}, 0};
    inet_pton(AF_INET6, (address.find(':') == std::string::npos ? "::ffff:" + address : address).c_str(),
              &to.sin6_addr);
    return TEMP_FAILURE_RETRY(connect(m_handle, reinterpret_cast<const sockaddr*>(&to), sizeof to)) == 0;
}

KernelSocket KernelSocket::accept() const
{
    return KernelSocket(static_cast<int>(TEMP_FAILURE_RETRY(accept4(m_handle, nullptr, nullptr, SOCK_CLOEXEC))));
}

bool KernelSocket::write(ByteView bytes) const
{
    // When a stack of the test ends, its SIGCHLD interrupts whichever call is waiting.
    do {
        const ssize_t count = TEMP_FAILURE_RETRY(send(m_handle, bytes.data(), bytes.size(), MSG_NOSIGNAL));
        if (count < 0)
            return false;
        bytes = bytes.subspan(static_cast<std::size_t>(count));
    } while (!bytes.empty());
    return true;
}

Bytes KernelSocket::read(int milliseconds) const
{
    std::array<u8, 65536> block;
    pollfd request{m_handle, POLLIN, 0};
    const ssize_t count =
        TEMP_FAILURE_RETRY(poll(&request, 1, milliseconds)) > 0 ? recv(m_handle, block.data(), block.size(), 0) : 0;
    return {block.begin(), block.begin() + std::max<ssize_t>(count, 0)};
}

CabledHost::CabledHost(const std::string& interface, int number)
    : m_interface(interface), m_home(openNamespaceOfThread())
{
    if (unshare(CLONE_NEWNET) != 0)
        qFatal("A network namespace cannot be made.");
    m_namespace = openNamespaceOfThread();
    const bool isCabled = configureNetwork(fmt::format(
        "link add eth0 address 02:00:00:00:00:{0:02x} type veth peer name {1} netns /proc/{2}/fd/{3}\n"
        "link set eth0 addrgenmode none\naddr add 10.8.0.{0}/24 dev eth0\naddr add fd08::{0}/64 dev eth0 nodad\n"
        "link set lo up\nlink set eth0 up\nroute add default dev eth0\n",
        number, interface, getpid(), m_home));
    if (setns(m_home, CLONE_NEWNET) != 0 || !isCabled ||
        !configureNetwork(fmt::format("link set {0} addrgenmode none\nlink set {0} up\n", interface)))
        qFatal("The host cannot be cabled.");
}

CabledHost::~CabledHost()
{
    configureNetwork(fmt::format("link del {}\n", m_interface));
    close(m_namespace);
    close(m_home);
}

void CabledHost::inside(const std::function<void()>& work) const
{
    if (setns(m_namespace, CLONE_NEWNET) != 0)
        qFatal("The host's namespace cannot be entered.");
    work();
    setns(m_home, CLONE_NEWNET);
}

KernelSocket CabledHost::bound(int type, u16 port) const
{
    int handle = -1;
    inside([&] { handle = socket(AF_INET6, type | SOCK_CLOEXEC, 0); });
    const int yes = 1;
    setsockopt(handle, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    const sockaddr_in6 local{AF_INET6, htons(port), 0, {}, 0};
    if (bind(handle, reinterpret_cast<const sockaddr*>(&local), sizeof local) != 0)
        qFatal("Port %d cannot be bound.", port);
    return KernelSocket(handle);
}

KernelSocket CabledHost::udp(u16 port) const
{
    return bound(SOCK_DGRAM, port);
}

KernelSocket CabledHost::tcp(u16 port) const
{
    KernelSocket socket = bound(SOCK_STREAM, port);
    if (port != 0)
        listen(socket.handle(), 4);
    return socket;
}

KernelSocket CabledHost::raw(u16 etherType) const
{
    int handle = -1;
    inside([&] {
        handle = socket(AF_PACKET, SOCK_RAW | SOCK_CLOEXEC, 0);
        const sockaddr_ll local{AF_PACKET, htons(etherType), static_cast<int>(if_nametoindex("eth0")), 0, 0, 0, {}};
        if (bind(handle, reinterpret_cast<const sockaddr*>(&local), sizeof local) != 0)
            qFatal("A packet socket cannot be bound.");
    });
    return KernelSocket(handle);
}

bool configureNetwork(const std::string& commands)
{
    return run("ip", {"-batch", "-"}, asBytes(commands)).status == 0;
}

} // namespace reprowire::test
