#pragma once

#include "core/util/bytes.h"
#include "core/util/result.h"

#include <utility>

namespace reprowire::capture {

/// An open file. Reads are positional, so threads can share it, and a file that shrinks only gives fewer bytes.
class File {
public:
    File() = default;
    File(File&& other) noexcept : m_descriptor(std::exchange(other.m_descriptor, -1)) {}
    File& operator=(File&& other) noexcept;
    ~File();

    /// "-" is standard input.
    static Result<File> open(const std::string& path);
    static Result<File> create(const std::string& path);
    /// One that is there, to append to.
    static Result<File> extend(const std::string& path);
    /// Has no name, and goes when it is closed.
    static Result<File> createTemporary();

    bool isOpen() const { return m_descriptor >= 0; }
    /// False for a pipe.
    bool isRegular() const;
    u64 size() const;
    /// The number of bytes read.
    std::size_t readAt(u64 offset, std::span<u8> into) const;
    /// Whether `read` would return at once, after waiting up to that long.
    bool waitUntilReadable(int milliseconds) const;
    /// Reads at the file's own position; 0 at its end, and negative on failure.
    i64 read(std::span<u8> into) const;
    Result<> append(ByteView bytes) const;

private:
    explicit File(int descriptor) : m_descriptor(descriptor) {}

    int m_descriptor = -1;
};

/// Refuses a file of more than `largest` bytes.
Result<Bytes> readWhole(const std::string& path, std::size_t largest);
/// Writes all of it or nothing.
Result<> writeWhole(const std::string& path, std::string_view content);

/// One thread's view of a file. It reads ahead when access is in order.
class FileWindow {
public:
    explicit FileWindow(const File& file) : m_file(&file) {}

    /// Valid until the next call. Shorter than asked for at the end of the file.
    ByteView view(u64 offset, std::size_t size)
    {
        if (offset < m_offset || offset + size > m_offset + m_size) [[unlikely]]
            return refill(offset, size);
        return {m_buffer.data() + (offset - m_offset), size};
    }

private:
    ByteView refill(u64 offset, std::size_t size);

    const File* m_file;
    Bytes m_buffer;
    u64 m_offset = 0;
    std::size_t m_size = 0;
};

} // namespace reprowire::capture
