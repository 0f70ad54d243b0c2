#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/platform/devices.h"
#include "core/util/text.h"

namespace reprowire::cli {
namespace {

Outcome runInterfaces(const QCommandLineParser& parser)
{
    if (!parser.positionalArguments().empty())
        return failure("interfaces takes no arguments");
    return platform::listDevices().and_then([](const std::vector<platform::Device>& devices) {
        std::string lines;
        for (const platform::Device& device : devices)
            lines += fmt::format("{}\t{}\t{}\n", printable(device.name), device.up ? "up" : "down",
                                 joined(device.addresses, ","));
        return print(lines).map([] { return done; });
    });
}

} // namespace

const Command interfacesCommand{"interfaces", "List the interfaces: name, state and addresses.",
                                [](QCommandLineParser&) {}, runInterfaces};

} // namespace reprowire::cli
