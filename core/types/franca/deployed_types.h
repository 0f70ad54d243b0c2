#pragma once

#include "core/types/franca/interfaces.h"
#include "core/types/type_cache.h"

#include <deque>

namespace reprowire::types::franca {

/// A declaration, with the collection and the file that hold it.
struct Located {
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

    Located collection(std::string_view name) const;
    Result<TypePtr> typeOf(const Located& declared);
    /// `settings` are the deployment settings of this one use of the type.
    Result<TypePtr> typeOf(const TypeUse& use, const Located& user, const SettingsBlock& settings);
    /// `settings` holds one block of settings for each use, under the name of that use.
    Result<std::vector<Member>> membersOf(const std::vector<TypeUse>& uses, const Located& user,
                                          const SettingsBlock& settings);

private:
    Located lookUp(const std::string& name, const Located& user, int depth = 0) const;
    SettingsBlock settingsOf(const Located& declared) const;
    Result<TypePtr> named(const std::string& name, const Located& user);
    Result<TypePtr> build(const Located& declared);
    Result<Type> derived(const Located& declared);
    Result<TypePtr> deployed(const TypePtr& plain, const SettingsBlock& settings, const Located& user);
    void sizeArray(Type& array, const std::string& stem, const SettingsBlock& settings, const Located& user);

    std::vector<const FrancaFile*> m_files;
    Definitions& m_to;
    TypeCache<const Declaration*> m_cache;
};

} // namespace reprowire::types::franca
