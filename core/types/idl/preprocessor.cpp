#include "core/types/idl/preprocessor.h"

#include "core/types/idl/expression.h"
#include "core/util/text.h"

#include <filesystem>
#include <set>
#include <utility>

namespace reprowire::types::idl {

namespace {

namespace fs = std::filesystem;
using Kind = IdlToken::Kind;
using Line = std::span<const IdlToken>;

std::string normal(const fs::path& path)
{
    std::error_code ignored;
    return fs::absolute(path, ignored).lexically_normal();
}

std::string spelled(Line tokens)
{
    std::string text;
    for (const IdlToken& token : tokens)
        text += (token.followsSpace && !text.empty() ? " " : "") + token.text;
    return text;
}

class Preprocessor {
public:
    Preprocessor(IdlFiles& files, Definitions& to) : m_files(files), m_to(to) {}

    void read(const IdlFiles::TokenizedFile& file)
    {
        // Each file is read only once, so that files that include each other work even without include guards.
        if (!m_read.insert(&file).second)
            return;
        std::vector<IfBlock> conditions;
        for (Line rest = file.tokens; !rest.empty();) {
            const bool isDirective = rest[0].is("#");
            const auto end = std::find_if(rest.begin() + 1, rest.end(), [&](const IdlToken& token) {
                return token.startsLine && (isDirective || token.is("#"));
            });
            const Line part(rest.begin(), end);
            rest = Line(end, rest.end());
            const bool active = conditions.empty() || conditions.back().isActive;
            if (isDirective && !applyCondition(part, conditions) && active)
                applyDirective(part);
            else if (!isDirective && active)
                expand(part, output, nullptr);
            else if (!isDirective && std::ranges::any_of(part, [](const IdlToken& token) { return token.is(";"); }))
                noteLeftOut(conditions);
        }
        if (!conditions.empty())
            m_to.skipped.push_back({conditions.back().origin, phrase("the end of the file: this #if has no #endif")});
    }

    std::vector<IdlToken> output;
    std::vector<IdlToken> deferredKeyPragmas;

private:
    struct Macro {
        std::optional<std::vector<std::string>> parameters;
        Line body;
        bool expanding = false;
    };
    struct IfBlock {
        Origin origin;
        bool isActive;
        /// An earlier branch was taken, or the whole block is inactive, so no later branch is taken.
        bool isDecided;
        /// A macro in the condition that is not set. It is cleared once a note has named it.
        std::string unsetMacro{};
    };

    std::string unsetMacroIn(Line condition) const
    {
        const Line words = condition.subspan(2);
        const auto unset = std::ranges::find_if(words, [&](const IdlToken& word) {
            return word.kind == Kind::Word && !word.is("defined") && !m_macros.contains(word.text);
        });
        return unset == words.end() ? "" : unset->text;
    }

    void noteLeftOut(std::vector<IfBlock>& conditions)
    {
        IfBlock& outermost = *std::ranges::find(conditions, false, &IfBlock::isActive);
        if (const std::string macro = std::exchange(outermost.unsetMacro, {}); !macro.empty())
            m_to.notes.push_back({outermost.origin, phrase("declarations are left out, because the macro {} is not "
                                                           "set; idl_macros in a file of our own format sets it",
                                                           printable(macro))});
    }

    /// Handles #if, #ifdef, #ifndef, #elif, #else and #endif. Returns false for any other directive.
    bool applyCondition(Line line, std::vector<IfBlock>& conditions)
    {
        const std::string word = line.size() > 1 ? line[1].text : "";
        if (word == "if" || word == "ifdef" || word == "ifndef") {
            const bool active = conditions.empty() || conditions.back().isActive;
            const bool isActive =
                active && (word == "if" ? isTrue(line) : m_macros.contains(line.back().text) == (word == "ifdef"));
            conditions.push_back({line[0].origin(), isActive, isActive || !active, unsetMacroIn(line)});
            return true;
        }
        if (word != "else" && word != "elif" && word != "endif")
            return false;
        if (conditions.empty())
            throw IdlError{line[0].origin(), phrase("this #{} has no #if", word)};
        IfBlock& open = conditions.back();
        open.isActive = !open.isDecided && (word != "elif" || isTrue(line));
        open.isDecided = open.isDecided || open.isActive;
        if (word == "endif")
            conditions.pop_back();
        return true;
    }

    bool isTrue(Line line)
    {
        std::vector<IdlToken> known;
        for (IdlTokens words(line.subspan(2), line.back()); !words.atEnd();) {
            if (!known.emplace_back(words.next()).is("defined"))
                continue;
            const bool bracketed = words.accept("(");
            known.back().kind = Kind::Number;
            known.back().text = m_macros.contains(words.next().text) ? "1" : "0";
            if (bracketed)
                words.expect(")");
        }
        std::vector<IdlToken> expanded;
        expand(known, expanded, nullptr);
        IdlTokens tokens(expanded, line.back());
        return evaluate(tokens, [](const std::string&, const IdlToken&) { return Constant(); }).number != 0;
    }

    void applyDirective(Line line)
    {
        if (line.size() < 3)
            return;
        if (line[1].is("define")) {
            define(line);
        } else if (line[1].is("undef")) {
            m_macros.erase(line[2].text);
        } else if (line[1].is("include")) {
            include(line);
        } else if (line[1].is("pragma") && line[2].is("keylist")) {
            output.push_back(line[0]);
            output.back().kind = Kind::Pragma;
            output.back().text = spelled(line.subspan(3));
        } else if (line[1].is("pragma") && line[2].is("DCPS_DATA_KEY") && line.size() > 3) {
            // This pragma of OpenDDS may come before its struct, so it is applied at the end of the file.
            deferredKeyPragmas.push_back(line[0]);
            deferredKeyPragmas.back().kind = Kind::Pragma;
            deferredKeyPragmas.back().text = line[3].text;
        } else if (line[1].is("error")) {
            throw IdlError{line[0].origin(), printable(spelled(line))};
        }
    }

    void define(Line line)
    {
        IdlTokens words(line.subspan(3), line.back());
        Macro macro;
        if (words.peek().is("(") && !words.peek().followsSpace) {
            std::vector<std::string>& parameters = macro.parameters.emplace();
            for (const IdlToken& word : words.bracketed("(", ")")) {
                if (!word.is(","))
                    parameters.push_back(word.text);
            }
        }
        macro.body = line.subspan(3 + words.position);
        m_macros[line[2].text] = macro;
    }

    void include(Line line)
    {
        constexpr int deepest = 200;
        std::string name =
            line[2].is("<") && line.size() > 3 ? spelled(line.subspan(3, line.size() - 4)) : line[2].text;
        std::replace(name.begin(), name.end(), '\\', '/');
        const IdlFiles::TokenizedFile* file = m_files.included(name, *line[0].file);
        if (!file) {
            m_to.notes.push_back(
                {line[2].origin(),
                 phrase("the included file {} is not found; add its folder to the definitions", printable(name))});
            return;
        }
        if (++m_depth > deepest)
            throw IdlError{line[0].origin(), phrase("includes are nested more than {} deep", deepest)};
        read(*file);
        --m_depth;
    }

    /// The tokens that a macro expands to get the position of `use`, where the macro was used.
    void expand(Line text, std::vector<IdlToken>& out, const IdlToken* use)
    {
        constexpr std::size_t mostTokens = 2'000'000;
        constexpr int deepest = 400;
        for (IdlTokens words(text, text.empty() ? IdlToken() : text.back()); !words.atEnd();) {
            const IdlToken& word = words.next();
            const IdlToken& place = use ? *use : word;
            if (++m_tokenCount > mostTokens || m_depth > deepest)
                throw IdlError{place.origin(),
                               phrase("with its includes and macros expanded, the file has more than {}",
                                      counted(mostTokens, "word"))};
            const auto found = word.kind == Kind::Word ? m_macros.find(word.text) : m_macros.end();
            Macro* macro = found == m_macros.end() ? nullptr : &found->second;
            if (!macro || macro->expanding || (macro->parameters && !words.peek().is("("))) {
                out.push_back({word.kind, word.text, place.file, place.line, place.column, false, word.followsSpace});
                continue;
            }
            ++m_depth;
            const std::vector<IdlToken> body =
                macro->parameters ? substituted(macro->body, *macro->parameters, words.bracketed("(", ")"), place)
                                  : std::vector(macro->body.begin(), macro->body.end());
            macro->expanding = true;
            expand(body, out, &place);
            macro->expanding = false;
            --m_depth;
        }
    }

    std::vector<IdlToken> substituted(Line body, const std::vector<std::string>& parameters, Line list,
                                      const IdlToken& use)
    {
        std::vector<std::vector<IdlToken>> arguments(1);
        int depth = 0;
        for (const IdlToken& word : list) {
            depth += word.is("(") ? 1 : word.is(")") ? -1 : 0;
            if (depth == 0 && word.is(","))
                arguments.emplace_back();
            else
                arguments.back().push_back(word);
        }
        if (arguments.size() != std::max<std::size_t>(parameters.size(), 1))
            throw IdlError{use.origin(), phrase("this macro takes {}", counted(parameters.size(), "argument"))};
        std::vector<IdlToken> result;
        for (const IdlToken& word : body) {
            const auto parameter = std::find(parameters.begin(), parameters.end(), word.text);
            if (word.kind == Kind::Word && parameter != parameters.end())
                expand(arguments[static_cast<std::size_t>(parameter - parameters.begin())], result, &use);
            else
                result.push_back(word);
        }
        return pasted(result);
    }

    static std::vector<IdlToken> pasted(const std::vector<IdlToken>& words)
    {
        std::vector<IdlToken> result;
        for (std::size_t i = 0; i < words.size(); ++i) {
            if (i > 0 && i + 2 < words.size() && words[i].is("#") && words[i + 1].is("#"))
                result.back().text += words[i += 2].text;
            else
                result.push_back(words[i]);
            if (constexpr std::size_t longest = 4096;
                result.back().text.size() > std::max(longest, words[i].text.size()))
                throw IdlError{words[i].origin(), phrase("## makes a word of more than {} characters", longest)};
        }
        return result;
    }

    IdlFiles& m_files;
    Definitions& m_to;
    std::set<const IdlFiles::TokenizedFile*> m_read;
    std::map<std::string, Macro> m_macros;
    std::size_t m_tokenCount = 0;
    int m_depth = 0;
};

} // namespace

IdlFiles::IdlFiles(const std::vector<SourceFile>& sources, const SourceReader& read) : m_read(read)
{
    for (const SourceFile& source : sources)
        m_given.push_back(&add(source));
}

const IdlFiles::TokenizedFile& IdlFiles::add(SourceFile source)
{
    const std::string path = normal(source.path);
    TokenizedFile& file = m_files.try_emplace(path, TokenizedFile{std::move(source)}).first->second;
    file.tokens = tokenize(file.source);
    return file;
}

const IdlFiles::TokenizedFile* IdlFiles::included(const std::string& name, const std::string& by)
{
    for (fs::path folder = normal(by); folder.has_relative_path();) {
        folder = folder.parent_path();
        const std::string path = normal(folder / name);
        if (const auto known = m_files.find(path); known != m_files.end())
            return &known->second;
        if (std::optional<SourceFile> source = m_read(path))
            return &add(std::move(*source));
    }
    // The letter case is ignored here, because files written on Windows often have it wrong.
    const std::string ending = '/' + fs::path(name).lexically_normal().string();
    for (const auto& [path, file] : m_files) {
        if (path.size() >= ending.size() &&
            equalIgnoringCase(std::string_view(path).substr(path.size() - ending.size()), ending))
            return &file;
    }
    return nullptr;
}

std::vector<IdlToken> preprocess(const IdlFiles::TokenizedFile& file, const IdlFiles::TokenizedFile& macros,
                                 IdlFiles& files, Definitions& to)
{
    Preprocessor preprocessor(files, to);
    preprocessor.read(macros);
    preprocessor.read(file);
    preprocessor.output.insert(preprocessor.output.end(), preprocessor.deferredKeyPragmas.begin(),
                               preprocessor.deferredKeyPragmas.end());
    return std::move(preprocessor.output);
}

} // namespace reprowire::types::idl
