#pragma once

#include "app/cli/command.h"
#include "core/filter/filter.h"
#include "core/index/loaded_definitions.h"
#include "core/session/listing.h"

namespace reprowire::cli {

/// The capture that a command reads.
class CaptureArgument {
public:
    /// Adds FILE and the options that say how to read it.
    static void declare(QCommandLineParser& parser);
    static void declareOptions(QCommandLineParser& parser);
    /// Adds the values of those options, and of --threshold if the command has it.
    static Result<session::Options> optionsOf(const QCommandLineParser& parser, session::Options options);
    static Result<CaptureArgument> open(const QCommandLineParser& parser, session::Options options);
    static Result<CaptureArgument> open(const std::vector<std::string>& paths, const session::Options& options);
    /// Reads each FILE on its own, all at the same time.
    static Result<std::vector<CaptureArgument>> readEach(const QCommandLineParser& parser, session::Options options);

    /// Loads the definitions that --types names. The result is null without that option.
    static Result<index::LoadedDefinitionsPtr> loadedDefinitionsOf(const QCommandLineParser& parser);
    /// If the filter or a field names a member that no known type has, this first reads more of the capture, because
    /// the capture may describe that type.
    void awaitTypes(const QCommandLineParser& parser) const;
    /// The filter of the option -Y, for the commands that have this option.
    Result<filter::Filter> filterOf(const QCommandLineParser& parser) const;
    /// The payload members that are known from --types and from the part of the capture that has been read.
    filter::KnownMembers knownMembers() const { return filter::KnownMembers(session->snapshot()); }

    /// Reads to the end and reports any damage. `meanwhile` is called now and then, for a pipe only.
    Result<> read(const std::function<Result<>()>& meanwhile = {}) const;

    std::string name;
    std::unique_ptr<session::Session> session;
};

/// Adds the option --threshold.
void declareThresholds(QCommandLineParser& parser);
/// Reads the whole capture with the analysis, for a command that has that option.
Result<CaptureArgument> readAnalysed(const QCommandLineParser& parser, bool timelines);

/// The rows are in capture order.
session::Rows matchingRows(const index::Snapshot& snapshot, const session::Query& query);

} // namespace reprowire::cli
