#include "core/capture/input.h"

#include "core/capture/pcapng.h"
#include "core/util/string_lists.h"
#include "core/util/text.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QFileInfo>
#include <QProcess>

namespace reprowire::capture {
namespace {

class LiveInput final : public Input {
public:
    explicit LiveInput(LiveOptions options) : m_options(std::move(options)) {}

    Result<> copyTo(const Output& output, const std::atomic<bool>& stop) override
    {
        if (Result<> allowed = mayRunHelper(); !allowed)
            return allowed;
        // QProcess needs the event dispatcher that this creates for the thread.
        const QEventLoop eventLoop;
        QProcess helper;
        const QStringList names = toQtList(m_options.interfaces);
        helper.start(m_program, QStringList{names.value(0), QString::fromStdString(m_options.filter),
                                            QString::number(m_options.frameLimit)} +
                                    names.mid(1));
        if (!helper.waitForStarted())
            return failure("cannot start {}: {}", m_program.toStdString(), helper.errorString().toStdString());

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
            return failure("{}", trimmed(helper.readAllStandardError().toStdString()));
        return written;
    }

private:
    LiveOptions m_options;
    QString m_program = QString::fromStdString(helperPath());
};

} // namespace

std::string helperPath()
{
    return QCoreApplication::applicationDirPath().toStdString() + "/reprowire-capture";
}

Result<> mayRunHelper()
{
    const QFileInfo helper(QString::fromStdString(helperPath()));
    if (!helper.exists() || helper.isExecutable() || !helper.permission(QFile::ExeGroup))
        return {};
    return failure("only members of the group {0} may capture and send raw frames. Join the group, and log in again:\n"
                   "sudo usermod -aG {0} $USER",
                   helper.group().toStdString());
}

std::unique_ptr<Input> captureLive(LiveOptions options)
{
    return std::make_unique<LiveInput>(std::move(options));
}

} // namespace reprowire::capture
