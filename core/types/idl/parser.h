#pragma once

#include "core/types/idl/annotations.h"
#include "core/types/idl/scopes.h"

namespace reprowire::types::idl {

/// Reads the declarations of one preprocessed file. A declaration with an error is skipped, and reading goes on.
class IdlParser {
public:
    IdlParser(std::span<const IdlToken> tokens, const Scopes::Symbols& others, Definitions& to);

    Scopes::Symbols read() &&;

private:
    // These read declarations, and are in parser.cpp.
    void readDefinitions(bool inModule);
    void readDefinition();
    void readModule(const IdlAnnotations& annotations);
    void readConstant();
    void readTypedef();
    void applyKeyList(const IdlToken& pragma);
    void skipDeclaration();
    void declare(const std::string& name, const TypePtr& type, const IdlToken& at);
    IdlAnnotations readAnnotations();

    // These read types, and are in type_specs.cpp.
    TypePtr readType();
    /// Returns null if no basic type comes next.
    TypePtr readBasicType();
    TypePtr readCollection();
    u32 readBound();
    TypePtr readDimensions(const TypePtr& element);
    /// Reads a struct, union, enum, bitmask or bitset with its body. Returns null if none of these comes next.
    TypePtr readConstructed(IdlAnnotations annotations);
    void readStruct(Type& type, const IdlAnnotations& annotations);
    void readUnion(Type& type, const IdlAnnotations& annotations);
    void readMembers(Type& type, const Member& common, IdlAnnotations annotations, bool hashesIds);
    void readEnum(Type& type, const IdlAnnotations& annotations);
    void readBitmask(Type& type, const IdlAnnotations& annotations);
    void readBitset(Type& type);
    TypePtr readBase();

    IdlTokens m_tokens;
    Scopes m_scopes;
    Lookup m_lookUp;
    Definitions& m_to;
    /// The name of the declaration that is being read, for error messages.
    std::string m_reading;
    std::map<std::string, Origin> m_forwards;
    bool m_hashesIds = false;
};

/// Returns the type, or throws its error with the position of the token.
TypePtr orThrow(const Result<TypePtr>& type, const IdlToken& at);

} // namespace reprowire::types::idl
