#pragma once

#include "core/types/type.h"

#include <nlohmann/json_fwd.hpp>

namespace reprowire::peers::dds {

/// The TypeObjects of a participant's own types, which other participants ask for with TypeLookup.
class ServedTypes {
public:
    /// Cyclone DDS refuses an enum or a bitmask without an extensibility flag, and Fast DDS 3 refuses one with it.
    enum class EnumFlags : u8 { Final, None };

    /// Makes the minimal and the complete TypeObjects of the type and of all types in it, and returns the serialized
    /// TypeInformation. The result is empty for a recursive type.
    Bytes add(const types::Type& type, const std::string& announcedName, EnumFlags enumFlags);
    /// The payload of the reply. It is empty if the request is for no type of ours.
    Bytes replyTo(ByteView request) const;

    struct ServedObject;
    /// By the text of the type identifier.
    using ServedObjects = std::map<std::string, std::shared_ptr<const ServedObject>>;

private:
    ServedObjects m_objects;
};

} // namespace reprowire::peers::dds
