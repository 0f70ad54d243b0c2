#include "core/index/loaded_definitions.h"
#include "core/index/snapshot.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

namespace reprowire::index {

namespace {

std::string labelled(std::string_view name, u16 id)
{
    return fmt::format("{}{}0x{:04x}", printable(name), name.empty() ? "" : " ", id);
}

} // namespace

std::string DecodeSettings::host(const net::IpAddress& address) const
{
    const auto found = hosts.find(address);
    return found == hosts.end() ? address.text() : printable(found->second);
}

std::string DecodeSettings::endpoint(const net::Endpoint& endpoint) const
{
    return hosts.contains(endpoint.address) ? fmt::format("{}:{}", host(endpoint.address), endpoint.port)
                                            : endpoint.text();
}

std::string DecodeSettings::serviceName(u16 id) const
{
    const auto found = services.find(id);
    if (found != services.end())
        return printable(found->second);
    return loadedDefinitions ? printable(loadedDefinitions->serviceName(id)) : "";
}

std::string DecodeSettings::service(u16 id) const
{
    const std::string name = serviceName(id);
    return fmt::format("{}{}0x{:04x}", name, name.empty() ? "" : " ", id);
}

std::string DecodeSettings::operation(u16 service, u16 id) const
{
    return labelled(loadedDefinitions ? loadedDefinitions->operationName(service, id) : "", id);
}

std::string DecodeSettings::eventgroup(u16 service, u16 id) const
{
    return labelled(loadedDefinitions ? loadedDefinitions->eventgroupName(service, id) : "", id);
}

Result<> DecodeSettings::set(std::string_view assignment)
{
    constexpr std::size_t longest = 100;
    const std::size_t equals = assignment.find('=');
    const std::string_view subject = trimmed(assignment.substr(0, equals));
    const std::optional<net::IpAddress> address = net::IpAddress::parse(subject);
    const Result<u64> id = wire::parseUnsigned(subject, UINT16_MAX);
    if (equals == std::string_view::npos || (!address && !id))
        return failure("\"{}\" is not a name such as 192.0.2.1=Gateway or 0x1234=Climate", printable(assignment));
    const std::string_view name = trimmed(assignment.substr(equals + 1));
    if (name.size() > longest)
        return failure("the name of {} is longer than {} bytes", subject, longest);
    const auto assign = [&](auto& names, const auto& key) {
        names.erase(key);
        if (!name.empty())
            names.emplace(key, name);
    };
    if (address)
        assign(hosts, *address);
    else
        assign(services, static_cast<u16>(*id));
    return {};
}

Result<> DecodeSettings::bind(std::string_view assignment)
{
    const std::size_t sign = assignment.rfind('=');
    std::string subject(trimmed(assignment.substr(0, sign)));
    if (sign == std::string_view::npos || subject.empty())
        return failure("\"{}\" is not a topic or a writer's GUID with a type, as in Wheels=vehicle::WheelState",
                       printable(assignment));
    if (const std::optional<rtps::Guid> guid = rtps::Guid::parse(subject))
        subject = guid->text();
    if (const std::string_view type = trimmed(assignment.substr(sign + 1)); type.empty())
        bindings.erase(subject);
    else
        bindings[subject] = type;
    return {};
}

std::vector<std::string> DecodeSettings::assignments() const
{
    std::vector<std::string> all;
    for (const auto& [address, name] : hosts)
        all.push_back(fmt::format("{}={}", address.text(), name));
    for (const auto& [id, name] : services)
        all.push_back(fmt::format("0x{:04x}={}", id, name));
    return all;
}

} // namespace reprowire::index
