#pragma once

#include "core/util/result.h"

#include <vector>

namespace reprowire::filter {

/// What is wrong with a filter, and which bytes of its text are meant.
struct FilterError {
    std::string text;
    std::size_t begin = 0;
    std::size_t end = 0;
};

template <class T>
using Checked = tl::expected<T, FilterError>;

/// A filter as it was written, before any name is looked up.
struct Syntax {
    enum class Kind {
        Any,
        Either,
        All,
        Negation,
        Not,
        Test,
        Quantifier,
        Relation,
        Operand,
        Call,
        Word,
        String,
        Slice,
        Mask,
        Set,
        Member
    };

    Kind kind = Kind::Any;
    std::string_view text{};
    std::size_t begin = 0;
    std::vector<Syntax> children{};

    tl::unexpected<FilterError> fails(std::string message) const
    {
        return tl::make_unexpected(FilterError{std::move(message), begin, begin + text.size()});
    }
};

constexpr std::size_t longestFilter = 65536;
constexpr int deepestNesting = 64;

/// `text` must not be blank, and must outlive the result, which points into it.
Checked<Syntax> parse(std::string_view text);

} // namespace reprowire::filter
