#include "core/transmit/helper_connection.h"

#include "core/capture/helper.h"
#include "core/util/text.h"

#include <QProcess>

namespace reprowire::transmit {

Result<std::unique_ptr<HelperConnection>> HelperConnection::start(const std::vector<std::string>& arguments,
                                                                  int sendBufferSize)
{
    auto ends = platform::LocalSocket::makePair();
    const Result<> opened =
        ends.and_then([&](const auto& pair) { return pair.first.setSendBufferSize(sendBufferSize); });
    if (!opened)
        return failure("cannot run {}: {}", capture::helperPath(), opened.error());
    auto connection = std::make_unique<HelperConnection>(std::move(ends->first));
    QProcess& process = *connection->m_process;
    process.setChildProcessModifier(
        [handle = ends->second.handle()] { platform::LocalSocket::useAsStandardStreams(handle); });
    if (const Result<> started = capture::startHelper(process, arguments); !started)
        return tl::make_unexpected(started.error());
    return connection;
}

HelperConnection::HelperConnection(platform::LocalSocket socket)
    : m_process(std::make_unique<QProcess>()), m_socket(std::move(socket))
{
}

HelperConnection::~HelperConnection()
{
    m_socket.close();
    m_process->waitForFinished(1000);
}

Result<> HelperConnection::flush()
{
    if (queuedBytes() == 0)
        return {};
    return checked(m_socket.write(m_toHelper.waiting())).map([&](std::size_t count) { m_toHelper.take(count); });
}

Result<> HelperConnection::serve(const RecordVisitor& visit)
{
    return flush().and_then([&] { return checked(m_socket.read(m_block)); }).map([&](std::size_t count) {
        append(m_fromHelper, clip(m_block, 0, count));
        takeRelayed(m_fromHelper, visit);
    });
}

/// A closed socket means that the helper has ended. Its standard error then has the cause.
Result<std::size_t> HelperConnection::checked(const Result<std::optional<std::size_t>>& transferred)
{
    if (!transferred)
        return failure("the connection to {} has failed: {}", capture::helperPath(), transferred.error());
    if (const std::optional<std::size_t>& count = *transferred)
        return *count;
    m_process->waitForFinished(1000);
    const std::string cause = capture::helperError(*m_process);
    if (cause.empty())
        return failure("cannot run {}: {}", capture::helperPath(), m_process->errorString().toStdString());
    return tl::make_unexpected(cause);
}

Result<> checkFrameSize(ByteView frame, const std::string& interface, std::size_t mtu)
{
    constexpr std::size_t taggedHeaderSize = 18;
    if (mtu == 0 || frame.size() <= mtu + taggedHeaderSize)
        return {};
    return failure("the frame has {}, and the MTU of {} is {}; split the message, or send IP fragments",
                   counted(frame.size(), "byte"), printable(interface), mtu);
}

} // namespace reprowire::transmit
