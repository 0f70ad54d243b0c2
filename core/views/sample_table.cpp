#include "core/views/sample_table.h"

#include "core/util/time_text.h"

namespace reprowire::views {

using ColumnKind = SampleTable::Column::Kind;

SampleTable SampleTable::of(const index::Snapshot& snapshot,
                            std::shared_ptr<const analysis::AnalysisResult> analysisResult, index::SamplePlaces places,
                            Traits traits)
{
    constexpr std::size_t examined = 4;
    constexpr std::size_t mostMembers = 100;
    SampleTable table{snapshot, std::move(analysisResult), std::move(places)};
    std::vector<Column> members;
    bool isLog = false;
    Reader reader(table);
    // Optional members and unions differ between samples, so the first few are examined.
    for (std::size_t i = 0; i < std::min(table.places.size(), examined) && traits.isUniform && !isLog; ++i) {
        reader.visit(i, [&](const Sample& sample) {
            isLog = rosLogEntryOf(reader.m_rows, sample).has_value();
            const std::optional<wire::Node> values = isLog ? std::nullopt : valueTreeOf(reader.m_rows, sample);
            table.lacksType = !sample.payload.empty() && !hasType(reader.m_rows, sample);
            for (const SampleMember& member : values ? membersOf(*values) : std::vector<SampleMember>()) {
                if (members.size() < mostMembers && std::ranges::count(members, member.path, &Column::title) == 0)
                    members.push_back({ColumnKind::Member, member.path, member.fieldName, member.isNumber});
            }
        });
    }
    // Numbers change most, and the header of a ROS 2 message least concerns the reader.
    std::ranges::stable_sort(members, {}, [](const Column& column) {
        return std::pair(column.title.starts_with("header."), !column.isNumber);
    });
    table.columns.push_back({ColumnKind::Time, translated("Time"), {}, true});
    if (!traits.isUniform)
        table.columns.push_back({ColumnKind::Stream, translated("Stream")});
    if (traits.hasSeveralSenders && !isLog)
        table.columns.push_back({ColumnKind::From, translated("From")});
    if (!isLog)
        table.columns.push_back({ColumnKind::Number, translated("No."), {}, true});
    table.columns.insert(table.columns.end(), members.begin(), members.end());
    table.columns.push_back({ColumnKind::AllValues, members.empty() ? translated("Value") : translated("All values")});
    return table;
}

std::optional<std::size_t> SampleTable::positionOf(index::RowId row) const
{
    const auto isBefore = [&](const index::SamplePlace& place) { return place.row < row; };
    const std::size_t found = places.empty() ? 0 : places.column->partitionPoint(isBefore);
    return found < places.size() ? std::optional(found) : std::nullopt;
}

void SampleTable::Reader::visit(std::size_t position, const std::function<void(const Sample&)>& use)
{
    const index::SamplePlace& place = m_table.places[position];
    index::forEachUserSample(m_rows, place.row, [&](const Sample& sample) {
        if (sample.position == place.position)
            use(sample);
    });
}

std::string SampleTable::Reader::textOf(const Sample& sample, ColumnKind kind)
{
    constexpr std::size_t longest = 400;
    const index::Snapshot& snapshot = m_table.snapshot;
    if (kind == ColumnKind::Time)
        return secondsText(snapshot.frameOf(sample.row).time - snapshot.origin(), 3);
    if (kind == ColumnKind::Number)
        return std::to_string(sample.number);
    if (kind == ColumnKind::AllValues)
        return sampleText(m_rows, sample, longest);
    Directory& directory = m_directory ? *m_directory : m_directory.emplace(*m_table.analysisResult);
    return kind == ColumnKind::Stream
               ? directory.nameOf(sample.stream)
               : directory.senderOf({.sender = sample.stream.writer}, snapshot.flowOf(sample.row)).title();
}

SampleTable::Line SampleTable::Reader::lineAt(std::size_t position)
{
    const std::vector<Column>& columns = m_table.columns;
    Line line{std::vector<Line::Cell>(columns.size())};
    visit(position, [&](const Sample& sample) {
        const auto firstMember = std::ranges::find(columns, ColumnKind::Member, &Column::kind);
        const std::optional<wire::Node> values =
            firstMember == columns.end() ? std::nullopt : valueTreeOf(m_rows, sample);
        const std::vector<SampleMember> members = values ? membersOf(*values) : std::vector<SampleMember>();
        for (std::size_t i = 0; i < columns.size(); ++i) {
            if (columns[i].kind != ColumnKind::Member)
                line.cells[i].exactText = line.cells[i].text = textOf(sample, columns[i].kind);
            else if (const auto member = std::ranges::find(members, columns[i].title, &SampleMember::path);
                     member != members.end())
                line.cells[i] = {member->text, member->exactText};
        }
        // The last column may be out of sight, and it says that the sample is disposed, or why it has no values.
        if (firstMember != columns.end() && (!values || (sample.data && sample.data->removes())))
            line.cells[static_cast<std::size_t>(firstMember - columns.begin())] = line.cells.back();
        if (const std::optional<RosLogEntry> entry =
                isRosSample(m_rows, sample) ? rosLogEntryOf(m_rows, sample) : std::nullopt)
            line.severity = entry->severity;
    });
    return line;
}

std::optional<Result<RosImage>> SampleTable::Reader::imageAt(std::size_t position)
{
    std::optional<Result<RosImage>> image;
    visit(position, [&](const Sample& sample) { image = rosImageOf(m_rows, sample); });
    return image;
}

} // namespace reprowire::views
