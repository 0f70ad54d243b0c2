#include "core/capture/helper.h"

#include "core/capture/capture_right.h"
#include "core/capture/helper_status.h"
#include "core/util/shell.h"
#include "core/util/string_lists.h"
#include "core/util/text.h"

#include <QCoreApplication>
#include <QProcess>
#include <QStandardPaths>

namespace reprowire::capture {

std::string helperPath()
{
    return QCoreApplication::applicationDirPath().toStdString() + "/reprowire-capture";
}

Result<> startHelper(QProcess& process, const std::vector<std::string>& arguments)
{
    const std::string path = helperPath();
    const std::optional<platform::ProgramRights> rights = platform::rightsOf(path);
    if (!rights || rights->thisProcessMayRun || !rights->groupMayRun || rights->everyoneMayRun) {
        process.start(QString::fromStdString(path), toQtList(arguments));
    } else if (rights->userIsInGroup && !QStandardPaths::findExecutable("sg").isEmpty()) {
        // The user has joined the group since the login. sg runs a command with that group.
        std::string command = "exec " + shellQuoted(path);
        for (const std::string& argument : arguments)
            command += ' ' + shellQuoted(argument);
        process.start("sg", toQtList({rights->group, "-c", command}));
    } else {
        return tl::make_unexpected(adviceOnGroup(*rights));
    }
    if (!process.waitForStarted())
        return failure("cannot start {}: {}", path, process.errorString().toStdString());
    return {};
}

std::string helperError(QProcess& process)
{
    std::string printed(trimmed(process.readAllStandardError().toStdString()));
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != noRightStatus)
        return printed;
    const std::optional<platform::ProgramRights> rights = platform::rightsOf(helperPath());
    return rights ? adviceOnCapability(*rights) : printed;
}

} // namespace reprowire::capture
