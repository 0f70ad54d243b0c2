#pragma once

#include "core/index/snapshot.h"

namespace reprowire::session {

/// What an engineer sets up for one project, in a file to keep or to hand on.
struct Workspace {
    /// Files and folders of definitions. The file has them relative to itself.
    std::vector<std::string> types{};
    index::DecodeSettings names{};
    /// Field names.
    std::vector<std::string> columns{};

    /// By its content.
    static bool isAt(const std::string& path);
    static Result<Workspace> load(const std::string& path);
    Result<> save(const std::string& path) const;
};

} // namespace reprowire::session
