#include "core/types/franca/interfaces.h"

#include "core/util/text.h"
#include "core/wire/value_text.h"

namespace reprowire::types::franca {

namespace {

TypeUse readType(FrancaTokens& tokens)
{
    TypeUse use{tokens.next().text};
    // Skips the range in Integer(0, 100).
    if (tokens.accept("(")) {
        while (tokens && !tokens.next().is(")")) {
        }
    }
    use.isArray = tokens.accept("[") && tokens.accept("]");
    return use;
}

std::vector<TypeUse> readUses(const FrancaToken& braces)
{
    std::vector<TypeUse> uses;
    for (FrancaTokens tokens(braces); tokens; tokens.accept(",")) {
        uses.push_back(readType(tokens));
        uses.back().name = tokens.next().text;
    }
    return uses;
}

/// Nothing need separate an expression from the next enumerator, so it ends after an operand that no operator follows.
std::string readExpression(FrancaTokens& tokens)
{
    constexpr std::string_view operators = "+-*/%<>|&~";
    std::string text;
    bool needsOperand = true;
    for (int depth = 0; tokens;) {
        const std::string& word = tokens.peek().text;
        const bool isOperator = word.size() == 1 && operators.find(word[0]) != std::string_view::npos;
        if (!needsOperand && !isOperator && (depth == 0 || word != ")"))
            break;
        depth += word == "(" ? 1 : word == ")" ? -1 : 0;
        needsOperand = isOperator || word == "(";
        text += tokens.next().text;
    }
    // Older files write a number in quotes.
    std::erase(text, '"');
    return text;
}

void readEnumerators(const FrancaToken& braces, Declaration& to)
{
    for (FrancaTokens tokens(braces); tokens; tokens.accept(",")) {
        NamedExpression& enumerator = to.enumerators.emplace_back(NamedExpression{tokens.next().text});
        if (tokens.accept("="))
            enumerator.expression = readExpression(tokens);
    }
}

void readCall(const FrancaToken& braces, Declaration& to)
{
    for (FrancaTokens tokens(braces); tokens;) {
        const FrancaToken& part = tokens.next();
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

void readBody(FrancaTokens& tokens, Declaration& to)
{
    while (tokens && !tokens.peek().is("{")) {
        const FrancaToken& word = tokens.next();
        if (word.is("extends"))
            to.base = tokens.next().text;
        else if (word.is(":"))
            to.name += ':' + tokens.next().text;
        to.hasModifier = to.hasModifier || word.is("polymorphic") || word.is("fireAndForget");
    }
    const FrancaToken& braces = tokens.next();
    if (to.keyword == "enumeration") {
        readEnumerators(braces, to);
    } else if (to.keyword == "method" || to.keyword == "broadcast") {
        readCall(braces, to);
    } else if (to.keyword == "map") {
        FrancaTokens inner(braces);
        for (const char* name : {"key", "value"}) {
            to.uses.emplace_back(readType(inner)).name = name;
            inner.accept("to");
        }
    } else {
        to.uses = readUses(braces);
    }
}

void readCollection(const FrancaToken& braces, Collection& to)
{
    for (FrancaTokens tokens(braces); tokens;) {
        const FrancaToken& keyword = tokens.next();
        const auto isOneOf = [&](std::initializer_list<std::string_view> words) {
            return std::any_of(words.begin(), words.end(), [&](std::string_view word) { return keyword.is(word); });
        };
        if (keyword.is("version")) {
            for (FrancaTokens parts(tokens.next()); parts;) {
                std::optional<u64>& part = parts.next().is("major") ? to.major : to.minor;
                part = wire::parseUnsigned(parts.next().text).value_or(0);
            }
        } else if (keyword.is("const")) {
            readType(tokens);
            NamedExpression& constant = to.constants.emplace_back(NamedExpression{tokens.next().text});
            if (tokens.accept("="))
                constant.expression = readExpression(tokens);
        } else if (keyword.is("attribute")) {
            TypeUse use = readType(tokens);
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

/// Reads the words up to the next opening brace.
std::vector<std::string> readHead(FrancaTokens& tokens)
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

void parse(FrancaFile& file, Definitions& to)
{
    std::string package;
    for (FrancaTokens tokens(file.tokens); tokens;) {
        const FrancaToken& keyword = tokens.next();
        if (keyword.is("package")) {
            package = tokens.next().text;
        } else if (keyword.is("import")) {
            std::string& scope = file.namespaces.emplace_back();
            while (tokens && tokens.peek().text.find_first_of("\"'") != 0) {
                if (const FrancaToken& word = tokens.next(); !word.is("from") && !word.is("model"))
                    scope += word.text;
            }
            const FrancaToken& path = tokens.next();
            file.imports.push_back({path.text.size() < 2 ? "" : path.text.substr(1, path.text.size() - 2), path.line});
        } else if (keyword.is("interface") || keyword.is("typeCollection")) {
            const std::vector<std::string> head = readHead(tokens);
            readCollection(tokens.next(),
                           file.collections.emplace_back(Collection{
                               head.empty() ? package : package + '.' + head.front(), after(head, "extends")}));
        } else if (keyword.is("define") || keyword.is("specification")) {
            const std::vector<std::string> head = readHead(tokens);
            const SettingsBlock settings(&tokens.next());
            if (const std::string target = after(head, "interface") + after(head, "typeCollection"); !target.empty())
                file.deployments.push_back({target, !after(head, "interface").empty(), settings});
        } else {
            to.skipped.push_back({{file.path, keyword.line},
                                  phrase("a block: Franca has no declaration that starts with \"{}\"",
                                         printable(keyword.text.substr(0, 40)))});
            readHead(tokens);
            tokens.next();
        }
    }
}

} // namespace reprowire::types::franca
