#include "core/mcap/sample_converter.h"

#include "core/index/loaded_definitions.h"
#include "core/index/rtps_protocol.h"
#include "core/mcap/ros2_profile.h"
#include "core/rtps/ros.h"
#include "core/rtps/security.h"
#include "core/util/text.h"
#include "core/wire/registry.h"
#include "core/wire/value_json.h"

namespace reprowire::mcap {

namespace {

using Json = nlohmann::ordered_json;

/// An absent optional member is null, which no type in the schema allows.
void removeNulls(Json& value)
{
    if (!value.is_structured())
        return;
    for (auto member = value.begin(); member != value.end();) {
        removeNulls(*member);
        member = member->is_null() && value.is_object() ? value.erase(member) : std::next(member);
    }
}

/// `physical` has a key such as "wheels[2].speed" for each number that has a physical value.
Json withPhysicalValues(Json value, const std::string& path, const Json& physical)
{
    if (!value.is_structured())
        return physical.contains(path) ? physical[path]["value"] : value;
    for (const auto& item : value.items()) {
        const std::string inner = value.is_array() ? fmt::format("{}[{}]", path, item.key())
                                                   : fmt::format("{}{}{}", path, path.empty() ? "" : ".", item.key());
        item.value() = withPhysicalValues(std::move(item.value()), inner, physical);
    }
    return value;
}

std::string_view topicEndingOf(someip::MessageType type)
{
    switch (type) {
    case someip::MessageType::Notification: return "";
    case someip::MessageType::Response: return "/response";
    case someip::MessageType::Error: return "/error";
    default: return "/request";
    }
}

std::string nameOrId(std::string_view name, u16 id)
{
    return name.empty() ? fmt::format("0x{:04x}", id) : wire::wordOf(std::string(name));
}

} // namespace

ConvertedSample SampleConverter::convert(const index::Sample& sample)
{
    ConvertedSample converted = sample.data ? convertDds(sample) : convertSomeIp(sample);
    // A type may allow a sample to end early, so a cut sample can fit it and still lack values.
    const bool isCut = sample.data ? sample.data->cut : m_reader.snapshot().row(sample.row).cutOff > 0;
    if (isCut)
        converted.omission = Omission::Cut;
    removeNulls(converted.json);
    return converted;
}

const ChannelKey& SampleConverter::channelOf(const rtps::Submessage& data, const rtps::SampleType* type,
                                             bool isPlainCdr)
{
    const ChannelKey*& known = m_channelsOfWriters[{data.writer, type, isPlainCdr}];
    if (known)
        return *known;
    const rtps::DiscoveryDatabase& database = *m_reader.snapshot().discoveryDatabase;
    const rtps::DiscoveryDatabase::DiscoveredEndpoint* writer = database.endpointOf(data);
    ChannelKey key{.topic = writer ? printable(writer->topic) : "writer_" + data.writer.text(),
                   .schemaName = type ? printable(rtps::plainTypeName(type->name)) : ""};
    if (const auto* participant = database.participant(data.writer.prefix); participant && participant->domain)
        key.origin = fmt::format("domain_{}", *participant->domain);

    const rtps::ros::Interface interface = rtps::ros::interfaceOf(key.topic);
    const std::string rosType = writer ? rtps::ros::typeName(printable(writer->type)) : "";
    if (key.topic.starts_with("rt/") && !rosType.empty()) {
        key.topic = rtps::ros::topicName(key.topic);
        const std::optional<std::string> definition = type ? ros2msgOf(*type->type) : "";
        if (definition && isPlainCdr)
            key = {key.topic, key.origin, ChannelKey::Kind::RosTopic, rosType, *definition};
    } else if (!interface.part.empty() && !rosType.empty()) {
        key.topic = fmt::format("{}/{}", interface.name, wire::wordOf(interface.part));
        key.kind = ChannelKey::Kind::RosPlumbing;
    } else if (key.topic == rtps::ros::graphTopic) {
        key.kind = ChannelKey::Kind::RosPlumbing;
    }
    return *(known = &*m_channels.insert(std::move(key)).first);
}

Omission SampleConverter::whyNotDecoded(const rtps::Submessage& data, ByteView payload)
{
    const rtps::DiscoveryDatabase& database = *m_reader.snapshot().discoveryDatabase;
    if (!data.standardPayload || !rtps::encodingOf(payload) || rtps::isProtected(database, data, payload))
        return Omission::NotCdr;
    return database.endpointOf(data) ? Omission::NoType : Omission::NoTopic;
}

ConvertedSample SampleConverter::convertDds(const index::Sample& sample)
{
    const rtps::Submessage& data = *sample.data;
    ByteView payload = sample.payload;
    const rtps::SampleDecoder decoder = m_reader.typeResolver().read(data, payload);
    const std::optional<rtps::cdr::CdrEncoding> encoding = rtps::encodingOf(payload);
    // ROS 2 and the readers of "ros2msg" expect XCDR1 without member headers.
    const bool isPlainCdr = encoding && !encoding->xcdr2 && encoding->top == rtps::cdr::Extensibility::Final;
    ConvertedSample converted{&channelOf(data, decoder.type, isPlainCdr)};
    const bool isRosTopic = converted.channel->kind == ChannelKey::Kind::RosTopic;

    if (data.content != rtps::Submessage::Content::Sample || data.removes()) {
        converted.omission = Omission::NoValue;
    } else if (!decoder) {
        // A ROS 2 installation that has the type can play the sample without its definition.
        if (const Omission cause = whyNotDecoded(data, payload); !isRosTopic || cause != Omission::NoType)
            converted.omission = cause;
    } else if (!decoder.fits(payload)) {
        converted.omission = Omission::Mismatch;
    } else if (!isRosTopic) {
        converted.json = jsonOf(decoder.tree(payload));
        if (converted.json.is_null())
            converted.omission = Omission::TooLarge;
    }
    converted.cdr = isRosTopic ? payload : ByteView();
    return converted;
}

ConvertedSample SampleConverter::convertSomeIp(const index::Sample& sample)
{
    const index::DecodeSettings& settings = *m_reader.snapshot().settings;
    const index::LoadedDefinitions* definitions = settings.loadedDefinitions.get();
    const someip::Header& header = sample.header;
    const std::string name = fmt::format(
        "{}/{}{}", nameOrId(settings.serviceName(header.service), header.service),
        nameOrId(definitions ? definitions->operationName(header.service, header.method) : "", header.method),
        topicEndingOf(header.kind()));
    ConvertedSample converted{
        &*m_channels
              .insert({.topic = '/' + name, .origin = wire::wordOf(sample.stream.server.text()), .schemaName = name})
              .first};
    converted.json = {{"client", header.client}, {"session", header.session}, {"return_code", header.returnCode}};

    const ByteView message = m_reader.message(sample.row);
    const auto choice = definitions ? definitions->choose(header, message) : someip::ServiceDefinitions::Choice();
    if (!choice.layout) {
        // An error or a response may have no payload at all, and then the header is its whole content.
        if (!choice.operation || !sample.payload.empty())
            converted.omission = Omission::NoType;
        return converted;
    }
    Json values = std::move(index::recordOf(index::Protocol::SomeIp)->payloadValues(m_reader, sample.row).front());
    if (!values.contains("value")) {
        const bool fits = someip::ServiceDefinitions::mismatchOf(choice, message).empty();
        converted.omission = fits ? Omission::TooLarge : Omission::Mismatch;
        return converted;
    }
    converted.json["value"] = values["value"];
    if (values.contains("physical"))
        converted.json["physical"] = withPhysicalValues(values["value"], "", values["physical"]);
    return converted;
}

} // namespace reprowire::mcap
