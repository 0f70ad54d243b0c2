#pragma once

#include "core/types/franca/syntax.h"

namespace reprowire::types::franca {

/// A use of a type: an argument, a member or an attribute.
struct TypeUse {
    std::string type{};
    bool isArray = false;
    std::string name{};
};

/// An enumerator or a constant.
struct NamedExpression {
    std::string name{};
    /// Empty for an enumerator without a value.
    std::string expression{};
};

/// A named element of an interface or a type collection.
struct Declaration {
    std::string keyword{};
    std::string name{};
    int line = 0;
    std::string base{};
    /// True for a struct that is `polymorphic`, and for a method that is `fireAndForget`.
    bool hasModifier = false;
    /// The members of a struct or union, the input arguments of a method, the key and value of a map, or the one type
    /// of an attribute, a typedef or an array.
    std::vector<TypeUse> uses{};
    std::vector<TypeUse> out{};
    /// For a method with errors: one enumeration, whose base or values are those errors.
    std::vector<Declaration> error{};
    std::vector<NamedExpression> enumerators{};

    bool isOperation() const { return keyword == "attribute" || keyword == "method" || keyword == "broadcast"; }
};

/// An interface or a type collection.
struct Collection {
    /// The full name, including the package.
    std::string name{};
    std::string base{};
    std::optional<u64> major{};
    std::optional<u64> minor{};
    std::vector<Declaration> declarations{};
    std::vector<NamedExpression> constants{};
};

struct Deployment {
    /// The name of the interface or type collection that is deployed.
    std::string target{};
    bool ofInterface = false;
    SettingsBlock settings{};
};

/// A .fidl or a .fdepl file. Its deployments point into `tokens`, so it must not be copied after parsing.
struct FrancaFile {
    std::string path{};
    FrancaToken tokens{};
    std::vector<FrancaToken> imports{};
    /// The namespaces that its imports bring into scope, such as "car.Types.*".
    std::vector<std::string> namespaces{};
    std::vector<Collection> collections{};
    std::vector<Deployment> deployments{};
};

/// Fills in the other members of a file from its tokens.
void parse(FrancaFile& file, Definitions& to);

} // namespace reprowire::types::franca
