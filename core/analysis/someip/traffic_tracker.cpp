#include "core/analysis/someip/traffic_tracker.h"

namespace reprowire::analysis::someip {

namespace {

using someip::MessageType;

OpenCall::Key keyOf(const net::Flow& request, const someip::Header& header)
{
    return {request.source.address,
            u64{header.service} << 48 | u64{header.method} << 32 | u64{header.client} << 16 | header.session};
}

/// The first and the last bytes are enough to tell most answers apart, and cost the same for every size.
GivenAnswer givenAnswerOf(const FrameContext& frame, const someip::Message& message)
{
    constexpr std::size_t sampled = 32;
    const std::string_view payload = asText(message.payload);
    const std::hash<std::string_view> hash;
    u64 digest = mixHash(hash(payload.substr(0, sampled)), payload.size() << 8 | message.header.returnCode);
    if (payload.size() > sampled)
        digest = mixHash(digest, hash(payload.substr(payload.size() - sampled)));
    return {keyOf(frame.flow().reversed(), message.header).hash(), digest, momentOf(frame)};
}

bool isCall(const someip::Header& header)
{
    return header.kind() == MessageType::Request || header.kind() == MessageType::FireAndForget;
}

u32 requestIdOf(const someip::Header& header)
{
    return u32{header.client} << 16 | header.session;
}

void countCall(Caller& caller, const FrameContext& frame, const someip::Header& header)
{
    caller.calls.add(momentOf(frame));
    caller.endpoint = frame.flow().source;
    if (header.kind() != MessageType::Request)
        return;
    const u32 id = requestIdOf(header);
    const u32 before = std::exchange(caller.lastRequestId, id);
    // A client that always uses one session id repeats nothing.
    if (caller.requests++ > 0 && id == before + 1)
        caller.changesSessions = true;
    if (id == before && id == caller.lastAnswerId && caller.answered > 0 && header.session != 0)
        caller.repeats.add(momentOf(frame));
}

void countAnswer(const OpenCall& call, const FrameContext& frame, const someip::Header& header, bool isBad)
{
    Caller& caller = *call.caller;
    ++caller.answered;
    caller.lastExchange = {call.at.row, frame.row};
    caller.lastAnswerId = requestIdOf(header);
    if (isBad)
        caller.badAnswers.add(momentOf(frame));
    if (frame.flow().destination.port == call.flow.source.port) {
        caller.strayAnswers.count = 0;
        return;
    }
    caller.strayAnswers.add(momentOf(frame));
    caller.answerDestination = frame.flow().destination;
}

} // namespace

[[gnu::flatten]] void TrafficTracker::add(const FrameContext& frame, const someip::Message& message, bool valid,
                                          Nanoseconds sinceStart)
{
    const someip::Header& header = message.header;
    settlePauses(frame.time);
    if (std::abs(frame.time - m_lastSweep) >= m_patience / 4) [[unlikely]]
        closeOldCalls(frame.time);
    if (message.segment && valid && !message.cut)
        checkOffset(frame, message);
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
        m_unsettled.push_back({frame.time, slot.events, slot.events->pauses.size() - 1});
}

void TrafficTracker::checkDatagram(const FrameContext& frame, const someip::Message& message, bool valid)
{
    if (frame.reassembled)
        return;
    const bool followsValidMessage = m_latestFrame == frame.frame && m_endOfValidMessage == message.bytes.data();
    m_latestFrame = frame.frame;
    m_endOfValidMessage = valid ? message.bytes.data() + message.bytes.size() : nullptr;
    if (!valid && followsValidMessage && frame.flow().transport == net::Transport::Udp && frame.packet.missing == 0 &&
        (!message.hasWholeHeader || message.header.protocolVersion != 1))
        m_state.hosts[frame.flow().source.address].trailingBytes.add({frame.time, frame.time},
                                                                     {frame.row - 1, frame.row});
}

[[gnu::noinline]] void TrafficTracker::checkOffset(const FrameContext& frame, const someip::Message& message)
{
    constexpr u64 unit = 16;
    const someip::Header& header = message.header;
    const someip::Segment segment = message.segment.value_or(someip::Segment());
    SegmentRun& run = m_segmentRuns[{u64{frame.flowId} << 32 | u64{header.service} << 16 | header.method,
                                     static_cast<u8>(header.kind())}];
    if (run.segments == 0 || run.session != header.session) {
        run = {.session = header.session, .first = momentOf(frame)};
    } else if (segment.offset != run.bytes) {
        run.tooSmall += segment.offset == run.bytes / unit / unit * unit ? 1U : 0U;
        run.tooLarge += segment.offset == run.bytes * unit ? 1U : 0U;
    }
    ++run.segments;
    run.bytes += message.payload.size();
    if (segment.more)
        return;
    // Loss can give one segment 16 times the expected offset, but not every segment of the message.
    const u32 later = run.segments - 1;
    if ((later > 0 && run.tooSmall == later && segment.offset > 0) || (later > 1 && run.tooLarge == later)) {
        WrongTpOffsets& wrong = m_state.wrongTpOffsets[{&providerOf(frame.flow(), header), header.method}];
        wrong.sender = frame.flow().source.address;
        wrong.tooSmall = run.tooSmall == later;
        wrong.evidence.add(run.first, momentOf(frame));
    }
    run = {};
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
        if (isCall(header))
            slot.caller = &slot.method->callers[frame.flow().source.address];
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
    method.track.add(
        {message.segment ? Mark::Segment : mark, at, header.session, Event::unknown, message.payload.size()});
    if (!message.segment) {
        method.calls = {method.meter.count() == 0 ? at.time : method.calls.begin, at.time};
        method.meter.add(at.time, message.payload.size());
        method.fireAndForgets += wantsAnswer ? 0 : 1;
        countCall(*slot.caller, frame, header);
    }
    if (!wantsAnswer)
        return;
    const ServiceInstance* instance = slot.provider->instance;
    const OpenCall call{at,
                        frame.flow(),
                        &method,
                        slot.caller,
                        header.session,
                        instance && !instance->offer.holdsAt(at.time),
                        !valid || message.segment};
    const auto begun = message.segment || frame.reassembled ? findCall(frame.flow(), header) : m_state.openCalls.end();
    if (begun != m_state.openCalls.end() && begun->second.excused)
        begun->second = call;
    else if (m_earlyAnswers.empty() || !takeEarlyAnswer(keyOf(frame.flow(), header), call))
        m_state.openCalls.emplace(keyOf(frame.flow(), header), call);
}

[[gnu::noinline]] bool TrafficTracker::takeEarlyAnswer(const OpenCall::Key& key, const OpenCall& call)
{
    std::erase_if(m_earlyAnswers, [&](const EarlyAnswer& answer) { return answer.at.time < call.at.time - second; });
    const auto answer = std::ranges::find(m_earlyAnswers, key, &EarlyAnswer::call);
    if (answer == m_earlyAnswers.end() || answer->at.time < call.at.time)
        return false;
    if (answer->violation)
        answer->violation->retract(answer->at);
    call.method->responseTime.add(answer->at.time - call.at.time);
    ++call.caller->answered;
    call.caller->lastExchange = {call.at.row, answer->at.row};
    // The exchanges must stay sorted by their answers.
    if (index::Column<Exchange>& all = *m_state.exchanges;
        all.size() == 0 || all[all.size() - 1].answer < answer->at.row)
        all.push(call.caller->lastExchange);
    m_earlyAnswers.erase(answer);
    return true;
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
        method.track.add({Mark::Segment, at, header.session});
        open->second.excused = true;
        return;
    }
    const Moment asked = open->second.at;
    if (const net::Endpoint& called = open->second.flow.destination;
        called.port != frame.flow().source.port && !called.address.isMulticast()) [[unlikely]] {
        method.otherPortAnswers.add(asked, at);
        method.otherPortFlow = frame.flow();
    }
    method.recentAnswers[method.responseTime.count() % method.recentAnswers.size()] = givenAnswerOf(frame, message);
    const bool failed = header.kind() == MessageType::Error || header.returnCode != 0;
    countAnswer(open->second, frame, header, failed || at.time - asked.time > m_thresholds.lateResponse);
    m_state.openCalls.erase(open);
    m_state.exchanges->push({asked.row, at.row});
    method.track.add({failed ? Mark::Error : Mark::Response, at, header.session, at.time - asked.time});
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
    method.track.add({message.segment ? Mark::Segment : mark, at, header.session});
    if (message.segment)
        return;
    checkHeader(frame, header, *slot.provider);
    if (failed)
        method.failures[header.returnCode].add(at);
    if (addExtraAnswer(frame, message, method))
        return;
    constexpr std::size_t mostEarlyAnswers = 64;
    if (m_earlyAnswers.size() == mostEarlyAnswers)
        m_earlyAnswers.pop_front();
    EarlyAnswer& early = m_earlyAnswers.emplace_back(EarlyAnswer{keyOf(frame.flow().reversed(), header), at});
    if (isError && method.fireAndForgets > 0 && method.fireAndForgets == method.meter.count())
        addViolation(Violation::Kind::ErrorForFireAndForget, frame, header, *slot.provider);
    else if (sinceStart > m_thresholds.answerWait || method.responseTime.count() > 0)
        early.violation = &addViolation(Violation::Kind::UnaskedAnswer, frame, header, *slot.provider);
}

bool TrafficTracker::addExtraAnswer(const FrameContext& frame, const someip::Message& message, TrackedMethod& method)
{
    const GivenAnswer answer = givenAnswerOf(frame, message);
    const auto* first = std::ranges::find(method.recentAnswers, answer.call, &GivenAnswer::call);
    // With session id 0, the answers to different requests have the same ids.
    if (first == method.recentAnswers.end() || first->payloadDigest == answer.payloadDigest ||
        message.header.session == 0)
        return false;
    method.extraAnswers.add(first->at, answer.at);
    return true;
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

Evidence& TrafficTracker::addViolation(Violation::Kind kind, const FrameContext& frame, const someip::Header& header,
                                       const Provider& provider, u8 sent, u8 offered)
{
    const net::Flow& flow = frame.flow();
    Evidence& evidence = m_state.violations[{kind, flow.source.address, flow.destination.address, provider.endpoint,
                                             provider.service, header.method, sent, offered}];
    evidence.add(momentOf(frame));
    return evidence;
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
    if (!message.holes.empty() && message.header.session != 0)
        incomplete.sessions[message.flowId].add({message.header.session, message.header.session});
    incomplete.marks.emplace_back(Mark::Lost, Moment{message.lastTime, message.rows.back()}, message.header.session,
                                  message.header.session);
}

void TrafficTracker::settlePauses(Nanoseconds now)
{
    for (; !m_unsettled.empty(); m_unsettled.pop_front()) {
        const auto& [end, stream, position] = m_unsettled.front();
        if (std::abs(now - end) <= SessionIdHistory::slack)
            break;
        Pause& pause = stream->pauses[position];
        index::prefetchLater(pause);
        stream->settle(pause);
    }
}

[[gnu::noinline]] void TrafficTracker::closeOldCalls(Nanoseconds now)
{
    m_lastSweep = now;
    std::erase_if(m_state.openCalls, [&](const auto& entry) {
        const OpenCall& call = entry.second;
        const bool over = now - call.at.time > m_patience;
        if (over && !call.excused)
            call.addTo(call.method->unanswered);
        return over;
    });
}

} // namespace reprowire::analysis::someip
