#pragma once

#include "core/types/franca/syntax.h"

namespace reprowire::types::franca {

/// A use of a type: an argument, a member or an attribute.
struct Use {
    std::string type{};
    bool isArray = false;
    std::string name{};
};

/// Anything in an interface or a type collection that has a name.
struct Declaration {
    std::string keyword{};
    std::string name{};
    int line = 0;
    std::string base{};
    /// "polymorphic" or "fireAndForget"
    bool flagged = false;
    /// Members, input arguments, or the one or two types that it is made of.
    std::vector<Use> uses{};
    std::vector<Use> out{};
    /// For a method, an enumeration whose base or values are its errors.
    std::vector<Declaration> error{};
    std::vector<std::pair<std::optional<u64>, std::string>> enumerators{};
    /// An enumerator whose value is no plain number.
    std::string computed{};

    bool isOperation() const { return keyword == "attribute" || keyword == "method" || keyword == "broadcast"; }
};

/// An interface or a type collection.
struct Collection {
    /// With its package.
    std::string name{};
    std::string base{};
    std::optional<u64> major{};
    std::optional<u64> minor{};
    std::vector<Declaration> declarations{};
};

struct Deployment {
    /// The name of its collection.
    std::string target{};
    bool ofInterface = false;
    Settings settings{};
};

/// A .fidl or a .fdepl file. It refers to its tokens.
struct File {
    std::string path{};
    Token tokens{};
    std::vector<Token> imports{};
    /// What its imports bring into scope, as "car.Types.*".
    std::vector<std::string> namespaces{};
    std::vector<Collection> collections{};
    std::vector<Deployment> deployments{};
};

/// Fills in the rest of a file from its tokens.
void parse(File& file, Definitions& to);

} // namespace reprowire::types::franca
