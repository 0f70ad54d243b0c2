#pragma once

#include "core/types/definitions.h"

namespace reprowire::types::idl {

struct Token {
    /// A remark is one of RTI's annotations in a comment, as in `long id; //@key`.
    enum class Kind : u8 { End, Word, Number, String, Character, Symbol, Remark, Pragma };

    Kind kind = Kind::End;
    /// A string or a character has no quotes here.
    std::string text{};
    const std::string* file = nullptr;
    int line = 0;
    int column = 0;
    bool startsLine = false;
    /// Space comes before it.
    bool spaced = false;

    bool is(std::string_view spelling) const
    {
        return (kind == Kind::Word || kind == Kind::Symbol) && text == spelling;
    }
    Origin origin() const { return {file ? *file : "", line, column}; }
};

/// Thrown while a file is read, and caught where reading can go on.
struct Mistake {
    Origin origin;
    std::string text;
};

/// The tokens refer to the source's path.
std::vector<Token> tokenize(const Source& source);

/// Reads tokens in order. What is not as expected throws a `Mistake`.
class Tokens {
public:
    /// Counts how deeply a grammar rule is nested in itself.
    class [[nodiscard]] Nesting {
    public:
        explicit Nesting(Tokens& tokens);
        Nesting(const Nesting&) = delete;
        ~Nesting() { --m_tokens.m_depth; }

    private:
        Tokens& m_tokens;
    };

    /// `end` says where a mistake at the end is.
    Tokens(std::span<const Token> tokens, Token end);

    const Token& peek(std::size_t ahead = 0) const;
    const Token& next();
    bool atEnd() const { return position >= m_tokens.size(); }
    bool accept(std::string_view spelling);
    void expect(std::string_view spelling);
    /// Without the underscore that escapes a keyword.
    std::string identifier();
    /// "a::b", with "::" before it if it has that.
    std::string scopedName();
    /// Skips a pair of brackets with all between them, and gives that.
    std::span<const Token> bracketed(std::string_view opening, std::string_view closing);
    [[noreturn]] void lacks(std::string_view wanted) const;

    std::size_t position = 0;

private:
    std::span<const Token> m_tokens;
    Token m_end;
    int m_depth = 0;
};

} // namespace reprowire::types::idl
