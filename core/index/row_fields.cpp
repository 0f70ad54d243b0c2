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

} // namespace

const GeneratedField malformedField{"malformed", "Malformed", Flag, {.alias = "_ws.malformed"}};
const GeneratedField responseTimeField{"someip.time", "Time since the request", Interval};
const GeneratedField summaryField{"summary", "Summary", Text, {.alias = "_ws.col.info"}};

void addFrameFields(Cursor& cursor, const Snapshot& snapshot, RowId id)
{
    const Store& store = *snapshot.store;
    const Row& row = snapshot.row(id);
    const StoredFrame& frame = snapshot.frameOf(id);
    const auto group = cursor.group(frameGroup);
    cursor.addGenerated(number, u64{row.frame} + 1);
    cursor.addGenerated(arrival, static_cast<u64>(frame.time));
    cursor.addGenerated(sinceOrigin, static_cast<u64>(frame.time - snapshot.origin()));
    cursor.addGenerated(sincePrevious, static_cast<u64>(id > 0 && row.frame > 0 ? store.frames[row.frame].time -
                                                                                      store.frames[row.frame - 1].time
                                                                                : 0));
    cursor.addGenerated(wireLength, frame.originalSize);
    cursor.addGenerated(capturedLength, frame.size);
    cursor.addGenerated(interfaceId, frame.interface);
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
