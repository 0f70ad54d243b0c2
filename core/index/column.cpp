#include "core/index/column.h"

#include <sys/mman.h>

namespace reprowire::index {

void* allocateChunk(std::size_t size)
{
    constexpr std::size_t hugePage = std::size_t{2} << 20;
    void* chunk = ::operator new(size);
    // A page that is partly used counts in full, so smaller chunks would waste too much.
    void* start = chunk;
    if (size >= 2 * hugePage && std::align(hugePage, hugePage, start, size))
        madvise(start, size / hugePage * hugePage, MADV_HUGEPAGE);
    return chunk;
}

} // namespace reprowire::index
