#include "core/capture/input.h"

#include "core/capture/helper.h"
#include "core/capture/pcapng.h"

#include <QEventLoop>
#include <QProcess>

namespace reprowire::capture {
namespace {

class LiveInput final : public Input {
public:
    explicit LiveInput(LiveOptions options) : m_options(std::move(options)) {}

    Result<> copyTo(const Output& output, const std::atomic<bool>& stop) override
    {
        // QProcess needs the event dispatcher that this creates for the thread.
        const QEventLoop eventLoop;
        QProcess helper;
        std::vector<std::string> arguments = m_options.interfaces;
        arguments.resize(std::max<std::size_t>(arguments.size(), 1));
        arguments.insert(arguments.begin() + 1, {m_options.filter, std::to_string(m_options.frameLimit)});
        if (Result<> started = startHelper(helper, arguments); !started)
            return started;

        Result<> written;
        Bytes received;
        while (helper.state() != QProcess::NotRunning || helper.bytesAvailable() > 0) {
            // The helper ends when its standard input does. That needs no right to signal it, and also works if we
            // crash.
            if (stop || !written)
                helper.closeWriteChannel();
            helper.waitForReadyRead(50);
            const QByteArray bytes = helper.readAllStandardOutput();
            if (!written)
                continue;
            append(received, asBytes({bytes.data(), static_cast<std::size_t>(bytes.size())}));
            if (const std::size_t size = pcapng::sizeOfWholeBlocks(received); size > 0) {
                written = output(ByteView(received).first(size));
                received.erase(received.begin(), received.begin() + static_cast<std::ptrdiff_t>(size));
            }
        }
        if (helper.exitStatus() != QProcess::NormalExit)
            return failure("the capture helper was killed");
        if (helper.exitCode() != 0)
            return tl::make_unexpected(helperError(helper));
        return written;
    }

private:
    LiveOptions m_options;
};

} // namespace

std::unique_ptr<Input> captureLive(LiveOptions options)
{
    return std::make_unique<LiveInput>(std::move(options));
}

} // namespace reprowire::capture
