#include "core/rtps/elements.h"

#include "core/rtps/building.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/tree.h"
#include "core/wire/value_text.h"

namespace reprowire::rtps {

using namespace wire;
using enum FieldType;

namespace {

const Bits majorVersion{"rtps.version.major", "Major", 0xFF00, Unsigned};
const Bits minorVersion{"rtps.version.minor", "Minor", 0x00FF, Unsigned};
const U16 version{"rtps.version",
                  "Protocol version",
                  Hex,
                  {.bits = {&majorVersion, &minorVersion},
                   .caption = Caption::Summary,
                   .alwaysBigEndian = true,
                   .initial = 0x0203,
                   .describe = [](const Node& node) {
                       return fmt::format("{}.{}", majorVersion.of(node.bits), minorVersion.of(node.bits));
                   }}};
const U16 vendorId{
    "rtps.vendorId", "Vendor", Hex, {.names = vendor::names(), .caption = Caption::Summary, .alwaysBigEndian = true}};

ValueNames locatorKindsOf(vendor::Family family)
{
    ValueNames names{{UINT64_MAX, "Invalid"}, {0, "Reserved"}};
    if (family == vendor::Family::Rti) {
        names.insert(names.end(), {{6, "DTLS"},
                                   {8, "TCPv4 LAN"},
                                   {9, "TCPv4 WAN"},
                                   {10, "TLS LAN"},
                                   {11, "TLS WAN"},
                                   {0x01000000, "Shared memory"}});
    } else if (family != vendor::Family::Other) {
        names.insert(names.end(), {{4, "TCPv4"},
                                   {8, "TCPv6"},
                                   {16, "Shared memory"},
                                   {18, "Shared memory"},
                                   {19, "Shared memory"},
                                   {0x02000000, "Raw Ethernet"}});
    }
    names.insert(names.end(), {{2, "UDPv6"}, {1, "UDPv4"}});
    return names;
}

const vendor::PerFamily<I32> locatorKind([](vendor::Family family) {
    return I32{"rtps.locator.kind",
               "Kind",
               Signed,
               {.names = locatorKindsOf(family), .caption = Caption::Summary, .affectsLayout = true, .initial = 1}};
});
const U32 locatorPort{"rtps.locator.port", "Port"};
const Octets locatorPrefix{"rtps.locator.ipv4_prefix", "Unused by IPv4", 12};
const U32 locatorIpv4{"rtps.locator.ipv4", "Address", Ipv4, {.alwaysBigEndian = true}};
const Octets locatorIpv6{"rtps.locator.ipv6", "Address", 16, Ipv6};
const Octets locatorAddress{"rtps.locator.address", "Address", 16};

enum class AddressForm : u8 { Other, V4, V6 };

AddressForm formOf(i32 kind, VendorId sender)
{
    const bool rti = vendor::familyOf(sender) == vendor::Family::Rti;
    if (kind == 1 || kind == 4 || (rti && kind >= 6 && kind <= 11))
        return AddressForm::V4;
    return kind == 2 || kind == 8 ? AddressForm::V6 : AddressForm::Other;
}

std::string describeLocator(const Node& group)
{
    const Node* port = group.child(locatorPort);
    if (!port)
        return {};
    const Node& kind = group.children.front();
    const std::string_view name = kind.field->nameOf(kind.bits);
    // Fast DDS keeps a logical port in the upper half of a TCP port.
    net::Endpoint endpoint{{}, static_cast<u16>(port->bits)};
    if (const Node* address = group.child(locatorIpv4))
        endpoint.address = net::IpAddress::v4(static_cast<u32>(address->bits));
    else if (const Node* address6 = group.child(locatorIpv6))
        endpoint.address = net::IpAddress::v6(address6->bytes);
    else
        return name.empty() ? kind.text() : std::string(name);
    return fmt::format("{} {}", name, endpoint.text());
}

std::string writeLocator(const Node& group)
{
    const std::string text = describeLocator(group);
    return text.starts_with("UDP") ? text.substr(text.find(' ') + 1) : text;
}

Nodes udpLocatorFields(const net::Endpoint& endpoint)
{
    if (!endpoint.address.isV4())
        return {leafNode(locatorKind.of(0), 2), leafNode(locatorPort, endpoint.port),
                leafNode(locatorIpv6, endpoint.address.octets())};
    return {leafNode(locatorKind.of(0), 1), leafNode(locatorPort, endpoint.port),
            leafNode(locatorPrefix, Bytes(locatorPrefix.width)),
            leafNode(locatorIpv4, endpoint.address.low & UINT32_MAX)};
}

Result<Nodes> readLocator(std::string_view text)
{
    return net::Endpoint::parse(text).map(udpLocatorFields);
}

const Shorthand locatorShorthand{writeLocator, readLocator};

const U32 stringSize{"rtps.string_size", "Size", Unsigned, {.derived = Derived::SizeOfNext}};
const U32 octetCount{"rtps.sequence_size", "Size", Unsigned, {.derived = Derived::SizeOfNext}};

const WordPair setBase = sequenceNumberField("rtps.bitmap.base", "Base");
const U32 fragmentSetBase{"rtps.fragment_number.base32", "Base", Unsigned, {.initial = 1}};
const U32 setBits{"rtps.bitmap.num_bits", "Number of bits", Unsigned, {.affectsLayout = true}};
const U32 setWord{"rtps.bitmap.word", "Bitmap", Hex};

NumberSet setIn(const Node& group)
{
    NumberSet set;
    std::size_t words = 0;
    for (const Node& node : group.children) {
        if (node.field == &setBase || node.field == &fragmentSetBase)
            set.base = static_cast<i64>(node.bits);
        else if (node.field == &setBits)
            set.bitCount = std::min(static_cast<u32>(node.bits), NumberSet::mostBits);
        else if (node.field == &setWord && words < set.words.size())
            set.words[words++] = static_cast<u32>(node.bits);
    }
    return set;
}

Nodes setFields(const Field& baseField, const NumberSet& set)
{
    Nodes fields{leafNode(baseField, set.base), leafNode(setBits, set.bitCount)};
    for (u32 word = 0; word * 32 < set.bitCount; ++word)
        fields.push_back(leafNode(setWord, set.words[word]));
    return fields;
}

std::string describeSet(const Node& group)
{
    const NumberSet set = setIn(group);
    return fmt::format("base {}, {{{}}}", set.base, set.text());
}

std::string writeSet(const Node& group)
{
    const NumberSet set = setIn(group);
    const std::vector<i64> members = set.members();
    if (members.empty())
        return fmt::format("base {}", set.base);
    return members.front() == set.base ? set.text() : fmt::format("base {}: {}", set.base, set.text());
}

/// Parses "5,7-9", "base 4: 5,7-9" or "base 7".
Result<std::vector<Node>> readSet(const Field& baseField, std::string_view text)
{
    text = trimmed(text);
    const bool hasBase = equalIgnoringCase(text.substr(0, 4), "base");
    const std::size_t colon = text.find(':');
    const std::string_view afterColon = colon == std::string_view::npos ? std::string_view() : text.substr(colon + 1);
    const Result<std::vector<u64>> members = parseNumbers(hasBase ? afterColon : text, NumberSet::mostBits);
    if (!members)
        return failure("{}; an empty set is written as \"base 7\"", members.error());
    if (!hasBase && members->empty())
        return failure("give numbers, as in \"5,7-9\"; an empty set is written as \"base 7\"");
    const Result<OwnedValue> base =
        parseValue(baseField, hasBase ? std::string(text.substr(4, colon - 4))
                                      : std::to_string(*std::min_element(members->begin(), members->end())));
    if (!base)
        return tl::make_unexpected(base.error());
    NumberSet set{.base = static_cast<i64>(base->bits)};
    for (const u64 member : *members) {
        if (!set.add(static_cast<i64>(member)))
            return failure("{} is not among the 256 numbers that a set with base {} can hold", member, base->bits);
    }
    return setFields(baseField, set);
}

const Shorthand sequenceNumbersShorthand{writeSet, [](std::string_view text) { return readSet(setBase, text); }};
const Shorthand fragmentNumbersShorthand{writeSet,
                                         [](std::string_view text) { return readSet(fragmentSetBase, text); }};

const Group sequenceNumberSet{
    "rtps.sequence_number_set",
    "Sequence numbers",
    {.caption = Caption::Summary, .describe = describeSet, .shorthand = &sequenceNumbersShorthand}};
const Group fragmentNumberSet{
    "rtps.fragment_number_set",
    "Fragment numbers",
    {.caption = Caption::Summary, .describe = describeSet, .shorthand = &fragmentNumbersShorthand}};

void walkBitmap(Cursor& cursor, NumberSet& set)
{
    const u32 claimed = cursor.read(setBits);
    cursor.require(claimed <= NumberSet::mostBits, setBits, "A set has at most 256 bits");
    set.bitCount = std::min(claimed, NumberSet::mostBits);
    // No datagram holds more words than this. The limit also bounds the words that the composer makes for a huge count.
    const u32 words = std::min(claimed / 32 + (claimed % 32 ? 1 : 0), 16384U);
    for (u32 i = 0; i < words && !cursor.failed(); ++i) {
        const u32 word = cursor.read(setWord);
        if (i < set.words.size())
            set.words[i] = word;
    }
}

} // namespace

const Group locatorGroup{"rtps.locator",
                         "Locator",
                         {.caption = Caption::Summary, .describe = describeLocator, .shorthand = &locatorShorthand}};
const Group stringGroup{"rtps.string", "String", {.caption = Caption::Summary}};
const U32 sequenceCount{"rtps.sequence_count", "Count", Unsigned, {.derived = Derived::CountOfNext}};

bool NumberSet::add(i64 number)
{
    const u64 bit = static_cast<u64>(number) - static_cast<u64>(base);
    if (bit >= mostBits)
        return false;
    bitCount = std::max(bitCount, static_cast<u32>(bit) + 1);
    words[bit / 32] |= 1U << (31 - bit % 32);
    return true;
}

std::vector<i64> NumberSet::members() const
{
    std::vector<i64> found;
    for (u32 i = 0; i < bitCount && base <= INT64_MAX - i; ++i) {
        if (words[i / 32] >> (31 - i % 32) & 1)
            found.push_back(base + i);
    }
    return found;
}

std::string NumberSet::text() const
{
    const std::vector<i64> numbers = members();
    return numbersText(std::vector<u64>(numbers.begin(), numbers.end()));
}

std::optional<net::Endpoint> Locator::endpoint(VendorId sender) const
{
    const auto physicalPort = static_cast<u16>(port);
    switch (formOf(kind, sender)) {
    case AddressForm::V4:
        return net::Endpoint{net::IpAddress::v4(load<u32>(&address[12], ByteOrder::Big)), physicalPort};
    case AddressForm::V6: return net::Endpoint{net::IpAddress::v6(address), physicalPort};
    case AddressForm::Other: break;
    }
    return std::nullopt;
}

std::string Locator::text(VendorId sender) const
{
    const std::string_view known = locatorKind.of(sender).nameOf(static_cast<u64>(i64{kind}));
    std::string name = known.empty() ? fmt::format("Kind {}", kind) : std::string(known);
    const std::optional<net::Endpoint> place = endpoint(sender);
    return place ? fmt::format("{} {}", name, place->text()) : name;
}

U32 entityIdField(std::string_view name, std::string_view label, const Bits& key, const Bits& kind)
{
    ValueNames names{{0, "Any"}, {entity::participant, "Participant"}};
    for (const entity::BuiltIn& builtIn : entity::builtIns())
        names.insert(names.end(), {{builtIn.writer, builtIn.writerName}, {builtIn.reader, builtIn.readerName}});
    return {name,
            label,
            Hex,
            {.names = names, .bits = {&key, &kind}, .alias = "rtps.sm.entityId", .alwaysBigEndian = true}};
}

Bits entityKindField(std::string_view name)
{
    return {name,
            "Kind",
            0xFF,
            Hex,
            {.names = {{0x00, "Unknown"},
                       {0xC1, "Participant"},
                       {0xC2, "Built-in keyed writer"},
                       {0xC3, "Built-in keyless writer"},
                       {0xC4, "Built-in keyless reader"},
                       {0xC7, "Built-in keyed reader"},
                       {0x08, "Writer group"},
                       {0x09, "Reader group"},
                       {0x03, "Keyless writer"},
                       {0x04, "Keyless reader"},
                       {0x07, "Keyed reader"},
                       {0x02, "Keyed writer"}}}};
}

WordPair sequenceNumberField(std::string_view name, std::string_view label, u64 initial, Caption caption)
{
    return {name,
            label,
            Signed,
            {.names = {{0xFFFFFFFF00000000, "unknown"}},
             .alias = "rtps.sm.seqNumber",
             .caption = caption,
             .initial = initial}};
}

WordPair timeField(std::string_view name, std::string_view label)
{
    return {name,
            label,
            NtpTime,
            {.names = {{UINT64_MAX, "invalid"}, {UINT64_MAX - 1, "infinite"}, {INT64_MAX, "infinite"}},
             .caption = Caption::Summary}};
}

WordPair durationField(std::string_view name, std::string_view label)
{
    return {name,
            label,
            NtpDuration,
            {.names = {{INT64_MAX, "infinite"}, {0x7FFFFFFF7FFFFFFF, "infinite"}}, .caption = Caption::Summary}};
}

Octets guidField(std::string_view name, std::string_view label)
{
    return {name, label, 16, Blob, {.alias = "rtps.guid", .caption = Caption::Summary}};
}

Octets textField(std::string_view name, std::string_view label, std::string_view alias)
{
    return {name, label, 0, CString, {.alias = alias, .caption = Caption::Summary}};
}

void walkVersion(Cursor& cursor, bool isHeader)
{
    const u32 major = majorVersion.of(cursor.read(version));
    cursor.require(!isHeader || major <= 2, version, "The major version is above 2");
}

VendorId walkVendor(Cursor& cursor)
{
    return cursor.read(vendorId);
}

Locator walkLocator(Cursor& cursor, VendorId sender)
{
    const auto group = cursor.group(locatorGroup);
    Locator locator;
    locator.kind = cursor.read(locatorKind.of(sender));
    locator.port = cursor.read(locatorPort);
    const AddressForm form = formOf(locator.kind, sender);
    if (form != AddressForm::V4) {
        locator.address = toArray<16>(cursor.read(form == AddressForm::V6 ? locatorIpv6 : locatorAddress));
        return locator;
    }
    const bool hasZeroPrefix = toArray<12>(cursor.read(locatorPrefix)) == std::array<u8, 12>{};
    cursor.expect(hasZeroPrefix || !locator.isUdp(), locatorPrefix,
                  "An IPv4 address belongs in the last 4 octets, after 12 zeros");
    boost::endian::store_big_u32(&locator.address[12], cursor.read(locatorIpv4));
    return locator;
}

Nanoseconds walkDuration(Cursor& cursor, const WordPair& field, VendorId sender)
{
    const u64 bits = cursor.read(field);
    if (bits >> 32 == INT32_MAX)
        return infiniteDuration;
    // OpenDDS has sent nanoseconds in place of the binary fraction.
    if (const u64 fraction = bits & UINT32_MAX; sender == vendor::openDds && fraction < second)
        return fromNtp(bits - fraction, true) + static_cast<Nanoseconds>(fraction);
    return fromNtp(bits, true);
}

std::string_view walkString(Cursor& cursor, const Octets& field)
{
    const ByteView characters = cursor.read(field, cursor.read(stringSize));
    cursor.require(characters.empty() || characters.back() == 0, field, "A string must end in a NUL");
    cursor.pad();
    return beforeNul(asText(characters));
}

ByteView walkOctets(Cursor& cursor, const Octets& field)
{
    const ByteView octets = cursor.read(field, cursor.read(octetCount));
    cursor.pad();
    return octets;
}

NumberSet walkSequenceNumberSet(Cursor& cursor, bool allowBaseZero)
{
    const auto group = cursor.group(sequenceNumberSet);
    NumberSet set;
    set.base = static_cast<i64>(cursor.read(setBase));
    walkBitmap(cursor, set);
    if (allowBaseZero && set.base == 0 && set.bitCount == 0)
        cursor.expect(false, setBase, "Base 0 is formally invalid, but several stacks open with it");
    else
        cursor.require(set.base >= 1, setBase, "The base of a set must be at least 1");
    return set;
}

NumberSet walkFragmentNumberSet(Cursor& cursor)
{
    const auto group = cursor.group(fragmentNumberSet);
    NumberSet set;
    set.base = cursor.read(fragmentSetBase);
    cursor.require(set.base >= 1, fragmentSetBase, "Fragments count from 1");
    walkBitmap(cursor, set);
    return set;
}

Node makeLocator(const net::Endpoint& udp)
{
    return groupNode(locatorGroup, udpLocatorFields(udp));
}

Node makeDuration(const WordPair& field, Nanoseconds duration)
{
    return leafNode(field, duration / second >= INT32_MAX ? u64{INT64_MAX} : toNtp(duration));
}

Node makeSequenceNumberSet(const NumberSet& set)
{
    return groupNode(sequenceNumberSet, setFields(setBase, set));
}

Node makeFragmentNumberSet(const NumberSet& set)
{
    return groupNode(fragmentNumberSet, setFields(fragmentSetBase, set));
}

} // namespace reprowire::rtps
