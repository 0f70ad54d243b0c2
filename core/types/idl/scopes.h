#pragma once

#include "core/types/idl/expression.h"

namespace reprowire::types::idl {

/// The names that one file declares, with its includes.
class Scopes {
public:
    struct Symbol {
        /// Both are absent if its declaration was skipped.
        TypePtr type{};
        std::optional<Constant> value{};
    };
    /// By full name.
    using Symbols = std::map<std::string, Symbol>;

    /// `others` are the names of other files, for one that relies on them and includes none.
    explicit Scopes(const Symbols& others) : m_others(others) {}

    std::string qualified(const std::string& name) const { return prefix + name; }
    /// Null if the present scope and those around it have no such name.
    const Symbols::value_type* find(const std::string& name) const;
    TypePtr type(const std::string& name, const Token& at) const;
    Constant value(const std::string& name, const Token& at) const;

    Symbols symbols;
    /// "a::b::" inside the module b of the module a.
    std::string prefix;

private:
    [[noreturn]] void lacks(const std::string& name, std::string_view kind, const Token& at) const;

    const Symbols& m_others;
};

} // namespace reprowire::types::idl
