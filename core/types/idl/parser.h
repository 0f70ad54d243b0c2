#pragma once

#include "core/types/idl/annotations.h"
#include "core/types/idl/scopes.h"

namespace reprowire::types::idl {

/// Reads the declarations of one preprocessed file. One with a mistake is skipped, and reading goes on.
class Parser {
public:
    Parser(std::span<const Token> tokens, const Scopes::Symbols& others, Definitions& to);

    Scopes::Symbols read() &&;

private:
    // Declarations, in parser.cpp.
    void readDefinitions(bool inModule);
    void readDefinition();
    void readModule(const Annotations& annotations);
    void readConstant();
    void readTypedef();
    void applyKeyList(const Token& pragma);
    void skipDeclaration();
    void declare(const std::string& name, const TypePtr& type, const Token& at);
    Annotations readAnnotations();

    // Types, in type_specs.cpp.
    TypePtr readType();
    /// Null if none comes next.
    TypePtr readBasicType();
    TypePtr readCollection();
    u32 readBound();
    TypePtr readDimensions(const TypePtr& element);
    /// A struct, union, enum, bitmask or bitset with its body. Null if none comes next.
    TypePtr readConstructed(Annotations annotations);
    void readStruct(Type& type, const Annotations& annotations);
    void readUnion(Type& type, const Annotations& annotations);
    void readMembers(Type& type, const Member& common, Annotations annotations, bool hashesIds);
    void readEnum(Type& type, const Annotations& annotations);
    void readBitmask(Type& type, const Annotations& annotations);
    void readBitset(Type& type);
    TypePtr readBase();

    Tokens m_tokens;
    Scopes m_scopes;
    Lookup m_lookUp;
    Definitions& m_to;
    /// The declaration that is being read, for a mistake to name.
    std::string m_reading;
    std::map<std::string, Origin> m_forwards;
    bool m_hashesIds = false;
};

/// The value, or else a mistake there.
TypePtr orMistake(const Result<TypePtr>& type, const Token& at);

} // namespace reprowire::types::idl
