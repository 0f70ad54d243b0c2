#include "core/session/workspace.h"

#include "core/platform/file.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"
#include "core/yaml/reader.h"

#include <filesystem>

namespace reprowire::session {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view versionKey = "reprowire_workspace";
constexpr std::string_view version = "1";
constexpr std::size_t largestFile = 1 << 20;

Result<yaml::Item> parseFile(const std::string& path)
{
    return platform::readWhole(path, largestFile).and_then([](const Bytes& text) { return yaml::parse(asText(text)); });
}

fs::path folderOf(const std::string& path)
{
    return fs::absolute(path).lexically_normal().parent_path();
}

yaml::Item listOf(const std::vector<std::string>& texts)
{
    yaml::Item list{yaml::Item::Kind::List};
    for (const std::string& text : texts)
        list.push(yaml::Item::of(text));
    return list;
}

} // namespace

bool Workspace::isAt(const std::string& path)
{
    std::error_code ignored;
    const yaml::Item root = fs::is_regular_file(path, ignored) ? parseFile(path).value_or(yaml::Item()) : yaml::Item();
    return std::any_of(root.children.begin(), root.children.end(),
                       [](const yaml::Item& entry) { return equalIgnoringCase(entry.key, versionKey); });
}

Result<Workspace> Workspace::load(const std::string& path)
{
    const auto read = [&](const yaml::Item& root) {
        yaml::Mistakes mistakes;
        yaml::Reader map(&root, mistakes);
        if (map.text(versionKey) != version)
            mistakes.add(root, phrase("this release reads files that start with: {}: {}", versionKey, version));
        const auto entries = [&](std::string_view key) {
            const yaml::Item* list = map.take(key);
            return list ? std::span(mistakes.listOf(*list)) : std::span<const yaml::Item>();
        };
        Workspace workspace;
        for (const yaml::Item& entry : entries("types"))
            workspace.types.push_back((folderOf(path) / mistakes.textOf(entry)).lexically_normal());
        for (const yaml::Item& entry : entries("names")) {
            if (const Result<> set = workspace.names.set(mistakes.textOf(entry)); !set)
                mistakes.add(entry, set.error());
        }
        for (const yaml::Item& entry : entries("bindings")) {
            if (const Result<> bound = workspace.names.bind(mistakes.textOf(entry)); !bound)
                mistakes.add(entry, bound.error());
        }
        for (const yaml::Item& entry : entries("columns"))
            workspace.columns.push_back(mistakes.textOf(entry));
        if (const std::string file = map.text("requirements"); !file.empty())
            workspace.requirements = (folderOf(path) / file).lexically_normal();
        map.finish();
        return mistakes.orElse(std::move(workspace));
    };
    return parseFile(path).and_then(read).map_error(
        [&](const std::string& error) { return fmt::format("{}: {}", printable(path), error); });
}

Result<> Workspace::save(const std::string& path) const
{
    std::vector<std::string> relative(types.size());
    const auto relativeOf = [&](const std::string& file) {
        return fs::absolute(file).lexically_normal().lexically_proximate(folderOf(path)).string();
    };
    std::ranges::transform(types, relative.begin(), relativeOf);
    yaml::Item root;
    root.add(std::string(versionKey), std::string(version));
    root.add("types", listOf(relative));
    root.add("names", listOf(names.assignments()));
    std::vector<std::string> bindings;
    for (const auto& [subject, type] : names.bindings)
        bindings.push_back(fmt::format("{}={}", subject, type));
    if (!bindings.empty())
        root.add("bindings", listOf(bindings));
    root.add("columns", listOf(columns));
    if (!requirements.empty())
        root.add("requirements", relativeOf(requirements));
    return platform::writeWhole(path, yaml::write(root));
}

} // namespace reprowire::session
