#include "core/capture/source.h"
#include "core/capture/blf.h"
#include "core/capture/merged_input.h"
#include "core/util/text.h"

#include <QThread>
#include <filesystem>

namespace reprowire::capture {

Source::Source(Kind kind) : m_kind(kind), m_feed(std::make_shared<Feed>()) {}

Source::~Source()
{
    if (const std::lock_guard lock(m_feed->writing); m_feed->target != this)
        return;
    stop();
    m_feed->thread->wait();
    // TSan cannot see that wait, but it sees this.
    const std::lock_guard lock(m_feed->mutex);
}

Result<std::unique_ptr<Source>> Source::open(const std::string& path)
{
    return File::open(path).map([&](File file) {
        std::array<u8, 4> head{};
        file.readAt(0, head);
        const Kind kind = !file.isRegular()                   ? Kind::Pipe
                          : isBlf(head) || isCompressed(file) ? Kind::PackedFile
                                                              : Kind::PlainFile;
        std::unique_ptr<Source> source(new Source(kind));
        source->m_paths = {path};
        if (kind == Kind::PlainFile) {
            source->m_available = file.size();
            source->m_file = std::move(file);
        } else {
            source->spool(convertBlf(unpack(std::move(file))), {});
        }
        return source;
    });
}

Result<std::unique_ptr<Source>> Source::merge(const std::vector<std::string>& paths)
{
    constexpr std::size_t mostFiles = 256;
    if (paths.size() > mostFiles)
        return failure("{} files are more than the {} that can be merged", paths.size(), mostFiles);
    std::vector<MergedPart> parts;
    for (const std::string& path : paths) {
        Result<std::unique_ptr<Source>> part = open(path);
        if (!part || (*part)->isOpenEnded())
            return failure("{}: {}", printable(path), part ? "a pipe cannot be merged with files" : part.error());
        parts.push_back({std::filesystem::path(path).filename(), std::move(*part)});
    }
    std::unique_ptr<Source> source(new Source(Kind::PackedFile));
    source->m_paths = paths;
    source->spool(mergeByTime(std::move(parts)), {});
    return source;
}

std::unique_ptr<Source> Source::follow(std::unique_ptr<Input> live, std::string spoolPath)
{
    std::unique_ptr<Source> source(new Source(Kind::Live));
    source->spool(std::move(live), std::move(spoolPath));
    return source;
}

std::optional<double> Source::progressAt(u64 offset) const
{
    const std::optional<double> arrived = m_feed->input ? m_feed->input->progress() : 1.0;
    if (!arrived)
        return std::nullopt;
    return *arrived * static_cast<double>(offset) / static_cast<double>(std::max<u64>(available(), 1));
}

bool Source::comesFrom(const std::string& path) const
{
    std::error_code missing;
    return std::any_of(m_paths.begin(), m_paths.end(),
                       [&](const std::string& own) { return std::filesystem::equivalent(own, path, missing); });
}

std::string Source::error() const
{
    const std::lock_guard lock(m_feed->mutex);
    return m_feed->error;
}

void Source::spool(std::unique_ptr<Input> input, std::string path)
{
    Feed& feed = *m_feed;
    feed.input = std::move(input);
    feed.ended = false;
    feed.target = this;
    // A QThread, because the live input uses QProcess.
    feed.thread.reset(QThread::create([&feed, path = std::move(path)] {
        const auto output = [&](ByteView bytes) {
            const std::lock_guard lock(feed.writing);
            return feed.target->append(bytes, path);
        };
        const Result<> copied = feed.input->copyTo(output, feed.stop);
        const std::lock_guard lock(feed.mutex);
        feed.ended = true;
        feed.error = copied ? std::string() : copied.error();
        feed.changed.notify_all();
    }));
    feed.thread->start();
}

Result<std::shared_ptr<Source>> Source::passOn(u64 offset, const std::string& path)
{
    Result<File> file = File::extend(path);
    if (!file)
        return tl::make_unexpected(file.error());
    const std::shared_ptr<Source> next(new Source(m_kind));
    next->m_available = file->size();
    next->m_file = std::move(*file);

    const std::lock_guard lock(m_feed->writing);
    Bytes block(std::size_t{1} << 20);
    while (offset < available()) {
        const std::size_t size =
            m_file.readAt(offset, std::span(block).first(std::min<u64>(block.size(), available() - offset)));
        if (const Result<> copied =
                size ? next->append(ByteView(block).first(size), path) : failure("the capture on disk cannot be read");
            !copied)
            return tl::make_unexpected(copied.error());
        offset += size;
    }
    next->m_feed = m_feed;
    m_feed->target = next.get();
    return next;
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
        const std::lock_guard lock(m_feed->mutex);
        m_available += bytes.size();
        m_feed->changed.notify_all();
    });
}

bool Source::wait(u64 size, const std::atomic<bool>& cancel) const
{
    std::unique_lock lock(m_feed->mutex);
    while (available() < size && !m_feed->ended && !cancel)
        m_feed->changed.wait_for(lock, std::chrono::milliseconds(20));
    return available() >= size;
}

} // namespace reprowire::capture
