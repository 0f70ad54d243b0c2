#include "core/types/franca/syntax.h"

#include "core/wire/value_text.h"

#include <cctype>
#include <utility>

namespace reprowire::types::franca {

namespace {

bool isInWord(char letter)
{
    return std::isalnum(static_cast<unsigned char>(letter)) ||
           std::string_view("_.^#").find(letter) != std::string_view::npos;
}

/// Returns the length of the first token, comment or white space in the text, and whether it is a token.
std::pair<std::size_t, bool> scan(std::string_view text)
{
    for (const auto& [opening, closing] : {std::pair<std::string_view, std::string_view>("//", "\n"),
                                           {"/*", "*/"},
                                           {"<**", "**>"},
                                           {"\"", "\""},
                                           {"'", "'"}}) {
        if (text.starts_with(opening))
            return {std::min(text.find(closing, opening.size()), text.size()) + closing.size(), opening.size() == 1};
    }
    const auto word = static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), isInWord) - text.begin());
    return {std::max<std::size_t>(word, 1), text[0] > ' '};
}

} // namespace

std::optional<FrancaToken> tokenize(const SourceFile& source, Definitions& to)
{
    constexpr std::size_t deepest = 64;
    std::vector<FrancaToken> open{{"{", 1}};
    int line = 1;
    for (std::string_view rest = source.text; !rest.empty();) {
        const auto [size, isToken] = scan(rest);
        std::string text(rest.substr(0, size));
        rest.remove_prefix(text.size());
        const int start = std::exchange(line, line + static_cast<int>(std::count(text.begin(), text.end(), '\n')));
        if ((text == "}" && open.size() == 1) || open.size() > deepest) {
            to.skipFile({source.path, line}, open.size() == 1 ? phrase("this closing brace has no opening brace")
                                                              : phrase("braces are nested more than {} deep", deepest));
            return std::nullopt;
        }
        if (text == "{") {
            open.push_back({text, line});
        } else if (text == "}") {
            FrancaToken braces = std::move(open.back());
            open.pop_back();
            open.back().inner.push_back(std::move(braces));
        } else if (isToken) {
            const bool escaped = std::erase(text, '^') > 0;
            open.back().inner.push_back({std::move(text), start, escaped});
        }
    }
    if (open.size() > 1) {
        to.skipFile({source.path, open.back().line}, phrase("this brace is never closed"));
        return std::nullopt;
    }
    return std::move(open.front());
}

const FrancaToken& FrancaTokens::peek() const
{
    static const FrancaToken none;
    return m_left.empty() ? none : m_left.front();
}

const FrancaToken& FrancaTokens::next()
{
    const FrancaToken& token = peek();
    m_left = m_left.subspan(m_left.empty() ? 0 : 1);
    return token;
}

bool FrancaTokens::accept(std::string_view keyword)
{
    const bool found = peek().is(keyword);
    if (found)
        next();
    return found;
}

std::string_view SettingsBlock::word(std::string_view key) const
{
    for (std::size_t i = 0; m_braces && i + 2 < m_braces->inner.size(); ++i) {
        if (m_braces->inner[i].text == key && m_braces->inner[i + 1].is("="))
            return m_braces->inner[i + 2].text;
    }
    return {};
}

std::optional<u64> SettingsBlock::number(std::string_view key) const
{
    const std::string_view digits = word(key);
    const Result<u64> value = digits.empty() ? tl::make_unexpected("") : wire::parseUnsigned(digits);
    return value ? std::optional(*value) : std::nullopt;
}

std::vector<u64> SettingsBlock::numbers(std::string_view key) const
{
    std::vector<u64> all;
    for (const FrancaToken& token : inner("=", key) ? inner("=", key).m_braces->inner : std::vector<FrancaToken>()) {
        if (const Result<u64> value = wire::parseUnsigned(token.text))
            all.push_back(*value);
    }
    return all;
}

std::string_view SettingsBlock::keyWith(std::string_view text) const
{
    for (std::size_t i = 0; m_braces && i + 1 < m_braces->inner.size(); ++i) {
        if (m_braces->inner[i + 1].is("=") && m_braces->inner[i].text.find(text) != std::string::npos)
            return m_braces->inner[i].text;
    }
    return {};
}

SettingsBlock SettingsBlock::inner(std::string_view name, std::string_view keyword) const
{
    for (std::size_t i = keyword.empty() ? 0 : 1; m_braces && i + 1 < m_braces->inner.size(); ++i) {
        const std::vector<FrancaToken>& all = m_braces->inner;
        if (all[i].text == name && all[i + 1].is("{") && (keyword.empty() || all[i - 1].is(keyword)))
            return SettingsBlock(&all[i + 1]);
    }
    return {};
}

} // namespace reprowire::types::franca
