// The only program that holds capture rights. It opens interfaces, and passes frames between those and its standard
// input and output until the input ends. It takes no path, writes no file and dissects nothing.

#include "app/capture/device.h"
#include "core/capture/helper_status.h"
#include "core/platform/process.h"

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

using namespace reprowire::helper;

int main(int count, char** arguments)
{
    reprowire::platform::prepareProcess();
    const bool isPort = count == 3 && std::string_view(arguments[1]) == "--port";
    if (count < 4 && !isPort) {
        std::fputs("usage: reprowire-capture INTERFACE FILTER FRAMES [INTERFACE]..., or --inject INTERFACE "
                   "FILTER, or --port INTERFACE\nReprowire runs this itself; see reprowire-cli capture.\n",
                   stderr);
        return 2;
    }
    // Ctrl+C reaches the whole process group. The parent process then ends the capture by closing our standard input.
    reprowire::platform::ignoreInterrupts();
    try {
        if (isPort) {
            servePort(arguments[2]);
            return 0;
        }
        if (std::string_view(arguments[1]) == "--inject") {
            // A check times an answer when it is read, so the kernel must pass it on soon.
            const Handle handle = activate(arguments[2], 1);
            giveUpRights();
            setFilter(handle.get(), arguments[3]);
            inject(handle.get());
            return 0;
        }
        std::vector<std::string> interfaces{arguments[1]};
        interfaces.insert(interfaces.end(), arguments + 4, arguments + count);
        record(interfaces, arguments[2], std::strtoull(arguments[3], nullptr, 10));
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return dynamic_cast<const NoRightError*>(&error) ? reprowire::capture::noRightStatus : 2;
    }
}
