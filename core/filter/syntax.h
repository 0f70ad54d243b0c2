#pragma once

#include "core/util/result.h"

#include <vector>

namespace reprowire::filter {

/// What is wrong with a filter, and which bytes of its text are meant.
struct Error {
    std::string text;
    std::size_t begin = 0;
    std::size_t end = 0;
};

template <class T>
using Checked = tl::expected<T, Error>;

/// A filter as it was written, before any name is looked up.
struct Syntax {
    enum class Kind {
        Any,
        Either,
        All,
        Negation,
        Not,
        Test,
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

    tl::unexpected<Error> fails(std::string message) const
    {
        return tl::make_unexpected(Error{std::move(message), begin, begin + text.size()});
    }
};

constexpr std::size_t longestFilter = 65536;
constexpr int deepestNesting = 64;

/// The result views `text`, which must not be blank.
Checked<Syntax> parse(std::string_view text);

} // namespace reprowire::filter
