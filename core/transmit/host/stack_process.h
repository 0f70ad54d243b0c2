#pragma once

#include "core/platform/socket.h"
#include "core/transmit/host/stack_protocol.h"

#include <memory>

class QProcess;

namespace reprowire::transmit {

/// One running `reprowire-stack`. It ends with this object, and also if this program crashes.
class StackProcess {
public:
    struct Event : StackRecord {
        Bytes bytes;
    };

    static Result<std::unique_ptr<StackProcess>> start();
    explicit StackProcess(platform::LocalSocket socket);
    ~StackProcess();

    /// Queues a request for the next `exchange`.
    void request(const StackRecord& record, ByteView bytes = {}) { appendRecord(m_requests, record, bytes); }
    bool hasRequests() const { return !m_requests.empty(); }
    /// Passes the requests on, and waits for the stack's answer.
    Result<std::vector<Event>> exchange();

private:
    /// Returns how many bytes `transfer` has moved, once the socket was ready for it.
    template <class Transfer>
    Result<std::size_t> whenReady(bool forWriting, const Transfer& transfer);

    platform::LocalSocket m_socket;
    std::unique_ptr<QProcess> m_process;
    Bytes m_requests;
    Bytes m_block = Bytes(std::size_t{1} << 17);
};

} // namespace reprowire::transmit
