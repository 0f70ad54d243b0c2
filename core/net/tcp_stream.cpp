#include "core/net/tcp_stream.h"

namespace reprowire::net {
namespace {

constexpr std::size_t mostRuns = 256;
constexpr std::size_t mostCandidates = 16;
constexpr std::size_t rememberedSegments = 32;
constexpr auto headSize = static_cast<i64>(Framer::headSize);

std::size_t distance(i64 from, i64 to)
{
    return static_cast<std::size_t>(to - from);
}

} // namespace

void TcpStream::add(const TcpHeader& header, const Located& segment, std::size_t missing, Framer& framer)
{
    const u32 sequence = header.sequence + (header.syn ? 1 : 0);
    if (header.syn && m_initialSequence != sequence) {
        *this = {};
        m_initialSequence = m_origin = sequence;
        m_runs[0].aligned = true;
    }
    if (segment.bytes.empty() || header.reset)
        return;
    if (!m_origin)
        m_origin = sequence;
    m_latest += static_cast<i32>(sequence - *m_origin - static_cast<u32>(m_latest));
    const Arrival arrival{{m_latest, m_latest + std::ssize(segment.bytes)}, segment, framer};

    if (m_foreign && !framer.isExpected()) {
        if (!deliverIfWhole(arrival))
            return;
        m_runs[arrival.span.end] = {.end = arrival.span.end, .aligned = true};
        markSeen(arrival.span);
        m_foreign = false;
        return;
    }
    // Packet generators often leave sequence numbers random or 0. So a segment that repeats a sequence number with
    // other bytes is new data, not a retransmission.
    if (contradictsEarlierBytes(arrival)) {
        deliverIfWhole(arrival);
        return;
    }
    if (m_recent.size() == rememberedSegments)
        m_recent.erase(m_recent.begin());
    m_recent.emplace_back(arrival.span, segment.where());

    for (const StreamRange fresh : markSeen(arrival.span)) {
        const auto run = cut(insert(fresh, arrival), arrival);
        if (missing > 0 && run->second.end == arrival.span.end)
            deliverCutMessage(run, arrival);
    }
    if (m_foreign && !framer.isExpected())
        m_runs.clear();
    while (m_runs.size() > mostRuns)
        m_runs.erase(m_runs.begin());
}

/// Returns the parts of the span that had not been seen before.
std::vector<TcpStream::StreamRange> TcpStream::markSeen(StreamRange span)
{
    std::vector<StreamRange> fresh;
    StreamRange joined = span;
    i64 reached = span.begin;
    auto known = m_seen.upper_bound(span.begin);
    if (known != m_seen.begin() && std::prev(known)->second >= span.begin)
        --known;
    for (; known != m_seen.end() && known->first <= span.end; known = m_seen.erase(known)) {
        if (known->first > reached)
            fresh.push_back({reached, known->first});
        reached = std::max(reached, known->second);
        joined = {std::min(joined.begin, known->first), std::max(joined.end, known->second)};
    }
    if (reached < span.end)
        fresh.push_back({reached, span.end});
    m_seen.emplace(joined.begin, joined.end);
    if (m_seen.size() > 4 * mostRuns)
        m_seen.erase(m_seen.begin());
    return fresh;
}

bool TcpStream::contradictsEarlierBytes(const Arrival& arrival) const
{
    return std::any_of(m_recent.begin(), m_recent.end(), [&](const auto& earlier) {
        const StreamRange shared{std::max(earlier.first.begin, arrival.span.begin),
                                 std::min(earlier.first.end, arrival.span.end)};
        if (shared.begin >= shared.end)
            return false;
        const std::size_t size = distance(shared.begin, shared.end);
        const ByteView now = arrival.segment.bytes.subspan(distance(arrival.span.begin, shared.begin), size);
        const ByteView before =
            arrival.framer.load(slice(earlier.second, distance(earlier.first.begin, shared.begin), size));
        return !std::equal(now.begin(), now.end(), before.begin(), before.end());
    });
}

TcpStream::Runs::iterator TcpStream::insert(StreamRange span, const Arrival& arrival)
{
    const auto next = m_runs.upper_bound(span.begin);
    auto run = next == m_runs.begin() ? m_runs.end() : std::prev(next);
    if (run == m_runs.end() || run->second.end != span.begin)
        run = m_runs.insert_or_assign(next, span.begin, Run{});
    Run& grown = run->second;
    appendSlice(grown.extents, arrival.segment.extents, arrival.segment.skip + distance(arrival.span.begin, span.begin),
                distance(span.begin, span.end));
    grown.end = span.end;
    if (next != m_runs.end() && next->first == span.end && (grown.aligned || !next->second.aligned)) {
        appendSlice(grown.extents, next->second.extents, 0);
        grown.end = next->second.end;
        m_runs.erase(next);
    }
    return run;
}

/// Delivers the messages in the run. Returns the run that holds the remaining bytes.
TcpStream::Runs::iterator TcpStream::cut(Runs::iterator run, const Arrival& arrival)
{
    while (true) {
        if (run->second.aligned)
            run = takeMessages(run, arrival);
        if (run->second.aligned)
            return run;
        const std::optional<i64> boundary = findBoundary(run, arrival);
        if (!boundary)
            return run;
        run = restartAt(run, *boundary, true);
    }
}

/// Leaves the run unaligned if it meets bytes that are not a header.
TcpStream::Runs::iterator TcpStream::takeMessages(Runs::iterator run, const Arrival& arrival)
{
    i64 position = run->first;
    std::optional<i64> messageEnd = run->second.messageEnd;
    bool lost = false;
    while (position < run->second.end) {
        if (!messageEnd) {
            const Framer::Probe head = arrival.framer.probe(view(run, {position, position + headSize}, arrival), true);
            lost = head.verdict == Framer::Verdict::No;
            if (!head.found())
                break;
            messageEnd = position + static_cast<i64>(head.size);
        }
        if (*messageEnd > run->second.end)
            break;
        arrival.framer.deliver(
            {view(run, {position, *messageEnd}, arrival), run->second.extents, distance(run->first, position)}, 0);
        position = *messageEnd;
        messageEnd.reset();
        m_searchedInVain = 0;
    }
    run = restartAt(run, position, false);
    run->second.messageEnd = messageEnd;
    if (lost) {
        run->second.aligned = false;
        run->second.searched = position + 1;
        m_foreign = m_initialSequence && position == 0;
    }
    return run;
}

std::optional<i64> TcpStream::findBoundary(Runs::iterator run, const Arrival& arrival)
{
    Run& state = run->second;
    // A header before the hole may already tell where its message ends.
    for (auto earlier = run; earlier != m_runs.begin();) {
        if (const std::optional<i64> end = (--earlier)->second.messageEnd;
            end && *end >= run->first && *end >= state.searched)
            return *end <= state.end ? end : std::nullopt;
    }

    const i64 from = std::max(state.searched, run->first);
    const ByteView bytes = view(run, {from, state.end}, arrival);
    std::optional<i64> sure;
    std::size_t offset = 0;
    for (; !sure && (offset += arrival.framer.skip(clip(bytes, offset))) < bytes.size(); ++offset) {
        const Framer::Probe head = arrival.framer.probe(clip(bytes, offset, Framer::headSize), false);
        const i64 position = from + static_cast<i64>(offset);
        if (head.verdict == Framer::Verdict::TooShort)
            break;
        if (head.verdict == Framer::Verdict::Sure)
            sure = position;
        else if (head.found() && state.candidates.size() < mostCandidates)
            state.candidates.push_back({position, position + static_cast<i64>(head.size)});
    }
    state.searched = from + static_cast<i64>(offset);

    // A likely header is accepted if its message ends where the data does, or where another header starts.
    for (auto candidate = state.candidates.begin(); candidate != state.candidates.end();) {
        Framer::Probe next{Framer::Verdict::TooShort};
        if (candidate->end < state.end)
            next = arrival.framer.probe(view(run, {candidate->end, candidate->end + headSize}, arrival), false);
        if (candidate->end == state.end || next.found())
            return candidate->begin;
        candidate = next.verdict == Framer::Verdict::No ? state.candidates.erase(candidate) : candidate + 1;
    }
    m_searchedInVain += offset;
    if (!sure && m_searchedInVain > Framer::largestMessage) {
        m_foreign = true;
        m_searchedInVain = 0;
    }
    return sure;
}

/// Makes an aligned run of the bytes from `position` on. With `keepHead`, the earlier bytes stay, because a hole before
/// them may still be filled.
TcpStream::Runs::iterator TcpStream::restartAt(Runs::iterator run, i64 position, bool keepHead)
{
    const std::size_t headBytes = distance(run->first, position);
    if (headBytes == 0) {
        run->second.aligned = true;
        run->second.candidates.clear();
        return run;
    }
    Run tail{.end = run->second.end, .extents = slice(run->second.extents, headBytes), .aligned = true};
    if (keepHead)
        run->second = {.end = position, .extents = slice(run->second.extents, 0, headBytes), .searched = position};
    else
        m_runs.erase(run);
    return m_runs.try_emplace(position, std::move(tail)).first;
}

/// Delivers the start of a message whose rest a snap length cut off. Those bytes were sent, so they will not be
/// repeated.
void TcpStream::deliverCutMessage(Runs::iterator run, const Arrival& arrival)
{
    const Run& state = run->second;
    const std::optional<i64> messageEnd = state.messageEnd;
    if (!messageEnd)
        return;
    arrival.framer.deliver({view(run, {run->first, state.end}, arrival), state.extents},
                           distance(state.end, *messageEnd));
    markSeen({state.end, *messageEnd});
    m_runs.erase(run);
    m_runs.try_emplace(*messageEnd, Run{.end = *messageEnd, .aligned = true});
}

ByteView TcpStream::view(Runs::iterator run, StreamRange span, const Arrival& arrival)
{
    const std::size_t size = distance(span.begin, std::clamp(run->second.end, span.begin, span.end));
    if (span.begin >= arrival.span.begin && span.begin + static_cast<i64>(size) <= arrival.span.end)
        return arrival.segment.bytes.subspan(distance(arrival.span.begin, span.begin), size);
    return arrival.framer.load(slice(run->second.extents, distance(run->first, span.begin), size));
}

/// Delivers a segment that belongs to no run, but only if it consists of whole messages.
bool TcpStream::deliverIfWhole(const Arrival& arrival)
{
    std::vector<ByteView> messages;
    for (ByteView rest = arrival.segment.bytes; !rest.empty(); rest = rest.subspan(messages.back().size())) {
        const Framer::Probe head = arrival.framer.probe(clip(rest, 0, Framer::headSize), false);
        if (!head.found() || head.size > rest.size())
            return false;
        messages.push_back(rest.first(head.size));
    }
    for (const ByteView message : messages)
        arrival.framer.deliver(arrival.segment.part(message), 0);
    return true;
}

} // namespace reprowire::net
