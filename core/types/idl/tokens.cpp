#include "core/types/idl/tokens.h"

#include "core/util/text.h"

#include <cctype>
#include <utility>

namespace reprowire::types::idl {

namespace {

using Kind = IdlToken::Kind;

bool isInWord(char letter)
{
    return std::isalnum(static_cast<unsigned char>(letter)) || letter == '_';
}

struct Lexeme {
    /// White space and comments have the kind `End`.
    Kind kind;
    std::size_t size;
    std::string_view text{};
};

Lexeme scanNumber(std::string_view text)
{
    const bool hex = equalIgnoringCase(text.substr(0, 2), "0x");
    std::size_t size = 1;
    while (size < text.size() && (isInWord(text[size]) || text[size] == '.' ||
                                  (!hex && (text[size] == '-' || text[size] == '+') && (text[size - 1] | ' ') == 'e')))
        ++size;
    return {Kind::Number, size, text.substr(0, size)};
}

/// A quote that is not closed on its line becomes a symbol, which the parser then rejects.
Lexeme scanQuoted(std::string_view text, std::size_t opening)
{
    for (std::size_t at = opening + 1; at < text.size() && text[at] != '\n'; at += text[at] == '\\' ? 2U : 1U) {
        if (text[at] == text[opening])
            return {text[opening] == '"' ? Kind::String : Kind::Character, at + 1,
                    text.substr(opening + 1, at - opening - 1)};
    }
    return {Kind::Symbol, opening + 1, text.substr(opening, 1)};
}

Lexeme scan(std::string_view text)
{
    const auto isDigit = [&](std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
    if (text.starts_with("//")) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        return line.starts_with("//@") ? Lexeme{Kind::CommentAnnotation, line.size(), line.substr(3)}
                                       : Lexeme{Kind::End, line.size()};
    }
    if (text.starts_with("/*")) {
        const std::size_t end = text.find("*/", 2);
        return end == std::string_view::npos ? Lexeme{Kind::Symbol, text.size(), "/*"} : Lexeme{Kind::End, end + 2};
    }
    if (text.starts_with("\\\n") || text.starts_with("\\\r\n"))
        return {Kind::End, text.find('\n') + 1};
    // Text that was pasted from a web page or an email often has no-break spaces.
    if (text.starts_with("\xC2\xA0") || std::isspace(static_cast<unsigned char>(text[0])))
        return {Kind::End, text[0] == '\xC2' ? 2U : 1U};
    if (const std::size_t at = text[0] == 'L' ? 1 : 0; at < text.size() && (text[at] == '"' || text[at] == '\''))
        return scanQuoted(text, at);
    if (isDigit(0) || (text[0] == '.' && isDigit(1)))
        return scanNumber(text);
    if (const auto size = static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), isInWord) - text.begin()))
        return {Kind::Word, size, text.substr(0, size)};
    const std::size_t size = text.starts_with("::") ? 2 : 1;
    return {Kind::Symbol, size, text.substr(0, size)};
}

} // namespace

std::vector<IdlToken> tokenize(const SourceFile& source)
{
    std::vector<IdlToken> tokens;
    IdlToken next{.file = &source.path, .line = 1, .column = 1, .startsLine = true};
    for (std::string_view rest = source.text; !rest.empty();) {
        const Lexeme lexeme = scan(rest);
        // A //@ comment annotates the declaration that ends before it. Anywhere else, it is an ordinary comment.
        const bool isToken =
            lexeme.kind == Kind::CommentAnnotation
                ? !tokens.empty() && (tokens.back().is(";") || tokens.back().kind == Kind::CommentAnnotation)
                : lexeme.kind != Kind::End;
        if (isToken) {
            tokens.push_back(next);
            tokens.back().kind = lexeme.kind;
            tokens.back().text = lexeme.text;
        }
        next.followsSpace = !isToken;
        next.startsLine = !isToken && (next.startsLine || rest[0] == '\n' || rest[0] == '\r');
        for (const char letter : rest.substr(0, lexeme.size)) {
            next.line += letter == '\n' ? 1 : 0;
            next.column = letter == '\n' ? 1 : next.column + 1;
        }
        rest.remove_prefix(lexeme.size);
    }
    return tokens;
}

IdlTokens::Nesting::Nesting(IdlTokens& tokens) : m_tokens(tokens)
{
    constexpr int deepest = 100;
    if (tokens.m_depth == deepest)
        throw IdlError{tokens.peek().origin(), phrase("this declaration is nested more than {} deep", deepest)};
    ++tokens.m_depth;
}

IdlTokens::IdlTokens(std::span<const IdlToken> tokens, IdlToken end) : m_tokens(tokens), m_end(std::move(end))
{
    m_end.kind = Kind::End;
}

const IdlToken& IdlTokens::peek(std::size_t ahead) const
{
    return position + ahead < m_tokens.size() ? m_tokens[position + ahead] : m_end;
}

const IdlToken& IdlTokens::next()
{
    return atEnd() ? m_end : m_tokens[position++];
}

bool IdlTokens::accept(std::string_view spelling)
{
    const bool found = peek().is(spelling);
    position += found ? 1 : 0;
    return found;
}

void IdlTokens::expect(std::string_view spelling)
{
    if (!accept(spelling))
        throwExpected(fmt::format("\"{}\"", spelling));
}

std::string IdlTokens::identifier()
{
    if (peek().kind != Kind::Word)
        throwExpected(translated("a name"));
    const std::string& word = next().text;
    return word.substr(word.size() > 1 && word[0] == '_' ? 1 : 0);
}

std::string IdlTokens::scopedName()
{
    std::string name = accept("::") ? "::" : "";
    name += identifier();
    // With a space before it, "::" starts the next name, as in `@key ::a::B b;`.
    while (peek().is("::") && (!peek().followsSpace || peek(1).followsSpace)) {
        next();
        name += "::" + identifier();
    }
    return name;
}

std::span<const IdlToken> IdlTokens::bracketed(std::string_view opening, std::string_view closing)
{
    const IdlToken& first = peek();
    expect(opening);
    const std::size_t start = position;
    for (int depth = 1; depth > 0; next()) {
        if (atEnd())
            throw IdlError{first.origin(), phrase("this \"{}\" is never closed", opening)};
        depth += peek().is(opening) ? 1 : peek().is(closing) ? -1 : 0;
    }
    return m_tokens.subspan(start, position - start - 1);
}

void IdlTokens::throwExpected(std::string_view wanted) const
{
    constexpr std::size_t longest = 40;
    const IdlToken& found = peek();
    if (found.is("/*"))
        throw IdlError{found.origin(), phrase("this comment is never closed")};
    if (atEnd())
        throw IdlError{found.origin(), phrase("expected {}, but the text ends here", wanted)};
    throw IdlError{found.origin(),
                   phrase("expected {}, but found \"{}\"", wanted, printable(found.text.substr(0, longest)))};
}

} // namespace reprowire::types::idl
