#include "core/platform/scheduling.h"

#include "core/util/bytes.h"

#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace reprowire::platform {

void preferShortTimeSlices()
{
    // The first version of `sched_attr`, which glibc declares only from 2.41 on.
    struct Attributes {
        u32 size;
        u32 policy;
        u64 flags;
        i32 nice;
        u32 priority;
        u64 runtime;
        u64 deadline;
        u64 period;
    } attributes{};
    constexpr u64 shortestSlice = 100'000;
    if (syscall(SYS_sched_getattr, 0, &attributes, sizeof attributes, 0) != 0 || attributes.policy != SCHED_OTHER)
        return;
    attributes.runtime = shortestSlice;
    syscall(SYS_sched_setattr, 0, &attributes, 0);
}

} // namespace reprowire::platform
