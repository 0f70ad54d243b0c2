#include "core/transmit/host/stack_process.h"

#include "core/transmit/clock.h"
#include "core/util/text.h"

#include <QCoreApplication>
#include <QProcess>

namespace reprowire::transmit {

StackProcess::StackProcess(platform::LocalSocket socket)
    : m_socket(std::move(socket)), m_process(std::make_unique<QProcess>())
{
}

Result<std::unique_ptr<StackProcess>> StackProcess::start()
{
    const QString path = QCoreApplication::applicationDirPath() + "/reprowire-stack";
    auto ends = platform::LocalSocket::makePair();
    if (!ends)
        return failure("cannot run {}: {}", path.toStdString(), ends.error());
    auto stack = std::make_unique<StackProcess>(std::move(ends->first));
    QProcess& process = *stack->m_process;
    process.setChildProcessModifier(
        [handle = ends->second.handle()] { platform::LocalSocket::useAsStandardStreams(handle); });
    process.start(path, QStringList());
    if (!process.waitForStarted())
        return failure("cannot run {}: {}", path.toStdString(), process.errorString().toStdString());
    return stack;
}

StackProcess::~StackProcess()
{
    m_socket.close();
    m_process->waitForFinished(1000);
}

template <class Transfer>
Result<std::size_t> StackProcess::whenReady(bool forWriting, const Transfer& transfer)
{
    for (const Nanoseconds deadline = steadyNow() + 10 * second; steadyNow() < deadline;) {
        platform::PollRequest request{m_socket.handle(), forWriting, !forWriting};
        const Result<std::optional<std::size_t>> count =
            platform::waitForSockets({&request, 1}, second).and_then(transfer);
        if (!count)
            return failure("the connection to {} has failed: {}", "reprowire-stack", count.error());
        if (!*count) {
            m_process->waitForFinished(1000);
            const std::string cause(trimmed(m_process->readAllStandardError().toStdString()));
            return cause.empty() ? failure("the host's TCP/IP stack has ended")
                                 : failure("the host's TCP/IP stack has ended: {}", printable(cause));
        }
        if (**count > 0)
            return **count;
    }
    return failure("the host's TCP/IP stack does not answer");
}

Result<std::vector<StackProcess::Event>> StackProcess::exchange()
{
    request({StackRecord::Kind::End});
    const Bytes requests = std::exchange(m_requests, {});
    for (ByteView rest = requests; !rest.empty();) {
        const Result<std::size_t> written = whenReady(true, [&] { return m_socket.write(rest); });
        if (!written)
            return tl::make_unexpected(written.error());
        rest = rest.subspan(*written);
    }
    std::vector<Event> events;
    Bytes answer;
    for (std::size_t offset = 0;;) {
        const ByteView rest = clip(answer, offset);
        const auto record = structureIn<StackRecord>(clip(rest, 0, sizeof(StackRecord)));
        if (rest.size() < sizeof record + record.size) {
            const Result<std::size_t> count = whenReady(false, [&] { return m_socket.read(m_block); });
            if (!count)
                return tl::make_unexpected(count.error());
            append(answer, clip(m_block, 0, *count));
            continue;
        }
        if (record.kind == StackRecord::Kind::End)
            return events;
        const ByteView bytes = rest.subspan(sizeof record, record.size);
        events.push_back({record, {bytes.begin(), bytes.end()}});
        offset += sizeof record + record.size;
    }
}

} // namespace reprowire::transmit
