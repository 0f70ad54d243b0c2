#pragma once

#include "core/session/session.h"

#include <QCommandLineParser>

namespace reprowire::cli {

enum ExitStatus : int { done = 0, checkFailed = 1, unusable = 2 };

/// A failure is bad usage or unusable input.
using Outcome = Result<ExitStatus>;

struct Command {
    std::string_view name;
    std::string_view summary;
    /// Adds the command's options and arguments to the parser.
    void (*declare)(QCommandLineParser&);
    Outcome (*run)(const QCommandLineParser&);
};

extern const Command dumpCommand;
extern const Command reportCommand;
extern const Command explainCommand;
extern const Command compareCommand;
extern const Command traceCommand;
extern const Command checkCommand;
extern const Command streamsCommand;
extern const Command graphCommand;
extern const Command sequenceCommand;
extern const Command captureCommand;
extern const Command extractCommand;
extern const Command runCommand;
extern const Command shrinkCommand;
extern const Command discoverCommand;
extern const Command publishCommand;
extern const Command echoCommand;
extern const Command callCommand;
extern const Command subscribeCommand;
extern const Command typesCommand;
extern const Command interfacesCommand;
extern const Command fieldsCommand;

} // namespace reprowire::cli
