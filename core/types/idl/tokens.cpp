#include "core/types/idl/tokens.h"

#include "core/util/text.h"

#include <cctype>
#include <utility>

namespace reprowire::types::idl {

namespace {

using Kind = Token::Kind;

bool isInWord(char letter)
{
    return std::isalnum(static_cast<unsigned char>(letter)) || letter == '_';
}

struct Piece {
    /// `End` for space and comments.
    Kind kind;
    std::size_t size;
    std::string_view text{};
};

Piece scanNumber(std::string_view text)
{
    const bool hex = equalIgnoringCase(text.substr(0, 2), "0x");
    std::size_t size = 1;
    while (size < text.size() && (isInWord(text[size]) || text[size] == '.' ||
                                  (!hex && (text[size] == '-' || text[size] == '+') && (text[size - 1] | ' ') == 'e')))
        ++size;
    return {Kind::Number, size, text.substr(0, size)};
}

/// A quote that its line does not close is a symbol, which no rule takes.
Piece scanQuoted(std::string_view text, std::size_t opening)
{
    for (std::size_t at = opening + 1; at < text.size() && text[at] != '\n'; at += text[at] == '\\' ? 2U : 1U) {
        if (text[at] == text[opening])
            return {text[opening] == '"' ? Kind::String : Kind::Character, at + 1,
                    text.substr(opening + 1, at - opening - 1)};
    }
    return {Kind::Symbol, opening + 1, text.substr(opening, 1)};
}

Piece scan(std::string_view text)
{
    const auto isDigit = [&](std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
    if (text.starts_with("//")) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        return line.starts_with("//@") ? Piece{Kind::Remark, line.size(), line.substr(3)}
                                       : Piece{Kind::End, line.size()};
    }
    if (text.starts_with("/*")) {
        const std::size_t end = text.find("*/", 2);
        return end == std::string_view::npos ? Piece{Kind::Symbol, text.size(), "/*"} : Piece{Kind::End, end + 2};
    }
    if (text.starts_with("\\\n") || text.starts_with("\\\r\n"))
        return {Kind::End, text.find('\n') + 1};
    // Text that was pasted from a page or a mail has no-break spaces.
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

std::vector<Token> tokenize(const Source& source)
{
    std::vector<Token> tokens;
    Token next{.file = &source.path, .line = 1, .column = 1, .startsLine = true};
    for (std::string_view rest = source.text; !rest.empty();) {
        const Piece piece = scan(rest);
        // A remark is about the declaration before it; anywhere else it is a comment.
        const bool counts = piece.kind == Kind::Remark
                                ? !tokens.empty() && (tokens.back().is(";") || tokens.back().kind == Kind::Remark)
                                : piece.kind != Kind::End;
        if (counts) {
            tokens.push_back(next);
            tokens.back().kind = piece.kind;
            tokens.back().text = piece.text;
        }
        next.spaced = !counts;
        next.startsLine = !counts && (next.startsLine || rest[0] == '\n' || rest[0] == '\r');
        for (const char letter : rest.substr(0, piece.size)) {
            next.line += letter == '\n' ? 1 : 0;
            next.column = letter == '\n' ? 1 : next.column + 1;
        }
        rest.remove_prefix(piece.size);
    }
    return tokens;
}

Tokens::Nesting::Nesting(Tokens& tokens) : m_tokens(tokens)
{
    constexpr int deepest = 100;
    if (tokens.m_depth == deepest)
        throw Mistake{tokens.peek().origin(), fmt::format("this is nested more than {} deep", deepest)};
    ++tokens.m_depth;
}

Tokens::Tokens(std::span<const Token> tokens, Token end) : m_tokens(tokens), m_end(std::move(end))
{
    m_end.kind = Kind::End;
}

const Token& Tokens::peek(std::size_t ahead) const
{
    return position + ahead < m_tokens.size() ? m_tokens[position + ahead] : m_end;
}

const Token& Tokens::next()
{
    return atEnd() ? m_end : m_tokens[position++];
}

bool Tokens::accept(std::string_view spelling)
{
    const bool found = peek().is(spelling);
    position += found ? 1 : 0;
    return found;
}

void Tokens::expect(std::string_view spelling)
{
    if (!accept(spelling))
        lacks(fmt::format("\"{}\"", spelling));
}

std::string Tokens::identifier()
{
    if (peek().kind != Kind::Word)
        lacks("a name");
    const std::string& word = next().text;
    return word.substr(word.size() > 1 && word[0] == '_' ? 1 : 0);
}

std::string Tokens::scopedName()
{
    std::string name = accept("::") ? "::" : "";
    name += identifier();
    // With a space before it, "::" starts the next name, as in `@key ::a::B b;`.
    while (peek().is("::") && (!peek().spaced || peek(1).spaced)) {
        next();
        name += "::" + identifier();
    }
    return name;
}

std::span<const Token> Tokens::bracketed(std::string_view opening, std::string_view closing)
{
    const Token& first = peek();
    expect(opening);
    const std::size_t start = position;
    for (int depth = 1; depth > 0; next()) {
        if (atEnd())
            throw Mistake{first.origin(), fmt::format("this \"{}\" is never closed", opening)};
        depth += peek().is(opening) ? 1 : peek().is(closing) ? -1 : 0;
    }
    return m_tokens.subspan(start, position - start - 1);
}

void Tokens::lacks(std::string_view wanted) const
{
    constexpr std::size_t longest = 40;
    const Token& found = peek();
    if (found.is("/*"))
        throw Mistake{found.origin(), "this comment is never closed"};
    throw Mistake{found.origin(), atEnd() ? fmt::format("{} should follow", wanted)
                                          : fmt::format("{} should come here, not \"{}\"", wanted,
                                                        printable(found.text.substr(0, longest)))};
}

} // namespace reprowire::types::idl
