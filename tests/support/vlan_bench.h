#pragma once

#include "tests/support/program.h"

namespace reprowire::test {

/// A cable from `laptop`, which has no address, to `trunk`, which has 10.8.0.2/24 and fd08::2/64. In VLAN 7 it leads to
/// `device`, which has 10.8.7.2/24 and fd08:7::2/64. The test must be in its own network namespace.
class VlanBench {
public:
    VlanBench()
    {
        const std::string_view commands =
            "link add laptop type veth peer name trunk\nlink add access type veth peer name device\n"
            "link set laptop addrgenmode none\nlink set access addrgenmode none\n"
            "link set laptop arp off\nlink set access arp off\n"
            "addr add 10.8.0.2/24 dev trunk\naddr add fd08::2/64 dev trunk nodad\n"
            "addr add 10.8.7.2/24 dev device\naddr add fd08:7::2/64 dev device nodad\n"
            "link set laptop up\nlink set trunk up\nlink set access up\nlink set device up\n";
        if (run("ip", {"-batch", "-"}, asBytes(commands)).status == 0)
            m_vlan.emplace("vlan_device.py", QStringList{"trunk", "7", "access", "device"});
    }

    bool isReady() { return m_vlan && m_vlan->readLine() == "ready\n"; }
    /// A line such as "02:00:00:00:00:50 priority 5" for each sender and priority that is new in the VLAN.
    std::string newSenders()
    {
        m_vlan->waitForReadyRead(100);
        return m_vlan->readAllStandardOutput().toStdString();
    }

private:
    std::optional<Script> m_vlan;
};

} // namespace reprowire::test
