#include "core/index/layers.h"

#include "core/index/protocol.h"

#include <algorithm>

namespace reprowire::index {

Layers Layers::ofDetails()
{
    return Layers{.frame = true, .encapsulation = true, .network = true, .malformed = true} |= ofMessage();
}

std::optional<Layers> Layers::owning(std::string_view name)
{
    const std::string_view prefix = name.substr(0, name.find('.'));
    if (prefix == "frame")
        return Layers{.frame = true};
    if (prefix == "malformed")
        return Layers{.malformed = true};
    if (prefix == "summary")
        return Layers{.summary = true};
    if (prefix == "first_copy")
        return Layers{.firstCopy = true};
    // Any walk can report padding, extra bytes and bytes that are cut off.
    if (prefix == "bytes")
        return Layers{.network = true, .protocols = UINT32_MAX};

    const auto isListedIn = [&](const auto& prefixes) {
        return std::find(prefixes.begin(), prefixes.end(), prefix) != prefixes.end();
    };
    Layers layers{.network = isListedIn(net::fieldPrefixes)};
    for (const net::Dissector& dissector : net::dissectors()) {
        if (isListedIn(dissector.fieldPrefixes))
            layers |= {.encapsulation = dissector.encapsulation.has_value(), .network = true};
    }
    for (const ProtocolRecord& record : protocolRecords()) {
        const bool needsValues = isListedIn(record.valuePrefixes);
        if (needsValues || isListedIn(record.fieldPrefixes))
            layers |= {.protocols = bitOf(record.protocol), .values = needsValues};
    }
    return layers == Layers() ? std::nullopt : std::optional(layers);
}

Layers Layers::holding(const std::vector<const wire::FieldName*>& names)
{
    Layers layers;
    for (const wire::FieldName* name : names) {
        // An alias such as `ip.addr` stands for several fields.
        for (const wire::Field* field : name->fields)
            layers |= owning(field->name).value_or(ofDetails());
    }
    return layers;
}

Layers& Layers::operator|=(const Layers& other)
{
    frame |= other.frame;
    encapsulation |= other.encapsulation;
    network |= other.network;
    protocols |= other.protocols;
    values |= other.values;
    malformed |= other.malformed;
    summary |= other.summary;
    firstCopy |= other.firstCopy;
    return *this;
}

} // namespace reprowire::index
