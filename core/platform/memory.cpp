#include "core/platform/memory.h"

#include <memory>

#include <sys/mman.h>
#include <unistd.h>

namespace reprowire::platform {

void prefault(const void* start, std::size_t size)
{
    static const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    // Before Linux 5.14 this fails, and the pages come when they are used.
    if (void* aligned = const_cast<void*>(start); std::align(page, page, aligned, size))
        madvise(aligned, size / page * page, MADV_POPULATE_WRITE);
}

} // namespace reprowire::platform
