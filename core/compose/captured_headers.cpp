#include "core/compose/captured_headers.h"

#include "core/compose/framing.h"
#include "core/compose/value_edits.h"
#include "core/index/row_reader.h"

namespace reprowire::compose {

CapturedHeaders CapturedHeaders::of(index::RowReader& reader, u32 row)
{
    enum Name : u8 { EtherType, TagControl, TagType, Ttl, HopLimit, Services, TrafficClass };
    std::vector<const wire::FieldName*> names;
    for (const char* name : {"eth.type", "vlan.tci", "vlan.etype", "ip.ttl", "ipv6.hlim", "ip.dsfield", "ipv6.tclass"})
        names.push_back(wire::Registry::find(name).get());
    const net::Packet packet = reader.packet(row);
    CapturedHeaders headers{reader.snapshot().flowOf(row), packet.sourceMac, packet.destinationMac};
    index::FieldReader fields(names);
    const wire::Collector& found = fields.read(reader, row);
    // The packet of a capture module has the same fields, and they come first.
    const auto innermost = [&](Name name, u64 fallback) {
        return found.values(name).empty() ? fallback : found.values(name).back().value.bits;
    };
    const bool isV4 = headers.flow.source.address.isV4();
    headers.ttl = static_cast<u8>(innermost(isV4 ? Ttl : HopLimit, headers.ttl));
    headers.trafficClass = static_cast<u8>(innermost(isV4 ? Services : TrafficClass, 0));
    const auto& controls = found.values(TagControl);
    const auto& types = found.values(TagType);
    const auto isTag = [](u64 type) { return type == 0x8100 || type == 0x88A8 || type == 0x9100; };
    const u64 firstType = innermost(EtherType, 0x8100);
    for (std::size_t i = std::min(controls.size(), types.size()); i > 0 && isTag(firstType); --i) {
        const bool isOutermost = i == 1 || !isTag(types[i - 2].value.bits);
        headers.tags.insert(headers.tags.begin(), {static_cast<u16>(isOutermost ? firstType : types[i - 2].value.bits),
                                                   static_cast<u16>(controls[i - 1].value.bits)});
        if (isOutermost)
            break;
    }
    return headers;
}

Draft CapturedHeaders::draft() const
{
    constexpr std::size_t addressesSize = 12;
    const Draft untagged = headersFor(flow);
    Bytes bytes(addressesSize);
    for (const VlanTag& tag : tags) {
        for (const u16 word : {tag.type, tag.control})
            bytes.insert(bytes.end(), {static_cast<u8>(word >> 8), static_cast<u8>(word)});
    }
    append(bytes, clip(untagged.bytes(), addressesSize));
    Draft headers = Draft::decode(Format::Headers, bytes).value_or(untagged);
    const bool isV4 = flow.source.address.isV4();
    for (const auto& [name, text] : {std::pair("eth.src", net::macText(sourceMac)),
                                     {"eth.dst", net::macText(destinationMac)},
                                     {isV4 ? "ip.ttl" : "ipv6.hlim", std::to_string(ttl)},
                                     {isV4 ? "ip.dsfield" : "ipv6.tclass", std::to_string(trafficClass)}})
        headers = withNamed(headers, name, text).value_or(headers);
    return headers;
}

} // namespace reprowire::compose
