#pragma once

#include "core/util/bytes.h"
#include "core/util/result.h"

#include <atomic>
#include <string>

namespace reprowire::platform {

/// An open file. Reads are by position, so threads can share the file, and a file that shrinks only gives fewer bytes.
class File {
public:
    File() = default;
    File(File&& other) noexcept { *this = std::move(other); }
    File& operator=(File&& other) noexcept;
    ~File();

    /// Opens a file for reading. The path "-" means standard input.
    static Result<File> open(const std::string& path);
    /// Creates a file in the temporary folder, or in the given one. It has no name, so the system deletes it when it is
    /// closed.
    static Result<File> createTemporary(const std::string& folder = {});

    bool isOpen() const { return m_descriptor >= 0; }
    /// False for a pipe or a device.
    bool isRegular() const;
    u64 size() const;

    /// Returns the number of bytes read, which is less than asked for at the end of the file and after an error.
    std::size_t readAt(u64 offset, std::span<u8> into) const;
    /// Reads at the file's own position. Returns 0 at the end of the file and after an error.
    std::size_t read(std::span<u8> into) const;
    /// Waits up to that long, and says whether `read` would now return at once.
    bool waitUntilReadable(int milliseconds) const;
    /// Fails if any read so far has failed. Thus a reader checks once at its end, and not after every frame.
    Result<> checkReads() const;

    /// After a failure, which names the file and the cause, the file may end with a part of the bytes.
    Result<> append(ByteView bytes) const;
    Result<> truncate(u64 size) const;
    /// Waits until the disk has the data. Some file systems report a full disk only now.
    Result<> sync() const;

private:
    friend class OutputFile;
    friend class PageFile;

    File(int descriptor, std::string path) : m_descriptor(descriptor), m_path(std::move(path)) {}
    Result<> close();
    tl::unexpected<std::string> writeFailure(int error) const;

    int m_descriptor = -1;
    /// For messages. It is empty for a temporary file.
    std::string m_path;
    mutable std::atomic<int> m_readError = 0;
};

/// The one way in which Reprowire writes a file. The bytes go to a temporary file in the same folder, which replaces
/// the old file only if every step has succeeded. Without `commit`, the old file stays and the temporary file is
/// deleted.
///
/// A symbolic link is followed, and the permissions of the old file are kept. A pipe, a device and the file behind
/// /dev/stdout cannot be replaced, so they are written directly.
class OutputFile {
public:
    OutputFile(OutputFile&& other) noexcept;
    ~OutputFile();

    static Result<OutputFile> create(const std::string& path);

    /// After one failure, every later call fails too, so a cut file can never be committed.
    Result<> write(ByteView bytes);
    /// Sends the bytes so far to the disk, which makes the later `commit` quick.
    Result<> sync();
    Result<> commit();
    /// Commits a file that will go on growing, such as a live capture, and returns it for appending and reading.
    Result<File> commitAndKeepOpen();

private:
    OutputFile(File file, std::string target) : m_file(std::move(file)), m_target(std::move(target)) {}
    static Result<OutputFile> createReplacement(const std::string& path, const std::string& target);
    Result<> replaceTarget();

    File m_file;
    /// The path to replace, with links resolved. It is empty for a file that is written directly.
    std::string m_target;
    /// It is empty while the temporary file has no name.
    std::string m_temporaryPath;
    Result<> m_state;
};

/// Refuses a file of more than `largest` bytes.
Result<Bytes> readWhole(const std::string& path, std::size_t largest);
/// Writes the content through an `OutputFile`.
Result<> writeWhole(const std::string& path, std::string_view content);

} // namespace reprowire::platform
