// The TCP/IP stack of one simulated host. It has no rights and opens no socket: requests and frames come on standard
// input, and it ends with that input. lwIP keeps its state in global variables, so each host needs a process.

#include "app/stack/sockets.h"
#include "core/platform/process.h"

#include <lwip/tcpip.h>

#include <cstdio>
#include <cstdlib>
#include <random>

namespace reprowire::stack {
namespace {

/// lwIP runs its timers on a thread of its own.
struct CoreLock {
    CoreLock() { LOCK_TCPIP_CORE(); }
    CoreLock(const CoreLock&) = delete;
    ~CoreLock() { UNLOCK_TCPIP_CORE(); }
};

bool readRequest(StackRecord& request, Bytes& bytes)
{
    if (std::fread(&request, sizeof request, 1, stdin) != 1)
        return false;
    bytes.resize(request.size);
    return bytes.empty() || std::fread(bytes.data(), bytes.size(), 1, stdin) == 1;
}

void handle(const StackRecord& request, ByteView bytes, Interface& interface, Sockets& sockets)
{
    switch (request.kind) {
    case Kind::Frame: return interface.receiveFrame(bytes);
    case Kind::Probe: return interface.probe();
    case Kind::Start: return interface.start();
    case Kind::Datagram: return interface.receiveDatagram(request.flow, static_cast<u8>(request.number), bytes);
    case Kind::Join: return interface.join(request.flow.destination.address);
    case Kind::Leave: return interface.leave(request.flow.destination.address);
    case Kind::OpenUdp: return sockets.openUdp(request.flow.source.port);
    case Kind::CloseUdp: return sockets.closeUdp(request.flow.source.port);
    case Kind::Listen: return sockets.listen(request.flow.source.port);
    case Kind::StopListening: return sockets.stopListening(request.flow.source.port);
    case Kind::Connect: return sockets.connect(request.flow.destination);
    case Kind::Disconnect: return sockets.disconnect(request.flow);
    case Kind::Send: return sockets.send(request.flow, bytes);
    default: return;
    }
}

[[noreturn]] void serve(const transmit::HostAddresses& addresses, u16 mtu)
{
    // lwIP takes its first ephemeral ports from rand().
    std::srand(std::random_device()());
    tcpip_init(nullptr, nullptr);
    Bytes events;
    LOCK_TCPIP_CORE();
    Interface interface(addresses, mtu, events);
    Sockets sockets(interface, events);
    UNLOCK_TCPIP_CORE();

    StackRecord request;
    for (Bytes bytes; readRequest(request, bytes);) {
        const CoreLock lock;
        if (request.kind != Kind::End) {
            handle(request, bytes, interface, sockets);
            continue;
        }
        interface.poll();
        sockets.reportUnacknowledged();
        appendRecord(events, {Kind::End});
        if (platform::write(platform::StandardStream::Output, asText(events)))
            break;
        events.clear();
    }
    // The timer thread cannot be stopped, so nothing that it uses may be destroyed.
    std::_Exit(EXIT_SUCCESS);
}

} // namespace
} // namespace reprowire::stack

int main(int count, char** /*arguments*/)
{
    using namespace reprowire;
    platform::prepareProcess();
    transmit::StackRecord request;
    Bytes bytes;
    if (count > 1 || platform::isTerminal(platform::StandardStream::Output) || !stack::readRequest(request, bytes) ||
        request.kind != stack::Kind::Configure) {
        std::fputs("Reprowire runs this program itself, for each peer that is a host of its own.\n", stderr);
        return 2;
    }
    // Ctrl+C reaches the whole process group, but the peers must still say goodbye.
    platform::ignoreInterrupts();
    stack::serve(transmit::structureIn<transmit::HostAddresses>(bytes), static_cast<u16>(request.number));
}
