#include "core/someip/summary.h"

#include "core/someip/service_definitions.h"
#include "core/util/text.h"

#include <fmt/compile.h>

namespace reprowire::someip {
namespace {

/// The service's name and a space, or an empty text if the service has no name.
std::string prefixOf(u16 service, const ServiceNames& names, const ServiceDefinitions* serviceDefinitions)
{
    const auto found = names.find(service);
    std::string_view name;
    if (found != names.end())
        name = found->second;
    else if (serviceDefinitions)
        name = serviceDefinitions->serviceName(service);
    return name.empty() ? std::string() : printable(name) + ' ';
}

std::string summarize(const Discovery& discovery, const ServiceNames& names,
                      const ServiceDefinitions* serviceDefinitions)
{
    std::vector<std::string> entries;
    for (const Entry& entry : discovery.entries) {
        std::vector<std::string> endpoints;
        for (const Option* option : discovery.optionsOf(entry)) {
            if (option->hasAddress())
                endpoints.push_back(option->endpoint.text() +
                                    (option->transport == net::Transport::Tcp ? " (TCP)" : ""));
        }
        const std::string_view group = serviceDefinitions && entry.isForEventgroup()
                                           ? serviceDefinitions->eventgroupName(entry.service, entry.eventgroup)
                                           : "";
        entries.push_back(prefixOf(entry.service, names, serviceDefinitions) + describe(entry) +
                          (group.empty() ? "" : ' ' + printable(group)) +
                          (endpoints.empty() ? "" : " at " + joined(endpoints, " and ")));
    }
    return entries.empty() ? "Service discovery with no entries" : joined(entries, "; ");
}

std::string typeText(const Header& header)
{
    switch (header.kind()) {
    case MessageType::Request: return "Request";
    case MessageType::FireAndForget: return "Fire-and-forget";
    case MessageType::Notification: return "Event";
    case MessageType::Response: return "Response";
    case MessageType::Error: return "Error";
    }
    return fmt::format("Type 0x{:02x}", header.type);
}

} // namespace

std::string summarize(const Message& message, const ServiceNames& names, const ServiceDefinitions* serviceDefinitions)
{
    const Header& header = message.header;
    if (!message.hasWholeHeader)
        return "Incomplete header";
    if (message.discovery)
        return summarize(*message.discovery, names, serviceDefinitions);
    if (header.isCookie())
        return header.method ? "Magic cookie from the server" : "Magic cookie from the client";

    std::string text = prefixOf(header.service, names, serviceDefinitions);
    if (const types::Operation* operation =
            serviceDefinitions ? serviceDefinitions->choose(header, message.bytes).operation : nullptr)
        text += printable(operation->name) + ' ';
    text += typeText(header);
    const auto out = std::back_inserter(text);
    fmt::format_to(out, FMT_COMPILE(" 0x{:04x} {} 0x{:04x}, session {}"), header.service,
                   header.kind() == MessageType::Notification ? "id" : "method", header.method, header.session);
    if (header.returnCode != 0 || header.kind() == MessageType::Error)
        text.append(", ").append(returnCodeText(header.returnCode));
    if (const std::optional<Segment>& segment = message.segment) {
        fmt::format_to(out, ", {}segment {}..{}", segment->more ? "" : "last ", segment->offset,
                       segment->offset + message.payload.size());
    }
    return text;
}

std::string returnCodeText(u8 code)
{
    const std::string_view name = returnCodeName(code);
    return name.empty()
               ? fmt::format("{} 0x{:02x}", code >= 0x20 && code <= 0x5E ? "application error" : "reserved code", code)
               : std::string(name);
}

} // namespace reprowire::someip
