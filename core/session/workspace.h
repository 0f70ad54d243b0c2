#pragma once

#include "core/index/snapshot.h"

namespace reprowire::session {

/// The definitions, names, columns and requirements of one project, in a file that can be shared.
struct Workspace {
    /// Files and folders of definitions. The workspace file stores these paths relative to its own folder.
    std::vector<std::string> types{};
    index::DecodeSettings names{};
    /// The names of the fields that have a column in the message table.
    std::vector<std::string> columns{};
    /// The file of requirements. It may be empty, and is stored like the paths of `types`.
    std::string requirements{};

    /// Whether the file is a workspace, judged by its content.
    static bool isAt(const std::string& path);
    static Result<Workspace> load(const std::string& path);
    Result<> save(const std::string& path) const;
};

} // namespace reprowire::session
