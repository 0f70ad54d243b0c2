#include "core/analysis/dds/writer_stream.h"

#include "core/analysis/dds/state.h"
#include "core/rtps/cdr/encoding.h"

namespace reprowire::analysis::dds {
namespace {

bool namesReader(const rtps::Submessage& submessage)
{
    return submessage.reader.prefix.isKnown() && submessage.reader.entity != 0;
}

/// A count that wraps around still rises.
bool isBelow(i32 count, i32 highest)
{
    return static_cast<i32>(static_cast<u32>(count) - static_cast<u32>(highest)) < 0;
}

/// A participant may come back after its lease has expired, and what it has missed meanwhile then matters.
bool hasLeft(const TrackedEndpoint& reader, Nanoseconds now)
{
    constexpr Nanoseconds longestAbsence = 600 * second;
    return reader.removed || reader.owner->goodbye || reader.owner->expiry(now - longestAbsence);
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
    if (!to.prefix.isKnown() && to.entity == 0) {
        std::erase_if(m_present, [&](ReaderProxy* proxy) {
            proxy->isPresent = !proxy->reader || !hasLeft(*proxy->reader, context.frame.time);
            return !proxy->isPresent;
        });
        for (ReaderProxy* proxy : m_present)
            visit(*proxy);
        return;
    }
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
    if (!std::exchange(entry->second.isPresent, true))
        m_present.push_back(&entry->second);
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
    if (!repair(context) && context.submessage.number <= m_highest && complete.contains(context.submessage.number)) {
        // A writer that uses unicast sends one copy of each sample to each reader.
        if (routeOf(context.frame).seen.contains(context.submessage.number))
            track.add({Mark::Repeat, momentOf(context.frame), context.submessage.number});
        // A sample that is sent again keeps its timestamp.
        const std::optional<Nanoseconds> stamp = context.receiver.timestamp;
        if (stamp && m_newestStamp && *stamp - *m_newestStamp > 100 * millisecond &&
            (reusedNumbers || (context.submessage.number == 1 && m_highest > 1)))
            reusedNumbers.add(momentOf(context.frame));
    }
    if (meter.count() < 4)
        noteRepresentation(context);
    addSample(context);
}

[[gnu::noinline]] void WriterStream::noteRepresentation(const SubmessageContext& context)
{
    const rtps::Submessage& data = context.submessage;
    if (data.content != rtps::Submessage::Content::Sample || !data.standardPayload || data.payload.size() < 2)
        return;
    if (const auto encoding = rtps::cdr::CdrEncoding::of(load<u16>(data.payload.data(), ByteOrder::Big)))
        representations.try_emplace(encoding->xcdr2 ? rtps::Qos::xcdr2 : rtps::Qos::xcdr1, momentOf(context.frame));
}

[[gnu::noinline]] void WriterStream::addFragments(const SubmessageContext& context)
{
    const rtps::Submessage& data = context.submessage;
    const Moment at = momentOf(context.frame);
    track.add({Mark::Fragment, at, data.number});
    if (!complete.contains(data.number)) {
        PartialSample& sample = partial.try_emplace(data.number, PartialSample{.first = at}).first->second;
        if (sample.total > 0 &&
            (sample.sampleSize != data.fragments.sampleSize || sample.fragmentSize != data.fragments.size))
            disagreeingFragments.add(sample.last, at);
        sample.sampleSize = data.fragments.sampleSize;
        sample.fragmentSize = data.fragments.size;
        sample.last = at;
        sample.total = data.fragments.total();
        sample.fragments.add({data.fragments.first, static_cast<i64>(std::min(data.fragments.last(), sample.total))});
        if (sample.fragments.count() < sample.total)
            return;
    }
    repair(context);
    addSample(context);
}

[[gnu::noinline]] void WriterStream::addVendorSamples(const rtps::Submessage& submessage, Nanoseconds time)
{
    constexpr i64 largestBatch = 8192;
    if (submessage.number < 1 || submessage.last < submessage.number ||
        submessage.last - submessage.number >= largestBatch || m_vendorSamples.contains(submessage.number))
        return;
    m_vendorSamples.add({submessage.number, submessage.last});
    m_vendorMeter.add(time, submessage.payload.size());
    for (i64 number = submessage.number; number < submessage.last; ++number)
        m_vendorMeter.addLate(0);
}

void WriterStream::addIncomplete(i64 number, const Moment& at)
{
    if (!complete.contains(number))
        partial.try_emplace(number, PartialSample{.first = at, .last = at});
}

SampleRoute& WriterStream::routeOf(const FrameContext& frame)
{
    if (!m_route || m_routeFlow != frame.flowId) {
        const auto [entry, added] = routes.try_emplace(frame.flowId);
        if (added)
            entry->second.flow = frame.flow();
        m_route = &entry->second;
        m_routeFlow = frame.flowId;
    }
    return *m_route;
}

void WriterStream::addSample(const SubmessageContext& context)
{
    const i64 number = context.submessage.number;
    const Moment at = momentOf(context.frame);
    SampleRoute& route = routeOf(context.frame);
    const i64 top = route.seen.empty() ? number : route.seen.ranges().back().last;
    if (route.seen.empty())
        route.first = at;
    if (number - 1 > top)
        route.holes.push_back({{top + 1, number - 1}, route.last, at});
    if (number >= top)
        route.last = at;
    route.seen.add(number);

    if (complete.contains(number))
        return;
    // A capture that starts late may begin with repairs, which are older than the samples that it has missed.
    if (complete.empty() || (!context.qos && !available))
        m_beforeCapture = std::max(m_beforeCapture, number);
    complete.add(number);
    if (at.time < m_lastHeartbeat) [[unlikely]]
        storedLate.add(number);
    if (!partial.empty())
        partial.erase(number);
    addNewest(context);
}

void WriterStream::addNewest(const SubmessageContext& context)
{
    const rtps::Submessage& data = context.submessage;
    const Moment at = momentOf(context.frame);
    const std::size_t sampleSize = data.kind == rtps::Kind::Data ? data.payload.size() : data.fragments.sampleSize;
    const std::optional<Nanoseconds> stamp = context.receiver.timestamp;
    track.add({Mark::Data, at, data.number, stamp ? at.time - *stamp : Event::unknown, sampleSize});
    lastArrival = data.number < m_highest ? SampleArrival::Late : SampleArrival::Newest;
    if (lastArrival == SampleArrival::Late) {
        meter.addLate(sampleSize);
        return;
    }
    const bool follows = data.number - 1 == m_highest;
    m_holes += follows ? 0 : 1;
    m_highest = data.number;
    m_newestStamp = stamp;
    if (meter.count() == 0)
        firstSample = at;
    lastSample = at;
    meter.add(at.time, sampleSize, follows);
    // A sample that a HEARTBEAT has already covered is a repair or history, so its timestamp is old.
    if (stamp && (!available || data.number > available->last)) {
        latency.addSigned(at.time - *stamp);
        leastAge = std::min(leastAge.value_or(never), at.time - *stamp);
        clock.add(at, *stamp, context.thresholds.clockStep);
    }
}

void WriterStream::checkDeadline(const SubmessageContext& context, const InstanceRecord* instance)
{
    if (lastArrival != SampleArrival::Newest)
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

bool WriterStream::repair(const SubmessageContext& context)
{
    if (m_requested == 0)
        return false;
    const i64 number = context.submessage.number;
    const Moment at = momentOf(context.frame);
    bool repaired = false;
    forEachAddressed(context, [&](ReaderProxy& proxy) {
        const auto asked = proxy.requests.extract(number);
        if (!asked)
            return;
        --m_requested;
        const Moment& since = asked.mapped().asked.first;
        proxy.repaired.add(number);
        proxy.lowAckNacks = {};
        proxy.repairs.add(since, at);
        proxy.repairDelay.add(at.time - since.time);
        // A resent sample keeps its timestamp, which tells when it should have arrived.
        const std::optional<Nanoseconds> stamp = context.receiver.timestamp;
        const Nanoseconds due = stamp && leastAge && !clock.steps() ? *stamp + *leastAge : since.time;
        proxy.longestWait = std::max(proxy.longestWait, at.time - std::min(due, since.time));
        track.add({Mark::Repair, at, number, at.time - since.time, 0, proxy.laneIndex});
        repaired = true;
    });
    return repaired;
}

void WriterStream::addHeartbeat(const SubmessageContext& context)
{
    const rtps::Submessage& heartbeat = context.submessage;
    const Moment at = momentOf(context.frame);
    if (startsWithRepair && !available)
        m_beforeCapture = std::max(m_beforeCapture, heartbeat.last);
    available = {heartbeat.number, heartbeat.last};
    m_lastHeartbeat = at.time;
    track.add({Mark::Heartbeat, at, heartbeat.last, heartbeat.number});
    if (SampleRoute& route = routeOf(context.frame); !heartbeat.final)
        route.heartbeats.add(at);
    forEachAddressed(context, [&](ReaderProxy& proxy) {
        if (!proxy.history)
            proxy.history = heartbeat.last;
        followHeartbeat(context, proxy);
        for (auto asked = proxy.requests.begin(); asked != proxy.requests.end() && asked->first < heartbeat.number;
             ++asked) {
            // A reader may ask once for a sample that is already on its way.
            if (!asked->second.abandoned && (asked->second.asked.count > 1 || !complete.contains(asked->first)))
                proxy.abandoned.push_back({{asked->first, asked->first}, asked->second.asked.first, at});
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

void WriterStream::followHeartbeat(const SubmessageContext& context, ReaderProxy& proxy) const
{
    const rtps::Submessage& heartbeat = context.submessage;
    const Moment at = momentOf(context.frame);
    if (!proxy.firstHeartbeat) {
        proxy.firstHeartbeat = {heartbeat.number, heartbeat.last};
        proxy.firstHeartbeatAt = at;
    } else if (const i64 known = std::max(proxy.announcedUpTo, proxy.highestAcknowledged);
               proxy.acknowledges && heartbeat.number - 1 > known) [[unlikely]] {
        for (const Range& range : complete.missing({known + 1, heartbeat.number - 1}))
            proxy.skipped.push_back({range, proxy.lastHeartbeat, at});
    }
    proxy.idleHeartbeats = heartbeat.last == proxy.announcedUpTo ? proxy.idleHeartbeats + 1 : 0;
    proxy.announcedUpTo = std::max(proxy.announcedUpTo, heartbeat.last);
    proxy.lastHeartbeat = at;
    proxy.heartbeatRequests.count = 0;
    if (proxy.highestHeartbeatCount == INT32_MIN || !isBelow(heartbeat.count, proxy.highestHeartbeatCount))
        proxy.highestHeartbeatCount = heartbeat.count;
    else if (!heartbeat.final)
        proxy.lowHeartbeats.add(at);
}

void WriterStream::countIdleRound(ReaderProxy& proxy, const Moment& at)
{
    constexpr u32 rounds = 100;
    constexpr u32 roundsPerSecond = 50;
    proxy.idleRounds.add(at);
    if (proxy.idleRounds.count < rounds)
        return;
    if (proxy.idleHeartbeats >= rounds / 2 && at.time - proxy.idleRounds.first.time < rounds * second / roundsPerSecond)
        proxy.storms.add(proxy.idleRounds.first, at);
    proxy.idleRounds.count = proxy.idleHeartbeats = 0;
}

[[gnu::noinline]] void WriterStream::addGap(const SubmessageContext& context)
{
    const rtps::Submessage& gap = context.submessage;
    RangeSet numbers = membersOf(gap.set);
    numbers.add({std::max<i64>(gap.number, 1), gap.set.base - 1});
    for (const Range& range : numbers.ranges()) {
        (namesReader(gap) ? proxyFor(gap.reader).gaps : gaps).add(range);
        track.add({Mark::Gap, momentOf(context.frame), range.first, range.last});
    }
    forEachAddressed(context, [&](ReaderProxy& proxy) {
        if (!numbers.contains(proxy.highestAcknowledged + 1))
            return;
        proxy.lastGap = context.frame.time;
        if (proxy.wait.ackNacks > 0 || proxy.futileAckNacks.count > 0)
            proxy.settleWait();
    });
}

[[gnu::noinline]] void WriterStream::addReplyOf(const SubmessageContext& context, ReaderProxy& proxy)
{
    const rtps::Submessage& reply = context.submessage;
    if (complete.empty() && partial.empty() && !available &&
        (reply.kind == rtps::Kind::NackFrag || reply.set.bitCount > 0))
        startsWithRepair = true;
    if (!proxy.acknowledges) {
        // Only a durable writer has history to send, and only to a reader that has just joined.
        const bool durable = !context.qos || context.qos->durability.value_or(0) > 0;
        const bool opening = reply.kind == rtps::Kind::AckNack && reply.set.base <= 1;
        if (!durable || !(proxy.reader->announcement || opening))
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
    if (first)
        proxy.firstAckNack = at;
    track.add({Mark::Acknowledged, at, level, Event::unknown, 0, proxy.laneIndex});
    const rtps::Submessage& ackNack = context.submessage;
    proxy.lowHeartbeats.count = 0;
    if (proxy.highestAckNackCount == INT32_MIN || !isBelow(ackNack.count, proxy.highestAckNackCount))
        proxy.highestAckNackCount = ackNack.count;
    else
        proxy.lowAckNacks.add(at);
    if (level == 0 && ackNack.set.bitCount == 0 && !ackNack.final)
        proxy.heartbeatRequests.add(at);
    if (level <= proxy.highestAcknowledged) {
        countIdleRound(proxy, at);
        if (level < m_highest && (level == 0 || ackNack.set.bitCount > 0))
            proxy.futileAckNacks.add(at);
        proxy.wait.ackNacks += proxy.wait.heartbeats > 0 ? 1 : 0;
        // The GAP may be stored just before the request that it answers.
        if (proxy.lastGap >= at.time)
            proxy.settleWait();
        return;
    }
    if (!first && !complete.empty()) {
        const i64 known = std::max({proxy.highestAcknowledged, m_beforeCapture,
                                    available ? std::max<i64>(available->first, 1) - 1 : 0, proxy.history.value_or(0)});
        for (const Range& range : known < level ? complete.missing({known + 1, level}) : Ranges())
            proxy.uncaptured.push_back({range, at, at});
    }
    proxy.idleRounds.count = proxy.futileAckNacks.count = 0;
    proxy.lastProgress = at;
    proxy.endWait(at, context.thresholds.readerStall);
    proxy.highestAcknowledged = level;
    for (; !proxy.requests.empty() && proxy.requests.begin()->first <= level; --m_requested)
        proxy.requests.erase(proxy.requests.begin());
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
        const auto [entry, added] = proxy.requests.try_emplace(number + 1);
        entry->second.asked.add(at);
        m_requested += added ? 1 : 0;
    }
}

} // namespace reprowire::analysis::dds
