#pragma once

#include "core/peers/peer.h"
#include "core/rtps/submessage.h"

/// Converts between the settings of a `writer` or `reader` step and the announcement of an endpoint.
namespace reprowire::peers::dds {

/// What an endpoint announces, apart from its GUID and its topic.
struct EndpointDescription {
    std::string type;
    bool keyed = false;
    rtps::Qos qos{};
    /// Empty if the endpoint announces no TypeInformation.
    Bytes typeInformation{};
};

/// The policies that the settings give. The caller chooses the data representations.
rtps::Qos qosOfSettings(const Settings& settings);
/// The SEDP payload of an endpoint. It ends with the parameters that the user gave in the settings.
Bytes endpointPayload(const rtps::Guid& guid, std::string_view topic, const Settings& settings,
                      const EndpointDescription& description);
/// The settings of a step that creates an endpoint like the announced one, for a scenario that is made from a capture.
yaml::Item settingsOf(const rtps::Guid& guid, const rtps::Announcement& announcement);
/// Decodes the payload of a discovery DATA. The result is absent if the payload is missing or malformed.
std::optional<rtps::Announcement> announcementIn(const rtps::Submessage& data);

} // namespace reprowire::peers::dds
