#pragma once

#include "core/types/definitions.h"

#include <span>

namespace reprowire::types::franca {

/// A word, a quoted string, a sign, or a pair of braces with all that is between them.
struct Token {
    /// "{" for braces. A string keeps its quotes.
    std::string text{};
    int line = 0;
    /// Written with a caret, so that it is no keyword.
    bool escaped = false;
    std::vector<Token> inner{};

    bool is(std::string_view keyword) const { return !escaped && text == keyword; }
};

/// Gives the whole file as one pair of braces, or says in `to` what is wrong.
std::optional<Token> tokenize(const Source& source, Definitions& to);

/// Goes through the tokens between two braces. Past the end they are empty.
class Tokens {
public:
    explicit Tokens(const Token& braces) : m_left(braces.inner) {}

    explicit operator bool() const { return !m_left.empty(); }
    const Token& peek() const;
    const Token& next();
    bool accept(std::string_view keyword);

private:
    std::span<const Token> m_left;
};

/// The settings in a pair of braces of a deployment. With no braces, none is set.
class Settings {
public:
    Settings() = default;
    explicit Settings(const Token* braces) : m_braces(braces) {}

    explicit operator bool() const { return m_braces != nullptr; }
    std::string_view word(std::string_view key) const;
    std::optional<u64> number(std::string_view key) const;
    /// The braces after `name`, or after `keyword name`.
    Settings inner(std::string_view name, std::string_view keyword = {}) const;
    int line() const { return m_braces ? m_braces->line : 0; }

private:
    const Token* m_braces = nullptr;
};

} // namespace reprowire::types::franca
