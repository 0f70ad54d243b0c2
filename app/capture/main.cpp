// The only program that holds capture rights. It opens interfaces, and passes frames between those and its standard
// input and output until the input ends. It takes no path, writes no file and dissects nothing.

#include "app/capture/device.h"

#include <csignal>
#include <cstdio>
#include <stdexcept>

using namespace reprowire::helper;

int main(int count, char** arguments)
{
    if (count < 4) {
        std::fputs("usage: reprowire-capture INTERFACE FILTER FRAMES [INTERFACE]..., or --inject INTERFACE "
                   "FILTER\nReprowire runs "
                   "this itself; see reprowire-cli capture.\n",
                   stderr);
        return 2;
    }
    // Ctrl+C reaches the whole process group; the parent then ends the capture in good order.
    std::signal(SIGINT, SIG_IGN);
    std::signal(SIGTERM, SIG_IGN);
    try {
        if (std::string_view(arguments[1]) == "--inject") {
            const Handle handle = activate(arguments[2]);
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
        return 2;
    }
}
