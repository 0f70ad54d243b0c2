#include "core/capture/source.h"
#include "core/capture/blf.h"
#include "core/capture/merged_input.h"
#include "core/capture/pcapng.h"
#include "core/util/exceptions.h"
#include "core/util/text.h"

#include <filesystem>

namespace reprowire::capture {

Source::Source(Kind kind) : m_kind(kind), m_spooler(std::make_shared<Spooler>()) {}

Source::~Source()
{
    if (const std::lock_guard lock(m_spooler->writing); m_spooler->target != this)
        return;
    stop();
    if (m_spooler->thread.joinable())
        m_spooler->thread.join();
}

Result<std::unique_ptr<Source>> Source::open(const std::string& path)
{
    return platform::File::open(path).map([&](platform::File file) {
        std::array<u8, 4> head{};
        if (file.isRegular())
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

Result<std::unique_ptr<Source>> Source::merge(const std::vector<std::string>& paths, MergePlanner plan)
{
    constexpr std::size_t mostFiles = 256;
    if (paths.size() > mostFiles)
        return failure("{} files are more than the {} that can be merged", paths.size(), mostFiles);
    const std::vector<std::string> names = distinctNames(paths);
    std::vector<MergedPart> parts;
    for (const std::string& path : paths) {
        Result<std::unique_ptr<Source>> part = open(path);
        if (!part)
            return failure("{}: {}", printable(path), part.error());
        if ((*part)->isOpenEnded())
            return failure("{}: a pipe cannot be merged with files", printable(path));
        parts.push_back({names[parts.size()], std::move(*part)});
    }
    std::unique_ptr<Source> source(new Source(Kind::PackedFile));
    source->m_paths = paths;
    source->spool(mergeByTime(std::move(parts), std::move(plan)), {});
    return source;
}

std::unique_ptr<Source> Source::follow(std::unique_ptr<Input> live, std::string spoolPath)
{
    std::unique_ptr<Source> source(new Source(Kind::Live));
    source->spool(std::move(live), std::move(spoolPath));
    return source;
}

Result<std::shared_ptr<Source>> Source::replacedBy(std::unique_ptr<Input> input, const std::atomic<bool>& cancel) const
{
    const std::shared_ptr<Source> source(new Source(Kind::PackedFile));
    source->m_paths = m_paths;
    source->spool(std::move(input), {});
    source->wait(UINT64_MAX, cancel);
    if (cancel)
        return failure("reading the capture was cancelled");
    return source->check().map([&] { return source; });
}

Result<> Source::insert(ByteView blocks)
{
    const std::lock_guard lock(m_spooler->writing);
    if (m_kind != Kind::Live || m_spooler->hasWrittenAll || available() == 0)
        return failure("the capture is not running");
    return m_spooler->target->append(blocks, {});
}

std::optional<double> Source::progressAt(u64 offset) const
{
    const std::optional<double> arrived = m_spooler->input ? m_spooler->input->progress() : 1.0;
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

std::string Source::endReason() const
{
    if (const Result<> intact = check(); !intact)
        return intact.error();
    const std::lock_guard lock(m_spooler->mutex);
    return m_spooler->damage;
}

Result<> Source::check() const
{
    if (const std::lock_guard lock(m_spooler->mutex); !m_spooler->failure.empty())
        return tl::make_unexpected(m_spooler->failure);
    return checkFile();
}

Result<> Source::checkFile() const
{
    // Before the first bytes have arrived, the spooler's thread may be opening the file.
    const u64 expectedSize = available();
    if (expectedSize == 0)
        return {};
    if (m_file.isRegular() && m_file.size() < expectedSize)
        return failure("the file has changed on disk since it was opened");
    return m_file.checkReads();
}

Result<> Source::finish()
{
    stop();
    wait(UINT64_MAX, false);
    return check();
}

void Source::spool(std::unique_ptr<Input> input, std::string path)
{
    Spooler& spooler = *m_spooler;
    spooler.input = std::move(input);
    spooler.ended = false;
    spooler.target = this;
    try {
        spooler.thread = std::thread(&Spooler::run, &spooler, std::move(path));
    } catch (...) {
        spooler.ended = true;
        spooler.failure = currentExceptionText();
    }
}

void Source::Spooler::run(const std::string& path)
{
    Result<> copied;
    Result<> spooled = catchExceptions([&] {
        Result<> written;
        const auto output = [&](ByteView bytes) {
            const std::lock_guard lock(writing);
            written = target->append(bytes, path);
            return written;
        };
        copied = input->copyTo(output, stop);
        const std::lock_guard lock(writing);
        hasWrittenAll = true;
        return written && !path.empty() && target->m_file.isOpen() ? target->m_file.sync() : written;
    });
    const std::lock_guard lock(mutex);
    ended = true;
    if (!spooled)
        failure = std::move(spooled.error());
    else if (!copied)
        damage = std::move(copied.error());
    changed.notify_all();
}

Result<std::shared_ptr<Source>> Source::continueIn(platform::OutputFile& file, u64 offset)
{
    const std::shared_ptr<Source> next(new Source(m_kind));
    Bytes block(std::size_t{1} << 20);
    // The input is held up below, so the slow part of the commit is done before that.
    Result<> written = file.sync();

    const std::lock_guard lock(m_spooler->writing);
    while (written && offset < available()) {
        const std::size_t size =
            m_file.readAt(offset, std::span(block).first(std::min<u64>(block.size(), available() - offset)));
        written = size > 0 ? file.write(ByteView(block).first(size)) : failure("the capture on disk cannot be read");
        offset += size;
    }
    Result<platform::File> committed = written.and_then([&] { return file.commitAndKeepOpen(); });
    if (!committed)
        return tl::make_unexpected(committed.error());
    next->m_available = committed->size();
    next->m_file = std::move(*committed);
    next->m_spooler = m_spooler;
    m_spooler->target = next.get();
    return next;
}

Result<> Source::createSpoolFile(ByteView firstBytes, const std::string& path)
{
    const auto keep = [&](platform::File&& file) { m_file = std::move(file); };
    if (path.empty())
        return platform::File::createTemporary().map(keep).and_then([&] { return m_file.append(firstBytes); });
    return platform::OutputFile::create(path).and_then([&](platform::OutputFile&& file) {
        return file.write(firstBytes).and_then([&] { return file.commitAndKeepOpen(); }).map(keep);
    });
}

Result<> Source::append(ByteView bytes, const std::string& path)
{
    Result<> written = m_file.isOpen() ? m_file.append(bytes) : createSpoolFile(bytes, path);
    u64 added = written ? bytes.size() : 0;
    if (!written && m_kind == Kind::Live && m_file.isRegular()) {
        // The cut block is removed, so that the file stays a valid capture. If that fails, readers warn of the cut.
        added = pcapng::sizeOfWholeBlocks(clip(bytes, 0, m_file.size() - std::min(m_file.size(), available())));
        std::ignore = m_file.truncate(available() + added);
    }
    const std::lock_guard lock(m_spooler->mutex);
    m_available += added;
    m_spooler->changed.notify_all();
    return written;
}

bool Source::wait(u64 size, const std::atomic<bool>& cancel) const
{
    std::unique_lock lock(m_spooler->mutex);
    while (available() < size && !m_spooler->ended && !cancel)
        m_spooler->changed.wait_for(lock, std::chrono::milliseconds(20));
    return available() >= size;
}

} // namespace reprowire::capture
