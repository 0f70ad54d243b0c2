#pragma once

#include "core/filter/expression.h"

namespace reprowire::filter {

/// An operand, with what is needed to read the constants that it is compared with.
struct TypedOperand {
    Operand operand{};
    /// Null after a slice or a function, whose result does not have the field's type.
    wire::FieldNamePtr field{};

    bool holdsBytes() const { return operand.domain >= Operand::Domain::Bytes; }
    Checked<ConstantRange> constant(const Syntax& literal, const KnownMembers& members) const;
};

Checked<TypedOperand> compileOperand(const Syntax& syntax, CompileContext& context);
/// Whether the operand starts from a field rather than being a constant.
bool namesField(const Syntax& operand);
/// The text between a string's quotes, or the word itself.
std::string_view unquoted(const Syntax& literal);

} // namespace reprowire::filter
