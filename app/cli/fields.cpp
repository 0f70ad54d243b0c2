#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/wire/registry.h"
#include "core/wire/value_text.h"

namespace reprowire::cli {
namespace {

void declareFields(QCommandLineParser& parser)
{
    parser.addPositionalArgument("[TEXT]", "List only the names that contain this text.");
}

Outcome runFields(const QCommandLineParser& parser)
{
    if (parser.positionalArguments().size() > 1)
        return failure("fields takes at most one word to look for");
    const QString wanted = parser.positionalArguments().value(0);
    std::string lines;
    for (const auto& [name, entry] : wire::Registry::names()) {
        if (QString::fromStdString(std::string(name)).contains(wanted, Qt::CaseInsensitive))
            lines += fmt::format("{}\t{}\t{}\n", name, wire::typeName(entry.first().type), entry.description());
    }
    return print(lines).map([] { return done; });
}

} // namespace

const Command fieldsCommand{"fields", "List the fields of filters and -e: name, type and meaning.", declareFields,
                            runFields};

} // namespace reprowire::cli
