#pragma once

#include "core/types/idl/tokens.h"

namespace reprowire::types::idl {

/// The value of a constant expression.
struct Constant {
    /// A long double holds every 64-bit integer exactly.
    long double number = 0;
    bool integral = true;
    std::optional<std::string> text{};

    /// The number in two's complement.
    u64 bits() const;
};

/// Returns the value of a named constant, or throws an `IdlError`.
using Lookup = std::function<Constant(const std::string& name, const IdlToken& at)>;

/// Evaluates an expression with the operators of IDL and of the preprocessor. With `inBound`, a ">" ends the
/// expression, as in `string<N>`.
Constant evaluate(IdlTokens& tokens, const Lookup& lookUp, bool inBound = false);
/// Like `evaluate`, but throws unless the result is an integer from 0 to `most`.
u32 evaluateUpTo(u32 most, IdlTokens& tokens, const Lookup& lookUp, bool inBound = false);

} // namespace reprowire::types::idl
