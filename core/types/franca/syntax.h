#pragma once

#include "core/types/definitions.h"

#include <span>

namespace reprowire::types::franca {

/// A word, a quoted string, a symbol, or a pair of braces with everything between them.
struct FrancaToken {
    /// The text of a pair of braces is "{". A string keeps its quotes.
    std::string text{};
    int line = 0;
    /// The word was written with a caret, as in ^version, so it is not a keyword.
    bool escaped = false;
    std::vector<FrancaToken> inner{};

    bool is(std::string_view keyword) const { return !escaped && text == keyword; }
};

/// Returns the whole file as one pair of braces. If the braces do not match, skips the file in `to` and returns
/// nothing.
std::optional<FrancaToken> tokenize(const SourceFile& source, Definitions& to);

/// Reads the tokens between two braces in order. Past the end, it gives empty tokens.
class FrancaTokens {
public:
    explicit FrancaTokens(const FrancaToken& braces) : m_left(braces.inner) {}

    explicit operator bool() const { return !m_left.empty(); }
    const FrancaToken& peek() const;
    const FrancaToken& next();
    bool accept(std::string_view keyword);

private:
    std::span<const FrancaToken> m_left;
};

/// The settings in one block of a deployment. A default-constructed object has no settings.
class SettingsBlock {
public:
    SettingsBlock() = default;
    explicit SettingsBlock(const FrancaToken* braces) : m_braces(braces) {}

    explicit operator bool() const { return m_braces != nullptr; }
    std::string_view word(std::string_view key) const;
    std::optional<u64> number(std::string_view key) const;
    /// The numbers of a setting such as `SomeIpEventGroups = { 1, 2 }`.
    std::vector<u64> numbers(std::string_view key) const;
    /// The first key of this block that contains the text. Empty if there is none.
    std::string_view keyWith(std::string_view text) const;
    /// The block that follows `name`, or `keyword name` if a keyword is given.
    SettingsBlock inner(std::string_view name, std::string_view keyword = {}) const;
    int line() const { return m_braces ? m_braces->line : 0; }

private:
    const FrancaToken* m_braces = nullptr;
};

} // namespace reprowire::types::franca
