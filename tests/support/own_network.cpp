#include "tests/support/own_network.h"

#include <sched.h>
#include <unistd.h>

#include <fstream>
#include <string>

namespace reprowire::test {

int statusWithoutNamespace()
{
    constexpr int skipped = 77;
    const bool inCi = !qEnvironmentVariableIsEmpty("CI");
    qWarning("%s: this system does not allow a network namespace to be made.", inCi ? "Failed" : "Skipped");
    return inCi ? 1 : skipped;
}

bool enterOwnNetwork()
{
    if (geteuid() == 0 && unshare(CLONE_NEWNET) == 0)
        return true;
    const std::string user = "0 " + std::to_string(geteuid()) + " 1";
    const std::string group = "0 " + std::to_string(getegid()) + " 1";
    const auto write = [](const char* path, const std::string& text) {
        return (std::ofstream(path) << text << std::flush).good();
    };
    return unshare(CLONE_NEWUSER | CLONE_NEWNET) == 0 && write("/proc/self/setgroups", "deny") &&
           write("/proc/self/uid_map", user) && write("/proc/self/gid_map", group);
}

} // namespace reprowire::test
