#include "core/capture/file.h"

#include <QDir>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/util/text.h"
#include <QSaveFile>
#include <system_error>

namespace reprowire::capture {
namespace {

std::string lastError()
{
    return std::generic_category().message(errno);
}

struct stat statusOf(int descriptor)
{
    struct stat status {};
    fstat(descriptor, &status);
    return status;
}

} // namespace

File& File::operator=(File&& other) noexcept
{
    std::swap(m_descriptor, other.m_descriptor);
    return *this;
}

File::~File()
{
    if (isOpen())
        close(m_descriptor);
}

Result<File> File::open(const std::string& path)
{
    // Without O_NONBLOCK, opening a named pipe waits for its writer.
    File file(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                          : ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!file.isOpen())
        return failure("cannot be opened: {}", lastError());
    if (S_ISDIR(statusOf(file.m_descriptor).st_mode))
        return failure("this is a folder, not a file");
    if (isatty(file.m_descriptor))
        return failure("this is a terminal; pipe a capture in, as in: tcpdump -U -w - | reprowire -");
    return file;
}

Result<File> File::create(const std::string& path)
{
    File file(::open(path.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!file.isOpen())
        return failure("cannot write {}: {}", path, lastError());
    return file;
}

Result<File> File::extend(const std::string& path)
{
    File file(::open(path.c_str(), O_RDWR | O_APPEND | O_CLOEXEC));
    if (!file.isOpen())
        return failure("cannot write {}: {}", path, lastError());
    return file;
}

Result<File> File::createTemporary()
{
    std::string path = QDir::temp().filePath("reprowire-XXXXXX").toStdString();
    File file(mkostemp(path.data(), O_CLOEXEC));
    if (!file.isOpen())
        return failure("cannot make a temporary file in {}: {}", QDir::tempPath().toStdString(), lastError());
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
    const ssize_t count = pread(m_descriptor, into.data(), into.size(), static_cast<off_t>(offset));
    return static_cast<std::size_t>(std::max<ssize_t>(count, 0));
}

bool File::waitUntilReadable(int milliseconds) const
{
    pollfd request{m_descriptor, POLLIN, 0};
    return poll(&request, 1, milliseconds) > 0;
}

i64 File::read(std::span<u8> into) const
{
    return ::read(m_descriptor, into.data(), into.size());
}

Result<> File::append(ByteView bytes) const
{
    while (!bytes.empty()) {
        const ssize_t count = write(m_descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR)
            return failure("cannot write the capture to disk: {}", lastError());
        bytes = bytes.subspan(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    return {};
}

Result<Bytes> readWhole(const std::string& path, std::size_t largest)
{
    return File::open(path).and_then([&](const File& file) -> Result<Bytes> {
        Bytes content;
        std::array<u8, 65536> block{};
        i64 count = 0;
        while (std::max<u64>(content.size(), file.size()) <= largest && file.waitUntilReadable(-1) &&
               (count = file.read(block)) > 0)
            append(content, std::span(block).first(static_cast<std::size_t>(count)));
        if (std::max<u64>(content.size(), file.size()) > largest)
            return failure("it is larger than the limit of {} MB", largest >> 20);
        if (count < 0)
            return failure("it cannot be read");
        return content;
    });
}

Result<> writeWhole(const std::string& path, std::string_view content)
{
    QSaveFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::WriteOnly) || file.write(content.data(), std::ssize(content)) < 0 || !file.commit())
        return failure("cannot write {}: {}", printable(path), file.errorString().toStdString());
    return {};
}

ByteView FileWindow::refill(u64 offset, std::size_t size)
{
    constexpr std::size_t inOrder = std::size_t{128} << 10;
    constexpr std::size_t scattered = 2048;
    // To read a cut frame again must not grow the buffer, into which views point.
    const bool follows = offset > m_offset && offset < m_offset + m_size + scattered;
    const std::size_t wanted = std::max(size, follows ? inOrder : scattered);
    if (m_buffer.size() < wanted)
        m_buffer.resize(wanted);
    m_offset = offset;
    m_size = m_file->readAt(offset, std::span(m_buffer).first(wanted));
    return {m_buffer.data(), std::min(size, m_size)};
}

} // namespace reprowire::capture
