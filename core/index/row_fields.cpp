#include "core/index/row_fields.h"

#include <fmt/core.h>

namespace reprowire::index {
namespace {

using namespace wire;
using enum FieldType;

const Group frameGroup{"frame", "Frame"};
const GeneratedField number{"frame.number", "Number", Unsigned, {.caption = Caption::Title}};
const GeneratedField arrival{
    "frame.time_epoch", "Time", Timestamp, {.alias = "frame.time", .caption = Caption::Summary}};
const GeneratedField sinceOrigin{"frame.time_relative", "Since the first frame or the reference", Interval};
const GeneratedField sincePrevious{"frame.time_delta", "Since the previous frame", Interval};
const GeneratedField wireLength{"frame.len", "Length on the wire", Unsigned};
const GeneratedField capturedLength{"frame.cap_len", "Captured length", Unsigned};
const GeneratedField interfaceId{"frame.interface_id", "Interface", Unsigned};
const GeneratedField interfaceName{"frame.interface_name", "Interface name", Text};
const GeneratedField marked{"frame.marked", "Marked", Flag};
const GeneratedField comment{"frame.comment", "Comment", Text, {.alias = "pkt_comment", .caption = Caption::Summary}};

u64 timeSincePrevious(const Snapshot& snapshot, RowId id, Nanoseconds /*origin*/)
{
    const FrameId frame = snapshot.row(id).frame;
    const Column<StoredFrame>& frames = snapshot.store->frames;
    return static_cast<u64>(id > 0 && frame > 0 ? frames[frame].time - frames[frame - 1].time : 0);
}

/// They are in the order of the tree.
const auto storedNumbers = std::to_array<std::pair<const GeneratedField*, StoredNumber>>({
    {&number, [](const Snapshot& snapshot, RowId id, Nanoseconds) { return u64{snapshot.row(id).frame} + 1; }},
    {&arrival,
     [](const Snapshot& snapshot, RowId id, Nanoseconds) { return static_cast<u64>(snapshot.frameOf(id).time); }},
    {&sinceOrigin, [](const Snapshot& snapshot, RowId id,
                      Nanoseconds origin) { return static_cast<u64>(snapshot.frameOf(id).time - origin); }},
    {&sincePrevious, timeSincePrevious},
    {&wireLength,
     [](const Snapshot& snapshot, RowId id, Nanoseconds) { return u64{snapshot.frameOf(id).originalSize}; }},
    {&capturedLength, [](const Snapshot& snapshot, RowId id, Nanoseconds) { return u64{snapshot.frameOf(id).size}; }},
    {&interfaceId, [](const Snapshot& snapshot, RowId id, Nanoseconds) { return u64{snapshot.frameOf(id).interface}; }},
});

} // namespace

const GeneratedField malformedField{"malformed", "Malformed", Flag, {.alias = "_ws.malformed"}};
const GeneratedField responseTimeField{"someip.time", "Time since the request", Interval};
const GeneratedField summaryField{"summary", "Summary", Text, {.alias = "_ws.col.info"}};

StoredNumber storedNumberOf(const Field& field)
{
    for (const auto& [known, valueOf] : storedNumbers) {
        if (known == &field)
            return valueOf;
    }
    return nullptr;
}

void addFrameFields(Cursor& cursor, const Snapshot& snapshot, RowId id)
{
    const Store& store = *snapshot.store;
    const Row& row = snapshot.row(id);
    const StoredFrame& frame = snapshot.frameOf(id);
    const auto group = cursor.group(frameGroup);
    for (const auto& [field, valueOf] : storedNumbers) {
        if (cursor.wants(*field))
            cursor.addGenerated(*field, valueOf(snapshot, id, snapshot.origin()));
    }
    if (const std::string& name = store.interfaces[frame.interface].name; !name.empty())
        cursor.addGenerated(interfaceName, asBytes(name));
    cursor.addGenerated(marked, snapshot.annotations->marks.count(row.frame));
    if (const std::string_view text = cursor.wants(comment) ? snapshot.commentOf(row.frame) : ""; !text.empty())
        cursor.addGenerated(comment, asBytes(text));
    if (row.malformed)
        cursor.addGenerated(malformedField, 1);
}

std::string malformedSuffix(std::string_view brokenRule)
{
    return brokenRule.empty() ? " [malformed]" : fmt::format(" [malformed: {}]", brokenRule);
}

} // namespace reprowire::index
