#include "core/capture/capture_right.h"

#include "core/capture/helper.h"
#include "core/util/shell.h"
#include "core/util/text.h"

#include <QProcess>
#include <QStandardPaths>

namespace reprowire::capture {
namespace {

using platform::ProgramRights;

constexpr std::string_view setCapabilities = "setcap cap_net_raw,cap_net_admin=eip";
constexpr std::string_view joinGroup = "usermod -aG";
/// The package makes this group too.
constexpr std::string_view captureGroup = "reprowire";

std::string capabilityCommand(const ProgramRights& helper)
{
    return fmt::format("{} {}", setCapabilities, shellQuoted(helper.path));
}

Grant grantToOwner(const ProgramRights& helper)
{
    return {
        phrase("Only you will be able to run the capture helper. With it, each of your programs can read all network "
               "traffic of this machine, and send any frame. This lasts until the helper is built or unpacked again."),
        {"chmod 700 " + shellQuoted(helper.path), capabilityCommand(helper)}};
}

/// The helper is closed to other users before it gets its capabilities.
Grant grantToGroup(const ProgramRights& helper)
{
    Grant grant{
        phrase("The user {0} becomes a member of the group {1}. Only its members can run the capture helper. With "
               "it, each of their programs can read all network traffic of this machine, and send any frame.",
               helper.user, captureGroup),
        {}};
    if (helper.everyoneMayRun) {
        grant.commands = {fmt::format("groupadd --force --system {}", captureGroup),
                          fmt::format("chgrp {} {}", captureGroup, shellQuoted(helper.path)),
                          "chmod 754 " + shellQuoted(helper.path)};
    }
    if (!helper.hasCaptureRight)
        grant.commands.push_back(capabilityCommand(helper));
    grant.commands.push_back(fmt::format("{} {} {}", joinGroup, captureGroup, shellQuoted(helper.user)));
    return grant;
}

} // namespace

std::string adviceOnGroup(const ProgramRights& helper)
{
    if (helper.userIsInGroup)
        return phrase("you have joined the group {} since you logged in. Log in again to capture", helper.group);
    return phrase("only members of the group {} may capture and send raw frames. Join the group with:", helper.group) +
           fmt::format("\nsudo {} {} $USER", joinGroup, helper.group);
}

std::string adviceOnCapability(const ProgramRights& helper)
{
    if (helper.ignoresCapabilities) {
        return phrase("no right to capture. {} cannot get it, because its file system is mounted with nosuid. Move "
                      "Reprowire to another folder, such as /opt",
                      helper.path);
    }
    if (helper.hasCaptureRight) {
        return phrase("the system denies the right to capture, although {} has it. A container or a sandbox can be the "
                      "cause",
                      helper.path);
    }
    return phrase("no right to capture. Give it to the capture helper, once after each build or update, with:") +
           "\nsudo " + capabilityCommand(helper);
}

bool advisesGrant(std::string_view error)
{
    const auto has = [&](std::string_view command) {
        return error.find(fmt::format("\nsudo {} ", command)) != std::string_view::npos;
    };
    return has(setCapabilities) || has(joinGroup);
}

std::optional<Grant> planGrant(const ProgramRights& helper)
{
    // Another user could replace the file while the password is typed.
    if (helper.ignoresCapabilities || helper.owner == ProgramRights::Owner::OtherUser)
        return std::nullopt;
    const bool mayRun = helper.thisProcessMayRun || (helper.groupMayRun && helper.userIsInGroup);
    if (mayRun && helper.hasCaptureRight)
        return std::nullopt;
    if (helper.owner == ProgramRights::Owner::ThisUser)
        return grantToOwner(helper);
    if (mayRun && !helper.everyoneMayRun) {
        return Grant{
            phrase("The members of the group {} can run the capture helper. With it, each of their programs can "
                   "read all network traffic of this machine, and send any frame.",
                   helper.group),
            {capabilityCommand(helper)}};
    }
    // Another group, such as root or adm, would give the user more than the right to capture.
    if (helper.user.empty() || !(helper.everyoneMayRun || (helper.groupMayRun && helper.group == captureGroup)))
        return std::nullopt;
    return grantToGroup(helper);
}

std::optional<Grant> availableGrant()
{
    const std::optional<ProgramRights> helper = platform::rightsOf(helperPath());
    if (!helper || QStandardPaths::findExecutable("pkexec").isEmpty())
        return std::nullopt;
    return planGrant(*helper);
}

Result<bool> runGrant(const Grant& grant, const std::atomic<bool>& cancelled)
{
    constexpr int dismissed = 126;
    constexpr int notAuthorized = 127;
    // A shell uses those two statuses too, so each failure of a command becomes 1.
    const std::string script = joined(grant.commands, " && ") + " || exit 1";
    QProcess pkexec;
    pkexec.setStandardInputFile(QProcess::nullDevice());
    // The internal agent would ask in a terminal, which the user of a window may not see.
    pkexec.start("pkexec", {"--disable-internal-agent", "/bin/sh", "-c", QString::fromStdString(script)});
    if (!pkexec.waitForStarted())
        return failure("cannot start {}: {}", "pkexec", pkexec.errorString().toStdString());
    while (pkexec.state() != QProcess::NotRunning && !pkexec.waitForFinished(20)) {
        // Once the commands run as root, the signal is refused, and their result is reported.
        if (cancelled)
            pkexec.kill();
    }
    if (pkexec.exitStatus() != QProcess::NormalExit)
        return cancelled ? Result<bool>(false) : failure("pkexec was killed");
    if (pkexec.exitCode() == 0 || pkexec.exitCode() == dismissed)
        return pkexec.exitCode() == 0;
    const std::string cause = printable(pkexec.readAllStandardError().simplified().toStdString());
    if (pkexec.exitCode() == notAuthorized)
        return failure("the right to capture was not granted, because pkexec got no authorization: {}", cause);
    return failure("the right to capture was not granted, because a command has failed: {}", cause);
}

} // namespace reprowire::capture
