#include "core/types/franca/deployed_types.h"
#include "core/types/importers.h"

#include <filesystem>
#include <set>

namespace reprowire::types {

namespace {

using namespace franca;

class Project {
public:
    Project(const std::function<std::optional<Source>(const std::string&)>& read, Definitions& to)
        : m_read(read), m_to(to)
    {
    }

    const File* add(const Source& source)
    {
        std::optional<Token> tokens = tokenize(source, m_to);
        const File*& known = m_byPath[canonical(source.path)];
        if (!tokens)
            return nullptr;
        File& file = m_files.emplace_back(File{source.path, std::move(*tokens)});
        parse(file, m_to);
        return known = &file;
    }

    /// Also reads the files that are imported.
    void import()
    {
        for (std::size_t i = 0; i < m_files.size(); ++i) {
            for (const Token& path : m_files[i].imports)
                m_imports[&m_files[i]].push_back(imported(m_files[i], path));
        }
        for (const File& file : m_files) {
            DeployedTypes types(visibleFrom(file), m_to);
            for (const Collection& collection : file.collections)
                addTypes(types, {&file, &collection});
            for (const Deployment& deployment : file.deployments) {
                if (deployment.ofInterface)
                    addService(types, file, deployment);
            }
        }
    }

private:
    static std::string canonical(const std::filesystem::path& path)
    {
        std::error_code ignored;
        return std::filesystem::weakly_canonical(path, ignored);
    }

    const File* imported(const File& from, const Token& import)
    {
        const std::string path = canonical(std::filesystem::path(from.path).parent_path() / import.text);
        if (const auto known = m_byPath.find(path); known != m_byPath.end())
            return known->second;
        // CommonAPI's specifications only declare the settings, which are known here.
        if (import.text.ends_with("deployment_spec.fdepl"))
            return nullptr;
        if (const std::optional<Source> source = m_read(path))
            return add(*source);
        m_to.notes.push_back(
            {{from.path, import.line}, fmt::format("the import {} is not there", printable(import.text))});
        return nullptr;
    }

    std::vector<const File*> visibleFrom(const File& file)
    {
        std::vector<const File*> files{&file};
        std::set<const File*> seen{&file, nullptr};
        for (std::size_t i = 0; i < files.size(); ++i) {
            const std::vector<const File*>& imports = m_imports[files[i]];
            std::copy_if(imports.begin(), imports.end(), std::back_inserter(files),
                         [&](const File* one) { return seen.insert(one).second; });
        }
        for (const File& other : m_files) {
            if (!seen.contains(&other))
                files.push_back(&other);
        }
        return files;
    }

    void addTypes(DeployedTypes& types, Found place)
    {
        for (const Declaration& declaration : place.collection->declarations) {
            place.declaration = &declaration;
            if (declaration.isOperation())
                continue;
            m_to.check(types.typeOf(place).map([&](TypePtr type) {
                m_to.types.push_back({declaration.name, std::move(type), place.origin()});
            }),
                       place.origin(), declaration.name);
            if (declaration.flagged)
                m_to.notes.push_back(
                    {place.origin(), fmt::format("{}: of a polymorphic struct only its own members are read",
                                                 printable(declaration.name))});
        }
    }

    void addService(DeployedTypes& types, const File& file, const Deployment& deployment)
    {
        const Origin origin{file.path, deployment.settings.line()};
        const std::optional<u16> id = narrowed<u16>(deployment.settings.number("SomeIpServiceID"));
        Found place = types.collection(deployment.target);
        // A deployment for another middleware has no such setting.
        if (deployment.settings.word("SomeIpServiceID").empty())
            return;
        if (!id || !place.collection)
            return m_to.check(failure("{}", id ? "the interface is in none of the files"
                                               : "its SomeIpServiceID has more than 16 bits"),
                              origin, deployment.target);
        const std::string& name = place.collection->name;
        Service service{name.substr(name.rfind('.') + 1), *id, narrowed<u8>(place.collection->major),
                        narrowed<u32>(place.collection->minor).value_or(0)};
        service.origin = origin;
        addOperations(types, place, deployment, false, service);
        // What it inherits belongs to this service only if it is deployed here.
        for (int depth = 0; depth < 16 && !place.collection->base.empty(); ++depth) {
            place = types.collection(place.collection->base);
            if (!place.collection)
                break;
            addOperations(types, place, deployment, true, service);
        }
        m_to.services.push_back(std::move(service));
    }

    void addOperations(DeployedTypes& types, Found place, const Deployment& deployment, bool inherited,
                       Service& service)
    {
        for (const Declaration& declaration : place.collection->declarations) {
            place.declaration = &declaration;
            const Settings settings = settingsOf(deployment, declaration);
            if (!declaration.isOperation() || (inherited && !settings))
                continue;
            m_to.check(addOperation(types, place, settings, service), place.origin(), declaration.name);
            noteOddities(place, settings);
        }
    }

    void noteOddities(const Found& place, const Settings& settings)
    {
        const auto note = [&](std::string_view text) {
            m_to.notes.push_back({place.origin(), fmt::format("{}: {}", printable(place.declaration->name), text)});
        };
        for (const std::string stem : {"SomeIpAttribute", "SomeIpMethod", "SomeIpBroadcast"}) {
            if (settings.word(stem + "Endianess") == "le")
                note("each value is read as little-endian; CommonAPI reverses the whole payload, which is the same "
                     "only for a single number");
            if (const std::string_view width = settings.word(stem + "CRCWidth"); !width.empty() && width != "zero")
                note("its CRC width is not read");
        }
    }

    static Settings settingsOf(const Deployment& deployment, const Declaration& declaration)
    {
        // An overload is deployed as "name:selector".
        const std::size_t colon = declaration.name.find(':');
        return colon == std::string::npos ? deployment.settings.inner(declaration.name, declaration.keyword)
                                          : deployment.settings.inner(declaration.name.substr(colon + 1), ":");
    }

    static Result<> addOperation(DeployedTypes& types, const Found& place, const Settings& settings, Service& service)
    {
        const Declaration& own = *place.declaration;
        const auto idOf = [&](std::string_view key) { return narrowed<u16>(settings.number(key)); };
        Operation operation{.name = own.name, .origin = place.origin()};
        for (const char* key : {"SomeIpAttributeEndianess", "SomeIpMethodEndianess", "SomeIpBroadcastEndianess"}) {
            if (settings.word(key) == "le")
                operation.layout.order = ByteOrder::Little;
        }
        if (own.keyword == "attribute") {
            return types.typeOf(own.uses.front(), place, settings).and_then([&](const TypePtr& type) {
                return service.addField(operation, type,
                                        {idOf("SomeIpGetterID"), idOf("SomeIpSetterID"), idOf("SomeIpNotifierID")});
            });
        }
        const bool isEvent = own.keyword == "broadcast";
        const std::optional<u16> id = idOf(isEvent ? "SomeIpEventID" : "SomeIpMethodID");
        Result<std::vector<Member>> in = types.membersOf(own.uses, place, settings.inner("in"));
        Result<std::vector<Member>> out = types.membersOf(own.out, place, settings.inner("out"));
        const Result<TypePtr> error =
            own.error.empty() ? TypePtr() : types.typeOf({place.file, place.collection, &own.error.front()});
        if (!id || !in || !out || !error)
            return failure("{}", !id    ? "the deployment gives it no id of 16 bits"
                                 : !in  ? in.error()
                                 : !out ? out.error()
                                        : error.error());
        // CommonAPI answers with a RESPONSE that starts with the error.
        if (*error)
            out->insert(out->begin(), {"error", *error});
        operation.kind = isEvent       ? Operation::Kind::Event
                         : own.flagged ? Operation::Kind::FireAndForget
                                       : Operation::Kind::Method;
        operation.id = *id;
        return structOf(*in)
            .and_then([&](const TypePtr& arguments) {
                operation.in = isEvent ? nullptr : arguments;
                return structOf(*out);
            })
            .map([&](const TypePtr& results) {
                operation.out = results;
                service.operations.push_back(operation);
            });
    }

    const std::function<std::optional<Source>(const std::string&)>& m_read;
    Definitions& m_to;
    std::deque<File> m_files;
    std::map<std::string, const File*> m_byPath;
    std::map<const File*, std::vector<const File*>> m_imports;
};

} // namespace

void importFranca(std::vector<Source> sources, const SourceReader& read, Definitions& to)
{
    Project project(read, to);
    for (const Source& source : sources)
        project.add(source);
    project.import();
}

} // namespace reprowire::types
