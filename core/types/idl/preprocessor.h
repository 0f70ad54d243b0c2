#pragma once

#include "core/types/idl/tokens.h"

namespace reprowire::types::idl {

/// Finds and tokenizes each file once.
class Files {
public:
    struct File {
        Source source;
        std::vector<Token> tokens{};
    };

    Files(const std::vector<Source>& sources, const SourceReader& read);

    const std::vector<const File*>& given() const { return m_given; }
    /// Looks beside the including file, in the folders above it, and then among the given files. Null if it is nowhere.
    const File* included(const std::string& name, const std::string& by);

private:
    const File& add(Source source);

    const SourceReader& m_read;
    /// By normal path.
    std::map<std::string, File> m_files;
    std::vector<const File*> m_given;
};

/// Follows includes, conditions and macros. Of the pragmas, `keylist` stays: its text is its words.
std::vector<Token> preprocess(const Files::File& file, Files& files, Definitions& to);

} // namespace reprowire::types::idl
