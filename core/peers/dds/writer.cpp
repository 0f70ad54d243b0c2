#include "core/peers/dds/writer.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace reprowire::peers::dds {

void StatefulWriter::match(const rtps::Guid& reader, const net::Endpoint& locator, bool reliable, bool durable)
{
    const i64 first = durable && m_options.durable ? 1 : m_last + 1;
    const auto [entry, added] =
        m_readers.try_emplace(reader, MatchedReader{reader, locator, reliable, first, first - 1});
    entry->second.locator = locator;
    if (!added)
        return;
    for (auto change = m_history.lower_bound(first); change != m_history.end(); ++change)
        send(entry->second, change->first);
    if (reliable)
        sendHeartbeat(entry->second);
}

void StatefulWriter::unmatch(const std::function<bool(const rtps::Guid&)>& isGone)
{
    std::erase_if(m_readers, [&](const auto& entry) {
        const bool leaves = isGone(entry.first);
        if (leaves && wasSentLast(entry.second) && hasAll(entry.second))
            ++m_readersThatLeftComplete;
        return leaves;
    });
}

u64 StatefulWriter::readerCount() const
{
    const auto counts = [this](const auto& entry) { return wasSentLast(entry.second); };
    return static_cast<u64>(std::ranges::count_if(m_readers, counts)) + m_readersThatLeftComplete;
}

void StatefulWriter::restartAs(rtps::EntityId newEntity)
{
    entity = newEntity;
    m_readers.clear();
}

i64 StatefulWriter::write(CacheChange change)
{
    const i64 number = addToHistory(std::move(change));
    for (auto& [guid, reader] : m_readers) {
        send(reader, number);
        if (reader.reliable)
            sendHeartbeat(reader);
    }
    return number;
}

i64 StatefulWriter::addToHistory(CacheChange change)
{
    trimHistory();
    m_readersThatLeftComplete = 0;
    if (m_options.depth) {
        std::deque<i64>& numbers = m_instances[change.keyHash];
        for (numbers.push_back(m_last + 1); numbers.size() > std::max(*m_options.depth, 1U); numbers.pop_front()) {
            if (const auto oldest = m_history.extract(numbers.front()))
                m_historyBytes -= oldest.mapped().payload.size();
        }
    }
    change.time = m_sender.network().wallTime();
    m_historyBytes += change.payload.size();
    m_history.emplace(++m_last, std::move(change));
    return m_last;
}

/// Drops the samples that no reader can still ask for, and the oldest samples if the history is full.
void StatefulWriter::trimHistory()
{
    constexpr u32 mostSamples = 100'000;
    constexpr std::size_t mostBytes = std::size_t{256} << 20;
    i64 firstNeeded = m_options.durable ? 1 : m_last + 1;
    for (const auto& [guid, reader] : m_readers) {
        if (reader.reliable)
            firstNeeded = std::min(firstNeeded, reader.acknowledged + 1);
    }
    while (!m_history.empty() &&
           (m_history.begin()->first < firstNeeded || m_history.size() >= mostSamples || m_historyBytes > mostBytes))
        m_historyBytes -= m_history.extract(m_history.begin()).mapped().payload.size();
}

void StatefulWriter::receive(const rtps::Submessage& reply)
{
    const auto found = m_readers.find(reply.reader);
    if (found == m_readers.end() || !found->second.reliable)
        return;
    MatchedReader& reader = found->second;
    const std::vector<i64> requested = reply.set.members();
    if (reply.kind == rtps::Kind::NackFrag)
        return repair(reader, reply.number, &requested);
    // A reader that has not had a HEARTBEAT yet asks for one with a count of 0 or a base of 0.
    if (reply.count == 0 || reply.set.base == 0) {
        reader.isBehind = true;
        return sendHeartbeat(reader);
    }
    reader.answered = true;
    reader.isBehind = reply.set.base <= m_last;
    reader.acknowledged = std::clamp(reply.set.base - 1, reader.acknowledged, m_last);
    for (const i64 number : requested)
        repair(reader, number);
    if (requested.empty() && !reply.final && reader.acknowledged == m_last)
        sendHeartbeat(reader, {.final = true});
}

void StatefulWriter::repair(MatchedReader& reader, i64 number, const std::vector<i64>* fragments)
{
    if (withholdsRepairs)
        ++m_withheld;
    else
        send(reader, number, fragments);
}

void StatefulWriter::sendHeartbeats()
{
    for (const auto& [guid, reader] : m_readers) {
        if (reader.reliable && (reader.isBehind || reader.acknowledged < m_last))
            sendHeartbeat(reader);
    }
}

void StatefulWriter::assertLiveliness()
{
    for (const auto& [guid, reader] : m_readers)
        sendHeartbeat(reader, {.final = true, .liveliness = true});
}

const CacheChange& StatefulWriter::changeFor(MatchedReader& reader, i64 number, const CacheChange& change) const
{
    if (!change.isAdaptable || !adapt)
        return change;
    const i64 firstNeeded = reader.reliable ? std::max(reader.acknowledged + 1, m_history.begin()->first) : number;
    reader.adapted.erase(reader.adapted.begin(), reader.adapted.lower_bound(std::min(firstNeeded, number)));
    const auto [entry, isNew] = reader.adapted.try_emplace(number);
    std::optional<CacheChange>& adapted = entry->second;
    if (isNew)
        adapted = adapt(reader.guid, change);
    return adapted ? *adapted : change;
}

/// Sends a sample, or only the given fragments of it. Sends a GAP if the reader cannot have the sample.
void StatefulWriter::send(MatchedReader& reader, i64 number, const std::vector<i64>* fragments) const
{
    if (number > m_last)
        return;
    const rtps::EntityPair entities{entity, reader.guid.entity};
    const auto found = m_history.find(number);
    if (found == m_history.end() || number < reader.first)
        return m_sender.send(reader.locator, reader.guid.prefix, {rtps::makeGap(entities, number, number)});

    const CacheChange& change = changeFor(reader, number, found->second);
    const rtps::DataValues data{number, change.payload, change.keyHash, change.status};
    const auto sendWithTime = [&](wire::Node submessage) {
        m_sender.send(reader.locator, reader.guid.prefix,
                      {rtps::makeInfoTimestamp(change.time), std::move(submessage)});
    };
    const u16 size = m_options.fragmentSize;
    if (change.payload.size() <= size)
        return sendWithTime(rtps::makeData(entities, data));
    std::vector<i64> all((change.payload.size() + size - 1) / size);
    std::iota(all.begin(), all.end(), 1);
    for (const i64 fragment : fragments ? *fragments : all) {
        if (fragment >= 1 && fragment <= std::ssize(all))
            sendWithTime(rtps::makeDataFrag(entities, data, static_cast<u32>(fragment), size));
    }
}

void StatefulWriter::sendHeartbeat(const MatchedReader& reader, rtps::HeartbeatValues heartbeat)
{
    if (withholdsHeartbeats) {
        ++m_withheld;
        return;
    }
    heartbeat.first = std::max(reader.first, m_history.empty() ? m_last + 1 : m_history.begin()->first);
    heartbeat.last = m_last;
    heartbeat.count = nextHeartbeatCount();
    m_sender.send(reader.locator, reader.guid.prefix, {rtps::makeHeartbeat({entity, reader.guid.entity}, heartbeat)});
}

bool StatefulWriter::hasAnswered(const rtps::Guid& reader) const
{
    const auto found = m_readers.find(reader);
    return found != m_readers.end() && (found->second.answered || !found->second.reliable);
}

bool StatefulWriter::hasAcknowledged(const rtps::Guid& reader, i64 number) const
{
    const auto found = m_readers.find(reader);
    return found != m_readers.end() && found->second.acknowledged >= number;
}

bool StatefulWriter::isAcknowledged() const
{
    return std::all_of(m_readers.begin(), m_readers.end(), [&](const auto& entry) { return hasAll(entry.second); });
}

std::vector<net::Endpoint> StatefulWriter::readerLocators() const
{
    std::set<net::Endpoint> all;
    for (const auto& [guid, reader] : m_readers)
        all.insert(reader.locator);
    return {all.begin(), all.end()};
}

} // namespace reprowire::peers::dds
