#include "core/transmit/watch.h"

#include "core/transmit/clock.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/tree_builder.h"
#include "core/wire/value_text.h"

namespace reprowire::transmit {

using peers::Outcome;
using peers::StepError;

namespace {

std::string lineOf(index::RowReader& reader, index::RowId row)
{
    wire::TreeBuilder builder(false, wire::TreeBuilder::mostNodes);
    reader.walk(row, builder, index::Layers::ofMessage());
    const wire::Node tree = builder.take();
    const wire::Node* values = findFirst(tree, "value");
    return fmt::format("{}{} from {}", reader.summary(row), values ? ' ' + values->text() : "",
                       reader.snapshot().flowOf(row).source.text());
}

bool isDiscovery(index::RowReader& reader, index::RowId row)
{
    static const filter::Filter discovery = *filter::Filter::compile(
        "someipsd or (rtps and not (rtps.sm.id in {DATA, DATA_FRAG} and rtps.sm.wrEntityId.entityKind in {2, 3}))");
    return filter::Matcher(discovery).matches(reader, row);
}

} // namespace

Watch::Watch(TrafficLog& traffic, std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions)
    : m_traffic(traffic),
      m_session(session::Session::follow(follow(m_copy, std::chrono::milliseconds(1)), {},
                                         {.names = std::make_shared<index::DecodeSettings>(
                                              index::DecodeSettings{.loadedDefinitions = std::move(loadedDefinitions)}),
                                          .analyses = false}))
{
    m_traffic.copyTo(m_copy);
}

Watch::~Watch()
{
    m_traffic.copyTo(nullptr);
}

void Watch::lookFromNow()
{
    m_since = wallNow();
}

void Watch::expect(const peers::Settings& settings)
{
    const filter::KnownMembers members = settings.knownMembers(m_session->snapshot().discoveryDatabase.get());
    const filter::Checked<filter::Filter> filter = filter::Filter::compile(settings.text("filter"), members);
    if (!filter)
        throw StepError{"filter: " + filter.error().text};
    Expectation& expectation =
        m_expectation.emplace(Expectation{filter::Matcher(*filter),
                                          settings.isOn("absent"),
                                          std::max(settings.number<u32>("count").value_or(1), 1U),
                                          settings.pause("within"),
                                          wallNow() + settings.pause("within"),
                                          {},
                                          m_first});
    if (const yaml::Item* kept = settings.tree("keep")) {
        for (const yaml::Item& variable : kept->children)
            expectation.kept.emplace_back(variable.key, peers::orThrow(members.require(variable.text), "keep"));
    }
}

std::optional<Outcome> Watch::poll(wire::Variables& variables)
{
    constexpr u32 markerSize = 14;
    if (!m_expectation)
        return Outcome();
    Expectation& expectation = *m_expectation;
    if (const session::Status status = m_session->status(); m_copy->counts().unrecorded > 0 || status.isOver())
        throw StepError{status.problems.empty()
                            ? fmt::format("expectations see only the first {} MB of a run", TrafficLog::mostBytes >> 20)
                            : status.problems.front()};
    // Once a frame from after the time has been read, so have all before it.
    if (const Nanoseconds now = wallNow(); now > expectation.until && !std::exchange(expectation.marked, true))
        m_copy->addFrame(TrafficLog::Way::In, now, Bytes(markerSize));
    index::RowReader reader(m_session->snapshot());
    const index::Snapshot& snapshot = reader.snapshot();
    for (; expectation.next < snapshot.rowCount; ++expectation.next) {
        const index::RowId row = expectation.next;
        const Nanoseconds time = snapshot.frameOf(row).time;
        if (time > expectation.until)
            return giveUp(expectation, reader);
        m_first = time < m_since ? row + 1 : m_first;
        if (time < m_since || snapshot.frameOf(row).size == markerSize)
            continue;
        if (!expectation.matcher.matches(reader, row))
            expectation.others.push_back(row);
        else if (++expectation.found == expectation.count || expectation.absent)
            return take(expectation, reader, row, variables);
    }
    return std::nullopt;
}

Outcome Watch::take(Expectation& expectation, index::RowReader& reader, index::RowId row, wire::Variables& variables)
{
    m_first = row + 1;
    if (expectation.absent)
        return {false, "one came: " + lineOf(reader, row)};
    for (const auto& [name, field] : expectation.kept) {
        index::FieldReader fields({field.get()});
        const std::vector<wire::Collector::Found>& values = fields.read(reader, row).values(0);
        if (values.empty())
            return {false, fmt::format("there is no {} to keep in: {}", field->name, lineOf(reader, row))};
        variables[name] = editText(*values.front().field, values.front().value);
    }
    return {true, lineOf(reader, row)};
}

Outcome Watch::giveUp(const Expectation& expectation, index::RowReader& reader)
{
    constexpr std::size_t mostShown = 4;
    const std::string time = durationText(expectation.patience);
    if (expectation.absent)
        return {true, "none came within " + time};
    // Discovery is the news only if there is nothing else.
    std::vector<std::string> lines;
    for (const bool withDiscovery : {false, true}) {
        for (auto row = expectation.others.rbegin(); row != expectation.others.rend() && lines.size() < mostShown;
             ++row) {
            if (withDiscovery || !isDiscovery(reader, *row))
                lines.insert(lines.begin(), lineOf(reader, *row));
        }
        if (!lines.empty())
            break;
    }
    return {false,
            fmt::format("{} came within {}{}",
                        expectation.found == 0 ? "none" : fmt::format("{} of {}", expectation.found, expectation.count),
                        time, lines.empty() ? ", and nothing else did" : ". Instead: " + joined(lines, "; "))};
}

} // namespace reprowire::transmit
