#pragma once

#include "core/types/idl/expression.h"

namespace reprowire::types::idl {

/// The annotations of one declaration. Only those that are asked for are evaluated, so unknown ones do no harm.
class Annotations {
public:
    explicit Annotations(Lookup lookUp) : m_lookUp(std::move(lookUp)) {}

    /// Takes those that come next.
    void read(Tokens& tokens);
    /// Takes RTI's, which follow a declaration as comments.
    void readRemarks(Tokens& tokens);

    /// It is there, and not set to FALSE. Names are in lower case.
    bool isOn(std::string_view name) const;
    std::optional<Constant> value(std::string_view name) const;
    std::optional<u32> number(std::string_view name, u32 most) const;
    Type::Extensibility extensibility() const;
    /// Whether member ids are hashes, if `@autoid` says.
    std::optional<bool> hashesIds() const;
    /// What `@hashid` hashes, if it is there.
    std::optional<std::string> hashedName(const std::string& member) const;

private:
    struct Annotation {
        Token name;
        std::vector<Token> arguments;
    };
    const Annotation* find(std::string_view name) const;

    Lookup m_lookUp;
    std::vector<Annotation> m_all;
};

} // namespace reprowire::types::idl
