#pragma once

#include "core/types/idl/expression.h"

namespace reprowire::types::idl {

/// The annotations of one declaration. An annotation is evaluated only when it is asked for, so unknown ones do no
/// harm.
class IdlAnnotations {
public:
    explicit IdlAnnotations(Lookup lookUp) : m_lookUp(std::move(lookUp)) {}

    /// Reads the annotations that come next.
    void read(IdlTokens& tokens);
    /// Reads annotations in RTI's style, which follow a declaration as comments: `long id; //@key`.
    void readCommentAnnotations(IdlTokens& tokens);

    /// Whether the annotation is present and not set to FALSE. Names match in any letter case.
    bool isOn(std::string_view name) const;
    std::optional<Constant> value(std::string_view name) const;
    std::optional<u32> number(std::string_view name, u32 most) const;
    Type::Extensibility extensibility() const;
    /// Whether `@autoid` makes member ids hashes. Returns nothing if there is no `@autoid`.
    std::optional<bool> hashesIds() const;
    /// The text that `@hashid` hashes for this member. Returns nothing if there is no `@hashid`.
    std::optional<std::string> hashedName(const std::string& member) const;

private:
    struct Annotation {
        IdlToken name;
        std::vector<IdlToken> arguments;
    };
    const Annotation* find(std::string_view name) const;

    Lookup m_lookUp;
    std::vector<Annotation> m_all;
};

} // namespace reprowire::types::idl
