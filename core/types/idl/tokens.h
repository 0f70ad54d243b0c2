#pragma once

#include "core/types/definitions.h"

namespace reprowire::types::idl {

struct IdlToken {
    /// A `CommentAnnotation` is an annotation in RTI's style, as in `long id; //@key`.
    enum class Kind : u8 { End, Word, Number, String, Character, Symbol, CommentAnnotation, Pragma };

    Kind kind = Kind::End;
    /// The text of a string or a character has no quotes.
    std::string text{};
    const std::string* file = nullptr;
    int line = 0;
    int column = 0;
    bool startsLine = false;
    /// White space or a comment comes before the token.
    bool followsSpace = false;

    bool is(std::string_view spelling) const
    {
        return (kind == Kind::Word || kind == Kind::Symbol) && text == spelling;
    }
    Origin origin() const { return {file ? *file : "", line, column}; }
};

/// Thrown while a file is read. It is caught at the next point from which reading can go on.
struct IdlError {
    Origin origin;
    std::string text;
};

/// The tokens point to the path of `source`, so `source` must outlive them.
std::vector<IdlToken> tokenize(const SourceFile& source);

/// Reads tokens in order, and throws an `IdlError` at an unexpected token.
class IdlTokens {
public:
    /// Limits how deeply grammar rules are nested, so that a file cannot overflow the stack.
    class [[nodiscard]] Nesting {
    public:
        explicit Nesting(IdlTokens& tokens);
        Nesting(const Nesting&) = delete;
        ~Nesting() { --m_tokens.m_depth; }

    private:
        IdlTokens& m_tokens;
    };

    /// `end` gives the position for an error at the end of the tokens.
    IdlTokens(std::span<const IdlToken> tokens, IdlToken end);

    const IdlToken& peek(std::size_t ahead = 0) const;
    const IdlToken& next();
    bool atEnd() const { return position >= m_tokens.size(); }
    bool accept(std::string_view spelling);
    void expect(std::string_view spelling);
    /// Reads an identifier, and removes the underscore that escapes a keyword.
    std::string identifier();
    /// Reads a name such as "a::b" or "::a::b".
    std::string scopedName();
    /// Reads a pair of brackets, and returns the tokens between them.
    std::span<const IdlToken> bracketed(std::string_view opening, std::string_view closing);
    /// `wanted` is a quoted symbol, or a translated noun such as "a name".
    [[noreturn]] void throwExpected(std::string_view wanted) const;

    std::size_t position = 0;

private:
    std::span<const IdlToken> m_tokens;
    IdlToken m_end;
    int m_depth = 0;
};

} // namespace reprowire::types::idl
