#include "core/someip/reboot_detector.h"

#include <functional>
#include <utility>

namespace reprowire::someip {

std::optional<RebootDetector::Reboot> RebootDetector::add(const SessionRelation& relation, const Message& message,
                                                          Nanoseconds time, u32 row)
{
    u64& reboots = m_reboots[relation.sender];
    const LastMessage now{time,
                          row,
                          message.header.session,
                          message.discovery && message.discovery->reboot,
                          std::hash<std::string_view>()(asText(message.payload)),
                          reboots};
    const auto [entry, added] = m_relations.try_emplace(relation, now);
    // Frames from several queues or interfaces may be stored slightly out of the order of their times.
    if (now.time < entry->second.time && entry->second.time - now.time < second)
        return std::nullopt;
    const LastMessage before = std::exchange(entry->second, now);
    const bool isCopy =
        now.session == before.session && now.digest == before.digest && now.time - before.time < m_copyWindow;
    if (added || !now.rebootFlag || now.session == 0 || (before.rebootFlag && (isCopy || now.session > before.session)))
        return std::nullopt;
    if (before.reboots < reboots)
        return Reboot{before, false};
    entry->second.reboots = ++reboots;
    return Reboot{before, true};
}

} // namespace reprowire::someip
