// Only the archive's capture helper has this file. That helper is linked statically, so that it loads no code from a
// folder that a user can change, and runs with any C library on the system.

#include <nss.h>

#include <initializer_list>

// These take the place of libpcap's D-Bus and RDMA modules, whose libraries cannot be linked statically. libpcap asks
// each module whether an interface name is one of its own.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

void* dbus_create(const char* /*interface*/, char* /*error*/, int* isOurs)
{
    *isOurs = 0;
    return nullptr;
}

int dbus_findalldevs(void* /*list*/, char* /*error*/)
{
    return 0;
}

[[gnu::alias("dbus_create")]] void* rdmasniff_create(const char* interface, char* error, int* isOurs);
[[gnu::alias("dbus_findalldevs")]] int rdmasniff_findalldevs(void* list, char* error);
}
// NOLINTEND(readability-identifier-naming)

namespace {

/// A capture filter may name a host or a port. The system's NSS modules belong to another C library and would crash
/// this program, so names are looked up only in the sources that are linked in.
[[gnu::constructor]] void useBuiltInNameSources()
{
    __nss_configure_lookup("hosts", "files dns");
    for (const char* database : {"ethers", "networks", "protocols", "services"})
        __nss_configure_lookup(database, "files");
}

} // namespace
