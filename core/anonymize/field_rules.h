#pragma once

#include "core/wire/field.h"

namespace reprowire::anonymize {

/// What a field holds, which decides what takes its place.
enum class Content : u8 {
    /// It is copied.
    Harmless,
    /// These four are set to zero. Only `Unknown` is reported. The rewriter of the message or the packet fills in
    /// payloads and checksums afterwards.
    Unknown,
    Padding,
    Payload,
    Checksum,

    Mac,
    Ipv4,
    Ipv6,
    /// A GUID, or its prefix alone.
    Guid,
    KeyHash,
    /// Bytes of which only matters whether they equal others.
    Id,
    TypeHash,
    NameHash,

    Topic,
    Type,
    Partition,
    Name,
    Text,
    PropertyValue,
    UserData,
    Setting,

    /// The names of these two say what the next opaque bytes are.
    ParameterId,
    SubmessageId,
    ParameterValue,
    SubmessageBody,
    WriterId,
    TcpOptions,
};

/// Numbers are harmless and bytes are unknown, unless the type or the table says otherwise. So a new field of text or
/// bytes is set to zero until someone adds it to the table.
Content contentOf(const wire::Field& field);

/// The filter names in the table.
std::vector<std::string_view> fieldsWithRules();

/// Whether a stack or a specification defines this property name, class or default name.
bool isStandardText(std::string_view text);
/// Whether the values of this property are the same in every system.
bool hasStandardValues(std::string_view property);

} // namespace reprowire::anonymize
