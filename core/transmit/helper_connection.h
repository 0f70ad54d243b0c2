#pragma once

#include "core/platform/socket.h"
#include "core/transmit/relay.h"

#include <functional>
#include <memory>

class QProcess;

namespace reprowire::transmit {

/// A running capture helper that sends frames. The records pass through a socket of our own, because QProcess gives no
/// handle to wait on. The thread that starts it must be the only one that uses it.
class HelperConnection {
public:
    using RecordVisitor = std::function<void(Nanoseconds time, ByteView bytes)>;

    /// If the helper itself fails, a later call reports the cause.
    static Result<std::unique_ptr<HelperConnection>> start(const std::vector<std::string>& arguments,
                                                           int sendBufferSize);
    explicit HelperConnection(platform::LocalSocket socket);
    /// Waits up to 1 s for the helper to end.
    ~HelperConnection();

    void queue(Nanoseconds time, ByteView frame) { appendRelayed(m_toHelper.back(), time, frame); }
    std::size_t queuedBytes() const { return m_toHelper.waiting().size(); }
    /// Writes as much of the queue as the socket takes.
    Result<> flush();
    /// Flushes the queue, and visits the records that have arrived.
    Result<> serve(const RecordVisitor& visit);
    platform::PollRequest pollRequest() const { return {m_socket.handle(), queuedBytes() > 0}; }

private:
    Result<std::size_t> checked(const Result<std::optional<std::size_t>>& transferred);

    std::unique_ptr<QProcess> m_process;
    platform::LocalSocket m_socket;
    RelayQueue m_toHelper;
    Bytes m_fromHelper;
    Bytes m_block = Bytes(128 << 10);
};

/// Fails if the frame is too large for an interface with that MTU. An MTU of 0 is unknown.
Result<> checkFrameSize(ByteView frame, const std::string& interface, std::size_t mtu);

} // namespace reprowire::transmit
