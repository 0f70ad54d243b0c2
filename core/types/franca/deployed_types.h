#pragma once

#include "core/types/franca/interfaces.h"
#include "core/types/type_cache.h"

#include <deque>

namespace reprowire::types::franca {

/// A declaration with where it stands.
struct Found {
    const File* file = nullptr;
    const Collection* collection = nullptr;
    const Declaration* declaration = nullptr;

    Origin origin() const { return {file->path, declaration->line}; }
};

/// Turns declarations into types, as CommonAPI serializes them under the deployments that one file sees.
class DeployedTypes {
public:
    /// `visible` is that file and all that it imports, nearest first; the other files come after them.
    DeployedTypes(std::vector<const File*> visible, Definitions& to) : m_files(std::move(visible)), m_to(to) {}

    Found collection(std::string_view name) const;
    Result<TypePtr> typeOf(const Found& declared);
    /// `settings` are those of the use.
    Result<TypePtr> typeOf(const Use& use, const Found& user, const Settings& settings);
    /// `settings` has braces for each of the uses.
    Result<std::vector<Member>> membersOf(const std::vector<Use>& uses, const Found& user, const Settings& settings);

private:
    Found lookUp(const std::string& name, const Found& user, int depth = 0) const;
    Settings settingsOf(const Found& declared) const;
    Result<TypePtr> named(const std::string& name, const Found& user);
    Result<TypePtr> build(const Found& declared);
    Result<Type> derived(const Found& declared);
    Result<TypePtr> deployed(const TypePtr& plain, const Settings& settings, const Found& user);
    void sizeArray(Type& array, const std::string& stem, const Settings& settings, const Found& user);

    std::vector<const File*> m_files;
    Definitions& m_to;
    TypeCache<const Declaration*> m_memo;
};

} // namespace reprowire::types::franca
