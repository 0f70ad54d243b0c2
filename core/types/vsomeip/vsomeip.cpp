#include "core/types/importers.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

#include <nlohmann/json.hpp>

namespace reprowire::types {

namespace {

using nlohmann::json;

const json& member(const json& object, const char* key)
{
    static const json none;
    return object.is_object() && object.contains(key) ? object[key] : none;
}

std::string textOf(const json& value)
{
    if (value.is_string())
        return value.get<std::string>();
    return value.is_primitive() && !value.is_null() ? value.dump() : "";
}

/// vsomeip also accepts numbers that are written as strings.
std::optional<u64> numberOf(const json& value)
{
    const Result<u64> number = wire::parseUnsigned(textOf(value.is_object() ? member(value, "port") : value));
    return number ? std::optional(*number) : std::nullopt;
}

Result<> addProtection(const json& entry, Definitions& to)
{
    constexpr u32 wholeHeader = 16;
    const auto number = [&](const char* key, u32 otherwise) {
        return narrowed<u32>(numberOf(member(entry, key))).value_or(otherwise);
    };
    const std::map<std::string, u8> profiles{{"P01", 1},
                                             {"CRC8", 1},
                                             {"P04", 4},
                                             {"P05", 5},
                                             {"P07", 7},
                                             {"CRC32", Protection::crc32Profile},
                                             {"CSTM", Protection::crc32Profile}};
    const auto profile = profiles.find(textOf(member(entry, "profile")));
    const std::optional<u16> service = narrowed<u16>(numberOf(member(entry, "service_id")));
    const std::optional<u16> event = narrowed<u16>(numberOf(member(entry, "event_id")));
    if (profile == profiles.end() || !service || !event)
        return failure(
            "the entry needs a service_id, an event_id, and one of the profiles P01, P04, P05, P07 and CRC32");
    Protection protection{.profile = profile->second,
                          .dataId = number("data_id", 0),
                          .offset = number("crc_offset", 0) / 8,
                          .bigEndianCrc = true,
                          .ofVsomeip = true};
    // The default of max_delta_counter is the largest number, which accepts any step forward.
    if (const u32 step = number("max_delta_counter", 0); step < UINT8_MAX)
        protection.largestStep = step;
    if (protection.profile == 1 || protection.profile == Protection::crc32Profile) {
        // Only for these profiles is crc_offset in bytes, and only these leave the SOME/IP header unprotected.
        protection.start = wholeHeader;
        protection.offset = number("crc_offset", 0) & UINT16_MAX;
        protection.mode = static_cast<Protection::IdMode>(number("data_id_mode", 0) % 4);
        protection.counterBit = static_cast<i32>(number("counter_offset", 8) - 8 * protection.offset);
        protection.nibbleBit = static_cast<i32>(number("data_id_nibble_offset", 12) - 8 * protection.offset);
    }
    to.protections[{*service, *event}] = protection;
    return {};
}

/// Only the events that have a name are of use, because the file does not describe payloads.
void addNamedEvents(const json& entry, Service& service)
{
    for (const json& event : member(entry, "events")) {
        const std::optional<u16> id = narrowed<u16>(numberOf(member(event, "event")));
        if (const std::string name = textOf(member(event, "name")); id && !name.empty())
            service.operations.push_back(
                {.name = name, .kind = Operation::Kind::Event, .id = *id, .origin = service.origin});
    }
    for (const json& group : member(entry, "eventgroups")) {
        const std::optional<u16> id = narrowed<u16>(numberOf(member(group, "eventgroup")));
        if (!id)
            continue;
        service.eventgroups[*id] = textOf(member(group, "name"));
        for (const json& event : member(group, "events"))
            service.addToEventgroup(narrowed<u16>(numberOf(event)).value_or(0), *id);
    }
}

} // namespace

void importVsomeip(const SourceFile& source, Definitions& to)
{
    const Origin origin{source.path};
    json root;
    try {
        const auto shallow = [](int depth, json::parse_event_t, json&) { return depth < 32; };
        root = json::parse(source.text, shallow, true, true);
    } catch (const json::exception& error) {
        const std::string_view text = error.what();
        return to.skipFile(origin,
                           phrase("this is not valid JSON: {}", printable(text.substr(text.find(']') + 2, 200))));
    }
    const json& applications = member(root, "applications");
    for (const json& entry : member(root, "services")) {
        const std::optional<u16> id = narrowed<u16>(numberOf(member(entry, "service")));
        if (!id)
            continue;
        // A service usually has no name in this file. If there is just one service and one application, the service
        // takes the application's name, unless it is a service of another host.
        const bool isLocal =
            !entry.contains("unicast") || entry["unicast"] == "local" || entry["unicast"] == member(root, "unicast");
        const bool alone =
            isLocal && applications.is_array() && applications.size() == 1 && member(root, "services").size() == 1;
        Service service{.name = textOf(member(alone && !entry.contains("name") ? applications.front() : entry, "name")),
                        .id = *id,
                        .origin = origin};
        for (const auto& [key, reliable] : {std::pair("unreliable", false), {"reliable", true}}) {
            if (const std::optional<u16> port = narrowed<u16>(numberOf(member(entry, key))))
                service.ports.emplace_back(reliable, *port);
        }
        addNamedEvents(entry, service);
        to.services.push_back(std::move(service));
    }
    if (const json& e2e = member(root, "e2e"); textOf(member(e2e, "e2e_enabled")) != "true") {
        if (!member(e2e, "protected").empty())
            to.notes.push_back({origin, phrase("e2e_enabled is not \"true\", so vsomeip protects no message")});
    } else {
        for (const json& entry : member(e2e, "protected"))
            to.check(addProtection(entry, to), origin,
                     phrase("the E2E protection of event {}", textOf(member(entry, "event_id"))));
    }
}

} // namespace reprowire::types
