#include "core/types/idl/preprocessor.h"

#include "core/types/idl/expression.h"
#include "core/util/text.h"

#include <filesystem>
#include <set>

namespace reprowire::types::idl {

namespace {

namespace fs = std::filesystem;
using Kind = Token::Kind;
using Line = std::span<const Token>;

std::string normal(const fs::path& path)
{
    std::error_code ignored;
    return fs::absolute(path, ignored).lexically_normal();
}

std::string spelled(Line tokens)
{
    std::string text;
    for (const Token& token : tokens)
        text += (token.spaced && !text.empty() ? " " : "") + token.text;
    return text;
}

class Preprocessor {
public:
    Preprocessor(Files& files, Definitions& to) : m_files(files), m_to(to) {}

    void read(const Files::File& file)
    {
        // Files that include each other without guards are read once, which is what their authors meant.
        if (!m_read.insert(&file).second)
            return;
        std::vector<Condition> conditions;
        for (Line rest = file.tokens; !rest.empty();) {
            const bool isDirective = rest[0].is("#");
            const auto end = std::find_if(rest.begin() + 1, rest.end(), [&](const Token& token) {
                return token.startsLine && (isDirective || token.is("#"));
            });
            const Line part(rest.begin(), end);
            rest = Line(end, rest.end());
            const bool active = conditions.empty() || conditions.back().holds;
            if (isDirective && !follow(part, conditions) && active)
                obey(part);
            else if (!isDirective && active)
                expand(part, output, nullptr);
        }
        if (!conditions.empty())
            m_to.skipped.push_back({conditions.back().origin, "the end of the file: this #if has no #endif"});
    }

    std::vector<Token> output;
    std::vector<Token> lateKeys;

private:
    struct Macro {
        std::optional<std::vector<std::string>> parameters;
        Line body;
        bool expanding = false;
    };
    struct Condition {
        Origin origin;
        bool holds;
        /// No later branch can hold.
        bool settled;
    };

    /// False if it is no condition.
    bool follow(Line line, std::vector<Condition>& conditions)
    {
        const std::string word = line.size() > 1 ? line[1].text : "";
        if (word == "if" || word == "ifdef" || word == "ifndef") {
            const bool active = conditions.empty() || conditions.back().holds;
            const bool holds =
                active && (word == "if" ? isTrue(line) : m_macros.contains(line.back().text) == (word == "ifdef"));
            conditions.push_back({line[0].origin(), holds, holds || !active});
            return true;
        }
        if (word != "else" && word != "elif" && word != "endif")
            return false;
        if (conditions.empty())
            throw Mistake{line[0].origin(), fmt::format("this #{} has no #if", word)};
        Condition& open = conditions.back();
        open.holds = !open.settled && (word != "elif" || isTrue(line));
        open.settled = open.settled || open.holds;
        if (word == "endif")
            conditions.pop_back();
        return true;
    }

    bool isTrue(Line line)
    {
        std::vector<Token> known;
        for (Tokens words(line.subspan(2), line.back()); !words.atEnd();) {
            if (!known.emplace_back(words.next()).is("defined"))
                continue;
            const bool bracketed = words.accept("(");
            known.back().kind = Kind::Number;
            known.back().text = m_macros.contains(words.next().text) ? "1" : "0";
            if (bracketed)
                words.expect(")");
        }
        std::vector<Token> expanded;
        expand(known, expanded, nullptr);
        Tokens tokens(expanded, line.back());
        return evaluate(tokens, [](const std::string&, const Token&) { return Constant(); }).number != 0;
    }

    void obey(Line line)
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
            // OpenDDS's may come before its struct.
            lateKeys.push_back(line[0]);
            lateKeys.back().kind = Kind::Pragma;
            lateKeys.back().text = line[3].text;
        } else if (line[1].is("error")) {
            throw Mistake{line[0].origin(), printable(spelled(line))};
        }
    }

    void define(Line line)
    {
        Tokens words(line.subspan(3), line.back());
        Macro macro;
        if (words.peek().is("(") && !words.peek().spaced) {
            std::vector<std::string>& parameters = macro.parameters.emplace();
            for (const Token& word : words.bracketed("(", ")")) {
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
        const Files::File* file = m_files.included(name, *line[0].file);
        if (!file) {
            m_to.notes.push_back({line[2].origin(), fmt::format("{} is not found; add its folder", printable(name))});
            return;
        }
        if (++m_depth > deepest)
            throw Mistake{line[0].origin(), fmt::format("includes are nested more than {} deep", deepest)};
        read(*file);
        --m_depth;
    }

    /// What a macro gives has the place of its `use`.
    void expand(Line text, std::vector<Token>& out, const Token* use)
    {
        constexpr std::size_t mostTokens = 2'000'000;
        constexpr int deepest = 400;
        for (Tokens words(text, text.empty() ? Token() : text.back()); !words.atEnd();) {
            const Token& word = words.next();
            const Token& place = use ? *use : word;
            if (++m_tokenCount > mostTokens || m_depth > deepest)
                throw Mistake{place.origin(), fmt::format("with its includes and macros, the file has more than {}",
                                                          counted(mostTokens, "word"))};
            const auto found = word.kind == Kind::Word ? m_macros.find(word.text) : m_macros.end();
            Macro* macro = found == m_macros.end() ? nullptr : &found->second;
            if (!macro || macro->expanding || (macro->parameters && !words.peek().is("("))) {
                out.push_back({word.kind, word.text, place.file, place.line, place.column, false, word.spaced});
                continue;
            }
            ++m_depth;
            const std::vector<Token> body =
                macro->parameters ? applied(macro->body, *macro->parameters, words.bracketed("(", ")"), place)
                                  : std::vector(macro->body.begin(), macro->body.end());
            macro->expanding = true;
            expand(body, out, &place);
            macro->expanding = false;
            --m_depth;
        }
    }

    std::vector<Token> applied(Line body, const std::vector<std::string>& parameters, Line list, const Token& use)
    {
        std::vector<std::vector<Token>> arguments(1);
        int depth = 0;
        for (const Token& word : list) {
            depth += word.is("(") ? 1 : word.is(")") ? -1 : 0;
            if (depth == 0 && word.is(","))
                arguments.emplace_back();
            else
                arguments.back().push_back(word);
        }
        if (arguments.size() != std::max<std::size_t>(parameters.size(), 1))
            throw Mistake{use.origin(), fmt::format("this macro takes {}", counted(parameters.size(), "argument"))};
        std::vector<Token> result;
        for (const Token& word : body) {
            const auto parameter = std::find(parameters.begin(), parameters.end(), word.text);
            if (word.kind == Kind::Word && parameter != parameters.end())
                expand(arguments[static_cast<std::size_t>(parameter - parameters.begin())], result, &use);
            else
                result.push_back(word);
        }
        return pasted(result);
    }

    static std::vector<Token> pasted(const std::vector<Token>& words)
    {
        std::vector<Token> result;
        for (std::size_t i = 0; i < words.size(); ++i) {
            if (i > 0 && i + 2 < words.size() && words[i].is("#") && words[i + 1].is("#"))
                result.back().text += words[i += 2].text;
            else
                result.push_back(words[i]);
            if (constexpr std::size_t longest = 4096;
                result.back().text.size() > std::max(longest, words[i].text.size()))
                throw Mistake{words[i].origin(), fmt::format("## makes a word of more than {} characters", longest)};
        }
        return result;
    }

    Files& m_files;
    Definitions& m_to;
    std::set<const Files::File*> m_read;
    std::map<std::string, Macro> m_macros;
    std::size_t m_tokenCount = 0;
    int m_depth = 0;
};

} // namespace

Files::Files(const std::vector<Source>& sources, const SourceReader& read) : m_read(read)
{
    for (const Source& source : sources)
        m_given.push_back(&add(source));
}

const Files::File& Files::add(Source source)
{
    const std::string path = normal(source.path);
    File& file = m_files.try_emplace(path, File{std::move(source)}).first->second;
    file.tokens = tokenize(file.source);
    return file;
}

const Files::File* Files::included(const std::string& name, const std::string& by)
{
    for (fs::path folder = normal(by); folder.has_relative_path();) {
        folder = folder.parent_path();
        const std::string path = normal(folder / name);
        if (const auto known = m_files.find(path); known != m_files.end())
            return &known->second;
        if (std::optional<Source> source = m_read(path))
            return &add(std::move(*source));
    }
    // Authors on Windows never notice a wrong letter case.
    const std::string ending = '/' + fs::path(name).lexically_normal().string();
    for (const auto& [path, file] : m_files) {
        if (path.size() >= ending.size() &&
            equalIgnoringCase(std::string_view(path).substr(path.size() - ending.size()), ending))
            return &file;
    }
    return nullptr;
}

std::vector<Token> preprocess(const Files::File& file, Files& files, Definitions& to)
{
    Preprocessor preprocessor(files, to);
    preprocessor.read(file);
    preprocessor.output.insert(preprocessor.output.end(), preprocessor.lateKeys.begin(), preprocessor.lateKeys.end());
    return std::move(preprocessor.output);
}

} // namespace reprowire::types::idl
