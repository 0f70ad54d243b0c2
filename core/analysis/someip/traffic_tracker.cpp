#include "core/analysis/someip/traffic_tracker.h"

namespace reprowire::analysis::someip {

namespace {

using someip::MessageType;

Call::Key keyOf(const net::Flow& request, const someip::Header& header)
{
    return {request.source.address,
            u64{header.service} << 48 | u64{header.method} << 32 | u64{header.client} << 16 | header.session};
}

bool isCall(const someip::Header& header)
{
    return header.kind() == MessageType::Request || header.kind() == MessageType::FireAndForget;
}

} // namespace

[[gnu::flatten]] void TrafficTracker::add(const FrameContext& place, const someip::Message& message, bool valid,
                                          Nanoseconds sinceStart)
{
    const someip::Header& header = message.header;
    settle(place.time);
    if (header.isAnswer()) {
        addAnswer(place, message, sinceStart);
        return;
    }
    if (!isCall(header) && header.kind() != MessageType::Notification)
        return;
    Channel& channel = channelOf(place, header);
    if (valid && !message.segment)
        checkHeader(place, header, *channel.provider);
    if (channel.method)
        addRequest(place, message, channel, valid);
    else if (channel.events->add(momentOf(place), message))
        m_unsettled.emplace_back(channel.events, channel.events->pauses.size() - 1);
}

Provider& TrafficTracker::providerOf(const net::Flow& flow, const someip::Header& header)
{
    return m_system.provider({isCall(header) ? flow.destination : flow.source, flow.transport}, header.service);
}

TrafficTracker::Channel& TrafficTracker::channelOf(const FrameContext& place, const someip::Header& header)
{
    const ChannelKey key{u64{place.flowId} << 32 | u64{header.service} << 16 | header.method,
                         static_cast<u8>(header.kind())};
    Channel& channel = m_recentChannels.at(key, [&]() -> Channel& { return m_channels[key]; });
    if (channel.provider)
        return channel;
    Provider& provider = *(channel.provider = &providerOf(place.flow(), header));
    provider.interfaceVersion = header.interfaceVersion;
    if (header.kind() != MessageType::Notification) {
        channel.method = &provider.methods[header.method];
        channel.method->provider = &provider;
        channel.method->track.isKept = timelines;
        return channel;
    }
    EventSource& source = provider.events[header.method];
    if (source.number == 0)
        source.number = ++m_eventCount;
    SessionLedger& ledger = m_system.hosts[place.flow().source.address].ledger;
    channel.events = &source.streams.try_emplace(place.flowId, place.flow(), source.number, ledger).first->second;
    channel.events->track.isKept = timelines;
    return channel;
}

void TrafficTracker::addRequest(const FrameContext& place, const someip::Message& message, Channel& channel, bool valid)
{
    const someip::Header& header = message.header;
    const Moment at = momentOf(place);
    Method& method = *channel.method;
    const bool wantsAnswer = header.kind() == MessageType::Request;

    method.track.add({message.segment ? Mark::Segment
                      : wantsAnswer   ? Mark::Request
                                      : Mark::FireAndForget,
                      at, header.session, Event::unknown, place.reassembled ? 0 : message.payload.size()});
    if (!message.segment) {
        method.meter.add(at.time, message.payload.size());
        ++(wantsAnswer ? method.requests : method.fireAndForgets);
    }
    if (!wantsAnswer)
        return;
    const Instance* instance = channel.provider->instance;
    const Call call{at,
                    place.flow(),
                    &method,
                    header.session,
                    instance && !instance->offer.holdsAt(at.time),
                    !valid || message.segment};
    const auto begun = message.segment || place.reassembled ? findCall(place.flow(), header) : m_system.openCalls.end();
    if (begun != m_system.openCalls.end() && begun->second.excused)
        begun->second = call;
    else
        m_system.openCalls.emplace(keyOf(place.flow(), header), call);
}

TrafficTracker::OpenCall TrafficTracker::findCall(const net::Flow& request, const someip::Header& header)
{
    // An answer may come from another port, or from any member of a group. Of equals, the older ones have timed out.
    const auto rank = [&](const Call& call) {
        const net::IpAddress& server = call.flow.destination.address;
        return std::pair(call.flow == request                                            ? 2
                         : server == request.destination.address || server.isMulticast() ? 1
                                                                                         : 0,
                         call.at.row);
    };
    const auto [first, last] = m_system.openCalls.equal_range(keyOf(request, header));
    const auto best = std::max_element(
        first, last, [&](const auto& left, const auto& right) { return rank(left.second) < rank(right.second); });
    return best != last && rank(best->second).first > 0 ? best : m_system.openCalls.end();
}

void TrafficTracker::addAnswer(const FrameContext& place, const someip::Message& message, Nanoseconds sinceStart)
{
    const someip::Header& header = message.header;
    const Moment at = momentOf(place);
    const auto open = findCall(place.flow().reversed(), header);
    if (open == m_system.openCalls.end()) {
        addUnaskedAnswer(place, message, sinceStart);
        return;
    }
    Method& method = *open->second.method;
    if (message.segment) {
        method.track.add({Mark::Segment, at, header.session, Event::unknown, message.payload.size()});
        open->second.excused = true;
        return;
    }
    const Moment asked = open->second.at;
    m_system.openCalls.erase(open);
    m_system.exchanges->push({asked.row, at.row});
    const bool failed = header.kind() == MessageType::Error || header.returnCode != 0;
    method.track.add({failed ? Mark::Error : Mark::Response, at, header.session, at.time - asked.time,
                      place.reassembled ? 0 : message.payload.size()});
    method.responseTime.add(at.time - asked.time);
    if (failed)
        method.failures[header.returnCode].add(asked, at);
    if (at.time - asked.time > m_thresholds.lateResponse)
        method.late.add(asked, at);
    checkHeader(place, header, *method.provider);
}

void TrafficTracker::addUnaskedAnswer(const FrameContext& place, const someip::Message& message, Nanoseconds sinceStart)
{
    const someip::Header& header = message.header;
    const Moment at = momentOf(place);
    const bool isError = header.kind() == MessageType::Error;
    if (isError && !message.segment) {
        const auto sender =
            m_system.providers.find({{place.flow().destination, place.flow().transport}, header.service});
        if (sender != m_system.providers.end() && sender->second.events.contains(header.method)) {
            violate(Violation::Kind::ErrorForEvent, place, header, sender->second);
            return;
        }
    }
    const Channel& channel = channelOf(place, header);
    Method& method = *channel.method;
    const bool failed = isError || header.returnCode != 0;
    method.track.add({message.segment ? Mark::Segment
                      : failed        ? Mark::Error
                                      : Mark::Response,
                      at, header.session, Event::unknown, place.reassembled ? 0 : message.payload.size()});
    if (message.segment)
        return;
    checkHeader(place, header, *channel.provider);
    if (failed)
        method.failures[header.returnCode].add(at);
    if (isError && method.fireAndForgets > 0 && method.requests == 0)
        violate(Violation::Kind::ErrorForFireAndForget, place, header, *channel.provider);
    else if (sinceStart > m_thresholds.answerWait || method.responseTime.count() > 0)
        violate(Violation::Kind::UnaskedAnswer, place, header, *channel.provider);
}

void TrafficTracker::checkHeader(const FrameContext& place, const someip::Header& header, const Provider& provider)
{
    if (header.isAnswer()) {
        if (header.kind() == MessageType::Error && header.returnCode == 0)
            violate(Violation::Kind::ErrorWithoutCode, place, header, provider);
        return;
    }
    if (header.returnCode != 0)
        violate(Violation::Kind::CodeOnRequest, place, header, provider, header.returnCode);
    const Instance* offered = provider.instance;
    if (offered && offered->key.major != header.interfaceVersion && offered->key.major != someip::anyMajor &&
        offered->offer.holdsAt(place.time))
        violate(Violation::Kind::OtherVersion, place, header, provider, header.interfaceVersion, offered->key.major);
}

void TrafficTracker::violate(Violation::Kind kind, const FrameContext& place, const someip::Header& header,
                             const Provider& provider, u8 sent, u8 offered)
{
    const net::Flow& flow = place.flow();
    m_system.violations[{kind, flow.source.address, flow.destination.address, &provider, header.method, sent, offered}]
        .add(momentOf(place));
}

void TrafficTracker::addBroken(const index::BrokenMessage& message, const net::Flow& flow)
{
    if (message.rows.empty() || message.header.isDiscovery())
        return;
    Breakage& breakage = m_system.breakages[{&providerOf(flow, message.header), message.header.method}];
    if (!breakage.evidence || message.firstTime < breakage.first.firstTime) {
        breakage.first = message;
        breakage.sender = flow.source.address;
    }
    breakage.evidence.add({message.firstTime, message.lastTime}, {});
    for (const RowId row : message.rows)
        breakage.evidence.cite(row);
    breakage.marks.emplace_back(Mark::Lost, Moment{message.lastTime, message.rows.back()}, message.header.session,
                                message.header.session);
}

void TrafficTracker::settle(Nanoseconds now)
{
    for (; !m_unsettled.empty(); m_unsettled.pop_front()) {
        EventStream& stream = *m_unsettled.front().first;
        Pause& pause = stream.pauses[m_unsettled.front().second];
        if (std::abs(now - pause.after.time) <= SessionLedger::slack)
            break;
        pause.unused = stream.unusedIn(pause);
    }
    const Nanoseconds patience = std::max({60 * second, m_thresholds.answerWait, 2 * m_thresholds.lateResponse});
    if (std::abs(now - m_lastSweep) < patience / 4)
        return;
    m_lastSweep = now;
    std::erase_if(m_system.openCalls, [&](const auto& entry) {
        const Call& call = entry.second;
        const bool over = now - call.at.time > patience;
        if (over && !call.excused)
            call.addTo(call.method->silence);
        return over;
    });
}

} // namespace reprowire::analysis::someip
