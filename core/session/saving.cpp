#include "core/session/saving.h"

#include "core/analysis/extract.h"
#include "core/capture/save.h"
#include "core/util/text.h"

#include <QFileInfo>

namespace reprowire::session {
namespace {

void markFrames(const index::Store& store, index::AssemblyId assembly, std::vector<bool>& needed)
{
    if (assembly == 0)
        return;
    for (const net::Extent& extent : store.extentsOf(assembly))
        needed[extent.frame] = true;
}

std::vector<u32> framesOf(const index::Store& store, const Rows& rows, u32 frameCount)
{
    std::vector<bool> needed(frameCount);
    for (const index::RowId id : rows) {
        const index::Row& row = store.rows[id];
        needed[row.frame] = true;
        markFrames(store, row.assembly, needed);
        if (!row.completesSample)
            continue;
        u32 next =
            store.samples.partitionPoint([&](const index::ReassembledSample& sample) { return sample.row < id; });
        for (; next < store.samples.size() && store.samples[next].row == id; ++next)
            markFrames(store, store.samples[next].assembly, needed);
    }
    // A part of a sample or a stream is readable only with the whole datagram that carried it.
    std::vector<bool> carriers = needed;
    const auto keepWhole = [&](u32 frame, index::AssemblyId datagram) {
        const net::Extents parts = datagram ? store.extentsOf(datagram) : net::Extents();
        if (needed[frame] ||
            std::any_of(parts.begin(), parts.end(), [&](const net::Extent& part) { return needed[part.frame]; }))
            markFrames(store, datagram, carriers);
    };
    for (u32 frame = 0; frame < frameCount; ++frame)
        keepWhole(frame, store.frames[frame].datagram);
    for (u32 i = 0; i < store.encapsulated.size() && store.encapsulated[i].carrier < frameCount; ++i)
        keepWhole(store.encapsulated[i].carrier, store.encapsulated[i].frame.datagram);
    for (u32 i = 0; i < store.encapsulated.size() && store.encapsulated[i].carrier < frameCount; ++i) {
        if (carriers[store.encapsulated[i].carrier])
            markFrames(store, store.encapsulated[i].origin.segments, carriers);
    }
    std::vector<u32> frames;
    for (u32 frame = 0; frame < frameCount; ++frame) {
        if (carriers[frame])
            frames.push_back(frame);
    }
    return frames;
}

Result<> write(const index::Snapshot& snapshot, const capture::SaveOptions& options, const std::string& path,
               CancelToken& token)
{
    return platform::OutputFile::create(path).and_then([&](platform::OutputFile&& file) {
        return writePcapng(*snapshot.store->source, options, file, token.cancelled).and_then([&](u64 /*end*/) {
            return file.commit();
        });
    });
}

} // namespace

capture::SaveOptions saveOptionsFor(const index::Snapshot& snapshot, const std::optional<Rows>& only)
{
    const index::Store& store = *snapshot.store;
    capture::SaveOptions options{store.frames.size()};
    if (only)
        options.frames = framesOf(store, *only, options.frameCount);
    options.comments = snapshot.annotations->comments;
    for (u32 i = 0; i < store.comments.size(); ++i)
        options.comments.emplace(store.comments[i].frame, store.comments[i].text);
    return options;
}

Result<> save(const index::Snapshot& snapshot, const std::optional<Rows>& only, const std::string& path,
              CancelToken& token)
{
    return write(snapshot, saveOptionsFor(snapshot, only), path, token);
}

Result<> saveExtract(const index::Snapshot& snapshot, const Extract& extract, const std::string& path,
                     CancelToken& token)
{
    capture::SaveOptions options = saveOptionsFor(snapshot, extract.rows);
    if (const std::size_t frames = options.frames ? options.frames->size() : 0; frames < options.frameCount)
        options.sectionComments = analysis::ExtractNote::commentsFor(frames, extract.findings);
    return write(snapshot, options, path, token);
}

Result<std::unique_ptr<Session>> readForFindings(const std::string& path, Options options, const CancelToken& token)
{
    if (!QFileInfo(QString::fromStdString(path)).isFile())
        return failure("the output cannot be read again");
    options.analyses = true;
    options.timelines = options.groupsRows = false;
    return Session::open(path, std::move(options))
        .and_then([&](std::unique_ptr<Session> written) -> Result<std::unique_ptr<Session>> {
            while (!written->status(std::chrono::milliseconds(50)).isOver()) {
                if (token.cancelled)
                    return failure("reading was stopped");
            }
            if (!written->status().whole)
                return failure("the output cannot be read again");
            return written;
        });
}

Result<std::shared_ptr<capture::Source>> withAddedFrames(const index::Snapshot& snapshot,
                                                         const capture::AddedFrames& frames, Nanoseconds end,
                                                         CancelToken& token)
{
    const std::shared_ptr<capture::Source>& source = snapshot.store->source;
    capture::SaveOptions all = saveOptionsFor(snapshot, {});
    return source->replacedBy(
        capture::followedBy(source, all.frameCount, std::move(all.comments), sectionOf(frames, end)), token.cancelled);
}

Result<> exportTo(const index::Snapshot& snapshot, const std::string& path, std::string_view content)
{
    return exportTo(snapshot, path, [&](platform::OutputFile& file) { return file.write(asBytes(content)); });
}

Result<> exportTo(const index::Snapshot& snapshot, const std::string& path,
                  const std::function<Result<>(platform::OutputFile&)>& write)
{
    if (snapshot.store->source->comesFrom(path))
        return failure("{} is the capture itself; choose another name", printable(path));
    // The capture is checked again at the end, because `write` may read it.
    const auto checkCapture = [&] { return snapshot.store->source->checkFile(); };
    return checkCapture()
        .and_then([&] { return platform::OutputFile::create(path); })
        .and_then([&](platform::OutputFile&& file) {
            return write(file).and_then(checkCapture).and_then([&] { return file.commit(); });
        });
}

} // namespace reprowire::session
