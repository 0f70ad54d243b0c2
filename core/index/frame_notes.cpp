#include "core/index/frame_notes.h"

namespace reprowire::index {
namespace {

using namespace wire;
using enum Type;

const Group frameGroup{"frame", "Frame"};
const Note number{"frame.number", "Number", Unsigned, {.caption = Caption::Title}};
const Note arrival{"frame.time_epoch", "Time", Timestamp, {.alias = "frame.time", .caption = Caption::Summary}};
const Note sinceOrigin{"frame.time_relative", "Since the first frame or the reference", Interval};
const Note sincePrevious{"frame.time_delta", "Since the previous frame", Interval};
const Note wireLength{"frame.len", "Length on the wire", Unsigned};
const Note capturedLength{"frame.cap_len", "Captured length", Unsigned};
const Note interfaceId{"frame.interface_id", "Interface", Unsigned};
const Note interfaceName{"frame.interface_name", "Interface name", Text};
const Note marked{"frame.marked", "Marked", Flag};
const Note comment{"frame.comment", "Comment", Text, {.alias = "pkt_comment", .caption = Caption::Summary}};
const Note malformed{"malformed", "Malformed", Flag, {.alias = "_ws.malformed"}};

} // namespace

void noteFrame(Cursor& cursor, const Snapshot& snapshot, RowId id)
{
    const Store& store = *snapshot.store;
    const Row& row = snapshot.row(id);
    const StoredFrame& frame = snapshot.frameOf(id);
    const auto group = cursor.group(frameGroup);
    cursor.note(number, u64{row.frame} + 1);
    cursor.note(arrival, static_cast<u64>(frame.time));
    cursor.note(sinceOrigin, static_cast<u64>(frame.time - snapshot.origin()));
    cursor.note(sincePrevious, static_cast<u64>(id > 0 && row.frame > 0
                                                    ? store.frames[row.frame].time - store.frames[row.frame - 1].time
                                                    : 0));
    cursor.note(wireLength, frame.originalSize);
    cursor.note(capturedLength, frame.size);
    cursor.note(interfaceId, frame.interface);
    if (const std::string& name = store.interfaces[frame.interface].name; !name.empty())
        cursor.note(interfaceName, asBytes(name));
    cursor.note(marked, snapshot.annotations->marks.count(row.frame));
    if (const std::string_view text = cursor.wants(comment) ? snapshot.commentOf(row.frame) : ""; !text.empty())
        cursor.note(comment, asBytes(text));
    if (row.malformed)
        cursor.note(malformed, 1);
}

} // namespace reprowire::index
