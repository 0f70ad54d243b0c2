#include "core/types/franca/deployed_types.h"
#include "core/types/importers.h"

#include <filesystem>
#include <set>

namespace reprowire::types {

namespace {

using namespace franca;

class FrancaImporter {
public:
    FrancaImporter(const std::function<std::optional<SourceFile>(const std::string&)>& read, Definitions& to)
        : m_read(read), m_to(to)
    {
    }

    const FrancaFile* add(const SourceFile& source)
    {
        std::optional<FrancaToken> tokens = tokenize(source, m_to);
        const FrancaFile*& known = m_byPath[canonical(source.path)];
        if (!tokens)
            return nullptr;
        FrancaFile& file = m_files.emplace_back(FrancaFile{source.path, std::move(*tokens)});
        parse(file, m_to);
        return known = &file;
    }

    /// Reads the imported files too, and then adds the types and services of all files.
    void import()
    {
        for (std::size_t i = 0; i < m_files.size(); ++i) {
            for (const FrancaToken& path : m_files[i].imports)
                m_imports[&m_files[i]].push_back(imported(m_files[i], path));
        }
        for (const FrancaFile& file : m_files) {
            DeployedTypes types(visibleFrom(file), m_to);
            for (const Collection& collection : file.collections)
                addTypes(types, {&file, &collection});
            for (const Deployment& deployment : file.deployments) {
                if (deployment.ofInterface)
                    addService(types, file, deployment);
            }
        }
        for (const FrancaFile& file : m_files) {
            for (const Collection& collection : file.collections) {
                const auto operation = std::ranges::find_if(collection.declarations, &Declaration::isOperation);
                if (operation != collection.declarations.end() && !m_deployed.contains(&collection))
                    m_to.notes.push_back(
                        {{file.path, operation->line},
                         phrase(
                             "the service interface {} has no SOME/IP deployment in the loaded files, so it has no ids",
                             printable(collection.name))});
            }
        }
    }

private:
    static std::string canonical(const std::filesystem::path& path)
    {
        std::error_code ignored;
        return std::filesystem::weakly_canonical(path, ignored);
    }

    const FrancaFile* imported(const FrancaFile& from, const FrancaToken& import)
    {
        const std::string path = canonical(std::filesystem::path(from.path).parent_path() / import.text);
        if (const auto known = m_byPath.find(path); known != m_byPath.end())
            return known->second;
        // CommonAPI's specification files only declare which settings exist, and this importer knows those settings.
        if (import.text.ends_with("deployment_spec.fdepl"))
            return nullptr;
        if (const std::optional<SourceFile> source = m_read(path))
            return add(*source);
        m_to.notes.push_back(
            {{from.path, import.line}, phrase("the imported file {} is not found", printable(import.text))});
        return nullptr;
    }

    std::vector<const FrancaFile*> visibleFrom(const FrancaFile& file)
    {
        std::vector<const FrancaFile*> files{&file};
        std::set<const FrancaFile*> seen{&file, nullptr};
        for (std::size_t i = 0; i < files.size(); ++i) {
            const std::vector<const FrancaFile*>& imports = m_imports[files[i]];
            std::copy_if(imports.begin(), imports.end(), std::back_inserter(files),
                         [&](const FrancaFile* one) { return seen.insert(one).second; });
        }
        for (const FrancaFile& other : m_files) {
            if (!seen.contains(&other))
                files.push_back(&other);
        }
        return files;
    }

    void addTypes(DeployedTypes& types, LocatedDeclaration place)
    {
        for (const Declaration& declaration : place.collection->declarations) {
            place.declaration = &declaration;
            if (declaration.isOperation())
                continue;
            m_to.check(types.typeOf(place).map([&](TypePtr type) {
                m_to.types.push_back({declaration.name, std::move(type), place.origin()});
            }),
                       place.origin(), declaration.name);
        }
    }

    void addService(DeployedTypes& types, const FrancaFile& file, const Deployment& deployment)
    {
        const Origin origin{file.path, deployment.settings.line()};
        const std::optional<u16> id = narrowed<u16>(deployment.settings.number("SomeIpServiceID"));
        LocatedDeclaration place = types.collection(deployment.target);
        // A deployment without a SomeIpServiceID is for another middleware, such as D-Bus.
        if (deployment.settings.word("SomeIpServiceID").empty())
            return;
        if (!id)
            return m_to.check(failure("its SomeIpServiceID is not a number from 0 to 65535"), origin,
                              deployment.target);
        if (!place.collection)
            return m_to.check(failure("this interface is in none of the loaded files; add its .fidl file"), origin,
                              deployment.target);
        const std::string& name = place.collection->name;
        Service service{name.substr(name.rfind('.') + 1), *id, narrowed<u8>(place.collection->major),
                        narrowed<u32>(place.collection->minor).value_or(0)};
        service.origin = origin;
        addOperations(types, place, deployment, false, service);
        // An inherited operation belongs to this service only if this deployment has settings for it.
        for (int depth = 0; depth < 16 && !place.collection->base.empty(); ++depth) {
            place = types.collection(place.collection->base);
            if (!place.collection)
                break;
            addOperations(types, place, deployment, true, service);
        }
        m_to.services.push_back(std::move(service));
    }

    void addOperations(DeployedTypes& types, LocatedDeclaration place, const Deployment& deployment, bool inherited,
                       Service& service)
    {
        m_deployed.insert(place.collection);
        for (const Declaration& declaration : place.collection->declarations) {
            place.declaration = &declaration;
            const SettingsBlock settings = settingsOf(deployment, declaration);
            if (!declaration.isOperation() || (inherited && !settings))
                continue;
            m_to.check(addOperation(types, place, settings, service), place.origin(), declaration.name);
            noteUnsupportedSettings(place, settings);
            const u16 event = narrowed<u16>(settings.number(declaration.keyword == "broadcast" ? "SomeIpEventID"
                                                                                               : "SomeIpNotifierID"))
                                  .value_or(0);
            for (const char* key : {"SomeIpEventGroups", "SomeIpNotifierEventGroups"}) {
                for (const u64 group : settings.numbers(key))
                    service.addToEventgroup(event, static_cast<u16>(group));
            }
        }
    }

    void noteUnsupportedSettings(const LocatedDeclaration& place, const SettingsBlock& settings)
    {
        const auto note = [&](std::string_view text) {
            m_to.notes.push_back({place.origin(), fmt::format("{}: {}", printable(place.declaration->name), text)});
        };
        for (const std::string stem : {"SomeIpAttribute", "SomeIpMethod", "SomeIpBroadcast"}) {
            if (const std::string_view width = settings.word(stem + "CRCWidth"); !width.empty() && width != "zero")
                note(phrase("the CRC width of its deployment is ignored, as it is by the generator of CommonAPI"));
        }
    }

    static SettingsBlock settingsOf(const Deployment& deployment, const Declaration& declaration)
    {
        // An overloaded method is declared and deployed as "name:selector".
        const std::size_t colon = declaration.name.find(':');
        return colon == std::string::npos ? deployment.settings.inner(declaration.name, declaration.keyword)
                                          : deployment.settings.inner(declaration.name.substr(colon + 1), ":");
    }

    static Result<> addOperation(DeployedTypes& types, const LocatedDeclaration& place, const SettingsBlock& settings,
                                 Service& service)
    {
        const Declaration& own = *place.declaration;
        const auto idOf = [&](std::string_view key) { return narrowed<u16>(settings.number(key)); };
        Operation operation{.name = own.name, .origin = place.origin()};
        for (const char* key : {"SomeIpAttributeEndianess", "SomeIpMethodEndianess", "SomeIpBroadcastEndianess"}) {
            if (settings.word(key) == "le")
                operation.layout.order = ByteOrder::Little;
        }
        // CommonAPI leaves E2E to vsomeip. Any such key is therefore from another generator, whose header is unknown.
        const std::string_view e2eKey = settings.keyWith("E2E");
        const Result<> understood =
            e2eKey.empty() ? Result<>() : failure("the setting {} is not supported", printable(e2eKey));
        if (own.keyword == "attribute")
            return service.addField(
                operation, understood.and_then([&] { return types.typeOf(own.uses.front(), place, settings); }),
                {idOf("SomeIpGetterID"), idOf("SomeIpSetterID"), idOf("SomeIpNotifierID")});
        const bool isEvent = own.keyword == "broadcast";
        const std::string_view idKey = isEvent ? "SomeIpEventID" : "SomeIpMethodID";
        const std::optional<u16> id = idOf(idKey);
        const Result<std::vector<Member>> in = types.membersOf(own.uses, place, settings.inner("in"));
        Result<std::vector<Member>> out = types.membersOf(own.out, place, settings.inner("out"));
        const Result<TypePtr> error =
            own.error.empty() ? TypePtr() : types.typeOf({place.file, place.collection, &own.error.front()});
        if (!id)
            return failure("the deployment gives it no {} from 0 to 65535", idKey);
        // CommonAPI sends a method's error as the first argument of an ordinary RESPONSE.
        if (out && error && *error)
            out->insert(out->begin(), {"error", *error});
        if (isEvent)
            operation.kind = Operation::Kind::Event;
        else if (own.hasModifier)
            operation.kind = Operation::Kind::FireAndForget;
        operation.id = *id;
        const auto asStruct = [](const std::vector<Member>& members) { return structOf(members); };
        const Result<> described = understood.and_then([&] { return error; })
                                       .and_then([&](const TypePtr&) { return in.and_then(asStruct); })
                                       .and_then([&](const TypePtr& arguments) {
                                           operation.in = isEvent ? nullptr : arguments;
                                           return out.and_then(asStruct);
                                       })
                                       .map([&](const TypePtr& results) { operation.out = results; });
        return service.add(std::move(operation), described);
    }

    const std::function<std::optional<SourceFile>(const std::string&)>& m_read;
    Definitions& m_to;
    std::set<const Collection*> m_deployed;
    std::deque<FrancaFile> m_files;
    std::map<std::string, const FrancaFile*> m_byPath;
    std::map<const FrancaFile*, std::vector<const FrancaFile*>> m_imports;
};

} // namespace

void importFranca(std::vector<SourceFile> sources, const SourceReader& read, Definitions& to)
{
    FrancaImporter importer(read, to);
    for (const SourceFile& source : sources)
        importer.add(source);
    importer.import();
}

} // namespace reprowire::types
