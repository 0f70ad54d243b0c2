#include "tests/support/veth.h"

#include "tests/support/support.h"

namespace reprowire::test {

bool createVethPair()
{
    const std::string_view commands =
        "link set lo up\nlink add near type veth peer name far\naddr add 10.9.0.1/24 dev near\n"
        "addr add fd09::1/64 dev near nodad\nlink set near up\nlink set far up\n";
    return run("ip", {"-batch", "-"}, asBytes(commands)).status == 0;
}

} // namespace reprowire::test
