#include "core/peers/dds/outlet.h"

#include "core/rtps/payload.h"
#include "core/util/text.h"
#include "core/wire/encoder.h"

#include <nlohmann/json.hpp>

namespace reprowire::peers::dds {

void Outlet::send(const net::Endpoint& place, const rtps::GuidPrefix& to, const std::string& submessages,
                  ByteView payload) const
{
    const std::string destination = to.isKnown() ? fmt::format("INFO_DST: \"{}\", ", to.text()) : "";
    wire::Node tree =
        draftOf(compose::Format::Rtps, keysOf(fmt::format("{{source_guid_prefix: \"{}\", submessages: [{}{}]}}",
                                                          prefix.text(), destination, submessages)))
            .tree();
    if (wire::Node* fragments = findFirst(tree, "rtps.data_frag.data"))
        fragments->bytes.assign(payload.begin(), payload.end());
    else if (wire::Node* whole = findFirst(tree, rtps::payloadGroup.name))
        whole->children = {{.field = &rtps::serializedData, .bytes = {payload.begin(), payload.end()}}};
    send(place, encoded(tree));
}

void Outlet::send(const net::Endpoint& place, Bytes message) const
{
    m_network.send({locator(), place, net::Transport::Udp}, std::move(message));
}

std::string between(rtps::EntityId writer, rtps::EntityId reader)
{
    return fmt::format("reader: {}, writer: {}", reader, writer);
}

std::string yamlString(std::string_view text)
{
    return nlohmann::json(printable(text)).dump();
}

compose::Draft dataDraft(const compose::MessageFormat& messageFormat, yaml::Item keys)
{
    // The length could not hold a large sample, and the writer makes its own.
    keys.add("octets_to_next_header", "0");
    return draftOf(messageFormat,
                   yaml::Item().add("submessages", yaml::Item().push(yaml::Item().add("DATA", std::move(keys)))));
}

Bytes payloadIn(wire::Node& tree)
{
    const Bytes whole = encoded(tree);
    const wire::Node* payload = findFirst(tree, rtps::payloadGroup.name);
    const ByteView bytes = payload ? clip(whole, payload->offset, payload->size) : ByteView();
    return {bytes.begin(), bytes.end()};
}

} // namespace reprowire::peers::dds
