#pragma once

#include "core/types/idl/tokens.h"

namespace reprowire::types::idl {

/// The value of a constant expression.
struct Constant {
    /// It holds any 64-bit integer exactly.
    long double number = 0;
    bool integral = true;
    std::optional<std::string> text{};

    /// Two's complement.
    u64 bits() const;
};

/// Gives the value of a name, or throws.
using Lookup = std::function<Constant(const std::string& name, const Token& at)>;

/// Has the operators of IDL and of the preprocessor. In a bound, as in `string<N>`, ">" ends it.
Constant evaluate(Tokens& tokens, const Lookup& lookUp, bool inBound = false);
/// The same, for a whole number from 0 to `most`.
u32 evaluateUpTo(u32 most, Tokens& tokens, const Lookup& lookUp, bool inBound = false);

} // namespace reprowire::types::idl
