#pragma once

#include <optional>
#include <string>

namespace reprowire::platform {

/// Who may run a program's file, and with which rights it runs.
struct ProgramRights {
    enum class Owner : unsigned char { ThisUser, Root, OtherUser };

    std::string path{};
    /// The name of the user of this process. It is empty if the system does not know it.
    std::string user{};
    Owner owner = Owner::ThisUser;
    std::string group{};
    bool groupMayRun = false;
    bool everyoneMayRun = false;
    bool thisProcessMayRun = false;
    /// The group lists the user. A process gets a new group only at the next login.
    bool userIsInGroup = false;
    /// The file has the capability CAP_NET_RAW.
    bool hasCaptureRight = false;
    /// The file system is mounted with nosuid, so the kernel ignores the capabilities of its files.
    bool ignoresCapabilities = false;
};

/// Absent if there is no such file.
std::optional<ProgramRights> rightsOf(const std::string& path);

} // namespace reprowire::platform
