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
    DeployedTypes(std::vector<const FrancaFile*> visible, Definitions& to) : m_files(std::move(visible)), m_to(to) {}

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
    Result<Type> derived(const LocatedDeclaration& declared);
    Result<TypePtr> deployed(const TypePtr& plain, const SettingsBlock& settings, const LocatedDeclaration& user);
    void sizeArray(Type& array, const std::string& stem, const SettingsBlock& settings, const LocatedDeclaration& user);

    std::vector<const FrancaFile*> m_files;
    Definitions& m_to;
    TypeCache<const Declaration*> m_cache;
};

} // namespace reprowire::types::franca
