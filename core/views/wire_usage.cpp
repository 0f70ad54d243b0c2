#include "core/views/wire_usage.h"

namespace reprowire::views {

namespace {

bool isOfSegments(const index::Snapshot& snapshot, const index::Row& row)
{
    return row.assembly != 0 && snapshot.store->assemblies[row.assembly].kind == index::Assembly::Kind::Segments;
}

/// The row's share of its own frame.
double shareOfFrame(const index::Snapshot& snapshot, index::RowId id)
{
    const index::StoredFrame& frame = snapshot.frameOf(id);
    const auto sharesFrame = [&](index::RowId other) {
        return snapshot.row(other).frame == snapshot.row(id).frame && &snapshot.frameOf(other) == &frame;
    };
    const auto weightOf = [&](index::RowId other) {
        const index::Row& row = snapshot.row(other);
        return isOfSegments(snapshot, row) ? 0.0 : std::max(row.size, 1U);
    };
    double all = weightOf(id);
    for (index::RowId other = id; other > 0 && sharesFrame(other - 1); --other)
        all += weightOf(other - 1);
    for (index::RowId other = id + 1; other < snapshot.store->rows.size() && sharesFrame(other); ++other)
        all += weightOf(other);
    return frame.originalSize * weightOf(id) / all;
}

/// The row of the frame that holds the extent, if that frame completes no message.
std::optional<index::RowId> otherRowHolding(const index::Snapshot& snapshot, const net::Extent& extent,
                                            index::RowId before)
{
    for (index::RowId id = snapshot.store->firstRowFrom(extent.frame);
         id < before && snapshot.row(id).frame == extent.frame; ++id) {
        const index::StoredFrame& frame = snapshot.frameOf(id);
        if (snapshot.row(id).protocol == index::Protocol::Other && extent.offset - frame.offset < frame.size)
            return id;
    }
    return std::nullopt;
}

} // namespace

double wireBytesOf(const index::Snapshot& snapshot, index::RowId id, std::vector<index::RowId>* taken)
{
    const index::Row& row = snapshot.row(id);
    // The segments of a SOME/IP-TP message are rows themselves.
    if (isOfSegments(snapshot, row))
        return 0;
    double bytes = shareOfFrame(snapshot, id);
    // Of the messages in one fragmented datagram, the first takes the fragments.
    if (row.assembly == 0 || (id > 0 && snapshot.row(id - 1).assembly == row.assembly))
        return bytes;
    std::optional<index::RowId> previous;
    for (const net::Extent& extent : snapshot.store->extentsOf(row.assembly)) {
        const std::optional<index::RowId> piece = otherRowHolding(snapshot, extent, id);
        if (!piece || std::exchange(previous, piece) == piece)
            continue;
        bytes += snapshot.frameOf(*piece).originalSize;
        if (taken)
            taken->push_back(*piece);
    }
    return bytes;
}

void WireUsage::Count::add(Nanoseconds time, double more)
{
    bytes += more;
    const i64 number = time / slice;
    Slice& kept = recent[static_cast<u64>(number) % recent.size()];
    if (kept.number < number)
        kept = {number};
    if (kept.number == number)
        kept.bytes += more;
}

WireUsage::Count& WireUsage::countOf(const Key& key)
{
    const auto [entry, added] = m_positions.try_emplace(key, m_counts.size());
    return added ? m_counts.emplace_back(Count{key}) : m_counts[entry->second];
}

void WireUsage::add(index::RowReader& reader, index::RowId id)
{
    const index::Snapshot& snapshot = reader.snapshot();
    const index::Row& row = snapshot.row(id);
    const Nanoseconds time = snapshot.frameOf(id).time;
    if (row.isUpstream)
        return;
    m_added.resize(id);
    m_added.push_back(true);
    if (row.protocol == index::Protocol::Other)
        return countOf({.flow = row.flow}).add(time, shareOfFrame(snapshot, id));

    std::vector<index::RowId> taken;
    const double bytes = wireBytesOf(snapshot, id, &taken);
    for (const index::RowId piece : taken) {
        if (const index::StoredFrame& frame = snapshot.frameOf(piece); contains(piece))
            countOf({.flow = snapshot.row(piece).flow}).add(frame.time, -static_cast<double>(frame.originalSize));
    }
    readParts(reader, id, m_parts);
    for (const MessagePart& part : m_parts) {
        Count& count = countOf({part.stream, part.sender, part.receiver, row.flow, part.isFromConsumer});
        count.add(time, m_parts.size() == 1 ? bytes : bytes * static_cast<double>(part.size) / row.size);
        if (part.hasPayload)
            count.lastPayload = id;
    }
}

std::vector<WireUsage::Transfer> WireUsage::transfers(Directory& directory, const index::Snapshot& snapshot) const
{
    const analysis::Period& period = directory.analysisResult().period;
    // The slice in which the analysis ends is not complete, and neither is the one in which the capture begins.
    const i64 end = period.end / slice;
    const i64 begin = std::max(end - slicesPerPeriod, period.begin / slice + 1);
    std::vector<Transfer> all;
    for (const Count& count : m_counts) {
        const Key& key = count.key;
        if (count.bytes < 0.5 && !count.lastPayload)
            continue;
        const MessagePart part{
            .stream = key.stream, .sender = key.sender, .receiver = key.receiver, .isFromConsumer = key.isFromConsumer};
        const net::Flow& flow = snapshot.store->flows[key.flow];
        double recentRate = 0;
        for (const Count::Slice& kept : count.recent) {
            if (kept.number >= begin && kept.number < end)
                recentRate += kept.bytes * second / static_cast<double>((end - begin) * slice);
        }
        all.push_back({key.stream, &directory.senderOf(part, flow), directory.receiversOf(part, flow),
                       key.isFromConsumer, count.bytes, recentRate, count.lastPayload});
    }
    return all;
}

} // namespace reprowire::views
