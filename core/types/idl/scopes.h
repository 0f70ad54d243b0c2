#pragma once

#include "core/types/idl/expression.h"

namespace reprowire::types::idl {

/// The names that one file and its includes declare.
class Scopes {
public:
    struct Symbol {
        /// A symbol with neither a type nor a value stands for a declaration that was skipped.
        TypePtr type{};
        std::optional<Constant> value{};
    };
    /// The key is the fully qualified name.
    using Symbols = std::map<std::string, Symbol>;

    /// `others` are the symbols of other files, for a file that uses them without an #include.
    explicit Scopes(const Symbols& others) : m_others(others) {}

    std::string qualified(const std::string& name) const { return prefix + name; }
    /// Looks in the present scope and then in the enclosing scopes. Returns null if none of them has the name.
    const Symbols::value_type* find(const std::string& name) const;
    TypePtr type(const std::string& name, const IdlToken& at) const;
    Constant value(const std::string& name, const IdlToken& at) const;

    Symbols symbols;
    /// The present scope, such as "a::b::" inside the module b of the module a.
    std::string prefix;

private:
    /// Throws if the name belongs to a declaration that was skipped, which explains more than "not declared".
    void throwIfSkipped(const std::string& name, const IdlToken& at) const;

    const Symbols& m_others;
};

} // namespace reprowire::types::idl
