#include "core/analysis/undecoded_traffic.h"

#include "core/index/recognizer.h"
#include "core/net/bench_protocols.h"

namespace reprowire::analysis {

namespace {

using Ports = UndecodedTraffic::Ports;

bool isCertainMessage(ByteView bytes, std::size_t missing)
{
    return index::recognizeDatagram(bytes, missing).confidence == index::Confidence::Certain;
}

/// The ports of the UDP header at the start of `bytes`, if its length fits and its payload is RTPS or SOME/IP.
std::optional<Ports> portsOfMessageAt(ByteView bytes, std::size_t missing)
{
    constexpr std::size_t lengthOffset = 4;
    constexpr std::size_t headerSize = 8;
    const std::size_t length = load<u16>(&bytes[lengthOffset], ByteOrder::Big);
    if (length <= headerSize || length > bytes.size() + missing)
        return std::nullopt;
    wire::Cursor cursor(bytes, nullptr, missing);
    net::Packet inner{.ipProtocol = static_cast<u8>(net::Transport::Udp)};
    net::walkTransport(cursor, inner);
    if (!isCertainMessage(inner.payload, inner.missing))
        return std::nullopt;
    return Ports(inner.flow.source.port, inner.flow.destination.port);
}

/// Searches the bytes for a message without reading the headers before it. So it works for any tunnel or switch tag.
std::optional<Ports> portsOfInnerMessage(const net::Packet& packet)
{
    // The limit leaves room for two tunnels over IPv6.
    constexpr std::size_t longestHeaders = 256;
    constexpr std::size_t udpHeaderSize = 8;
    constexpr std::size_t someIpVersionOffset = 12;
    const ByteView bytes = clip(packet.payload, 0, longestHeaders + someIpVersionOffset);
    for (std::size_t start = 0; start + someIpVersionOffset < bytes.size(); ++start) {
        // One byte of each protocol rules out nearly every place. A stream of video would otherwise be slow to read.
        const bool mayBeRtps = bytes[start] == 'R';
        if (!mayBeRtps && bytes[start + someIpVersionOffset] != 1)
            continue;
        if (start >= udpHeaderSize) {
            if (const auto ports = portsOfMessageAt(packet.payload.subspan(start - udpHeaderSize), packet.missing))
                return ports;
        }
        // Only RTPS has a magic number, which is proof without a UDP header.
        if (mayBeRtps && rtps::looksLikeMessage(packet.payload.subspan(start)))
            return Ports();
    }
    return std::nullopt;
}

/// True for a known protocol, a broken IP header, and a fragment of a UDP or TCP packet.
bool needsNoSearch(const net::Packet& packet)
{
    const bool isIpFrame = packet.etherType == net::etherTypeIpv4 || packet.etherType == net::etherTypeIpv6;
    if (packet.dissector || (isIpFrame && !packet.isIp))
        return true;
    // Only a Decode As rule keeps a datagram that starts with a message from being read.
    if (packet.flow.transport == net::Transport::Udp)
        return isCertainMessage(packet.payload, packet.missing);
    const net::Transport transport{packet.ipProtocol};
    return packet.isIp && (transport == net::Transport::Udp || transport == net::Transport::Tcp);
}

OuterHeader outerHeaderOf(const net::Packet& packet)
{
    // A lower value in that field is the length of an 802.3 frame.
    constexpr u16 lowestEtherType = 0x0600;
    if (packet.flow.transport == net::Transport::Udp)
        return {OuterHeader::Kind::Udp, packet.flow.destination.port};
    if (packet.isIp)
        return {OuterHeader::Kind::IpProtocol, packet.ipProtocol};
    return packet.etherType < lowestEtherType ? OuterHeader()
                                              : OuterHeader{OuterHeader::Kind::EtherType, packet.etherType};
}

bool isEncryptedByMacsec(const net::Packet& packet)
{
    constexpr u16 etherTypeMacsec = 0x88E5;
    constexpr u8 encryptionBit = 0x08;
    return packet.etherType == etherTypeMacsec && !packet.payload.empty() && (packet.payload[0] & encryptionBit) != 0;
}

/// A record starts with its content type, 20 to 23, and with a version from 3.1 to 3.3, which TLS 1.3 sends too.
bool startsWithTlsRecord(ByteView bytes)
{
    constexpr std::size_t headerSize = 5;
    return bytes.size() >= headerSize && bytes[0] >= 20 && bytes[0] <= 23 && bytes[1] == 3 && bytes[2] >= 1 &&
           bytes[2] <= 3;
}

/// On a TCP connection with messages, a segment in the middle of a message may start like a record by chance.
bool isReallyEncrypted(const net::Flow& flow, const Coverage& coverage)
{
    return flow.transport == net::Transport::Udp ||
           (!coverage.messageFlows.contains(flow) && !coverage.messageFlows.contains(flow.reversed()));
}

} // namespace

[[gnu::noinline]] void UndecodedTraffic::add(const FrameContext& frame)
{
    constexpr std::size_t mostHeaders = 16;
    constexpr std::size_t mostPorts = 4096;
    constexpr u8 esp = 50;
    const net::Packet& packet = frame.packet;
    if (packet.flow.transport == net::Transport::Tcp)
        return addTcp(frame);
    if (packet.dissector && packet.dissector->name == net::dtlsName)
        return m_tls[packet.flow].add(momentOf(frame));
    if (needsNoSearch(packet))
        return;
    if (const std::optional<Ports> ports = portsOfInnerMessage(packet)) {
        OuterHeader header = outerHeaderOf(packet);
        if (m_encapsulated.size() >= mostHeaders && !m_encapsulated.contains(header))
            header = {OuterHeader::Kind::Other};
        Encapsulated& frames = m_encapsulated[header];
        frames.evidence.add(momentOf(frame));
        frames.ports.insert(frames.ports.size() < mostPorts ? *ports : Ports());
    } else if (isEncryptedByMacsec(packet)) {
        m_macsec.add(momentOf(frame));
    } else if (packet.isIp && packet.ipProtocol == esp) {
        m_esp.add(momentOf(frame));
    }
}

void UndecodedTraffic::addTcp(const FrameContext& frame)
{
    const net::Packet& packet = frame.packet;
    if (!packet.payload.empty() && (startsWithTlsRecord(packet.payload) || m_tls.contains(packet.flow)))
        m_tls[packet.flow].add(momentOf(frame));
}

void UndecodedTraffic::addTo(Coverage& coverage) const
{
    for (const auto& [flow, frames] : m_tls) {
        if (!isReallyEncrypted(flow, coverage))
            continue;
        coverage.encrypted.emplace(flow.source, flow.transport, flow.destination.address);
        coverage.encrypted.emplace(flow.destination, flow.transport, flow.source.address);
    }
}

void UndecodedTraffic::report(ReportBuilder& builder) const
{
    reportEncapsulated(builder);
    reportEncrypted(builder);
}

void UndecodedTraffic::reportEncapsulated(ReportBuilder& builder) const
{
    if (m_encapsulated.empty())
        return;
    std::set<Ports> decoded;
    for (const auto& [flow, lastMessage] : builder.coverage.messageFlows)
        decoded.emplace(flow.source.port, flow.destination.port);
    for (const auto& [header, frames] : m_encapsulated) {
        Finding& finding = builder.add(EncapsulatedMessages{header}, {}, frames.evidence,
                                       fmt::format("{} {}", static_cast<int>(header.kind), header.number));
        if (std::ranges::includes(decoded, frames.ports))
            finding.addCaveat(decodedCopiesMayExist);
    }
}

void UndecodedTraffic::reportEncrypted(ReportBuilder& builder) const
{
    const Coverage& coverage = builder.coverage;
    std::set<net::Endpoint> announced;
    for (const AnnouncedEndpoint& endpoint : builder.announcedEndpoints) {
        if (endpoint.place.transport == net::Transport::Tcp)
            announced.insert(endpoint.place.endpoint);
    }
    Evidence dtls;
    Evidence tls;
    for (const auto& [flow, frames] : m_tls) {
        // Any laptop has TLS connections that have nothing to do with the bench.
        const bool mayHoldMessages =
            coverage.messageFlows.empty() || announced.contains(flow.source) || announced.contains(flow.destination);
        if (flow.transport == net::Transport::Udp)
            dtls.merge(frames.evidence());
        else if (mayHoldMessages && isReallyEncrypted(flow, coverage))
            tls.merge(frames.evidence());
    }
    for (const auto& [protocol, evidence] : std::initializer_list<std::pair<std::string_view, const Evidence&>>{
             {"MACsec", m_macsec}, {"IPsec", m_esp}, {"TLS", tls}, {net::dtlsName, dtls}}) {
        if (evidence)
            builder.add(EncryptedFrames{protocol}, {}, evidence, protocol);
    }
}

} // namespace reprowire::analysis
