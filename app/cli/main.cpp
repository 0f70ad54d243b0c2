#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/platform/process.h"
#include "core/util/exceptions.h"
#include "core/util/text.h"

#include <QCoreApplication>

#include <cstdlib>

namespace reprowire::cli {
namespace {

const std::array commands{&dumpCommand,    &reportCommand,  &explainCommand,   &compareCommand,  &traceCommand,
                          &checkCommand,   &streamsCommand, &graphCommand,     &sequenceCommand, &captureCommand,
                          &extractCommand, &runCommand,     &shrinkCommand,    &discoverCommand, &publishCommand,
                          &echoCommand,    &callCommand,    &subscribeCommand, &typesCommand,    &interfacesCommand,
                          &fieldsCommand};

std::string usage()
{
    std::string text =
        "Usage: reprowire-cli COMMAND [options]\nInspects and composes DDS-RTPS and SOME/IP traffic.\n\nCommands:\n";
    for (const Command* command : commands)
        text += fmt::format("  {:<12}{}\n", command->name, command->summary);
    return text + "\nreprowire-cli COMMAND --help lists a command's options.\n";
}

Outcome execute(const Command& command, const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(QString::fromStdString(std::string(command.summary)));
    parser.addOption({{"h", "help"}, "Show this help."});
    command.declare(parser);
    if (!parser.parse(arguments))
        return failure("{} See reprowire-cli {} --help.", printable(parser.errorText().toStdString()), command.name);
    if (!parser.isSet("help"))
        return command.run(parser);
    const std::string help = parser.helpText().toStdString();
    return print(fmt::format("Usage: reprowire-cli {} {}", command.name, help.substr(help.find("[options]")))).map([] {
        return done;
    });
}

Outcome dispatch(const QStringList& arguments)
{
    const std::string name = arguments.value(1).toStdString();
    if (name == "-h" || name == "--help" || name == "help")
        return print(usage()).map([] { return done; });
    if (name == "-v" || name == "--version")
        return print("reprowire-cli " REPROWIRE_VERSION "\n").map([] { return done; });
    for (const Command* command : commands) {
        if (command->name == name)
            return execute(*command, arguments.mid(1));
    }
    return failure("{}\n\n{}",
                   name.empty() ? "give a command" : fmt::format("\"{}\" is not a command", printable(name)),
                   trimmed(usage()));
}

} // namespace
} // namespace reprowire::cli

int main(int count, char** arguments)
{
    using namespace reprowire;
    platform::prepareProcess();
    exitOnUncaughtException("reprowire-cli", cli::unusable);
    // When libarchive runs out of memory, it calls exit(1), and that status would mean a verdict.
    static bool isFinished = false;
    std::ignore = std::atexit([] {
        if (!isFinished)
            std::_Exit(cli::unusable);
    });
    const QCoreApplication application(count, arguments);
    cli::Outcome outcome = catchExceptions([] { return cli::dispatch(QCoreApplication::arguments()); });
    if (const Result<> printed = cli::checkOutput(); !printed)
        outcome = tl::make_unexpected(printed.error());
    if (!outcome)
        cli::complain(outcome.error());
    isFinished = true;
    return outcome.value_or(cli::unusable);
}
