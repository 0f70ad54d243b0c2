#pragma once

#include "core/index/store.h"
#include "core/wire/registry.h"

#include <optional>

namespace reprowire::index {

/// The parts of a row that a walk covers. A filter or a column asks only for the parts that hold its fields.
struct Layers {
    /// What the capture file says about the frame, such as its number and time.
    bool frame = false;
    /// The headers of the packet that carried an encapsulated frame.
    bool encapsulation = false;
    /// From the link layer to UDP or TCP, and the protocols that have no rows of their own.
    bool network = false;
    /// A bit for each protocol whose messages are walked.
    u32 protocols = 0;
    /// The values of payloads.
    bool values = false;
    /// The field `malformed`.
    bool malformed = false;
    /// The field `summary`.
    bool summary = false;
    /// The fields of `FirstCopyIndex`.
    bool firstCopy = false;

    /// The message and its values, in any protocol.
    static Layers ofMessage() { return {.protocols = UINT32_MAX, .values = true}; }
    /// What the details of a row show, which is everything but the summary and `first_copy`.
    static Layers ofDetails();
    /// The layers that report the field with that filter name. Empty if no record lists the first word of the name.
    static std::optional<Layers> owning(std::string_view name);
    /// The fewest layers that hold those fields. A field with no known owner is looked for in all layers.
    static Layers holding(const std::vector<const wire::FieldName*>& names);

    static u32 bitOf(Protocol protocol) { return 1U << static_cast<u8>(protocol); }
    bool covers(Protocol protocol) const { return (protocols & bitOf(protocol)) != 0; }
    Layers& operator|=(const Layers& other);
    bool operator==(const Layers&) const = default;
};

} // namespace reprowire::index
