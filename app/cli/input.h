#pragma once

#include "app/cli/command.h"
#include "core/filter/filter.h"
#include "core/index/loaded_definitions.h"
#include "core/session/listing.h"

namespace reprowire::cli {

/// The capture that a command reads.
class Input {
public:
    /// Adds FILE and the options that say how to read it.
    static void declare(QCommandLineParser& parser);
    static Result<Input> open(const QCommandLineParser& parser, session::Options options);

    /// From --types; null with none.
    static Result<index::LoadedDefinitionsPtr> loadedDefinitionsOf(const QCommandLineParser& parser);
    /// Reads on while the filter or a field names a member that no type has, since the capture may yet describe it.
    void awaitTypes(const QCommandLineParser& parser) const;
    /// From -Y, for the commands that have it.
    Result<filter::Filter> filterOf(const QCommandLineParser& parser) const;
    /// The payload members that are known from --types and from the part of the capture that has been read.
    filter::KnownMembers knownMembers() const { return filter::KnownMembers(session->snapshot()); }

    /// Reads to the end and reports any damage. `meanwhile` is called now and then, for a pipe only.
    Result<> read(const std::function<Result<>()>& meanwhile = {}) const;

    std::string name;
    std::unique_ptr<session::Session> session;
};

/// In capture order.
session::Rows matchingRows(const index::Snapshot& snapshot, const session::Query& query);

} // namespace reprowire::cli
