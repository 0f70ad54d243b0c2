#include "core/platform/file.h"

#include "core/platform/process.h"
#include "core/util/text.h"

#include <QDir>
#include <QUuid>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <optional>
#include <system_error>
#include <tuple>
#include <utility>

namespace reprowire::platform {
namespace {

using FileStatus = struct stat;

std::string errorText(int error)
{
    return std::generic_category().message(error);
}

tl::unexpected<std::string> cannotWrite(const std::string& path, int error)
{
    return failure("cannot write {}: {}", printable(path), errorText(error));
}

FileStatus statusOf(int descriptor)
{
    FileStatus status{};
    fstat(descriptor, &status);
    return status;
}

std::optional<FileStatus> statusAt(const std::string& path)
{
    FileStatus status{};
    return stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

bool isSameFile(const FileStatus& left, const FileStatus& right)
{
    return left.st_dev == right.st_dev && left.st_ino == right.st_ino;
}

/// Unlike `std::filesystem::canonical`, this also follows a link to a file that does not exist yet.
std::string withLinksFollowed(std::filesystem::path path)
{
    constexpr int mostLinks = 40;
    std::error_code error;
    for (int link = 0; link < mostLinks && std::filesystem::is_symlink(path, error); ++link)
        path = path.parent_path() / std::filesystem::read_symlink(path, error);
    return path.string();
}

std::string folderOfFile(const std::string& path)
{
    const std::filesystem::path folder = std::filesystem::path(path).parent_path();
    return folder.empty() ? "." : folder.string();
}

std::string temporaryPathBeside(const std::string& target)
{
    return folderOfFile(target) + "/.reprowire-" + QUuid::createUuid().toString(QUuid::Id128).toStdString();
}

} // namespace

File& File::operator=(File&& other) noexcept
{
    std::swap(m_descriptor, other.m_descriptor);
    std::swap(m_path, other.m_path);
    m_readError = other.m_readError.exchange(m_readError);
    return *this;
}

File::~File()
{
    if (isOpen())
        ::close(m_descriptor);
}

Result<File> File::open(const std::string& path)
{
    // Without O_NONBLOCK, opening a named pipe waits for its writer.
    const int descriptor =
        path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return failure("the file cannot be opened: {}", errorText(errno));
    File file(descriptor, path);
    if (S_ISDIR(statusOf(descriptor).st_mode))
        return failure("this is a folder, not a file");
    if (isatty(descriptor))
        return failure("this is a terminal; pipe a capture in, as in: tcpdump -U -w - | reprowire -");
    return file;
}

Result<File> File::createTemporary(const std::string& folder)
{
    std::string path = (folder.empty() ? QDir::temp() : QDir(QString::fromStdString(folder)))
                           .filePath("reprowire-XXXXXX")
                           .toStdString();
    File file(mkostemp(path.data(), O_CLOEXEC), {});
    if (!file.isOpen())
        return file.writeFailure(errno);
    unlink(path.c_str());
    return file;
}

bool File::isRegular() const
{
    return S_ISREG(statusOf(m_descriptor).st_mode);
}

u64 File::size() const
{
    return static_cast<u64>(statusOf(m_descriptor).st_size);
}

std::size_t File::readAt(u64 offset, std::span<u8> into) const
{
    std::size_t total = 0;
    while (total < into.size()) {
        const ssize_t count =
            pread(m_descriptor, &into[total], into.size() - total, static_cast<off_t>(offset + total));
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            m_readError = errno;
        if (count <= 0)
            break;
        total += static_cast<std::size_t>(count);
    }
    return total;
}

std::size_t File::read(std::span<u8> into) const
{
    while (true) {
        const ssize_t count = ::read(m_descriptor, into.data(), into.size());
        if (count >= 0)
            return static_cast<std::size_t>(count);
        if (errno == EAGAIN) {
            waitUntilReadable(-1);
        } else if (errno != EINTR) {
            m_readError = errno;
            return 0;
        }
    }
}

bool File::waitUntilReadable(int milliseconds) const
{
    pollfd request{m_descriptor, POLLIN, 0};
    int ready = 0;
    while ((ready = poll(&request, 1, milliseconds)) < 0 && errno == EINTR) {
    }
    return ready > 0;
}

Result<> File::checkReads() const
{
    if (m_readError != 0)
        return failure("the file cannot be read: {}", errorText(m_readError));
    return {};
}

Result<> File::append(ByteView bytes) const
{
    if (const std::error_code error = writeAll(m_descriptor, asText(bytes)))
        return writeFailure(error.value());
    return {};
}

Result<> File::truncate(u64 size) const
{
    if (ftruncate(m_descriptor, static_cast<off_t>(size)) != 0)
        return writeFailure(errno);
    return {};
}

Result<> File::sync() const
{
    // EINVAL means that the file is of a kind that cannot be synchronized, such as a pipe.
    if (fsync(m_descriptor) != 0 && errno != EINVAL)
        return writeFailure(errno);
    return {};
}

Result<> File::close()
{
    if (::close(std::exchange(m_descriptor, -1)) != 0)
        return writeFailure(errno);
    return {};
}

tl::unexpected<std::string> File::writeFailure(int error) const
{
    if (!m_path.empty())
        return cannotWrite(m_path, error);
    return failure("cannot write a temporary file in {}: {}; set TMPDIR to use another folder",
                   printable(QDir::tempPath().toStdString()), errorText(error));
}

OutputFile::OutputFile(OutputFile&& other) noexcept
    : m_file(std::move(other.m_file)),
      m_target(std::move(other.m_target)),
      m_temporaryPath(std::exchange(other.m_temporaryPath, {})),
      m_state(std::move(other.m_state))
{
}

OutputFile::~OutputFile()
{
    if (!m_temporaryPath.empty())
        unlink(m_temporaryPath.c_str());
}

Result<OutputFile> OutputFile::create(const std::string& path)
{
    const std::optional<FileStatus> old = statusAt(path);
    if (!old && (errno != ENOENT || path.empty()))
        return cannotWrite(path, errno);
    const std::string target = withLinksFollowed(path);
    if (!old)
        return createReplacement(path, target);

    const auto writeDirectly = [&](int descriptor) -> Result<OutputFile> {
        if (descriptor < 0)
            return cannotWrite(path, errno);
        return OutputFile(File(descriptor, path), {});
    };
    // With `--html /dev/stdout >> log`, the bytes belong at the position of standard output in that file.
    for (const int standard : {STDOUT_FILENO, STDERR_FILENO}) {
        if (target != path && isSameFile(*old, statusOf(standard)))
            return writeDirectly(fcntl(standard, F_DUPFD_CLOEXEC, 0));
    }
    // A link in /proc can lead to a file that has been deleted, which has no path to replace.
    const std::optional<FileStatus> atTarget = statusAt(target);
    if (!S_ISREG(old->st_mode) || !atTarget || !isSameFile(*old, *atTarget))
        return writeDirectly(::open(path.c_str(), O_WRONLY | O_TRUNC | O_NOCTTY | O_CLOEXEC));
    // Renaming needs only the right to change the folder, so it would replace a write-protected file.
    if (faccessat(AT_FDCWD, target.c_str(), W_OK, AT_EACCESS) != 0)
        return cannotWrite(path, errno);

    Result<OutputFile> output = createReplacement(path, target);
    if (output) {
        // Only root may keep another user as the owner, and some file systems have no owners or permissions.
        const int descriptor = output->m_file.m_descriptor;
        if (fchown(descriptor, old->st_uid, old->st_gid) != 0)
            std::ignore = fchown(descriptor, geteuid(), old->st_gid);
        fchmod(descriptor, old->st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    return output;
}

Result<OutputFile> OutputFile::createReplacement(const std::string& path, const std::string& target)
{
    constexpr mode_t readAndWriteForAll = 0666;
    OutputFile output(File(-1, path), target);
    int& descriptor = output.m_file.m_descriptor;
    // A file without a name leaves nothing behind even if the program is killed. Naming it later needs /proc.
    if (access("/proc/self/fd", X_OK) == 0)
        descriptor = ::open(folderOfFile(target).c_str(), O_RDWR | O_TMPFILE | O_CLOEXEC, readAndWriteForAll);
    if (descriptor >= 0)
        return output;
    std::string temporaryPath = temporaryPathBeside(target);
    descriptor = ::open(temporaryPath.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, readAndWriteForAll);
    if (descriptor < 0)
        return cannotWrite(path, errno);
    output.m_temporaryPath = std::move(temporaryPath);
    return output;
}

Result<> OutputFile::write(ByteView bytes)
{
    if (m_state)
        m_state = m_file.append(bytes);
    return m_state;
}

Result<> OutputFile::sync()
{
    if (m_state)
        m_state = m_file.sync();
    return m_state;
}

Result<> OutputFile::commit()
{
    if (sync())
        m_state = m_target.empty() ? m_file.close() : replaceTarget();
    return m_state;
}

Result<File> OutputFile::commitAndKeepOpen()
{
    File kept(-1, m_file.m_path);
    kept.m_descriptor = fcntl(m_file.m_descriptor, F_DUPFD_CLOEXEC, 0);
    if (!kept.isOpen())
        return kept.writeFailure(errno);
    return commit().map([&] { return std::move(kept); });
}

Result<> OutputFile::replaceTarget()
{
    const std::string folder = folderOfFile(m_target);
    if (m_temporaryPath.empty()) {
        // `linkat` cannot replace a file, so the new file first gets a temporary name.
        const std::string unnamed = "/proc/self/fd/" + std::to_string(m_file.m_descriptor);
        std::string temporaryPath = temporaryPathBeside(m_target);
        if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, temporaryPath.c_str(), AT_SYMLINK_FOLLOW) != 0)
            return m_file.writeFailure(errno);
        m_temporaryPath = std::move(temporaryPath);
    }
    if (Result<> closed = m_file.close(); !closed)
        return closed;
    if (rename(m_temporaryPath.c_str(), m_target.c_str()) != 0)
        return m_file.writeFailure(errno);
    m_temporaryPath.clear();
    // This makes the new name survive a power cut. If it fails, the path still holds one complete file.
    if (const File directory(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), {}); directory.isOpen())
        fsync(directory.m_descriptor);
    return {};
}

Result<Bytes> readWhole(const std::string& path, std::size_t largest)
{
    return File::open(path).and_then([&](const File& file) -> Result<Bytes> {
        Bytes content;
        std::array<u8, 65536> block{};
        const auto isTooLarge = [&] { return std::max<u64>(content.size(), file.size()) > largest; };
        // A named pipe reads as empty until it has a writer, so each read waits first.
        while (!isTooLarge() && file.waitUntilReadable(-1)) {
            const std::size_t count = file.read(block);
            if (count == 0)
                break;
            append(content, std::span(block).first(count));
        }
        if (isTooLarge())
            return failure("the file is larger than the limit of {} MB", largest >> 20);
        return file.checkReads().map([&] { return std::move(content); });
    });
}

Result<> writeWhole(const std::string& path, std::string_view content)
{
    return OutputFile::create(path).and_then(
        [&](OutputFile&& file) { return file.write(asBytes(content)).and_then([&] { return file.commit(); }); });
}

} // namespace reprowire::platform
