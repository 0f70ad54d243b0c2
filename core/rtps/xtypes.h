#pragma once

#include "core/rtps/guid.h"
#include "core/wire/cursor.h"

#include "core/types/definitions.h"
#include <nlohmann/json_fwd.hpp>

namespace reprowire::rtps::xtypes {

/// The structures in which DDS-XTypes 1.3 describes types.

constexpr EntityId requestWriter = 0x000300C3;
constexpr EntityId replyWriter = 0x000301C3;

/// A payload can be composed with this type.
constexpr std::string_view requestTypeName = "TypeLookup::Request";
types::Definitions requestDefinition();

/// These two add a second reading of bytes that the cursor has passed, if those are in the standard's form.
void showInformation(const wire::Cursor& cursor, ByteView information);
void showLookup(const wire::Cursor& cursor, EntityId writer, ByteView payload);

/// Null unless it is in the standard's form.
nlohmann::ordered_json readInformation(ByteView information);
nlohmann::ordered_json readReply(ByteView payload);

} // namespace reprowire::rtps::xtypes
