#include "core/index/snapshot.h"

namespace reprowire::index {

std::string_view Snapshot::commentOf(FrameId frame) const
{
    if (const auto edited = annotations->comments.find(frame); edited != annotations->comments.end())
        return edited->second;
    const u32 index = store->comments.partitionPoint([&](const Comment& comment) { return comment.frame < frame; });
    if (index < store->comments.size() && store->comments[index].frame == frame)
        return store->comments[index].text;
    return {};
}

Nanoseconds Snapshot::start() const
{
    return rowCount > 0 ? frameOf(0).time : 0;
}

Nanoseconds Snapshot::origin() const
{
    const std::optional<FrameId> reference = annotations->timeReference;
    return reference && *reference < store->frames.size() ? store->frames[*reference].time : start();
}

} // namespace reprowire::index
