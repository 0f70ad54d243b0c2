#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/index/loaded_definitions.h"
#include "core/report/comparison.h"
#include "core/types/listing.h"
#include "core/types/loading.h"
#include "core/util/string_lists.h"
#include "core/util/text.h"

namespace reprowire::cli {

namespace {

void declareTypes(QCommandLineParser& parser)
{
    parser.addPositionalArgument("PATH", "Definition files, or folders of them.", "PATH...");
    parser.addOption(
        {"against", "Say what has changed since these older definitions, and what needs a new major version.", "old"});
}

std::string listingOf(const index::LoadedDefinitions& loadedDefinitions)
{
    const types::Definitions& all = loadedDefinitions.definitions();
    std::string text;
    for (const types::Service& service : all.services) {
        text += fmt::format("service {}\t{}\n", headingOf(service), service.origin.text());
        for (const types::Operation& operation : service.operations)
            text += fmt::format("  {}\n", lineOf(operation));
        for (const auto& [id, name] : service.eventgroups)
            text += fmt::format("  {}\n", types::eventgroupLine(id, name));
    }
    for (const auto& [key, protection] : all.protections)
        text += fmt::format("e2e 0x{:04x} 0x{:04x} profile {}, Data ID 0x{:x}\n", key.first, key.second,
                            types::profileName(protection.profile), protection.dataId);
    for (const types::Definitions::Named& type : all.types)
        text += fmt::format("type {} = {}\t{}\n", printable(type.name), outlineOf(*type.type), type.origin.text());
    for (const auto& [word, remarks] :
         {std::pair("note", &all.notes), {"conflict", &loadedDefinitions.conflicts()}, {"skipped", &all.skipped}}) {
        for (const types::Definitions::Remark& remark : *remarks)
            text += fmt::format("{} {}: {}\n", word, remark.origin.text(), remark.text);
    }
    return text;
}

Outcome runTypes(const QCommandLineParser& parser)
{
    if (parser.positionalArguments().empty())
        return failure("give definition files or folders, as in: types climate.fdepl");
    return types::load(toStd(parser.positionalArguments())).and_then([&](types::Definitions definitions) {
        const index::LoadedDefinitions loadedDefinitions(std::move(definitions));
        if (!parser.isSet("against"))
            return print(listingOf(loadedDefinitions)).map([&] {
                return loadedDefinitions.definitions().skipped.empty() ? done : checkFailed;
            });
        return types::load(toStd(parser.values("against"))).and_then([&](types::Definitions older) {
            const index::LoadedDefinitions before(std::move(older));
            for (const index::LoadedDefinitions* side : {&before, &loadedDefinitions}) {
                for (const types::Definitions::Remark& remark : side->definitions().skipped)
                    warn(skippedLine(remark));
            }
            const report::Comparison comparison =
                report::compare(before.definitions(), loadedDefinitions.definitions());
            return print(comparison.text()).map([&] {
                return comparison.breaksReceivers() || !before.definitions().skipped.empty() ||
                               !loadedDefinitions.definitions().skipped.empty()
                           ? checkFailed
                           : done;
            });
        });
    });
}

} // namespace

const Command typesCommand{"types", "List what definition files define, or compare two versions of them.", declareTypes,
                           runTypes};

} // namespace reprowire::cli
