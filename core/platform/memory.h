#pragma once

#include "core/util/bytes.h"

#include <memory>

namespace reprowire::platform {

/// Asks the system to back these addresses with memory now, so that later writes cause no page faults. No byte changes.
void prefault(const void* start, std::size_t size);

class PageFile;

/// Memory that is filled once, from its start, while other threads read the filled part.
///
/// If all such memory together exceeds a budget, the filled part is written to a temporary file, which is then mapped
/// at the same addresses. The system keeps only as much of that file in memory as it can spare. If the file cannot be
/// written, the bytes stay in memory, so a full disk loses nothing.
class AppendOnlyPages {
public:
    /// Throws `std::bad_alloc`.
    explicit AppendOnlyPages(std::size_t size);
    AppendOnlyPages(const AppendOnlyPages&) = delete;
    ~AppendOnlyPages();

    void* data() const { return m_data; }
    /// Says that the first `size` bytes will not change any more.
    void noteFilled(std::size_t size);

    /// The filled bytes of all objects that are not in the file.
    static std::size_t bytesInMemory();
    /// Returns the earlier budget.
    static std::size_t setBudget(std::size_t bytes);

private:
    u8* m_data;
    std::size_t m_size;
    std::size_t m_filled = 0;
    /// The number of bytes at the start that are mapped from the file.
    std::size_t m_inFile = 0;
    std::shared_ptr<PageFile> m_file;
    u64 m_fileOffset = 0;
};

} // namespace reprowire::platform
