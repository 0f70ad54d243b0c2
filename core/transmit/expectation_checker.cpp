#include "core/transmit/expectation_checker.h"

#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/value_text.h"

#include <algorithm>
#include <stdexcept>

namespace reprowire::transmit {

using compose::Outcome;
using compose::StepError;

namespace {

bool isDiscovery(index::RowReader& reader, index::RowId row)
{
    static const filter::Filter discovery = *filter::Filter::compile(
        "someipsd or (rtps and not (rtps.sm.id in {DATA, DATA_FRAG} and rtps.sm.wrEntityId.entityKind in {2, 3}))");
    return filter::Matcher(discovery).matches(reader, row);
}

/// "someip.clientid is 0x0000, and malformed is absent", for the fields that the filters name.
std::string valuesText(const std::vector<filter::Filter>& filters, index::RowReader& reader, index::RowId row)
{
    constexpr std::size_t longest = 60;
    std::vector<std::string> parts;
    for (const filter::Filter& filter : filters) {
        for (const wire::FieldNamePtr& name : filter.names()) {
            index::FieldReader fields({name.get()});
            std::vector<std::string> values;
            for (const auto& [field, value] : fields.read(reader, row).values(0))
                values.push_back(editText(*field, value));
            const std::string text = joined(values, ",");
            const std::string part = values.empty() ? phrase("no {}", name->name)
                                     : text.empty() ? name->name
                                                    : name->name + " = " + printable(text.substr(0, longest));
            if (std::ranges::find(parts, part) == parts.end())
                parts.push_back(part);
        }
    }
    return joined(parts, ", ");
}

} // namespace

ExpectationChecker::ExpectationChecker(RunTraffic& traffic, const compose::Scenario& scenario, DeviceTest isDevice)
    : m_traffic(traffic), m_scenario(scenario), m_isDevice(std::move(isDevice))
{
    restartWindow();
}

void ExpectationChecker::restartWindow()
{
    m_windowStart = m_traffic.nextTime();
    m_droppedBeforeWindow = m_traffic.droppedCount();
    m_firstRow = std::max(m_firstRow, m_afterMatch);
    m_matchedRows.clear();
}

void ExpectationChecker::begin(const compose::StepSettings& settings)
{
    const index::Snapshot snapshot = m_traffic.session().snapshot();
    const Expectation& expectation =
        m_expectation.emplace(settings, m_scenario, settings.knownMembers(snapshot.discoveryDatabase.get()));
    m_progress = {.deadline = {m_traffic.nextTime() + expectation.timeout},
                  .cause = std::max(m_windowStart, m_matchTime),
                  .nextRow = expectation.absent ? m_firstRow : std::max(m_firstRow, m_afterMatch)};
    if (m_progress.cause + expectation.notBefore >= m_progress.deadline.time && expectation.notBefore > 0)
        throw StepError{phrase("not_before: the step ends before that time; make within longer")};
}

std::optional<Outcome> ExpectationChecker::poll(wire::Variables& variables)
{
    if (!m_expectation)
        throw std::logic_error("no expectation has begun");
    Expectation& expectation = *m_expectation;
    m_traffic.poll(m_progress.deadline);

    index::RowReader reader(m_traffic.session().snapshot());
    // The same thread serves the peers and the bridge, so a backlog is examined in parts.
    constexpr index::RowId mostRowsAtOnce = 256;
    const index::RowId end = std::min(reader.snapshot().rowCount, m_progress.nextRow + mostRowsAtOnce);
    m_hasBacklog = end < reader.snapshot().rowCount;
    while (m_progress.nextRow < end) {
        const index::RowId row = m_progress.nextRow++;
        const Nanoseconds time = reader.snapshot().frameOf(row).time;
        if (time == m_progress.deadline.marker)
            return deadlineOutcome(expectation, reader, variables);
        if (!examine(expectation, reader, row))
            continue;
        if (const std::string fault = faultOf(expectation, reader, row); !fault.empty())
            return Outcome{false, fault + ": " + m_traffic.describeRow(reader, row)};
        if (m_progress.found == expectation.count && !expectation.atMost)
            return matchOutcome(expectation, reader, variables);
    }
    return std::nullopt;
}

bool ExpectationChecker::acceptsSender(const Expectation& expectation, const OwnFrame* own, const net::Flow& flow) const
{
    using enum Expectation::Senders;
    switch (expectation.senders) {
    case Received: return !own || own->kind != OwnFrame::Kind::Sent;
    case Outside: return !own;
    case Device: return m_isDevice(flow.source.address);
    case Any: return true;
    case Named: break;
    }
    return own && equalIgnoringCase(*own->sender, expectation.senderName);
}

bool ExpectationChecker::examine(Expectation& expectation, index::RowReader& reader, index::RowId row)
{
    const Nanoseconds time = reader.snapshot().frameOf(row).time;
    if (time < m_windowStart) {
        m_firstRow = row + 1;
        return false;
    }
    // A frame that was read after the deadline may have arrived before it. So it fails `absent`, but passes nothing.
    if (expectation.absent ? expectation.notBefore > 0 && time < m_progress.cause + expectation.notBefore
                           : time > m_progress.deadline.time)
        return false;
    const OwnFrame* own = m_traffic.ownFrameAt(time);
    // A packet that has two frames counts only once.
    const bool countsEchoes = expectation.senders == Expectation::Senders::Received;
    if (own && (own->kind == OwnFrame::Kind::Marker || (own->kind == OwnFrame::Kind::Echo && !countsEchoes)))
        return false;
    if ((own && expectation.senders == Expectation::Senders::Device) || !expectation.matcher.matches(reader, row)) {
        m_progress.unmatched.push_back(row);
        return false;
    }
    if (!acceptsSender(expectation, own, reader.snapshot().flowOf(row))) {
        ++m_progress.fromOtherSenders;
        return false;
    }
    if (row < m_afterMatch) {
        m_progress.tooEarly += m_matchedRows.contains(row) ? 0U : 1U;
        return false;
    }
    m_matchedRows.insert(row);
    m_progress.foundOwn += own ? 1U : 0U;
    ++m_progress.found;
    m_progress.lastFound = row;
    return true;
}

std::string ExpectationChecker::faultOf(const Expectation& expectation, index::RowReader& reader, index::RowId row)
{
    if (expectation.absent)
        return phrase("a matching message came");
    if (const Nanoseconds delay = reader.snapshot().frameOf(row).time - m_progress.cause; delay < expectation.notBefore)
        return phrase("a matching message came after {}, which is less than {}", durationText(delay),
                      durationText(expectation.notBefore));
    if (m_progress.found > expectation.atMost.value_or(UINT32_MAX))
        return phrase("more than {} matched", counted(m_progress.found - 1, "message"));
    const auto passes = [&](const filter::Filter& filter) { return filter::Matcher(filter).matches(reader, row); };
    if (!expectation.reactions.empty() && std::ranges::none_of(expectation.reactions, passes)) {
        std::vector<std::string> texts;
        for (const filter::Filter& filter : expectation.reactions)
            texts.push_back('"' + printable(filter.text()) + '"');
        return phrase("the message must pass {}, but has {}", joined(texts, phrase(" or ")),
                      valuesText(expectation.reactions, reader, row));
    }
    return expectation.counter ? counterFaultOf(*expectation.counter, reader, row) : "";
}

std::string ExpectationChecker::counterFaultOf(const wire::FieldName& counter, index::RowReader& reader,
                                               index::RowId row)
{
    index::FieldReader fields({&counter});
    const std::vector<wire::Collector::Found>& values = fields.read(reader, row).values(0);
    if (values.empty())
        return phrase("the message has no {}", counter.name);
    const u64 value = values.front().value.bits;
    const std::optional<u64> last = std::exchange(m_progress.lastCounter, value);
    // A counter wraps to 0, or to 1 as a session id does.
    if (!last || value == *last + 1 || (*last == UINT64_MAX >> (64 - values.front().field->bitCount()) && value <= 1))
        return {};
    return phrase("{} went from {} to {}", counter.name, *last, value);
}

Outcome ExpectationChecker::matchOutcome(const Expectation& expectation, index::RowReader& reader,
                                         wire::Variables& variables)
{
    const index::RowId row = m_progress.lastFound;
    m_afterMatch = row + 1;
    m_matchTime = reader.snapshot().frameOf(row).time;
    const std::string message = m_traffic.describeRow(reader, row);
    for (const auto& [name, field] : expectation.kept) {
        index::FieldReader fields({field.get()});
        const std::vector<wire::Collector::Found>& values = fields.read(reader, row).values(0);
        if (values.empty())
            return {false, phrase("the matching message has no {} to keep: {}", field->name, message)};
        variables[name] = editText(*values.front().field, values.front().value);
    }
    const OwnFrame* own = m_traffic.ownFrameAt(m_matchTime);
    if (expectation.atMost)
        return {true, phrase("{} matched within {}. The last one: {}", counted(m_progress.found, "message"),
                             durationText(expectation.timeout), message)};
    if (expectation.count == 1 && expectation.senders == Expectation::Senders::Any && own &&
        own->kind == OwnFrame::Kind::Sent)
        return {true, phrase("{}. To count only the messages that this run receives, add from: received", message)};
    if (expectation.count > 1 && m_progress.foundOwn > 0)
        return {true, phrase("{} of the {} matching messages were our own. The last one: {}", m_progress.foundOwn,
                             expectation.count, message)};
    return {true, message};
}

Outcome ExpectationChecker::deadlineOutcome(const Expectation& expectation, index::RowReader& reader,
                                            wire::Variables& variables)
{
    const bool mayBeEmpty = expectation.absent || expectation.allowsNothing || expectation.count == 0;
    if (m_progress.found < expectation.count && !(m_progress.found == 0 && mayBeEmpty))
        return timeoutOutcome(expectation, reader);
    if (m_traffic.droppedCount() != m_droppedBeforeWindow)
        return {false, phrase("it is unknown whether a matching message came, because the system dropped datagrams "
                              "before they could be read")};
    return m_progress.found == 0 ? absenceOutcome(expectation) : matchOutcome(expectation, reader, variables);
}

Outcome ExpectationChecker::absenceOutcome(const Expectation& expectation)
{
    m_firstRow = std::max(m_firstRow, m_afterMatch);
    m_matchedRows.clear();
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
    // Discovery messages and frames such as ARP are listed only if nothing else came.
    const auto rankOf = [&](index::RowId row) {
        return reader.snapshot().row(row).protocol == index::Protocol::Other ? 2 : isDiscovery(reader, row) ? 1 : 0;
    };
    std::vector<std::string> lines;
    for (const int rank : {0, 1, 2}) {
        const std::vector<index::RowId>& rows = m_progress.unmatched;
        for (auto row = rows.rbegin(); row != rows.rend() && lines.size() < mostShown; ++row) {
            if (rankOf(*row) == rank)
                lines.insert(lines.begin(), m_traffic.describeRow(reader, *row));
        }
        if (!lines.empty())
            return {false, phrase("{}. Instead: {}", result, joined(lines, "; "))};
    }
    return {false, phrase("{}, and no other message came", result)};
}

} // namespace reprowire::transmit
