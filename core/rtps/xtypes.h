#pragma once

#include "core/rtps/cdr/layout.h"
#include "core/rtps/guid.h"
#include "core/types/definitions.h"
#include "core/wire/cursor.h"

#include <nlohmann/json_fwd.hpp>

namespace reprowire::rtps::xtypes {

/// The structures in which DDS-XTypes 1.3 describes types.

constexpr EntityId requestWriter = 0x000300C3;
constexpr EntityId replyWriter = 0x000301C3;

/// The bits of a member's flags and of a type's flags.
namespace flag {
constexpr u32 discardsOnFailure = 1 << 0;
constexpr u32 isOptional = 1 << 3;
constexpr u32 mustUnderstand = 1 << 4;
constexpr u32 isKey = 1 << 5;
constexpr u32 isDefault = 1 << 6;
constexpr u32 isFinal = 1 << 0;
constexpr u32 isAppendable = 1 << 1;
constexpr u32 isMutable = 1 << 2;
} // namespace flag

enum class Structure : u8 { Information, TypeObject, Request, Reply };
const cdr::CdrLayout& layoutOf(Structure structure);

/// The name of the built-in type with which a TypeLookup request is composed.
constexpr std::string_view requestTypeName = "TypeLookup::Request";
types::Definitions requestDefinition();

/// These two add an overlay for bytes that the cursor has already read, if the bytes follow the standard.
void showInformation(const wire::Cursor& cursor, ByteView information);
void showLookup(const wire::Cursor& cursor, EntityId writer, ByteView payload);

/// These three return null if the bytes do not follow the standard.
nlohmann::ordered_json readInformation(ByteView information);
nlohmann::ordered_json readRequest(ByteView payload);
nlohmann::ordered_json readReply(ByteView payload);

} // namespace reprowire::rtps::xtypes
