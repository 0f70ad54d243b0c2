#pragma once

#include "core/analysis/finding.h"

#include <nlohmann/json.hpp>

/// The parts that all JSON reports share.
namespace reprowire::report {

using Json = nlohmann::ordered_json;

inline Json subjectJson(const analysis::FindingSubject& subject)
{
    Json object = Json::object();
    subject.forEachId([&](std::string_view key, const auto& value) { object[std::string(key)] = value; });
    return object;
}

inline std::string textOf(const Json& document)
{
    return document.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

template <class Plain>
Json orNull(const std::optional<Plain>& value)
{
    return value ? Json(*value) : Json();
}

inline Json secondsJson(std::optional<Nanoseconds> time)
{
    return time ? Json(static_cast<double>(*time) / second) : Json();
}

} // namespace reprowire::report
