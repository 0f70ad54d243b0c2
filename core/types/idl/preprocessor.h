#pragma once

#include "core/types/idl/tokens.h"

namespace reprowire::types::idl {

/// Finds IDL files, and tokenizes each of them once.
class IdlFiles {
public:
    struct TokenizedFile {
        SourceFile source;
        std::vector<IdlToken> tokens{};
    };

    IdlFiles(const std::vector<SourceFile>& sources, const SourceReader& read);

    const std::vector<const TokenizedFile*>& given() const { return m_given; }
    /// Finds an included file. Looks in the folder of the including file, then in the folders above it, and then among
    /// the files that are already known. Returns null if the file is not found.
    const TokenizedFile* included(const std::string& name, const std::string& by);

private:
    const TokenizedFile& add(SourceFile source);

    const SourceReader& m_read;
    /// The key is the normalized absolute path.
    std::map<std::string, TokenizedFile> m_files;
    std::vector<const TokenizedFile*> m_given;
};

/// Resolves includes, conditions and macros. The key pragmas `keylist` and `DCPS_DATA_KEY` each become one token, whose
/// text is the pragma's arguments. Other pragmas are dropped. `macros` is read before the file.
std::vector<IdlToken> preprocess(const IdlFiles::TokenizedFile& file, const IdlFiles::TokenizedFile& macros,
                                 IdlFiles& files, Definitions& to);

} // namespace reprowire::types::idl
