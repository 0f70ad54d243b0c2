#include "core/types/idl/parser.h"
#include "core/types/idl/preprocessor.h"
#include "core/types/importers.h"

#include <set>

namespace reprowire::types {

namespace {

using idl::Scopes;

using TokenizedFile = idl::IdlFiles::TokenizedFile;

/// The types that users of OpenDDS and OpenSplice include from the installation of their stack.
std::string installedTypes()
{
    std::string sequences;
    for (const auto& [name, element] :
         std::initializer_list<std::pair<const char*, const char*>>{{"Boolean", "boolean"},
                                                                    {"Char", "char"},
                                                                    {"Octet", "octet"},
                                                                    {"Short", "short"},
                                                                    {"UShort", "unsigned short"},
                                                                    {"Long", "long"},
                                                                    {"ULong", "unsigned long"},
                                                                    {"LongLong", "long long"},
                                                                    {"ULongLong", "unsigned long long"},
                                                                    {"Float", "float"},
                                                                    {"Double", "double"},
                                                                    {"String", "string"},
                                                                    {"WString", "wstring"}})
        sequences += fmt::format("typedef sequence<{}> {}Seq;", element, name);
    return "module CORBA {" + sequences +
           "}; module TimeBase { typedef unsigned long long TimeT; };"
           "module DDS { struct Time_t { long sec; unsigned long nanosec; }; struct Duration_t { long sec; unsigned "
           "long nanosec; };"
           "typedef sequence<string> StringSeq; typedef sequence<octet> OctetSeq; };";
}

Definitions readUnit(const TokenizedFile& file, const TokenizedFile& macros, idl::IdlFiles& files, Scopes::Symbols& all,
                     bool useOtherFiles)
{
    Definitions unit;
    try {
        const std::vector<idl::IdlToken> tokens = preprocess(file, macros, files, unit);
        const Scopes::Symbols none;
        for (auto& [name, symbol] : idl::IdlParser(tokens, useOtherFiles ? all : none, unit).read()) {
            if (symbol.value || (symbol.type && !symbol.type->target))
                all.try_emplace(name, std::move(symbol));
        }
    } catch (const idl::IdlError& error) {
        unit.skipFile(error.origin, error.text);
    }
    return unit;
}

} // namespace

void importIdl(const std::vector<SourceFile>& sources, const SourceReader& read, Definitions& to)
{
    // Each file is read separately, as a compiler does, because two files may use one name for different types.
    idl::IdlFiles files(sources, read);
    TokenizedFile macros{{"idl_macros", to.idlMacros}};
    macros.tokens = idl::tokenize(macros.source);
    Scopes::Symbols all;
    std::vector<Definitions> units;
    for (const idl::IdlFiles::TokenizedFile* file : files.given())
        units.push_back(readUnit(*file, macros, files, all, false));
    TokenizedFile installed{{"", installedTypes()}};
    installed.tokens = idl::tokenize(installed.source);
    if (std::ranges::any_of(units, [](const Definitions& unit) { return !unit.skipped.empty(); }))
        readUnit(installed, {}, files, all, false);

    // A file with errors is read again with the names of all other files, since it may rely on them without an
    // #include. Types and remarks from a file that several others include are listed only once.
    std::set<std::string> listed;
    const auto isNew = [&](const Origin& origin, const std::string& text) {
        return listed.insert(origin.text() + text).second;
    };
    for (std::size_t i = 0; i < units.size(); ++i) {
        const Definitions unit =
            units[i].skipped.empty() ? std::move(units[i]) : readUnit(*files.given()[i], macros, files, all, true);
        std::copy_if(unit.types.begin(), unit.types.end(), std::back_inserter(to.types),
                     [&](const Definitions::Named& type) { return isNew(type.origin, type.name); });
        for (const auto list : {&Definitions::skipped, &Definitions::notes})
            std::copy_if((unit.*list).begin(), (unit.*list).end(), std::back_inserter(to.*list),
                         [&](const Definitions::Remark& remark) { return isNew(remark.origin, remark.text); });
        to.referred.insert(to.referred.end(), unit.referred.begin(), unit.referred.end());
    }
}

} // namespace reprowire::types
