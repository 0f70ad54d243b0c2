#include "core/compose/framing.h"

#include "core/compose/value_edits.h"
#include "core/net/packet.h"
#include "core/wire/encoder.h"

namespace reprowire::compose {

using namespace wire;

namespace {

Node withPayloadLeaf(Node headers)
{
    headers.children.push_back({&Cursor::extra});
    return headers;
}

void setPart(Node& tree, std::string_view word, std::string_view part, u64 value)
{
    assign(*findFirst(tree, word), findFirst(tree, part)->field, {value});
}

} // namespace

Draft headersFor(const net::Flow& flow)
{
    const bool v4 = flow.destination.address.isV4();
    const std::string ip = v4 ? "ip" : "ipv6";
    const std::string transport = flow.transport == net::Transport::Tcp ? "tcp" : "udp";
    Draft headers = Draft::initial(Format::Headers);
    for (const auto& [name, text] : std::initializer_list<std::pair<std::string, std::string>>{
             {"eth.type", v4 ? "IPv4" : "IPv6"},
             {v4 ? "ip.proto" : "ipv6.nxt", transport},
             {ip + ".src", flow.source.address.text()},
             {ip + ".dst", flow.destination.address.text()},
             {transport + ".srcport", std::to_string(flow.source.port)},
             {transport + ".dstport", std::to_string(flow.destination.port)}})
        headers = withNamed(headers, name, text).value_or(headers);
    return headers;
}

Draft carrying(const Draft& headers, ByteView payload)
{
    Node tree = withPayloadLeaf(headers.tree());
    append(tree.children.back().bytes, payload);
    return {Format::Headers, std::move(tree)};
}

net::Flow flowOf(const Draft& headers)
{
    Cursor cursor(headers.bytes());
    net::Packet packet;
    net::walkFrame(cursor, net::ethernetLink, packet);
    net::walkTransport(cursor, packet);
    return packet.flow;
}

FrameBuilder::FrameBuilder(const Draft& headers) : m_series(withPayloadLeaf(headers.tree())) {}

Result<> FrameBuilder::frame(ByteView payload, Bytes& out)
{
    m_series.tree().children.back().bytes.assign(payload.begin(), payload.end());
    return encode(m_series.tree(), out);
}

Result<std::vector<Bytes>> FrameBuilder::fragments(ByteView payload, u32 size)
{
    constexpr u64 fragmentHeader = 44;
    Bytes whole;
    if (const Result<> framed = frame(payload, whole); !framed)
        return tl::make_unexpected(framed.error());
    Node tree = m_series.tree();
    const auto ip = std::find_if(tree.children.begin(), tree.children.end(), [](const Node& header) {
        return header.field->name == "ip" || header.field->name == "ipv6";
    });
    const auto isCut = [](const Node& header) {
        bool cut = false;
        forAll(header, [&](const Node& node) { cut = cut || node.field == &Cursor::cutOff; });
        return cut || !findFirst(header, header.field->name == "ip" ? "ip.dst" : "ipv6.dst");
    };
    if (ip == tree.children.end() || isCut(*ip) || size % 8 != 0)
        return failure("IP fragments need an IP header, and a size that is a multiple of 8");
    const bool v4 = ip->field->name == "ip";
    const ByteView carried = clip(whole, ip->offset + ip->size);
    if (!v4) {
        Node& nextHeader = *findFirst(*ip, "ipv6.nxt");
        const u64 protocol = nextHeader.bits;
        nextHeader.bits = fragmentHeader;
        Node extended = rewalk(Format::Headers, tree);
        *ip = std::move(*findFirst(extended, "ipv6"));
        findFirst(*ip, "ipv6.fraghdr.nxt")->bits = protocol;
    }
    tree.children.erase(ip + 1, tree.children.end() - 1);
    Bytes ignored;
    encode(tree, ignored);
    // Each packet gets a new identification, unless the user has chosen one.
    if (Node& id = *findFirst(tree, v4 ? "ip.id" : "ipv6.fraghdr.ident"); id.bits == 0 && !id.variation)
        id.bits = ++m_fragmented;
    const char* word = v4 ? "ip.fragmentation" : "ipv6.fraghdr.word";
    std::vector<Bytes> frames;
    for (std::size_t offset = 0; offset < carried.size() || frames.empty(); offset += size) {
        const ByteView piece = clip(carried, offset, size);
        tree.children.back().bytes.assign(piece.begin(), piece.end());
        setPart(tree, word, v4 ? "ip.frag_offset" : "ipv6.fraghdr.offset", offset / 8);
        setPart(tree, word, v4 ? "ip.flags.mf" : "ipv6.fraghdr.more", offset + size < carried.size() ? 1 : 0);
        if (const Result<> encoded = encode(tree, frames.emplace_back()); !encoded)
            return tl::make_unexpected(encoded.error());
    }
    return frames;
}

} // namespace reprowire::compose
