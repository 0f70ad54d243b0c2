#include "core/analysis/dds/stream.h"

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
void Stream::forEachAddressed(const Step& step, const Visit& visit)
{
    const rtps::Guid& to = step.submessage.reader;
    for (auto entry = to.prefix.isKnown() ? links.lower_bound({to.prefix, 0}) : links.begin();
         entry != links.end() && (!to.prefix.isKnown() || entry->first.prefix == to.prefix); ++entry) {
        if (to.entity == 0 || to.entity == entry->first.entity)
            visit(entry->second);
    }
}

Link& Stream::linkTo(const rtps::Guid& reader)
{
    const auto [entry, added] = links.try_emplace(reader);
    if (added)
        entry->second.peer = links.size() - 1;
    return entry->second;
}

void Stream::add(const Step& step)
{
    news = News::None;
    if (namesReader(step.submessage))
        linkTo(step.submessage.reader).addressed = true;
    switch (step.submessage.kind) {
    case rtps::Kind::Data: addData(step); break;
    case rtps::Kind::DataFrag: addFragments(step); break;
    case rtps::Kind::Heartbeat: addHeartbeat(step); break;
    case rtps::Kind::Gap: addGap(step); break;
    default: break;
    }
}

void Stream::addData(const Step& step)
{
    const std::size_t size = step.submessage.payload.size();
    const bool repaired = repair(step, size);
    if (!repaired && whole.contains(step.submessage.number))
        track.add({Mark::Repeat, momentOf(step.place), step.submessage.number, Event::unknown, size});
    addSample(step, repaired ? 0 : size);
}

void Stream::addFragments(const Step& step)
{
    const rtps::Submessage& data = step.submessage;
    const Moment at = momentOf(step.place);
    track.add({Mark::Fragment, at, data.number, Event::unknown, data.payload.size()});
    if (!whole.contains(data.number)) {
        Partial& sample = partial.try_emplace(data.number, Partial{.first = at}).first->second;
        sample.last = at;
        sample.total = data.fragments.total();
        sample.fragments.add({data.fragments.first, static_cast<i64>(std::min(data.fragments.last(), sample.total))});
        if (sample.fragments.count() < sample.total)
            return;
    }
    repair(step, 0);
    addSample(step, 0);
}

void Stream::addBroken(i64 number, const Moment& at)
{
    if (!whole.contains(number))
        partial.try_emplace(number, Partial{.first = at, .last = at});
}

/// `size` is what no other event of the timeline has counted.
void Stream::addSample(const Step& step, std::size_t size)
{
    const i64 number = step.submessage.number;
    const Moment at = momentOf(step.place);
    Route& route = routes[step.place.flowId];
    const i64 top = route.seen.empty() ? number : route.seen.ranges().back().last;
    if (route.seen.empty())
        route.destination = step.place.flow().destination;
    if (number - 1 > top)
        route.holes.push_back({{top + 1, number - 1}, route.last, at});
    if (number >= top)
        route.last = at;
    route.seen.add(number);

    if (whole.contains(number))
        return;
    if (whole.empty())
        m_opening = std::max(m_opening, number);
    whole.add(number);
    partial.erase(number);
    addNewest(step, size);
}

void Stream::addNewest(const Step& step, std::size_t size)
{
    const rtps::Submessage& data = step.submessage;
    const Moment at = momentOf(step.place);
    const std::size_t sampleSize = data.kind == rtps::Kind::Data ? data.payload.size() : data.fragments.sampleSize;
    const std::optional<Nanoseconds> stamp = step.receiver.timestamp;
    track.add({Mark::Data, at, data.number, stamp ? at.time - *stamp : Event::unknown, size});
    news = data.number < m_highest ? News::Late : News::Newest;
    if (news == News::Late) {
        meter.addLate(sampleSize);
        return;
    }
    const bool follows = data.number - 1 == m_highest;
    m_holes += follows ? 0 : 1;
    m_highest = data.number;
    meter.add(at.time, sampleSize, follows);
    // What a HEARTBEAT has named before is a repair or history, with an old stamp.
    if (stamp && (!available || data.number > available->last)) {
        latency.add(at.time - *stamp);
        clock.add(at, *stamp, step.thresholds.clockStep);
    }
}

void Stream::watchDeadline(const Step& step, const Instance* instance)
{
    if (news != News::Newest || !step.qos || step.qos->deadline.value_or(never) == never)
        return;
    const Update now{momentOf(step.place), step.receiver.timestamp, m_holes};
    const auto entry = m_updates.try_emplace(instance ? instance->hash : rtps::Guid{}, now).first;
    const Update before = std::exchange(entry->second, now);
    if (step.submessage.removes()) {
        m_updates.erase(entry);
        return;
    }
    // A delay on the way is not the writer's pause, and neither is a step of its clock.
    const Nanoseconds pause =
        std::min(now.at.time - before.at.time, now.stamp && before.stamp ? *now.stamp - *before.stamp : never);
    if (pause <= step.qos->deadline || before.holes != m_holes)
        return;
    if (!missedDeadlines && instance)
        lateInstance = instance->name();
    missedDeadlines.add(before.at, now.at);
}

bool Stream::repair(const Step& step, std::size_t size)
{
    if (!m_requested)
        return false;
    const i64 number = step.submessage.number;
    const Moment at = momentOf(step.place);
    bool repaired = false;
    forEachAddressed(step, [&](Link& link) {
        const auto asked = link.requests.extract(number);
        if (!asked)
            return;
        const Moment& since = asked.mapped().first;
        link.repaired.add(number);
        link.repairs.add(since, at);
        link.repairDelay.add(at.time - since.time);
        track.add({Mark::Repair, at, number, at.time - since.time, repaired ? 0 : size, link.peer});
        repaired = true;
    });
    m_requested =
        std::any_of(links.begin(), links.end(), [](const auto& entry) { return !entry.second.requests.empty(); });
    return repaired;
}

void Stream::addHeartbeat(const Step& step)
{
    const rtps::Submessage& heartbeat = step.submessage;
    const Moment at = momentOf(step.place);
    if (opensInRepair && !available)
        m_opening = std::max(m_opening, heartbeat.last);
    available = {heartbeat.number, heartbeat.last};
    track.add({Mark::Heartbeat, at, heartbeat.last, heartbeat.number});
    forEachAddressed(step, [&](Link& link) {
        if (!link.history)
            link.history = heartbeat.last;
        for (auto asked = link.requests.begin(); asked != link.requests.end() && asked->first < heartbeat.number;
             ++asked) {
            // A reader may ask once for a sample that is already on its way.
            if (!std::exchange(asked->second.abandoned, true) &&
                (asked->second.count > 1 || !whole.contains(asked->first)))
                link.abandoned.push_back({{asked->first, asked->first}, asked->second.first, at});
        }
        if (!link.acknowledges || heartbeat.final || heartbeat.last <= link.level || heartbeat.last < heartbeat.number)
            return;
        if (link.wait.asks++ == 0)
            link.wait.since = at;
        link.wait.lastAsk = at;
    });
}

void Stream::addGap(const Step& step)
{
    const rtps::Submessage& gap = step.submessage;
    RangeSet numbers = membersOf(gap.set);
    numbers.add({std::max<i64>(gap.number, 1), gap.set.base - 1});
    for (const Range& range : numbers.ranges()) {
        (namesReader(gap) ? linkTo(gap.reader).gaps : gaps).add(range);
        track.add({Mark::Gap, momentOf(step.place), range.first, range.last});
    }
}

void Stream::addReply(const Step& step, bool joined)
{
    const rtps::Submessage& reply = step.submessage;
    Link& link = linkTo(reply.reader);
    if (whole.empty() && partial.empty() && !available &&
        (reply.kind == rtps::Kind::NackFrag || reply.set.bitCount > 0))
        opensInRepair = true;
    if (!link.acknowledges) {
        // Only a durable writer has anything from before, and only for a reader that has just come.
        const bool durable = !step.qos || step.qos->durability.value_or(0) > 0;
        const bool opening = reply.kind == rtps::Kind::AckNack && reply.set.base <= 1;
        if (!durable || !(joined || opening))
            link.history = 0;
        else if (!link.history && available)
            link.history = available->last;
    }
    if (reply.kind == rtps::Kind::NackFrag) {
        request(step, link, {reply.number, reply.number});
        return;
    }
    acknowledge(step, link);
    const RangeSet wanted = reply.set.bitCount > 0 ? membersOf(reply.set) : RangeSet();
    for (const Range& range : wanted.ranges())
        request(step, link, range);
}

void Stream::acknowledge(const Step& step, Link& link)
{
    const Moment at = momentOf(step.place);
    const i64 level = std::max<i64>(step.submessage.set.base - 1, 0);
    const bool first = !std::exchange(link.acknowledges, true);
    track.add({Mark::Acknowledged, at, level, Event::unknown, 0, link.peer});
    if (level <= link.level) {
        link.wait.answers += link.wait.asks > 0 ? 1 : 0;
        return;
    }
    if (!first && !whole.empty()) {
        const i64 known = std::max(
            {link.level, m_opening, available ? std::max<i64>(available->first, 1) - 1 : 0, link.history.value_or(0)});
        for (const Range& range : known < level ? whole.missing({known + 1, level}) : Ranges())
            link.unseen.push_back({range, at, at});
    }
    link.endWait(at, step.thresholds.readerStall);
    link.level = level;
    link.requests.erase(link.requests.begin(), link.requests.upper_bound(level));
}

void Stream::request(const Step& step, Link& link, Range numbers)
{
    constexpr std::size_t mostOpen = 4096;
    const Moment at = momentOf(step.place);
    track.add({Mark::Requested, at, numbers.first, numbers.last, 0, link.peer});
    // A reader that asks for what has not been written, or before any HEARTBEAT, has lost nothing.
    const i64 written = std::max(m_highest, available ? available->last : 0);
    const i64 from = std::max(numbers.first - 1, link.history.value_or(INT64_MAX));
    for (i64 number = from;
         number < std::min(numbers.last, std::max(written, partial.empty() ? 0 : partial.rbegin()->first)) &&
         link.requests.size() < mostOpen;
         ++number) {
        ++link.requests.try_emplace(number + 1, Link::Request{at}).first->second.count;
        m_requested = true;
    }
}

} // namespace reprowire::analysis::dds
