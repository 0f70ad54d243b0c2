#include "core/analysis/dds/writer_stream.h"

namespace reprowire::analysis::dds {
namespace {

bool namesReader(const rtps::Submessage& submessage)
{
    return submessage.reader.prefix.isKnown() && submessage.reader.entity != 0;
}

RangeSet membersOf(const rtps::NumberSet& set)
{
    RangeSet members;
    for (const i64 number : set.members())
        members.add(number);
    return members;
}

} // namespace

template <class Visit>
void WriterStream::forEachAddressed(const SubmessageContext& context, const Visit& visit)
{
    const rtps::Guid& to = context.submessage.reader;
    for (auto entry = to.prefix.isKnown() ? readerProxies.lower_bound({to.prefix, 0}) : readerProxies.begin();
         entry != readerProxies.end() && (!to.prefix.isKnown() || entry->first.prefix == to.prefix); ++entry) {
        if (to.entity == 0 || to.entity == entry->first.entity)
            visit(entry->second);
    }
}

ReaderProxy& WriterStream::proxyFor(const rtps::Guid& reader)
{
    const auto [entry, added] = readerProxies.try_emplace(reader);
    if (added)
        entry->second.laneIndex = readerProxies.size() - 1;
    return entry->second;
}

void WriterStream::add(const SubmessageContext& context)
{
    lastArrival = SampleArrival::None;
    if (namesReader(context.submessage))
        proxyFor(context.submessage.reader).addressed = true;
    switch (context.submessage.kind) {
    case rtps::Kind::Data: addData(context); break;
    case rtps::Kind::DataFrag: addFragments(context); break;
    case rtps::Kind::Heartbeat: addHeartbeat(context); break;
    case rtps::Kind::Gap: addGap(context); break;
    default: break;
    }
}

void WriterStream::addData(const SubmessageContext& context)
{
    const std::size_t size = context.submessage.payload.size();
    const bool repaired = repair(context, size);
    if (!repaired && complete.contains(context.submessage.number))
        track.add({Mark::Repeat, momentOf(context.frame), context.submessage.number, Event::unknown, size});
    addSample(context, repaired ? 0 : size);
}

void WriterStream::addFragments(const SubmessageContext& context)
{
    const rtps::Submessage& data = context.submessage;
    const Moment at = momentOf(context.frame);
    track.add({Mark::Fragment, at, data.number, Event::unknown, data.payload.size()});
    if (!complete.contains(data.number)) {
        PartialSample& sample = partial.try_emplace(data.number, PartialSample{.first = at}).first->second;
        sample.last = at;
        sample.total = data.fragments.total();
        sample.fragments.add({data.fragments.first, static_cast<i64>(std::min(data.fragments.last(), sample.total))});
        if (sample.fragments.count() < sample.total)
            return;
    }
    repair(context, 0);
    addSample(context, 0);
}

void WriterStream::addIncomplete(i64 number, const Moment& at)
{
    if (!complete.contains(number))
        partial.try_emplace(number, PartialSample{.first = at, .last = at});
}

/// `size` is the number of bytes that no other event of the timeline has counted yet.
void WriterStream::addSample(const SubmessageContext& context, std::size_t size)
{
    const i64 number = context.submessage.number;
    const Moment at = momentOf(context.frame);
    SampleRoute& route = routes[context.frame.flowId];
    const i64 top = route.seen.empty() ? number : route.seen.ranges().back().last;
    if (route.seen.empty())
        route.destination = context.frame.flow().destination;
    if (number - 1 > top)
        route.holes.push_back({{top + 1, number - 1}, route.last, at});
    if (number >= top)
        route.last = at;
    route.seen.add(number);

    if (complete.contains(number))
        return;
    if (complete.empty())
        m_beforeCapture = std::max(m_beforeCapture, number);
    complete.add(number);
    partial.erase(number);
    addNewest(context, size);
}

void WriterStream::addNewest(const SubmessageContext& context, std::size_t size)
{
    const rtps::Submessage& data = context.submessage;
    const Moment at = momentOf(context.frame);
    const std::size_t sampleSize = data.kind == rtps::Kind::Data ? data.payload.size() : data.fragments.sampleSize;
    const std::optional<Nanoseconds> stamp = context.receiver.timestamp;
    track.add({Mark::Data, at, data.number, stamp ? at.time - *stamp : Event::unknown, size});
    lastArrival = data.number < m_highest ? SampleArrival::Late : SampleArrival::Newest;
    if (lastArrival == SampleArrival::Late) {
        meter.addLate(sampleSize);
        return;
    }
    const bool follows = data.number - 1 == m_highest;
    m_holes += follows ? 0 : 1;
    m_highest = data.number;
    meter.add(at.time, sampleSize, follows);
    // A sample that a HEARTBEAT has already covered is a repair or history, so its timestamp is old.
    if (stamp && (!available || data.number > available->last)) {
        latency.add(at.time - *stamp);
        clock.add(at, *stamp, context.thresholds.clockStep);
    }
}

void WriterStream::checkDeadline(const SubmessageContext& context, const InstanceRecord* instance)
{
    if (lastArrival != SampleArrival::Newest || !context.qos || context.qos->deadline.value_or(never) == never)
        return;
    const InstanceUpdate now{momentOf(context.frame), context.receiver.timestamp, m_holes};
    const auto entry = m_updates.try_emplace(instance ? instance->hash : rtps::Guid{}, now).first;
    const InstanceUpdate before = std::exchange(entry->second, now);
    if (context.submessage.removes()) {
        m_updates.erase(entry);
        return;
    }
    // The writer has paused only if both clocks agree. That excludes network delays and clock steps.
    const Nanoseconds pause =
        std::min(now.at.time - before.at.time, now.stamp && before.stamp ? *now.stamp - *before.stamp : never);
    if (pause <= context.qos->deadline || before.holes != m_holes)
        return;
    if (!missedDeadlines && instance)
        firstLateInstance = *instance;
    missedDeadlines.add(before.at, now.at);
}

bool WriterStream::repair(const SubmessageContext& context, std::size_t size)
{
    if (!m_requested)
        return false;
    const i64 number = context.submessage.number;
    const Moment at = momentOf(context.frame);
    bool repaired = false;
    forEachAddressed(context, [&](ReaderProxy& proxy) {
        const auto asked = proxy.requests.extract(number);
        if (!asked)
            return;
        const Moment& since = asked.mapped().first;
        proxy.repaired.add(number);
        proxy.repairs.add(since, at);
        proxy.repairDelay.add(at.time - since.time);
        track.add({Mark::Repair, at, number, at.time - since.time, repaired ? 0 : size, proxy.laneIndex});
        repaired = true;
    });
    m_requested = std::any_of(readerProxies.begin(), readerProxies.end(),
                              [](const auto& entry) { return !entry.second.requests.empty(); });
    return repaired;
}

void WriterStream::addHeartbeat(const SubmessageContext& context)
{
    const rtps::Submessage& heartbeat = context.submessage;
    const Moment at = momentOf(context.frame);
    if (startsWithRepair && !available)
        m_beforeCapture = std::max(m_beforeCapture, heartbeat.last);
    available = {heartbeat.number, heartbeat.last};
    track.add({Mark::Heartbeat, at, heartbeat.last, heartbeat.number});
    forEachAddressed(context, [&](ReaderProxy& proxy) {
        if (!proxy.history)
            proxy.history = heartbeat.last;
        for (auto asked = proxy.requests.begin(); asked != proxy.requests.end() && asked->first < heartbeat.number;
             ++asked) {
            // A reader may ask once for a sample that is already on its way.
            if (!asked->second.abandoned && (asked->second.count > 1 || !complete.contains(asked->first)))
                proxy.abandoned.push_back({{asked->first, asked->first}, asked->second.first, at});
            asked->second.abandoned = true;
        }
        if (!proxy.acknowledges || heartbeat.final || heartbeat.last <= proxy.highestAcknowledged ||
            heartbeat.last < heartbeat.number)
            return;
        if (proxy.wait.heartbeats++ == 0)
            proxy.wait.since = at;
        proxy.wait.lastHeartbeat = at;
    });
}

void WriterStream::addGap(const SubmessageContext& context)
{
    const rtps::Submessage& gap = context.submessage;
    RangeSet numbers = membersOf(gap.set);
    numbers.add({std::max<i64>(gap.number, 1), gap.set.base - 1});
    for (const Range& range : numbers.ranges()) {
        (namesReader(gap) ? proxyFor(gap.reader).gaps : gaps).add(range);
        track.add({Mark::Gap, momentOf(context.frame), range.first, range.last});
    }
}

void WriterStream::addReply(const SubmessageContext& context, bool sawAnnouncement)
{
    const rtps::Submessage& reply = context.submessage;
    ReaderProxy& proxy = proxyFor(reply.reader);
    if (complete.empty() && partial.empty() && !available &&
        (reply.kind == rtps::Kind::NackFrag || reply.set.bitCount > 0))
        startsWithRepair = true;
    if (!proxy.acknowledges) {
        // Only a durable writer has history to send, and only to a reader that has just joined.
        const bool durable = !context.qos || context.qos->durability.value_or(0) > 0;
        const bool opening = reply.kind == rtps::Kind::AckNack && reply.set.base <= 1;
        if (!durable || !(sawAnnouncement || opening))
            proxy.history = 0;
        else if (!proxy.history && available)
            proxy.history = available->last;
    }
    if (reply.kind == rtps::Kind::NackFrag) {
        request(context, proxy, {reply.number, reply.number});
        return;
    }
    acknowledge(context, proxy);
    const RangeSet wanted = reply.set.bitCount > 0 ? membersOf(reply.set) : RangeSet();
    for (const Range& range : wanted.ranges())
        request(context, proxy, range);
}

void WriterStream::acknowledge(const SubmessageContext& context, ReaderProxy& proxy)
{
    const Moment at = momentOf(context.frame);
    const i64 level = std::max<i64>(context.submessage.set.base - 1, 0);
    const bool first = !std::exchange(proxy.acknowledges, true);
    track.add({Mark::Acknowledged, at, level, Event::unknown, 0, proxy.laneIndex});
    if (level <= proxy.highestAcknowledged) {
        proxy.wait.ackNacks += proxy.wait.heartbeats > 0 ? 1 : 0;
        return;
    }
    if (!first && !complete.empty()) {
        const i64 known = std::max({proxy.highestAcknowledged, m_beforeCapture,
                                    available ? std::max<i64>(available->first, 1) - 1 : 0, proxy.history.value_or(0)});
        for (const Range& range : known < level ? complete.missing({known + 1, level}) : Ranges())
            proxy.uncaptured.push_back({range, at, at});
    }
    proxy.endWait(at, context.thresholds.readerStall);
    proxy.highestAcknowledged = level;
    proxy.requests.erase(proxy.requests.begin(), proxy.requests.upper_bound(level));
}

void WriterStream::request(const SubmessageContext& context, ReaderProxy& proxy, Range numbers)
{
    constexpr std::size_t mostOpen = 4096;
    const Moment at = momentOf(context.frame);
    track.add({Mark::Requested, at, numbers.first, numbers.last, 0, proxy.laneIndex});
    // A reader has lost nothing if it asks for a sample that is not written yet, or asks before any HEARTBEAT.
    const i64 written = std::max(m_highest, available ? available->last : 0);
    const i64 from = std::max(numbers.first - 1, proxy.history.value_or(INT64_MAX));
    for (i64 number = from;
         number < std::min(numbers.last, std::max(written, partial.empty() ? 0 : partial.rbegin()->first)) &&
         proxy.requests.size() < mostOpen;
         ++number) {
        ++proxy.requests.try_emplace(number + 1, ReaderProxy::RepairRequest{at}).first->second.count;
        m_requested = true;
    }
}

} // namespace reprowire::analysis::dds
