#include "core/capture/source.h"

#include <QThread>
#include <filesystem>

namespace reprowire::capture {

Source::Source(Kind kind) : m_kind(kind) {}

Source::~Source()
{
    stop();
    if (m_thread)
        m_thread->wait();
}

Result<std::unique_ptr<Source>> Source::open(const std::string& path)
{
    return File::open(path).map([&](File file) {
        const Kind kind = !file.isRegular() ? Kind::Pipe : isCompressed(file) ? Kind::PackedFile : Kind::PlainFile;
        std::unique_ptr<Source> source(new Source(kind));
        source->m_path = path;
        if (kind == Kind::PlainFile) {
            source->m_available = file.size();
            source->m_file = std::move(file);
        } else {
            source->spool(unpack(std::move(file)), {});
        }
        return source;
    });
}

std::unique_ptr<Source> Source::follow(std::unique_ptr<Input> live, std::string spoolPath)
{
    std::unique_ptr<Source> source(new Source(Kind::Live));
    source->spool(std::move(live), std::move(spoolPath));
    return source;
}

std::optional<double> Source::progressAt(u64 offset) const
{
    const std::optional<double> arrived = m_input ? m_input->progress() : 1.0;
    if (!arrived)
        return std::nullopt;
    return *arrived * static_cast<double>(offset) / static_cast<double>(std::max<u64>(available(), 1));
}

bool Source::comesFrom(const std::string& path) const
{
    std::error_code missing;
    return std::filesystem::equivalent(m_path, path, missing);
}

std::string Source::error() const
{
    const std::lock_guard lock(m_mutex);
    return m_error;
}

void Source::spool(std::unique_ptr<Input> input, std::string path)
{
    m_input = std::move(input);
    m_ended = false;
    // A QThread, because the live input uses QProcess.
    m_thread.reset(QThread::create([this, path = std::move(path)] {
        const Result<> copied = m_input->copyTo([&](ByteView bytes) { return append(bytes, path); }, m_stop);
        const std::lock_guard lock(m_mutex);
        m_ended = true;
        m_error = copied ? std::string() : copied.error();
        m_changed.notify_all();
    }));
    m_thread->start();
}

Result<> Source::append(ByteView bytes, const std::string& path)
{
    if (!m_file.isOpen()) {
        Result<File> created = path.empty() ? File::createTemporary() : File::create(path);
        if (!created)
            return tl::make_unexpected(created.error());
        m_file = std::move(*created);
    }
    return m_file.append(bytes).map([&] {
        const std::lock_guard lock(m_mutex);
        m_available += bytes.size();
        m_changed.notify_all();
    });
}

bool Source::wait(u64 size, const std::atomic<bool>& cancel) const
{
    std::unique_lock lock(m_mutex);
    while (available() < size && !m_ended && !cancel)
        m_changed.wait_for(lock, std::chrono::milliseconds(20));
    return available() >= size;
}

} // namespace reprowire::capture
