#include "core/transmit/expectation_checker.h"

#include "core/net/packet.h"
#include "core/transmit/clock.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/tree_builder.h"
#include "core/wire/value_text.h"

#include <algorithm>
#include <stdexcept>

namespace reprowire::transmit {

using compose::orThrow;
using compose::Outcome;
using compose::StepError;

namespace {

bool isDiscovery(index::RowReader& reader, index::RowId row)
{
    static const filter::Filter discovery = *filter::Filter::compile(
        "someipsd or (rtps and not (rtps.sm.id in {DATA, DATA_FRAG} and rtps.sm.wrEntityId.entityKind in {2, 3}))");
    return filter::Matcher(discovery).matches(reader, row);
}

/// A packet has the same digest when we send it and when it arrives at another of our sockets.
u64 echoDigestOf(const net::Flow& flow, ByteView bytes)
{
    const auto hashOf = [](ByteView data) { return std::hash<std::string_view>()(asText(data)); };
    // TCP does not keep the boundaries of writes, but a connection has only one sender in each direction.
    if (flow.transport == net::Transport::Tcp)
        return flow.hash();
    if (flow.transport == net::Transport::Udp)
        return flow.hash() ^ hashOf(bytes);
    net::Packet packet;
    wire::Cursor frame(bytes);
    net::walkFrame(frame, net::ethernetLink, packet);
    if (packet.isIp && !packet.fragment) {
        wire::Cursor transport(packet.payload);
        net::walkTransport(transport, packet);
    }
    return packet.flow.transport == net::Transport::Udp ? packet.flow.hash() ^ hashOf(packet.payload) : hashOf(bytes);
}

bool hasSenderNamed(const compose::Scenario& scenario, const std::string& name)
{
    const std::vector<std::string> peers = scenario.peerNames();
    return scenario.link(name) || std::any_of(peers.begin(), peers.end(), [&](const std::string& peer) {
               return equalIgnoringCase(trimmed(scenario.expand(peer).value_or(peer)), name);
           });
}

} // namespace

ExpectationChecker::ExpectationChecker(TrafficLog& trafficLog, const compose::Scenario& scenario)
    : m_trafficLog(trafficLog),
      m_scenario(scenario),
      m_session(session::Session::follow(follow(m_copy, std::chrono::milliseconds(1)), {},
                                         {.names = std::make_shared<index::DecodeSettings>(
                                              index::DecodeSettings{.loadedDefinitions = scenario.loadedDefinitions}),
                                          .analyses = false})),
      m_clockOffset(wallNow() - steadyNow())
{
    restartWindow();
    m_trafficLog.setObserver(std::bind_front(&ExpectationChecker::copy, this));
}

ExpectationChecker::~ExpectationChecker()
{
    m_trafficLog.setObserver({});
}

void ExpectationChecker::validate(const compose::StepSettings& settings, const compose::Scenario& scenario)
{
    expectationOf(settings, scenario, filter::KnownMembers::unrestricted());
    if (std::all_of(scenario.steps.begin(), scenario.steps.end(), [](const auto& step) {
            return step->action && !step->action->traits.startsPeer && !step->action->traits.startsBridge;
        }))
        throw StepError{phrase("expect sees only the traffic of the scenario's own peers and links, but this scenario "
                               "starts no peer and sends nothing")};
}

ExpectationChecker::Expectation ExpectationChecker::expectationOf(const compose::StepSettings& settings,
                                                                  const compose::Scenario& scenario,
                                                                  const filter::KnownMembers& members)
{
    const filter::Checked<filter::Filter> filter = filter::Filter::compile(settings.text("filter"), members);
    if (!filter)
        throw StepError{"filter: " + filter.error().text};
    if (filter->isBlank())
        throw StepError{phrase("filter: an empty filter would match every message; to mean that, write frame")};
    Expectation expectation{filter::Matcher(*filter), settings.isOn("absent"),
                            settings.number<u32>("count").value_or(1), settings.pause("within")};
    if (expectation.count == 0)
        throw StepError{phrase("count: give 1 or more. To expect that no message comes, write absent: true")};

    if (settings.is("from", "outside"))
        expectation.senders = SenderChoice::Outside;
    else if (settings.is("from", "received"))
        expectation.senders = SenderChoice::Received;
    else if (!settings.is("from", "any"))
        expectation.senders = SenderChoice::Named;
    expectation.senderName = settings.text("from");
    if (expectation.senders == SenderChoice::Named && !hasSenderNamed(scenario, expectation.senderName))
        throw StepError{phrase("from: there is no peer or link named {}; give such a name, or any, received or outside",
                               printable(expectation.senderName))};

    if (const yaml::Item* kept = settings.tree("keep")) {
        if (!kept->text.empty() || kept->kind == yaml::Item::Kind::List)
            throw StepError{phrase("keep: give variables with their fields, as in {{id: someip.sessionid}}")};
        for (const yaml::Item& variable : kept->children)
            expectation.kept.emplace_back(variable.key, orThrow(members.require(variable.text), "keep"));
    }
    if (expectation.absent && !expectation.kept.empty())
        throw StepError{phrase("keep: with absent, there is no message to take the values from")};
    return expectation;
}

Nanoseconds ExpectationChecker::nextTime()
{
    m_lastTime = std::max(m_lastTime + 1, m_clockOffset + steadyNow());
    return m_lastTime;
}

void ExpectationChecker::copy(TrafficLog::LoggedPacket event, ByteView bytes, const TrafficLog::OwnSender& sender)
{
    constexpr std::size_t mostRemembered = 100'000;
    event.time = nextTime();
    if (!m_copy->append(event, bytes))
        return;
    if (!sender.name.empty()) {
        auto name = m_senderNames.find(sender.name);
        if (name == m_senderNames.end())
            name = m_senderNames.emplace(sender.name).first;
        m_ownFrames.push_back(
            {event.time, sender.isReceivedInRun ? OwnFrame::Kind::SentAndReceived : OwnFrame::Kind::Sent, &*name});
        if (m_recentlySent[0].size() == mostRemembered)
            m_recentlySent[1] = std::exchange(m_recentlySent[0], {});
        m_recentlySent[0][echoDigestOf(event.flow, bytes)] = &*name;
    } else if (event.way == TrafficLog::Way::In) {
        const u64 digest = echoDigestOf(event.flow, bytes);
        for (const auto& senders : m_recentlySent) {
            if (const auto found = senders.find(digest); found != senders.end())
                return m_ownFrames.push_back({event.time, OwnFrame::Kind::Echo, found->second});
        }
    }
}

const ExpectationChecker::OwnFrame* ExpectationChecker::ownFrameAt(Nanoseconds time) const
{
    const auto found = std::partition_point(m_ownFrames.begin(), m_ownFrames.end(),
                                            [&](const OwnFrame& frame) { return frame.time < time; });
    return found != m_ownFrames.end() && found->time == time ? &*found : nullptr;
}

void ExpectationChecker::restartWindow()
{
    m_windowStart = nextTime();
    m_droppedBeforeWindow = m_trafficLog.counts().dropped;
    m_firstRow = std::max(m_firstRow, m_afterMatch);
    m_matchedRows.clear();
}

void ExpectationChecker::begin(const compose::StepSettings& settings)
{
    const index::Snapshot snapshot = m_session->snapshot();
    const Expectation& expectation = m_expectation.emplace(
        expectationOf(settings, m_scenario, settings.knownMembers(snapshot.discoveryDatabase.get())));
    m_progress = {.deadline = nextTime() + expectation.timeout,
                  .nextRow = expectation.absent ? m_firstRow : std::max(m_firstRow, m_afterMatch)};
}

/// The copy is indexed by another thread. Once that thread has reached the marker, it has indexed all earlier frames.
void ExpectationChecker::markDeadline()
{
    constexpr std::size_t ethernetHeaderSize = 14;
    // The marker is added one poll after the deadline, so that the sockets are read once more before it.
    if (m_progress.isOverdue && !m_progress.marker) {
        const Nanoseconds time = nextTime();
        m_progress.marker = time;
        m_copy->addFrame(TrafficLog::Way::In, time, Bytes(ethernetHeaderSize));
        m_ownFrames.push_back({time, OwnFrame::Kind::Marker, nullptr});
    }
    m_progress.isOverdue = nextTime() > m_progress.deadline;
}

std::optional<Outcome> ExpectationChecker::poll(wire::Variables& variables)
{
    if (!m_expectation)
        throw std::logic_error("no expectation has begun");
    Expectation& expectation = *m_expectation;
    if (m_copy->counts().unrecorded > 0)
        throw StepError{
            phrase("expect can examine only the first {} MB of a run's traffic", TrafficLog::mostBytes >> 20)};
    if (const session::Status status = m_session->status(); status.isOver())
        throw StepError{phrase("the run's traffic cannot be examined: {}", joined(status.problems, "; "))};
    markDeadline();

    index::RowReader reader(m_session->snapshot());
    // The same thread serves the peers and the bridge, so a backlog is examined in parts.
    constexpr index::RowId mostRowsAtOnce = 256;
    const index::RowId end = std::min(reader.snapshot().rowCount, m_progress.nextRow + mostRowsAtOnce);
    m_hasBacklog = end < reader.snapshot().rowCount;
    while (m_progress.nextRow < end) {
        const index::RowId row = m_progress.nextRow++;
        if (reader.snapshot().frameOf(row).time == m_progress.marker)
            return expectation.absent ? absenceOutcome(expectation) : timeoutOutcome(expectation, reader);
        if (examine(expectation, reader, row))
            return matchOutcome(expectation, reader, row, variables);
    }
    return std::nullopt;
}

bool ExpectationChecker::acceptsSender(const Expectation& expectation, const OwnFrame* own)
{
    switch (expectation.senders) {
    case SenderChoice::Received: return !own || own->kind != OwnFrame::Kind::Sent;
    case SenderChoice::Outside: return !own;
    case SenderChoice::Any: return true;
    case SenderChoice::Named: break;
    }
    return own && equalIgnoringCase(*own->sender, expectation.senderName);
}

bool ExpectationChecker::examine(Expectation& expectation, index::RowReader& reader, index::RowId row)
{
    const Nanoseconds time = reader.snapshot().store->frames[reader.snapshot().row(row).frame].time;
    if (time < m_windowStart) {
        m_firstRow = row + 1;
        return false;
    }
    // A frame that was read after the deadline may have arrived before it. So it fails `absent`, but passes nothing.
    if (time > m_progress.deadline && !expectation.absent)
        return false;
    const OwnFrame* own = ownFrameAt(time);
    // A packet that has two frames counts only once.
    const bool countsEchoes = expectation.senders == SenderChoice::Received;
    if (own && (own->kind == OwnFrame::Kind::Marker || (own->kind == OwnFrame::Kind::Echo && !countsEchoes)))
        return false;
    if (!expectation.matcher.matches(reader, row)) {
        m_progress.unmatched.push_back(row);
        return false;
    }
    if (!acceptsSender(expectation, own)) {
        ++m_progress.fromOtherSenders;
        return false;
    }
    if (row < m_afterMatch) {
        m_progress.tooEarly += m_matchedRows.contains(row) ? 0U : 1U;
        return false;
    }
    m_matchedRows.insert(row);
    m_progress.foundOwn += own ? 1U : 0U;
    return ++m_progress.found == expectation.count || expectation.absent;
}

std::string ExpectationChecker::describeRow(index::RowReader& reader, index::RowId row) const
{
    wire::TreeBuilder builder(false, wire::TreeBuilder::mostNodes);
    reader.walk(row, builder, index::Layers::ofMessage());
    const wire::Node tree = builder.take();
    const wire::Node* values = findFirst(tree, "value");
    const std::string message = reader.summary(row) + (values ? ' ' + values->text() : "");
    const index::Snapshot& snapshot = reader.snapshot();
    const std::string source = snapshot.flowOf(row).source.text();
    const OwnFrame* own = ownFrameAt(snapshot.store->frames[snapshot.row(row).frame].time);
    if (!own)
        return phrase("{} from {}", message, source);
    if (m_scenario.link(*own->sender))
        return phrase("{} from {}, sent by our own link {}", message, source, printable(*own->sender));
    return phrase("{} from {}, sent by our own peer {}", message, source, printable(*own->sender));
}

Outcome ExpectationChecker::matchOutcome(const Expectation& expectation, index::RowReader& reader, index::RowId row,
                                         wire::Variables& variables)
{
    m_afterMatch = row + 1;
    const std::string message = describeRow(reader, row);
    if (expectation.absent)
        return {false, phrase("a matching message came: {}", message)};
    for (const auto& [name, field] : expectation.kept) {
        index::FieldReader fields({field.get()});
        const std::vector<wire::Collector::Found>& values = fields.read(reader, row).values(0);
        if (values.empty())
            return {false, phrase("the matching message has no {} to keep: {}", field->name, message)};
        variables[name] = editText(*values.front().field, values.front().value);
    }
    const OwnFrame* own = ownFrameAt(reader.snapshot().frameOf(row).time);
    if (expectation.count == 1 && expectation.senders == SenderChoice::Any && own && own->kind == OwnFrame::Kind::Sent)
        return {true, phrase("{}. To count only the messages that this run receives, add from: received", message)};
    if (expectation.count > 1 && m_progress.foundOwn > 0)
        return {true, phrase("{} of the {} matching messages were our own. The last one: {}", m_progress.foundOwn,
                             expectation.count, message)};
    return {true, message};
}

Outcome ExpectationChecker::absenceOutcome(const Expectation& expectation)
{
    m_firstRow = std::max(m_firstRow, m_afterMatch);
    m_matchedRows.clear();
    if (m_trafficLog.counts().dropped != m_droppedBeforeWindow)
        return {false, phrase("it is unknown whether a matching message came, because the system dropped datagrams "
                              "before they could be read")};
    const std::string time = durationText(expectation.timeout);
    if (m_progress.tooEarly > 0)
        return {true, phrase("no matching message came within {}, but {} came before the previous expect's message",
                             time, m_progress.tooEarly)};
    return {true, phrase("no matching message came within {}, among {}", time,
                         counted(m_progress.unmatched.size() + m_progress.fromOtherSenders, "message"))};
}

Outcome ExpectationChecker::timeoutOutcome(const Expectation& expectation, index::RowReader& reader) const
{
    constexpr std::size_t mostShown = 4;
    const std::string time = durationText(expectation.timeout);
    const std::string result = m_progress.found == 0 ? phrase("no matching message came within {}", time)
                                                     : phrase("only {} of {} matching messages came within {}",
                                                              m_progress.found, expectation.count, time);
    if (const u64 excluded = m_progress.fromOtherSenders; excluded > 0)
        return {false, phrase("{}. The filter matched {} that the setting from excludes", result,
                              counted(excluded, "message"))};
    // Discovery messages are listed only if nothing else came.
    std::vector<std::string> lines;
    for (const bool withDiscovery : {false, true}) {
        const std::vector<index::RowId>& rows = m_progress.unmatched;
        for (auto row = rows.rbegin(); row != rows.rend() && lines.size() < mostShown; ++row) {
            if (withDiscovery || !isDiscovery(reader, *row))
                lines.insert(lines.begin(), describeRow(reader, *row));
        }
        if (!lines.empty())
            return {false, phrase("{}. Instead: {}", result, joined(lines, "; "))};
    }
    return {false, phrase("{}, and no other message came", result)};
}

} // namespace reprowire::transmit
