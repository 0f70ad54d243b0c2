#include "core/platform/memory.h"

#include "core/platform/file.h"

#include <QtGlobal>

#include <mutex>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <unistd.h>

namespace reprowire::platform {
namespace {

std::atomic<std::size_t> pageBudget = std::size_t{512} << 20;
std::atomic<std::size_t> filledInMemory = 0;

std::size_t pageSize()
{
    static const auto size = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    return size;
}

} // namespace

/// The temporary file that all `AppendOnlyPages` share. Each has a range of its own, and unused parts are holes.
class PageFile {
public:
    explicit PageFile(File file) : m_file(std::move(file)) {}

    /// Null if the file cannot be created, or has too many users.
    static std::shared_ptr<PageFile> shared()
    {
        // Each user takes up to two mappings, and Linux allows a process 65,530.
        constexpr long mostUsers = 20'000;
        static std::mutex mutex;
        static std::weak_ptr<PageFile> latest;
        const std::lock_guard lock(mutex);
        if (const std::shared_ptr<PageFile> open = latest.lock())
            return open.use_count() < mostUsers ? open : nullptr;
        // On many systems /tmp is itself in memory.
        Result<File> file = File::createTemporary(qEnvironmentVariable("TMPDIR", "/var/tmp").toStdString());
        std::shared_ptr<PageFile> created = file ? std::make_shared<PageFile>(std::move(*file)) : nullptr;
        latest = created;
        return created;
    }

    u64 reserve(std::size_t size) { return m_end.fetch_add((size / pageSize() + 1) * pageSize()); }

    /// Returns false if the pages have stayed in memory.
    bool takeOver(std::span<u8> pages, u64 offset) const
    {
        // A live capture and the user's own files need room on the same disk.
        constexpr u64 leftFree = u64{1} << 30;
        const int descriptor = m_file.m_descriptor;
        const auto position = static_cast<off_t>(offset);
        struct statvfs disk {};
        return fstatvfs(descriptor, &disk) == 0 && u64{disk.f_bavail} * disk.f_frsize > leftFree &&
               pwrite(descriptor, pages.data(), pages.size(), position) == std::ssize(pages) &&
               mmap(pages.data(), pages.size(), PROT_READ, MAP_SHARED | MAP_FIXED, descriptor, position) != MAP_FAILED;
    }

    void release(u64 offset, std::size_t size) const
    {
        fallocate(m_file.m_descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, static_cast<off_t>(offset),
                  static_cast<off_t>(size));
    }

private:
    File m_file;
    std::atomic<u64> m_end = 0;
};

void prefault(const void* start, std::size_t size)
{
    const std::size_t page = pageSize();
    // Before Linux 5.14 this fails, and the pages come when they are used.
    if (void* aligned = const_cast<void*>(start); std::align(page, 1, aligned, size))
        madvise(aligned, size, MADV_POPULATE_WRITE);
}

AppendOnlyPages::AppendOnlyPages(std::size_t size)
    : m_data(static_cast<u8*>(
          mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))),
      m_size(size)
{
    if (m_data == MAP_FAILED)
        throw std::bad_alloc();
}

AppendOnlyPages::~AppendOnlyPages()
{
    // Other threads of the process cannot get memory while pages are unmapped, so that is done in short steps.
    constexpr std::size_t step = std::size_t{16} << 20;
    for (std::size_t offset = 0; offset < m_size; offset += step)
        munmap(m_data + offset, std::min(step, m_size - offset));
    filledInMemory -= m_filled - m_inFile;
    if (m_file)
        m_file->release(m_fileOffset, m_size);
}

void AppendOnlyPages::noteFilled(std::size_t size)
{
    constexpr std::size_t largestStep = std::size_t{4} << 20;
    filledInMemory += size - std::exchange(m_filled, size);
    const std::size_t due = std::min(size / pageSize() * pageSize() - m_inFile, 2 * largestStep);
    const bool isWorthACall = due > 0 && (size == m_size || due >= std::min(m_size / 16, largestStep));
    if (!isWorthACall || filledInMemory <= pageBudget)
        return;
    if (!m_file && (m_file = PageFile::shared()))
        m_fileOffset = m_file->reserve(m_size);
    if (m_file && m_file->takeOver({m_data + m_inFile, due}, m_fileOffset + m_inFile)) {
        m_inFile += due;
        filledInMemory -= due;
    }
}

std::size_t AppendOnlyPages::bytesInMemory()
{
    return filledInMemory;
}

std::size_t AppendOnlyPages::setBudget(std::size_t bytes)
{
    return pageBudget.exchange(bytes);
}

} // namespace reprowire::platform
