#include "core/index/row_group.h"

#include <algorithm>

namespace reprowire::index {

RowGroup::Shared levelThatShares(std::string_view name, bool onlyPresence)
{
    constexpr auto layers = std::to_array<std::string_view>({"ip", "ipv6", "udp", "tcp", "rtps", "someip"});
    constexpr auto headers = std::to_array<std::string_view>(
        {"ip.src", "ip.dst", "ipv6.src", "ipv6.dst", "udp.srcport", "udp.dstport", "udp.stream", "tcp.srcport",
         "tcp.dstport", "tcp.stream", "rtps.writer", "rtps.reader", "rtps.sm.id", "someip.serviceid", "someip.methodid",
         "someip.messagetype"});
    constexpr auto subjects = std::to_array<std::string_view>(
        {"topic", "rtps.param.topicName", "rtps.param.typeName", "rtps.param.endpoint_guid"});
    const auto isIn = [&](const auto& names) { return std::ranges::find(names, name) != names.end(); };
    if (isIn(headers) || (onlyPresence && isIn(layers)))
        return RowGroup::Shared::Headers;
    if (isIn(subjects) || name == "someipsd" || name.starts_with("someipsd."))
        return RowGroup::Shared::Subjects;
    return RowGroup::Shared::Nothing;
}

} // namespace reprowire::index
