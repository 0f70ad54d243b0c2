#include "core/net/control_message.h"

#include "core/util/text.h"

namespace reprowire::net {

void GroupReport::addRecord(u8 type, const IpAddress& group, u32 sourceCount)
{
    constexpr u8 isInclude = 1;
    constexpr u8 toInclude = 3;
    constexpr u8 blockSources = 6;
    isChange = isChange || type >= toInclude;
    // A host leaves a group by including no source.
    if ((type == isInclude || type == toInclude) && sourceCount == 0)
        left.push_back(group);
    else if (type != blockSources)
        joined.push_back(group);
}

std::string GroupReport::text() const
{
    std::vector<std::string> parts;
    for (const IpAddress& group : joined)
        parts.push_back((isChange ? "Join " : "Member of ") + group.text());
    for (const IpAddress& group : left)
        parts.push_back("Leave " + group.text());
    return parts.empty() ? "Membership report" : reprowire::joined(parts, ", ");
}

} // namespace reprowire::net
