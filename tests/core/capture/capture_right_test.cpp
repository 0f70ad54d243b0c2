#include "core/capture/capture_right.h"
#include "core/util/shell.h"
#include "core/util/text.h"
#include "tests/support/support.h"

using namespace reprowire;
using namespace reprowire::test;
using platform::ProgramRights;

namespace {

constexpr auto setcap = "setcap cap_net_raw,cap_net_admin=eip '/my tools/helper'";

ProgramRights inCheckout()
{
    return {.path = "/my tools/helper",
            .user = "ada",
            .group = "users",
            .groupMayRun = true,
            .everyoneMayRun = true,
            .thisProcessMayRun = true};
}

ProgramRights unpackedByRoot()
{
    ProgramRights helper = inCheckout();
    helper.owner = ProgramRights::Owner::Root;
    helper.group = "root";
    return helper;
}

ProgramRights fromPackage()
{
    ProgramRights helper = unpackedByRoot();
    helper.group = "reprowire";
    helper.everyoneMayRun = helper.thisProcessMayRun = false;
    helper.hasCaptureRight = true;
    return helper;
}

std::string commandsFor(const ProgramRights& helper)
{
    const std::optional<capture::Grant> grant = capture::planGrant(helper);
    return grant ? joined(grant->commands, "; ") : "none";
}

} // namespace

class CaptureRightTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void anOwnHelperIsClosedToOthersFirst()
    {
        QCOMPARE(commandsFor(inCheckout()), "chmod 700 '/my tools/helper'; "s + setcap);
    }

    void aHelperOfRootGetsTheGroupOfThePackage()
    {
        QCOMPARE(
            commandsFor(unpackedByRoot()),
            "groupadd --force --system reprowire; chgrp reprowire '/my tools/helper'; chmod 754 '/my tools/helper'; "s +
                setcap + "; usermod -aG reprowire 'ada'");
    }

    void thePackageGetsOnlyWhatItLacks()
    {
        ProgramRights helper = fromPackage();
        QCOMPARE(commandsFor(helper), "usermod -aG reprowire 'ada'");
        helper.hasCaptureRight = false;
        QCOMPARE(commandsFor(helper), setcap + "; usermod -aG reprowire 'ada'"s);
        helper.userIsInGroup = true;
        QCOMPARE(commandsFor(helper), std::string(setcap));
        helper.hasCaptureRight = true;
        QCOMPARE(commandsFor(helper), "none");
    }

    void nobodyJoinsAnotherGroup()
    {
        ProgramRights helper = fromPackage();
        helper.group = "adm";
        QCOMPARE(commandsFor(helper), "none");
    }

    void aHelperOfAnotherUserIsLeftAlone()
    {
        ProgramRights helper = inCheckout();
        helper.owner = ProgramRights::Owner::OtherUser;
        QCOMPARE(commandsFor(helper), "none");
    }

    void aCommandIsAdvisedOnlyIfItHelps()
    {
        ProgramRights helper = inCheckout();
        QVERIFY(capture::advisesGrant(capture::adviceOnCapability(helper)));
        helper.hasCaptureRight = true;
        VERIFY_CONTAINS(capture::adviceOnCapability(helper), "container");
        QCOMPARE(commandsFor(helper), "none");
        helper.hasCaptureRight = false;
        helper.ignoresCapabilities = true;
        VERIFY_CONTAINS(capture::adviceOnCapability(helper), "nosuid");
        QVERIFY(!capture::advisesGrant(capture::adviceOnCapability(helper)));
        QCOMPARE(commandsFor(helper), "none");

        helper = fromPackage();
        QVERIFY(capture::advisesGrant(capture::adviceOnGroup(helper)));
        helper.userIsInGroup = true;
        VERIFY_CONTAINS(capture::adviceOnGroup(helper), "Log in again");
    }

    void theShellReadsAQuotedWordBack()
    {
        for (const std::string word : {"", "ada's tools", R"($HOME `id` "a" \ * ;)", "工具\n''"})
            QCOMPARE(run("sh", {"-c", QString::fromStdString("printf '[%s]' " + shellQuoted(word))}).out,
                     '[' + word + ']');
    }
};

QTEST_GUILESS_MAIN(CaptureRightTest)
#include "capture_right_test.moc"
