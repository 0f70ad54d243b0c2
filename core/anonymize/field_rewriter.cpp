#include "core/anonymize/field_rewriter.h"

#include "core/net/packet.h"

namespace reprowire::anonymize {

namespace {

/// Keeps the options that only tune a connection. Others, such as those of Multipath TCP, can hold addresses.
void rewriteTcpOptions(const Rewrite& options)
{
    enum : u8 { endOfList = 0, noOperation = 1, selectiveAck = 5, timestamps = 8 };
    options.fill(noOperation);
    for (std::size_t offset = 0; offset + 1 < options.in.size() && options.in[offset] != endOfList;) {
        const u8 kind = options.in[offset];
        const std::size_t size = kind == noOperation ? 1 : std::max<u8>(options.in[offset + 1], 2);
        if (kind <= selectiveAck || kind == timestamps)
            options.part(offset, size).copy();
        offset += size;
    }
}

} // namespace

void Rewrite::putNumber(u64 value, ByteOrder order) const
{
    Bytes bytes;
    appendNumber(bytes, value, out.size(), order);
    put(bytes);
}

void FieldRewriter::open(const wire::Field& group, std::size_t offset, ByteView /*reach*/)
{
    if (!ipOffset && (group.name == "ip" || group.name == "ipv6"))
        ipOffset = offset;
}

void FieldRewriter::problem(const wire::Field& /*field*/, wire::ProblemLevel level, std::string_view /*text*/)
{
    // The fixed fields of a submessage must stay, so that the same rule is broken.
    constexpr std::size_t keptAfterError = 32;
    if (stopsAfterError && level == wire::ProblemLevel::Error)
        m_end = std::min(m_end, m_position + keptAfterError);
}

void FieldRewriter::leaf(const wire::Field& field, const wire::Leaf& leaf)
{
    if (leaf.generated)
        return;
    const Rewrite bytes = m_bytes.part(leaf.offset, leaf.size);
    m_position = leaf.offset + leaf.size;
    if (leaf.offset >= m_end)
        return m_pseudonyms.noteZeroed("After an error", bytes.in);
    const auto [known, isNew] = m_pseudonyms.contents.try_emplace(&field);
    if (isNew)
        known->second = contentOf(field);

    using enum Content;
    switch (const Content content = known->second) {
    case Padding:
    case Payload: return;
    case Unknown: return m_pseudonyms.noteZeroed(field.name, bytes.in);
    case Checksum: checksum = checksum.value_or(PlacedField{&field, leaf.offset, leaf.size, leaf.order}); return;
    case WriterId: m_writer = static_cast<u32>(leaf.value.bits); return bytes.copy();
    case ParameterId:
    case SubmessageId:
        m_opaqueKind = &field;
        m_opaqueId = leaf.value.bits;
        return bytes.copy();
    case Harmless: return bytes.copy();
    case Mac:
    case Ipv4:
    case Ipv6: return rewriteAddress(content, leaf, bytes);
    case Guid:
    case KeyHash:
    case Id:
    case TypeHash:
    case NameHash: return rewriteId(content, bytes);
    case UserData: return rewriteUserData(bytes);
    case ParameterValue:
    case SubmessageBody: return rewriteOpaque(content, bytes);
    case TcpOptions: return rewriteTcpOptions(bytes);
    default: return rewriteText(content, bytes);
    }
}

void FieldRewriter::rewriteAddress(Content content, const wire::Leaf& leaf, const Rewrite& bytes)
{
    AddressPseudonyms& addresses = m_pseudonyms.addresses;
    if (content == Content::Ipv4)
        return bytes.putNumber(addresses.of(net::IpAddress::v4(static_cast<u32>(leaf.value.bits))).low, leaf.order);
    if (content == Content::Ipv6)
        return bytes.put(addresses.of(net::IpAddress::v6(bytes.in)).octets());
    // The MAC address of an IP group is made from the pseudonym of the group, which only the IP header gives.
    if (const u64 mac = net::macOf(bytes.in); mac >> 24 == 0x01005E || mac >> 32 == 0x3333) {
        groupMacOffset = groupMacOffset.value_or(leaf.offset);
        bytes.part(0, mac >> 32 == 0x3333 ? 2 : 3).copy();
    } else {
        bytes.putNumber(addresses.ofMac(mac));
    }
}

void FieldRewriter::rewriteId(Content content, const Rewrite& bytes)
{
    constexpr std::size_t prefixSize = 12;
    constexpr std::size_t guidSize = 16;
    const Keep& keep = m_pseudonyms.summary.keep;
    const bool isKeyOfUser = content == Content::KeyHash && rtps::entity::isUser(m_writer);
    if ((isKeyOfUser && keep.payloads) || (content == Content::TypeHash && keep.names))
        return bytes.copy();
    if (content == Content::NameHash && bytes.in.size() == sizeof(u32))
        return bytes.putNumber(m_pseudonyms.names.ofNameHash(load<u32>(bytes.in.data(), ByteOrder::Little)),
                               ByteOrder::Little);
    // The key of a built-in topic is a GUID. Other writers, such as those of DDS Security, have keys of their own.
    const bool isGuid =
        content == Content::Guid ||
        (content == Content::KeyHash && rtps::entity::roleOf(m_writer) != rtps::entity::BuiltInTopic::Other);
    if (!isGuid)
        return m_pseudonyms.ids.replaceId(bytes.in, bytes.out);
    bytes.put(m_pseudonyms.addresses.of(rtps::GuidPrefix::from(bytes.in)).octets());
    bytes.part(prefixSize, guidSize - prefixSize).copy();
}

std::string FieldRewriter::pseudonymOf(Content content, std::string_view text)
{
    NamePseudonyms& names = m_pseudonyms.names;
    const std::string_view previous = std::exchange(m_latestText, text);
    switch (content) {
    case Content::Topic: return names.ofTopic(text);
    case Content::Type: return names.ofType(text);
    case Content::Partition: return names.ofPartition(text);
    case Content::Name: return names.ofName(text);
    case Content::PropertyValue: return hasStandardValues(previous) ? std::string(text) : names.ofText(text);
    default: return isStandardText(text) ? std::string(text) : names.ofText(text);
    }
}

void FieldRewriter::rewriteText(Content content, const Rewrite& bytes)
{
    if (content == Content::Setting)
        return bytes.put(asBytes(m_pseudonyms.names.ofText(asText(bytes.in))));
    bytes.put(asBytes(pseudonymOf(content, beforeNul(asText(bytes.in)))));
    // A string that lacks its NUL must stay malformed.
    if (!bytes.in.empty() && bytes.in.back() != 0 && bytes.out.back() == 0)
        bytes.out.back() = 'x';
}

void FieldRewriter::rewriteUserData(const Rewrite& bytes)
{
    // USER_DATA may be binary, so only the type hash of ROS 2 is taken from it.
    constexpr std::string_view key = "typehash=RIHS01_";
    const std::string_view data = asText(bytes.in);
    const std::size_t start = std::min(data.find(key), data.size());
    const std::size_t hashStart = std::min(start + key.size(), data.size());
    const std::size_t end = std::min(data.find(';', hashStart), data.size());
    const std::string_view hash = data.substr(hashStart, end - hashStart);
    bytes.part(start, key.size()).copy();
    bytes.part(hashStart).put(
        asBytes(m_pseudonyms.summary.keep.names ? std::string(hash) : m_pseudonyms.names.ofText(hash)));
    bytes.part(end, 1).copy();
    m_pseudonyms.noteZeroed("PID_USER_DATA", clip(bytes.in, 0, start));
    m_pseudonyms.noteZeroed("PID_USER_DATA", clip(bytes.in, end + 1));
}

void FieldRewriter::rewriteOpaque(Content content, const Rewrite& bytes)
{
    constexpr std::size_t numberSize = 4;
    const std::string_view name = m_opaqueKind ? m_opaqueKind->nameOf(m_opaqueId) : "";
    // The matching rules depend on these two.
    if ((name == "PID_PRODUCT_VERSION" || name == "PID_DISABLE_POSITIVE_ACKS") && bytes.in.size() <= numberSize)
        return bytes.copy();
    if (!name.empty())
        return m_pseudonyms.noteZeroed(name, bytes.in);
    m_pseudonyms.noteZeroed(
        fmt::format("{} 0x{:02x}", content == Content::ParameterValue ? "Parameter" : "Submessage", m_opaqueId),
        bytes.in);
}

void Pseudonyms::noteZeroed(std::string_view name, ByteView bytes)
{
    if (std::ranges::any_of(bytes, [](u8 byte) { return byte != 0; }))
        summary.zeroedBytes[std::string(name)] += bytes.size();
}

} // namespace reprowire::anonymize
