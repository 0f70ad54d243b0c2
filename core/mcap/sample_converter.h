#pragma once

#include "core/index/samples.h"

#include <nlohmann/json.hpp>

namespace reprowire::mcap {

/// Why a sample is not in the file.
enum class Omission : u8 { Copy, NoValue, NoTopic, NoType, NotCdr, Mismatch, TooLarge, Cut, NoRosTopic };

/// Samples that have the same key share a channel.
struct ChannelKey {
    /// A `RosPlumbing` channel has JSON. It is a half of a service, or the topic that lists the nodes.
    enum class Kind : u8 { RosTopic, RosPlumbing, Json };

    std::string topic{};
    /// The domain or the server. It becomes a part of the name if the topic has several.
    std::string origin{};
    Kind kind = Kind::Json;
    std::string schemaName{};
    /// For a ROS 2 topic whose type is known: its definition.
    std::string ros2msg{};

    auto operator<=>(const ChannelKey&) const = default;
};

struct ConvertedSample {
    /// It is valid as long as the converter. Only its topic is meaningful if the sample is left out.
    const ChannelKey* channel = nullptr;
    std::optional<Omission> omission{};
    /// A ROS 2 topic has the payload, which is valid until the next sample is converted. Other channels have the JSON.
    ByteView cdr{};
    nlohmann::ordered_json json{};
};

/// Decides on the channel and the content of each sample's message.
class SampleConverter {
public:
    explicit SampleConverter(index::RowReader& reader) : m_reader(reader) {}

    ConvertedSample convert(const index::Sample& sample);

private:
    ConvertedSample convertDds(const index::Sample& sample);
    ConvertedSample convertSomeIp(const index::Sample& sample);
    /// `type` may be null.
    const ChannelKey& channelOf(const rtps::Submessage& data, const rtps::SampleType* type, bool isPlainCdr);
    Omission whyNotDecoded(const rtps::Submessage& data, ByteView payload);

    index::RowReader& m_reader;
    std::set<ChannelKey> m_channels;
    std::map<std::tuple<rtps::Guid, const rtps::SampleType*, bool>, const ChannelKey*> m_channelsOfWriters;
};

} // namespace reprowire::mcap
