#include "core/index/snapshot.h"

#include "core/wire/text.h"

namespace reprowire::index {

std::string Names::host(const net::IpAddress& address) const
{
    const auto found = hosts.find(address);
    return found == hosts.end() ? address.text() : printable(found->second);
}

std::string Names::endpoint(const net::Endpoint& endpoint) const
{
    return hosts.contains(endpoint.address) ? fmt::format("{}:{}", host(endpoint.address), endpoint.port)
                                            : endpoint.text();
}

std::string Names::service(u16 id) const
{
    const auto found = services.find(id);
    return found == services.end() ? fmt::format("0x{:04x}", id)
                                   : fmt::format("{} 0x{:04x}", printable(found->second), id);
}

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
