#pragma once

#include "core/types/franca/interfaces.h"
#include "core/types/type_cache.h"

#include <deque>

namespace reprowire::types::franca {

/// A declaration, with the collection and the file that hold it.
struct LocatedDeclaration {
    const FrancaFile* file = nullptr;
    const Collection* collection = nullptr;
    const Declaration* declaration = nullptr;

    Origin origin() const { return {file->path, declaration->line}; }
};

/// Converts declarations to types, as CommonAPI serializes them with the deployments that one file can see.
class DeployedTypes {
public:
    /// `visible` lists the files in search order: that file, then its imports with the nearest first, then all others.
    DeployedTypes(std::vector<const FrancaFile*> visible, Definitions& to);

    LocatedDeclaration collection(std::string_view name) const;
    Result<TypePtr> typeOf(const LocatedDeclaration& declared);
    /// `settings` are the deployment settings of this one use of the type.
    Result<TypePtr> typeOf(const TypeUse& use, const LocatedDeclaration& user, const SettingsBlock& settings);
    /// `settings` holds one block of settings for each use, under the name of that use.
    Result<std::vector<Member>> membersOf(const std::vector<TypeUse>& uses, const LocatedDeclaration& user,
                                          const SettingsBlock& settings);

private:
    LocatedDeclaration lookUp(const std::string& name, const LocatedDeclaration& user, int depth = 0) const;
    SettingsBlock settingsOf(const LocatedDeclaration& declared) const;
    Result<TypePtr> named(const std::string& name, const LocatedDeclaration& user);
    Result<TypePtr> build(const LocatedDeclaration& declared);
    Result<Type> derived(const LocatedDeclaration& declared, int depth = 0);
    Result<> addEnumerators(const LocatedDeclaration& declared, Type& type) const;
    Result<u64> valueOf(const std::string& expression, const Collection& scope, int depth = 0) const;
    bool isPolymorphic(LocatedDeclaration declared) const;
    Result<TypePtr> polymorphic(const LocatedDeclaration& declared);
    /// The text from which CommonAPI computes the serial of a polymorphic struct.
    void appendSignature(const LocatedDeclaration& declared, std::string& signature, int depth = 0) const;
    Result<TypePtr> deployed(const TypePtr& plain, const SettingsBlock& settings, const LocatedDeclaration& user);
    void sizeArray(Type& array, const std::string& kind, const SettingsBlock& settings, const LocatedDeclaration& user);

    std::vector<const FrancaFile*> m_files;
    Definitions& m_to;
    /// The default width of an enumeration, which depends on the generation of the deployment specification.
    u32 m_enumWidth = 1;
    TypeCache<const Declaration*> m_cache;
};

} // namespace reprowire::types::franca
