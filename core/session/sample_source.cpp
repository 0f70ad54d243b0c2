#include "core/session/sample_source.h"

#include "core/index/loaded_definitions.h"
#include "core/index/row_reader.h"
#include "core/rtps/message.h"
#include "core/rtps/ros.h"
#include "core/rtps/wire_types.h"
#include "core/util/nearest.h"

#include <set>

namespace reprowire::session {

std::optional<SampleSource> SampleSource::at(const index::Snapshot& snapshot, const analysis::RecordRef& record,
                                             std::optional<index::RowId> row)
{
    index::RowReader reader(snapshot);
    SampleSource source;
    const auto* writer = analysis::recordAs<analysis::EndpointRecord>(record);
    const auto* topic = analysis::recordAs<analysis::TopicRecord>(record);
    rtps::Submessage about;
    if (writer && writer->isWriter) {
        about.writer = writer->guid;
        source.bindable = writer->guid.text();
    } else if (topic && !topic->name.empty()) {
        // If the topic has no writer, a reader gives the type.
        about.writer = topic->firstEndpoint().guid;
        source.bindable = topic->name;
    } else if (row && snapshot.row(*row).protocol == index::Protocol::Rtps) {
        rtps::Visit visit([&](const rtps::Submessage& submessage, const rtps::Receiver&) {
            if (submessage.addressed && rtps::entity::isUser(submessage.writer.entity) && about.writer.entity == 0)
                about.writer = submessage.writer;
        });
        wire::Cursor cursor(reader.message(*row));
        rtps::walkMessage(cursor, &visit);
        const rtps::DiscoveryDatabase::DiscoveredEndpoint* endpoint =
            snapshot.discoveryDatabase->endpoint(about.writer);
        source.bindable = endpoint ? endpoint->topic : about.writer.text();
    }
    if (about.writer.entity == 0)
        return std::nullopt;
    source.writer = rtps::entity::isWriter(about.writer.entity) ? std::optional(about.writer) : std::nullopt;
    const rtps::SampleTypes& types = reader.typeResolver().typesOf(about);
    source.type = types.empty() ? nullptr : types.front();
    return source;
}

rtps::SampleTypes knownTypes(const index::Snapshot& snapshot)
{
    const rtps::DdsTypeRegistry* ddsTypes = index::LoadedDefinitions::ddsTypesOf(snapshot.settings->loadedDefinitions);
    rtps::SampleTypes all = ddsTypes ? ddsTypes->all() : rtps::SampleTypes();
    for (auto& type : snapshot.discoveryDatabase ? snapshot.discoveryDatabase->types().all() : rtps::SampleTypes())
        all.push_back(std::move(type));
    return all;
}

Result<> checkType(const index::Snapshot& snapshot, const std::string& name)
{
    const rtps::SampleTypes known = knownTypes(snapshot);
    if (std::any_of(known.begin(), known.end(), [&](const auto& type) { return type->name == name; }))
        return {};
    return requireTypes(index::LoadedDefinitions::ddsTypesOf(snapshot.settings->loadedDefinitions), name)
        .map([](const rtps::SampleTypes&) {});
}

Result<> checkSubject(const index::Snapshot& snapshot, const std::string& subject)
{
    std::set<std::string> topics;
    for (const auto& [guid, endpoint] : snapshot.discoveryDatabase->endpoints())
        topics.insert({endpoint.topic, rtps::ros::topicName(endpoint.topic)});
    topics.erase("");
    if (topics.contains(subject) || rtps::Guid::parse(subject))
        return {};
    if (topics.empty())
        return failure("the capture announces no topic, so bind a writer by its GUID");
    return failure("the capture announces no topic {}; the nearest is {}", printable(subject),
                   printable(*nearestTo(subject, topics)));
}

} // namespace reprowire::session
