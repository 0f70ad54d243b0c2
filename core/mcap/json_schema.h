#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <vector>

namespace reprowire::mcap {

/// The JSON Schema of a channel. It is made from the values and not from their type, so that it cannot differ from what
/// the walks make of enums, signals, unions and E2E headers.
class JsonSchema {
public:
    void add(const nlohmann::ordered_json& value);
    /// It leaves out the members that Foxglove would reject the schema for: arrays of arrays, and members without any
    /// value. A JSON Schema allows further members, so it still describes the messages.
    nlohmann::ordered_json json() const;

private:
    /// If the values of a member have several types, the last of these counts. So a float that is sometimes "NaN" can
    /// still be plotted.
    enum class Type : unsigned char { Unknown, String, Boolean, Integer, Number, Array, Object };

    JsonSchema& childNamed(const std::string& name, std::size_t likelyPosition);

    Type m_type = Type::Unknown;
    std::string m_name;
    /// The members of an object. The elements of an array are one child without a name.
    std::vector<JsonSchema> m_children;
};

} // namespace reprowire::mcap
