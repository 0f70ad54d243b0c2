#pragma once

#include "tests/support/support.h"

#include <QProcess>

namespace reprowire::test {

/// Another program that runs beside the test. It ends with this object at the latest.
struct Program : QProcess {
    Program(const QString& path, const QStringList& arguments) { start(path, arguments); }
    ~Program() override
    {
        kill();
        waitForFinished();
    }
    Program(const Program&) = delete;

    /// Waits for the end. The result is "passed", or else what the program has printed.
    std::string verdict()
    {
        return waitForFinished(35'000) && exitStatus() == NormalExit && exitCode() == 0
                   ? "passed"
                   : "failed: " + (readAllStandardOutput() + readAllStandardError()).toStdString();
    }
    /// Waits for the end. After a failure, the result also has the end of the standard error.
    std::string output()
    {
        waitForFinished(15'000);
        return (readAllStandardOutput() + (exitCode() ? readAllStandardError().right(300) : "")).toStdString();
    }
};

/// A program with a real DDS stack, such as "cyclone". `tests/interop/stack_peer.h` gives the arguments.
struct Stack : Program {
    Stack(const QString& name, const QStringList& arguments) : Program(built("interop-" + name + "_peer"), arguments) {}
};

/// A script of `tests/interop`. The constructor waits for its first line, which says that it is ready.
struct Script : Program {
    Script(const QString& name, const QStringList& arguments)
        : Program("/usr/bin/python3", QStringList{sourcePath("tests/interop/" + name)} + arguments)
    {
        while (!canReadLine() && waitForReadyRead(20'000)) {
        }
    }
};

} // namespace reprowire::test
