#include "core/analysis/someip/traffic_tracker.h"

namespace reprowire::analysis::someip {

namespace {

using someip::MessageType;

OpenCall::Key keyOf(const net::Flow& request, const someip::Header& header)
{
    return {request.source.address,
            u64{header.service} << 48 | u64{header.method} << 32 | u64{header.client} << 16 | header.session};
}

bool isCall(const someip::Header& header)
{
    return header.kind() == MessageType::Request || header.kind() == MessageType::FireAndForget;
}

} // namespace

[[gnu::flatten]] void TrafficTracker::add(const FrameContext& frame, const someip::Message& message, bool valid,
                                          Nanoseconds sinceStart)
{
    const someip::Header& header = message.header;
    settle(frame.time);
    if (header.isAnswer()) {
        addAnswer(frame, message, sinceStart);
        return;
    }
    if (!isCall(header) && header.kind() != MessageType::Notification)
        return;
    StreamSlot& slot = slotOf(frame, header);
    if (valid && !message.segment)
        checkHeader(frame, header, *slot.provider);
    if (slot.method)
        addRequest(frame, message, slot, valid);
    else if (slot.events->add(momentOf(frame), message))
        m_unsettled.emplace_back(slot.events, slot.events->pauses.size() - 1);
}

Provider& TrafficTracker::providerOf(const net::Flow& flow, const someip::Header& header)
{
    return m_state.provider({isCall(header) ? flow.destination : flow.source, flow.transport}, header.service);
}

TrafficTracker::StreamSlot& TrafficTracker::slotOf(const FrameContext& frame, const someip::Header& header)
{
    const SlotKey key{u64{frame.flowId} << 32 | u64{header.service} << 16 | header.method,
                      static_cast<u8>(header.kind())};
    StreamSlot& slot = m_recentSlots.at(key, [&]() -> StreamSlot& { return m_slots[key]; });
    if (slot.provider)
        return slot;
    Provider& provider = *(slot.provider = &providerOf(frame.flow(), header));
    provider.interfaceVersion = header.interfaceVersion;
    if (header.kind() != MessageType::Notification) {
        slot.method = &provider.methods[header.method];
        slot.method->provider = &provider;
        slot.method->track.isKept = timelines;
        return slot;
    }
    TrackedEvent& source = provider.events[header.method];
    if (source.number == 0)
        source.number = ++m_eventCount;
    SessionIdHistory& sessionIds = m_state.hosts[frame.flow().source.address].sessionIds;
    slot.events = &source.streams.try_emplace(frame.flowId, frame.flow(), source.number, sessionIds).first->second;
    slot.events->track.isKept = timelines;
    return slot;
}

void TrafficTracker::addRequest(const FrameContext& frame, const someip::Message& message, StreamSlot& slot, bool valid)
{
    const someip::Header& header = message.header;
    const Moment at = momentOf(frame);
    TrackedMethod& method = *slot.method;
    const bool wantsAnswer = header.kind() == MessageType::Request;

    const Mark mark = wantsAnswer ? Mark::Request : Mark::FireAndForget;
    method.track.add({message.segment ? Mark::Segment : mark, at, header.session, Event::unknown,
                      frame.reassembled ? 0 : message.payload.size()});
    if (!message.segment) {
        method.meter.add(at.time, message.payload.size());
        ++(wantsAnswer ? method.requests : method.fireAndForgets);
    }
    if (!wantsAnswer)
        return;
    const ServiceInstance* instance = slot.provider->instance;
    const OpenCall call{at,
                        frame.flow(),
                        &method,
                        header.session,
                        instance && !instance->offer.holdsAt(at.time),
                        !valid || message.segment};
    const auto begun = message.segment || frame.reassembled ? findCall(frame.flow(), header) : m_state.openCalls.end();
    if (begun != m_state.openCalls.end() && begun->second.excused)
        begun->second = call;
    else
        m_state.openCalls.emplace(keyOf(frame.flow(), header), call);
}

TrafficTracker::CallIterator TrafficTracker::findCall(const net::Flow& request, const someip::Header& header)
{
    // An answer may come from another port, or from any member of a group. If several calls fit equally well, the
    // newest is chosen, because the client has given up on the older ones.
    const auto rank = [&](const OpenCall& call) {
        const net::IpAddress& server = call.flow.destination.address;
        const bool sameServer = server == request.destination.address || server.isMulticast();
        return std::tuple(sameServer, call.flow == request, call.at.row);
    };
    const auto [first, last] = m_state.openCalls.equal_range(keyOf(request, header));
    const auto best = std::max_element(
        first, last, [&](const auto& left, const auto& right) { return rank(left.second) < rank(right.second); });
    return best != last && std::get<0>(rank(best->second)) ? best : m_state.openCalls.end();
}

void TrafficTracker::addAnswer(const FrameContext& frame, const someip::Message& message, Nanoseconds sinceStart)
{
    const someip::Header& header = message.header;
    const Moment at = momentOf(frame);
    const auto open = findCall(frame.flow().reversed(), header);
    if (open == m_state.openCalls.end()) {
        addUnaskedAnswer(frame, message, sinceStart);
        return;
    }
    TrackedMethod& method = *open->second.method;
    if (message.segment) {
        method.track.add({Mark::Segment, at, header.session, Event::unknown, message.payload.size()});
        open->second.excused = true;
        return;
    }
    const Moment asked = open->second.at;
    m_state.openCalls.erase(open);
    m_state.exchanges->push({asked.row, at.row});
    const bool failed = header.kind() == MessageType::Error || header.returnCode != 0;
    method.track.add({failed ? Mark::Error : Mark::Response, at, header.session, at.time - asked.time,
                      frame.reassembled ? 0 : message.payload.size()});
    method.responseTime.add(at.time - asked.time);
    if (failed)
        method.failures[header.returnCode].add(asked, at);
    if (at.time - asked.time > m_thresholds.lateResponse)
        method.lateResponses.add(asked, at);
    checkHeader(frame, header, *method.provider);
}

void TrafficTracker::addUnaskedAnswer(const FrameContext& frame, const someip::Message& message, Nanoseconds sinceStart)
{
    const someip::Header& header = message.header;
    const Moment at = momentOf(frame);
    const bool isError = header.kind() == MessageType::Error;
    if (isError && !message.segment) {
        const auto sender =
            m_state.providers.find({{frame.flow().destination, frame.flow().transport}, header.service});
        if (sender != m_state.providers.end() && sender->second.events.contains(header.method)) {
            addViolation(Violation::Kind::ErrorForEvent, frame, header, sender->second);
            return;
        }
    }
    const StreamSlot& slot = slotOf(frame, header);
    TrackedMethod& method = *slot.method;
    const bool failed = isError || header.returnCode != 0;
    const Mark mark = failed ? Mark::Error : Mark::Response;
    method.track.add({message.segment ? Mark::Segment : mark, at, header.session, Event::unknown,
                      frame.reassembled ? 0 : message.payload.size()});
    if (message.segment)
        return;
    checkHeader(frame, header, *slot.provider);
    if (failed)
        method.failures[header.returnCode].add(at);
    if (isError && method.fireAndForgets > 0 && method.requests == 0)
        addViolation(Violation::Kind::ErrorForFireAndForget, frame, header, *slot.provider);
    else if (sinceStart > m_thresholds.answerWait || method.responseTime.count() > 0)
        addViolation(Violation::Kind::UnaskedAnswer, frame, header, *slot.provider);
}

void TrafficTracker::checkHeader(const FrameContext& frame, const someip::Header& header, const Provider& provider)
{
    if (header.isAnswer()) {
        if (header.kind() == MessageType::Error && header.returnCode == 0)
            addViolation(Violation::Kind::ErrorWithoutCode, frame, header, provider);
        return;
    }
    if (header.returnCode != 0)
        addViolation(Violation::Kind::CodeOnRequest, frame, header, provider, header.returnCode);
    const ServiceInstance* offered = provider.instance;
    if (offered && offered->key.major != header.interfaceVersion && offered->key.major != someip::anyMajor &&
        offered->offer.holdsAt(frame.time))
        addViolation(Violation::Kind::OtherVersion, frame, header, provider, header.interfaceVersion,
                     offered->key.major);
}

void TrafficTracker::addViolation(Violation::Kind kind, const FrameContext& frame, const someip::Header& header,
                                  const Provider& provider, u8 sent, u8 offered)
{
    const net::Flow& flow = frame.flow();
    m_state
        .violations[{kind, flow.source.address, flow.destination.address, provider.endpoint, provider.service,
                     header.method, sent, offered}]
        .add(momentOf(frame));
}

void TrafficTracker::addIncomplete(const index::BrokenMessage& message, const net::Flow& flow)
{
    if (message.rows.empty() || message.header.isDiscovery())
        return;
    IncompleteTp& incomplete = m_state.incompleteTp[{&providerOf(flow, message.header), message.header.method}];
    if (!incomplete.evidence || message.firstTime < incomplete.first.firstTime) {
        incomplete.first = message;
        incomplete.sender = flow.source.address;
    }
    incomplete.evidence.add({message.firstTime, message.lastTime}, {});
    for (const RowId row : message.rows)
        incomplete.evidence.cite(row);
    incomplete.marks.emplace_back(Mark::Lost, Moment{message.lastTime, message.rows.back()}, message.header.session,
                                  message.header.session);
}

void TrafficTracker::settle(Nanoseconds now)
{
    for (; !m_unsettled.empty(); m_unsettled.pop_front()) {
        EventStream& stream = *m_unsettled.front().first;
        Pause& pause = stream.pauses[m_unsettled.front().second];
        if (std::abs(now - pause.after.time) <= SessionIdHistory::slack)
            break;
        pause.unused = stream.unusedIn(pause);
    }
    const Nanoseconds patience = std::max({60 * second, m_thresholds.answerWait, 2 * m_thresholds.lateResponse});
    if (std::abs(now - m_lastSweep) < patience / 4)
        return;
    m_lastSweep = now;
    std::erase_if(m_state.openCalls, [&](const auto& entry) {
        const OpenCall& call = entry.second;
        const bool over = now - call.at.time > patience;
        if (over && !call.excused)
            call.addTo(call.method->unanswered);
        return over;
    });
}

} // namespace reprowire::analysis::someip
