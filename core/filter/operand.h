#pragma once

#include "core/filter/expression.h"

namespace reprowire::filter {

/// An operand, with what is needed to read the constants that it is compared with.
struct TypedOperand {
    Operand operand{};
    /// Null once a step has made something else of the field's values.
    const wire::FieldName* field = nullptr;

    bool holdsBytes() const { return operand.domain >= Operand::Domain::Bytes; }
    Checked<Range> constant(const Syntax& literal) const;
};

Checked<TypedOperand> compileOperand(const Syntax& syntax, std::vector<const wire::FieldName*>& names);
/// Whether the operand starts from a field rather than being a constant.
bool namesField(const Syntax& operand);
/// What stands between the quotes, or the word itself.
std::string_view unquoted(const Syntax& literal);

} // namespace reprowire::filter
