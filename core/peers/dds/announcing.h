#pragma once

#include "core/peers/dds/outlet.h"

namespace reprowire::peers::dds {

/// A payload of discovery, with what it says.
struct Announced {
    Bytes payload;
    rtps::Announcement said;
};

/// From a list of parameters in a scenario's keys.
Announced announce(const yaml::Item& parameters);
/// From the settings of a `writer` or a `reader` step.
Announced announceEndpoint(const rtps::Guid& guid, const Settings& settings, const std::string& type,
                           std::string_view representations);
/// The reverse: the settings that differ from those of a new endpoint.
yaml::Item settingsOf(const rtps::Guid& guid, const rtps::Announcement& said);
/// What a DATA of discovery says, if anything.
std::optional<rtps::Announcement> announcementIn(const rtps::Submessage& data);

} // namespace reprowire::peers::dds
