#include "core/platform/rights.h"

#include <endian.h>
#include <grp.h>
#include <linux/capability.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <vector>

namespace reprowire::platform {
namespace {

bool hasRawSocketCapability(const std::string& path)
{
    // Version 3 is larger, and so is not read. It is valid only in another user namespace.
    vfs_cap_data stored{};
    return getxattr(path.c_str(), "security.capability", &stored, sizeof stored) == sizeof stored &&
           (le32toh(stored.magic_etc) & VFS_CAP_FLAGS_EFFECTIVE) != 0 &&
           (le32toh(stored.data[0].permitted) & (1U << CAP_NET_RAW)) != 0;
}

void addAccounts(ProgramRights& rights, gid_t groupId)
{
    // A group of a company's directory can have thousands of members.
    std::vector<char> buffer(std::size_t{1} << 20);
    passwd user{};
    passwd* foundUser = nullptr;
    if (getpwuid_r(getuid(), &user, buffer.data(), buffer.size(), &foundUser) == 0 && foundUser)
        rights.user = user.pw_name;

    rights.group = std::to_string(groupId);
    group entry{};
    group* foundGroup = nullptr;
    if (getgrgid_r(groupId, &entry, buffer.data(), buffer.size(), &foundGroup) != 0 || !foundGroup)
        return;
    rights.group = entry.gr_name;
    for (char* const* member = entry.gr_mem; *member; ++member)
        rights.userIsInGroup = rights.userIsInGroup || rights.user == *member;
}

} // namespace

std::optional<ProgramRights> rightsOf(const std::string& path)
{
    struct stat file {};
    struct statvfs fileSystem {};
    if (stat(path.c_str(), &file) != 0 || statvfs(path.c_str(), &fileSystem) != 0)
        return std::nullopt;
    ProgramRights rights{.path = path,
                         .groupMayRun = (file.st_mode & S_IXGRP) != 0,
                         .everyoneMayRun = (file.st_mode & S_IXOTH) != 0,
                         .thisProcessMayRun = access(path.c_str(), X_OK) == 0,
                         .hasCaptureRight = hasRawSocketCapability(path),
                         .ignoresCapabilities = (fileSystem.f_flag & ST_NOSUID) != 0};
    if (file.st_uid != getuid())
        rights.owner = file.st_uid == 0 ? ProgramRights::Owner::Root : ProgramRights::Owner::OtherUser;
    addAccounts(rights, file.st_gid);
    return rights;
}

} // namespace reprowire::platform
