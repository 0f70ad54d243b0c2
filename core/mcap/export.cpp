#include "core/mcap/export.h"

#include "core/mcap/json_schema.h"
#include "core/mcap/ros2_profile.h"
#include "core/mcap/writer.h"
#include "core/report/question.h"
#include "core/session/saving.h"
#include "core/util/aligned_table.h"
#include "core/util/text.h"

namespace reprowire::mcap {

namespace {

std::string_view reasonFor(Omission omission)
{
    switch (omission) {
    case Omission::Copy: return translated("a retransmission, or a copy for another receiver");
    case Omission::NoValue: return translated("it disposes or unregisters an instance, and has no value");
    case Omission::NoTopic: return translated("the capture lacks the announcement of the writer; bind a type to it");
    case Omission::NoType: return translated("the type is not known; add its definition");
    case Omission::NotCdr: return translated("the payload is encrypted, or is not CDR");
    case Omission::Mismatch: return translated("the payload does not fit its type");
    case Omission::TooLarge: return translated("the payload has too many values for JSON");
    case Omission::Cut: return translated("the payload was not captured to its end");
    case Omission::NoRosTopic: return translated("not a ROS 2 topic, so ros2 bag could not play it; export it alone");
    }
    return {};
}

template <class Names>
std::string firstNames(const Names& names)
{
    constexpr std::size_t mostNamed = 4;
    std::vector<std::string> first(names.begin(), names.end());
    first.resize(std::min(first.size(), mostNamed));
    return joined(first, ", ") + (names.size() > mostNamed ? ", …" : "");
}

std::string jsonText(const nlohmann::ordered_json& value)
{
    return value.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

/// The header and the schemas come first in the file and depend on all samples, so the rows are read twice.
class Exporter {
public:
    Exporter(const index::Snapshot& snapshot, session::Rows rows, const std::set<rtps::Guid>& writers,
             CancelToken& token)
        : m_reader(snapshot), m_converter(m_reader), m_rows(std::move(rows)), m_writers(writers), m_token(token)
    {
        std::ranges::sort(m_rows);
    }

    void findChannels()
    {
        std::map<rtps::Guid, RangeSet> numbers;
        std::ignore = forEachSample(0, [&](const index::Sample& sample, const ConvertedSample& converted) -> Result<> {
            if (sample.data)
                numbers[sample.stream.writer].add(sample.number);
            if (converted.omission) {
                leaveOut(*converted.omission, converted.channel, 1);
                return {};
            }
            FoundChannel& found = m_found[*converted.channel];
            ++found.messages;
            found.schema.add(converted.json);
            if (sample.data)
                found.writers.insert(sample.stream.writer);
            return {};
        });
        for (const auto& [writer, seen] : numbers)
            summary.gaps += Range{seen.ranges().front().first, seen.ranges().back().last}.size() - seen.count();
        keepPlayable();
    }

    std::vector<Channel> describeChannels(const analysis::AnalysisResult& analysisResult)
    {
        std::map<rtps::Guid, const rtps::Announcement*> announcements;
        for (const analysis::EndpointRecord& endpoint : analysisResult.records->endpoints)
            announcements[endpoint.guid] = endpoint.announcement.get();
        std::map<std::string, std::set<std::string>> origins;
        for (const auto& [key, found] : m_found)
            origins[key.topic].insert(key.origin);
        std::vector<Channel> channels;
        std::set<std::string> names;
        for (auto& [key, found] : m_found) {
            found.position = channels.size();
            Channel& channel = channels.emplace_back(channelOf(key, found, announcements));
            // Readers join the channels of one name, which is wrong for two domains, two servers or two types.
            std::string name = key.topic;
            if (origins[key.topic].size() > 1 && !key.origin.empty())
                name = fmt::format("/{}{}{}", key.origin, name.starts_with('/') ? "" : "/", name);
            channel.topic = name;
            for (int version = 2; !names.insert(channel.topic).second; ++version)
                channel.topic = fmt::format("{}_{}", name, version);
            summary.topics.push_back({channel.topic, channel.schema.name, channel.schema.encoding, found.messages});
        }
        return channels;
    }

    Result<> write(platform::OutputFile& file, const std::vector<Channel>& channels)
    {
        Writer writer(file, countOf(ChannelKey::Kind::RosTopic) == m_found.size() ? "ros2" : "", channels);
        return forEachSample(1,
                             [&](const index::Sample& sample, const ConvertedSample& converted) -> Result<> {
                                 const auto found =
                                     converted.omission ? m_found.end() : m_found.find(*converted.channel);
                                 if (found == m_found.end())
                                     return {};
                                 const std::string json = converted.json.is_null() ? "" : jsonText(converted.json);
                                 const Nanoseconds time = m_reader.snapshot().frameOf(sample.row).time;
                                 return writer.add({found->second.position, static_cast<u32>(sample.number), time,
                                                    sample.sourceTime.value_or(time),
                                                    json.empty() ? converted.cdr : asBytes(json)});
                             })
            .and_then([&] { return writer.finish(); });
    }

    ExportSummary summary;

private:
    struct FoundChannel {
        u64 messages = 0;
        JsonSchema schema{};
        std::set<rtps::Guid> writers{};
        std::size_t position = 0;
    };

    /// `pass` is 0 or 1, for the progress.
    Result<> forEachSample(int pass, const std::function<Result<>(const index::Sample&, const ConvertedSample&)>& visit)
    {
        index::FirstCopies copies;
        Result<> state;
        for (std::size_t i = 0; i < m_rows.size() && state && !m_token.cancelled; ++i) {
            m_token.progress = (pass + static_cast<double>(i) / static_cast<double>(m_rows.size())) / 2;
            index::forEachUserSample(m_reader, m_rows[i], [&](const index::Sample& sample) {
                if (state && (m_writers.empty() || m_writers.contains(sample.stream.writer)))
                    state = visit(sample, copies.isFirst(m_reader.snapshot(), sample)
                                              ? m_converter.convert(sample)
                                              : ConvertedSample{.omission = Omission::Copy});
            });
        }
        return state;
    }

    void leaveOut(Omission omission, const ChannelKey* channel, u64 samples)
    {
        ExportSummary::LeftOut& leftOut = summary.leftOut[omission];
        leftOut.samples += samples;
        if (channel)
            leftOut.topics.insert(channel->topic);
    }

    std::size_t countOf(ChannelKey::Kind kind) const
    {
        return static_cast<std::size_t>(
            std::ranges::count_if(m_found, [&](const auto& entry) { return entry.first.kind == kind; }));
    }

    /// `ros2 bag` refuses a file with two encodings. Every ROS 2 capture has samples that need JSON, so they must not
    /// be the only reason for that.
    void keepPlayable()
    {
        if (countOf(ChannelKey::Kind::RosTopic) == 0 || countOf(ChannelKey::Kind::Json) > 0)
            return;
        std::erase_if(m_found, [&](const auto& entry) {
            if (entry.first.kind == ChannelKey::Kind::RosPlumbing)
                leaveOut(Omission::NoRosTopic, &entry.first, entry.second.messages);
            return entry.first.kind == ChannelKey::Kind::RosPlumbing;
        });
    }

    static Channel channelOf(const ChannelKey& key, const FoundChannel& found,
                             std::map<rtps::Guid, const rtps::Announcement*>& announcements)
    {
        if (key.kind != ChannelKey::Kind::RosTopic)
            return {.messageEncoding = "json", .schema = {key.schemaName, "jsonschema", jsonText(found.schema.json())}};
        std::string profiles;
        for (const rtps::Guid& writer : found.writers)
            profiles += announcements[writer] ? qosProfileOf(*announcements[writer]) : "";
        return {.messageEncoding = "cdr",
                .schema = {key.schemaName, key.ros2msg.empty() ? "" : "ros2msg", key.ros2msg},
                .metadata = {{"offered_qos_profiles", profiles}}};
    }

    index::RowReader m_reader;
    SampleConverter m_converter;
    session::Rows m_rows;
    const std::set<rtps::Guid>& m_writers;
    CancelToken& m_token;
    std::map<ChannelKey, FoundChannel> m_found;
};

} // namespace

u64 ExportSummary::messages() const
{
    u64 total = 0;
    for (const Topic& topic : topics)
        total += topic.messages;
    return total;
}

std::string ExportSummary::topicsText() const
{
    std::vector<std::vector<std::string>> table{
        {phrase("Topic"), phrase("Messages"), phrase("Encoding"), phrase("Type")}};
    for (const Topic& topic : topics)
        table.push_back({topic.name, grouped(topic.messages), topic.schemaEncoding == "jsonschema" ? "json" : "cdr",
                         topic.schemaName});
    return alignedTable(table, [](std::size_t column) { return column == 1; });
}

std::string ExportSummary::remarks() const
{
    std::string lines;
    for (const auto& [omission, left] : leftOut) {
        const std::string samples = counted(left.samples, "sample");
        lines += left.topics.empty()
                     ? phrase("Left out {}: {}.", samples, reasonFor(omission))
                     : phrase("Left out {} of {}: {}.", samples, firstNames(left.topics), reasonFor(omission));
        lines += '\n';
    }
    if (gaps > 0)
        lines += phrase("Missing between the others: {}, which were lost, lack a fragment or did not pass the filter.",
                        counted(gaps, "sample")) +
                 '\n';
    std::map<std::string, std::vector<std::string>> byEncoding;
    for (const Topic& topic : topics)
        byEncoding[topic.schemaEncoding].push_back(topic.name);
    if (byEncoding.contains(""))
        lines += phrase("No definition is known for {}. Only a ROS 2 installation that has the type can read it.",
                        firstNames(byEncoding[""])) +
                 '\n';
    if (byEncoding.contains("jsonschema") && byEncoding.size() > 1)
        lines += phrase("ros2 bag cannot play this file, because it has JSON for {}. Export the ROS 2 topics alone.",
                        firstNames(byEncoding["jsonschema"])) +
                 '\n';
    return lines;
}

Result<std::set<rtps::Guid>> writersOf(const analysis::AnalysisResult& analysisResult,
                                       const std::vector<std::string>& topics)
{
    std::set<rtps::Guid> writers;
    for (const std::string& name : topics) {
        const report::Question question = report::Question::aboutTopic(analysisResult, name);
        if (question.subjects.empty())
            return tl::make_unexpected(question.whyNone);
        bool hasWriter = false;
        for (const analysis::EndpointRecord& endpoint : analysisResult.records->endpoints) {
            if (endpoint.isWriter && endpoint.announcement &&
                std::ranges::count(question.subjects, endpoint.announcement->topic, &analysis::FindingSubject::topic) >
                    0) {
                writers.insert(endpoint.guid);
                hasWriter = true;
            }
        }
        if (!hasWriter)
            return failure("the topic {} has no writer", printable(name));
    }
    return writers;
}

Result<ExportSummary> exportSamples(const index::Snapshot& snapshot, const analysis::AnalysisResult& analysisResult,
                                    session::Rows rows, const std::set<rtps::Guid>& writers, const std::string& path,
                                    CancelToken& token)
{
    Exporter exporter(snapshot, std::move(rows), writers, token);
    const auto write = [&](platform::OutputFile& file) -> Result<> {
        exporter.findChannels();
        const std::vector<Channel> channels = exporter.describeChannels(analysisResult);
        if (channels.size() > Writer::mostChannels)
            return failure("an MCAP file holds at most {} topics; choose fewer", grouped(Writer::mostChannels));
        if (channels.empty() && exporter.summary.leftOut.empty() && !token.cancelled)
            return failure("the chosen messages have no samples, so nothing was written");
        if (channels.empty() && !token.cancelled)
            return failure("no sample can be exported, so nothing was written. {}",
                           trimmed(exporter.summary.remarks()));
        const Result<> written = exporter.write(file, channels);
        return token.cancelled ? failure("nothing was exported") : written;
    };
    return session::exportTo(snapshot, path, write).map([&] { return std::move(exporter.summary); });
}

} // namespace reprowire::mcap
