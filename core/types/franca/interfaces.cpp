#include "core/types/franca/interfaces.h"

#include "core/util/text.h"
#include "core/wire/value_text.h"

namespace reprowire::types::franca {

namespace {

Use readType(Tokens& tokens)
{
    Use use{tokens.next().text};
    // The range of an Integer.
    if (tokens.accept("(")) {
        while (tokens && !tokens.next().is(")")) {
        }
    }
    use.isArray = tokens.accept("[") && tokens.accept("]");
    return use;
}

std::vector<Use> readUses(const Token& braces)
{
    std::vector<Use> uses;
    for (Tokens tokens(braces); tokens; tokens.accept(",")) {
        uses.push_back(readType(tokens));
        uses.back().name = tokens.next().text;
    }
    return uses;
}

void readEnumerators(const Token& braces, Declaration& to)
{
    for (Tokens tokens(braces); tokens; tokens.accept(",")) {
        auto& [value, name] = to.enumerators.emplace_back(std::nullopt, tokens.next().text);
        if (!tokens.accept("="))
            continue;
        const bool negative = tokens.accept("-");
        std::string digits = tokens.next().text;
        std::erase(digits, '"');
        if (const Result<u64> number = wire::parseUnsigned(digits))
            value = negative ? 0 - *number : *number;
        constexpr std::string_view operators = "+-*/<>|&";
        if (!value || tokens.peek().text.find_first_of(operators) == 0) {
            to.computed = name;
            return;
        }
    }
}

void readCall(const Token& braces, Declaration& to)
{
    for (Tokens tokens(braces); tokens;) {
        const Token& part = tokens.next();
        if (part.is("in") || part.is("out")) {
            (part.is("in") ? to.uses : to.out) = readUses(tokens.next());
        } else if (part.is("error")) {
            Declaration& error = to.error.emplace_back(Declaration{"enumeration", to.name + "Error", part.line});
            tokens.accept("extends");
            error.base = tokens.peek().is("{") ? "" : tokens.next().text;
            if (tokens.peek().is("{"))
                readEnumerators(tokens.next(), error);
        }
    }
}

void readBody(Tokens& tokens, Declaration& to)
{
    while (tokens && !tokens.peek().is("{")) {
        const Token& word = tokens.next();
        if (word.is("extends"))
            to.base = tokens.next().text;
        else if (word.is(":"))
            to.name += ':' + tokens.next().text;
        to.flagged = to.flagged || word.is("polymorphic") || word.is("fireAndForget");
    }
    const Token& braces = tokens.next();
    if (to.keyword == "enumeration") {
        readEnumerators(braces, to);
    } else if (to.keyword == "method" || to.keyword == "broadcast") {
        readCall(braces, to);
    } else if (to.keyword == "map") {
        Tokens inner(braces);
        for (const char* name : {"key", "value"}) {
            to.uses.emplace_back(readType(inner)).name = name;
            inner.accept("to");
        }
    } else {
        to.uses = readUses(braces);
    }
}

void readCollection(const Token& braces, Collection& to)
{
    for (Tokens tokens(braces); tokens;) {
        const Token& keyword = tokens.next();
        const auto isOneOf = [&](std::initializer_list<std::string_view> words) {
            return std::any_of(words.begin(), words.end(), [&](std::string_view word) { return keyword.is(word); });
        };
        if (keyword.is("version")) {
            for (Tokens parts(tokens.next()); parts;) {
                std::optional<u64>& part = parts.next().is("major") ? to.major : to.minor;
                part = wire::parseUnsigned(parts.next().text).value_or(0);
            }
        } else if (keyword.is("attribute")) {
            Use use = readType(tokens);
            use.name = tokens.next().text;
            to.declarations.push_back({.keyword = keyword.text, .name = use.name, .line = keyword.line, .uses = {use}});
        } else if (isOneOf({"typedef", "array"})) {
            Declaration& alias =
                to.declarations.emplace_back(Declaration{keyword.text, tokens.next().text, keyword.line});
            tokens.next();
            alias.uses = {readType(tokens)};
        } else if (isOneOf({"struct", "union", "enumeration", "map", "method", "broadcast"})) {
            readBody(tokens, to.declarations.emplace_back(Declaration{keyword.text, tokens.next().text, keyword.line}));
        }
    }
}

/// The words up to the next braces.
std::vector<std::string> readHead(Tokens& tokens)
{
    std::vector<std::string> words;
    while (tokens && !tokens.peek().is("{"))
        words.push_back(tokens.next().text);
    return words;
}

std::string after(const std::vector<std::string>& words, std::string_view keyword)
{
    const auto found = std::find(words.begin(), words.end(), keyword);
    return words.end() - found >= 2 ? found[1] : "";
}

} // namespace

void parse(File& file, Definitions& to)
{
    std::string package;
    for (Tokens tokens(file.tokens); tokens;) {
        const Token& keyword = tokens.next();
        if (keyword.is("package")) {
            package = tokens.next().text;
        } else if (keyword.is("import")) {
            std::string& scope = file.namespaces.emplace_back();
            while (tokens && tokens.peek().text.find_first_of("\"'") != 0) {
                if (const Token& word = tokens.next(); !word.is("from") && !word.is("model"))
                    scope += word.text;
            }
            const Token& path = tokens.next();
            file.imports.push_back({path.text.size() < 2 ? "" : path.text.substr(1, path.text.size() - 2), path.line});
        } else if (keyword.is("interface") || keyword.is("typeCollection")) {
            const std::vector<std::string> head = readHead(tokens);
            readCollection(tokens.next(),
                           file.collections.emplace_back(Collection{
                               head.empty() ? package : package + '.' + head.front(), after(head, "extends")}));
        } else if (keyword.is("define") || keyword.is("specification")) {
            const std::vector<std::string> head = readHead(tokens);
            const Settings settings(&tokens.next());
            if (const std::string target = after(head, "interface") + after(head, "typeCollection"); !target.empty())
                file.deployments.push_back({target, !after(head, "interface").empty(), settings});
        } else {
            to.skipped.push_back(
                {{file.path, keyword.line},
                 fmt::format("\"{}\" starts nothing that Franca has", printable(keyword.text.substr(0, 40)))});
            readHead(tokens);
            tokens.next();
        }
    }
}

} // namespace reprowire::types::franca
