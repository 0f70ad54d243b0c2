#include "core/session/ring.h"

#include "core/session/context.h"
#include "core/session/saving.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/value_text.h"

namespace reprowire::session {

Result<Ring::Limit> Ring::Limit::parse(std::string_view text)
{
    text = trimmed(text);
    if (text.empty())
        return Limit();
    const std::size_t unit = text.size() - std::min<std::size_t>(text.size(), 2);
    Limit limit{0, parseDuration(text).value_or(0)};
    for (const auto& [name, size] : {std::pair("kB", 1'000U), {"MB", 1'000'000U}, {"GB", 1'000'000'000U}}) {
        if (equalIgnoringCase(text.substr(unit), name))
            limit = {wire::parseUnsigned(trimmed(text.substr(0, unit)), UINT32_MAX).value_or(0) * size};
    }
    // A number without a unit could be a size or a time, and so could "500M".
    const bool isAmbiguous = std::isdigit(static_cast<unsigned char>(text.back())) || text.back() == 'M';
    if ((limit.bytes == 0 && limit.time <= 0) || isAmbiguous)
        return failure("\"{}\" is not a size or a time, such as 500MB or 10min", printable(text));
    return limit;
}

std::unique_ptr<Session> Ring::poll(Session& session)
{
    if (m_next) {
        if (const Status status = m_next->status(); status.frames < m_rotation.count && !status.isOver())
            return nullptr;
        std::unique_ptr<Session> next = std::move(m_next);
        next->annotate(renumbered(session.annotations()));
        return next->options() == session.options() ? std::move(next) : next->reread(session.options());
    }
    if (m_job && m_job->isDone()) {
        Result<Rotation> rotated = m_job->take();
        m_job.reset();
        if (rotated) {
            m_rotation = std::move(*rotated);
            m_next = std::make_unique<Session>(std::move(m_rotation.source), session.options());
        } else {
            m_error = phrase("the capture has stopped: {}", rotated.error());
            session.stop();
        }
    } else if (!m_job && m_error.empty() && !session.status().isOver()) {
        const index::Snapshot snapshot = session.snapshot();
        if (const std::optional<index::FrameId> first = firstToKeep(*snapshot.store))
            m_job.emplace([snapshot, from = *first, path = m_path](CancelToken& token) {
                return rotate(snapshot, from, path, token);
            });
    }
    return nullptr;
}

std::optional<index::FrameId> Ring::firstToKeep(const index::Store& store) const
{
    const u32 count = store.frames.size();
    const auto carried = static_cast<u32>(m_rotation.carried.size());
    if (count <= carried)
        return std::nullopt;
    const index::StoredFrame& last = store.frames[count - 1];
    const auto isOlder = [&](const index::StoredFrame& frame, u32 times) {
        return (m_limit.bytes > 0 && frame.offset + times * m_limit.bytes < last.offset) ||
               (m_limit.time > 0 && (last.time - frame.time) / times > m_limit.time);
    };
    if (!isOlder(store.frames[carried], 2))
        return std::nullopt;
    const u32 first = store.frames.partitionPoint([&](const index::StoredFrame& frame) { return isOlder(frame, 1); });
    // If the clock was set back, the frames are not sorted by time and the search can end anywhere.
    return std::clamp(first, carried + 1, count - 1);
}

Result<Ring::Rotation> Ring::rotate(const index::Snapshot& snapshot, index::FrameId first, const std::string& path,
                                    CancelToken& token)
{
    const index::Store& store = *snapshot.store;
    capture::SaveOptions options =
        saveOptionsFor(snapshot, lastingDiscovery(snapshot, store.firstRowFrom(first), token));
    std::vector<u32> carried = options.frames.value_or(std::vector<u32>());
    std::erase_if(carried, [&](u32 frame) { return frame >= first; });
    // With their real times, the carried frames would be followed by a gap that looks like silence on the network.
    options.restampedUntil = first;
    options.restampedTo = store.frames[first].time;
    for (const u32 frame : carried)
        options.comments.try_emplace(frame, "Kept for its discovery data. It was captured at " +
                                                dateText(store.frames[frame].time));
    std::vector<u32>& frames = options.frames.emplace(carried);
    for (u32 frame = first; frame < options.frameCount; ++frame)
        frames.push_back(frame);
    // The old file is replaced only when the new one has every frame, so a full disk loses nothing.
    Result<platform::OutputFile> file = platform::OutputFile::create(path);
    if (!file)
        return tl::make_unexpected(file.error());
    return writePcapng(*store.source, options, *file, token.cancelled)
        .and_then([&](u64 end) { return store.source->continueIn(*file, end); })
        .map([&](std::shared_ptr<capture::Source> source) {
            return Rotation{std::move(source), carried, first, static_cast<u32>(frames.size())};
        });
}

std::optional<index::FrameId> Ring::frameFor(index::FrameId earlier) const
{
    const std::vector<index::FrameId>& carried = m_rotation.carried;
    const auto place = std::lower_bound(carried.begin(), carried.end(), earlier);
    if (earlier < m_rotation.first && (place == carried.end() || *place != earlier))
        return std::nullopt;
    return static_cast<u32>(place - carried.begin()) + earlier - std::min(earlier, m_rotation.first);
}

index::Annotations Ring::renumbered(const index::Annotations& earlier) const
{
    index::Annotations now{.timeReference = earlier.timeReference ? frameFor(*earlier.timeReference) : std::nullopt};
    for (const index::FrameId mark : earlier.marks) {
        if (const std::optional<index::FrameId> frame = frameFor(mark))
            now.marks.insert(*frame);
    }
    for (const auto& [commented, text] : earlier.comments) {
        if (const std::optional<index::FrameId> frame = frameFor(commented))
            now.comments[*frame] = text;
    }
    return now;
}

} // namespace reprowire::session
