#pragma once

#include "core/rtps/announcement.h"

namespace reprowire::rtps {

struct Parameter {
    u16 id;
    std::string_view name;
    /// Null if the value is shown as bytes.
    void (*walk)(wire::Cursor&, Announcement&) = nullptr;
    /// For a vendor-specific id, the vendors that use it with this meaning.
    vendor::Family family = vendor::Family::Other;
    /// Takes what the analysis needs from a value that is shown as bytes.
    void (*interpret)(ByteView value, Announcement&) = nullptr;
};

std::span<const Parameter> discoveryParameters();
std::span<const Parameter> qosParameters();
std::span<const Parameter> inlineParameters();
std::span<const Parameter> vendorParameters();

/// Walks a token of DDS Security, and returns its class id.
std::string_view walkDataHolder(wire::Cursor& cursor);

/// Walks parameters up to and including the sentinel, in the cursor's present byte order.
/// Returns whether the list has a parameter of discovery data, and not only those of inline QoS.
bool walkParameterList(wire::Cursor& cursor, const wire::Group& list, Announcement& announcement);

} // namespace reprowire::rtps
