#include "core/rtps/message.h"

#include "core/rtps/building.h"
#include "core/rtps/payload.h"
#include "core/rtps/port_mapping.h"
#include "core/rtps/received_submessage.h"
#include "core/rtps/submessage_walk.h"

namespace reprowire::rtps {
namespace {

using namespace wire;
using enum FieldType;

constexpr std::size_t submessageHeaderSize = 4;
constexpr u32 standardMagic = 0x52545053;
constexpr u32 extendedMagic = 0x52545058;

// Recognition tests every datagram, so it reads these header fields by offset instead of walking the header.
constexpr std::size_t majorVersionOffset = 4;
constexpr std::size_t minorVersionOffset = 5;
constexpr std::size_t guidPrefixOffset = 8;

/// The submessage types by id, for one family of vendors.
class SubmessageTable {
public:
    explicit SubmessageTable(vendor::Family family)
        : m_types(collect(family)), m_id{"rtps.sm.id", "Submessage ID", Hex, traits()}
    {
    }

    const U8& id() const { return m_id; }
    const SubmessageType* find(u8 id) const { return m_types[id]; }

private:
    using Types = std::array<const SubmessageType*, 256>;

    static Types collect(vendor::Family family)
    {
        Types types{};
        for (const auto part :
             {extensionSubmessages(), infoSubmessages(), reliabilitySubmessages(), dataSubmessages()}) {
            for (const SubmessageType& type : part) {
                if (type.family == family || type.family == vendor::Family::Other)
                    types[static_cast<u8>(type.kind)] = &type;
            }
        }
        return types;
    }

    Traits traits() const
    {
        Traits result{.caption = Caption::Title, .affectsLayout = true, .initial = static_cast<u8>(Kind::Pad)};
        for (const SubmessageType* type : m_types) {
            if (type)
                result.names.push_back({static_cast<u8>(type->kind), type->name});
        }
        return result;
    }

    Types m_types;
    U8 m_id;
};

const vendor::PerFamily<SubmessageTable> tables([](vendor::Family family) { return SubmessageTable(family); });

const Group message{"rtps", "RTPS"};
const U32 magic{"rtps.magic",
                "Magic",
                Hex,
                {.names = {{extendedMagic, "RTPX"}, {standardMagic, "RTPS"}}, .initial = standardMagic}};
const GeneratedField domain{"rtps.domain_id", "Domain", Unsigned};
const GeneratedField trafficNature{"rtps.traffic_nature",
                                   "Kind of port",
                                   Unsigned,
                                   {.names = {{0, "UNICAST_METATRAFFIC"},
                                              {1, "MULTICAST_USERTRAFFIC"},
                                              {2, "MULTICAST_METATRAFFIC"},
                                              {3, "UNICAST_USERTRAFFIC"}}}};
const GeneratedField participantName{"rtps.participant_name", "Participant", Text};

const Group submessageGroup{"rtps.sm", "Submessage", {.titled = true}};
const U16 length{"rtps.sm.octetsToNextHeader", "Octets to next header", Unsigned, {.derived = Derived::SizeOfRest}};
const GeneratedField topic{"topic", "Topic", Text, {.alias = "rtps.param.topicName", .caption = Caption::Summary}};
const GeneratedField typeName{"rtps.param.typeName", "Type", Text};
const GeneratedField writerGuid{"rtps.writer", "Writer GUID", Blob};
const GeneratedField readerGuid{"rtps.reader", "Reader GUID", Blob};

/// What the destination port would be used for with the default port mapping.
void addTrafficNature(Cursor& cursor, u16 port)
{
    if (const int offset = (port - portBase) % domainIdGain; port >= portBase)
        cursor.addGenerated(trafficNature, offset < 2 ? 2U - static_cast<u32>(offset) : offset % 2 == 0 ? 0U : 3U);
}

void addSenderFields(Cursor& cursor, const GuidPrefix& source, const DecodeContext& decodeContext)
{
    if (!decodeContext.discoveryDatabase || (!cursor.wants(domain) && !cursor.wants(participantName)))
        return;
    const DiscoveryDatabase::Participant* participant = decodeContext.discoveryDatabase->participant(source);
    if (participant && !participant->name.empty())
        cursor.addGenerated(participantName, asBytes(participant->name));
    if (const auto id =
            participant && participant->domain ? participant->domain : domainOfPort(decodeContext.destination))
        cursor.addGenerated(domain, *id);
}

[[gnu::noinline]] void addEndpointFields(Cursor& cursor, const Submessage& submessage,
                                         const DiscoveryDatabase& discoveryDatabase)
{
    if (cursor.wants(writerGuid) && submessage.writer.prefix.isKnown())
        cursor.addGenerated(writerGuid, submessage.writer.octets());
    if (cursor.wants(readerGuid) && submessage.reader.prefix.isKnown() && submessage.reader.entity != 0)
        cursor.addGenerated(readerGuid, submessage.reader.octets());
    if (!cursor.wants(topic) && !cursor.wants(typeName))
        return;
    const DiscoveryDatabase::DiscoveredEndpoint* endpoint = discoveryDatabase.endpointOf(submessage);
    // A DATA that removes an endpoint carries only that endpoint's GUID, so the topic is looked up by it.
    if (const auto removed = submessage.subject();
        removed && submessage.removes() && !entity::isUser(submessage.writer.entity))
        endpoint = discoveryDatabase.endpoint(*removed);
    if (endpoint) {
        cursor.addGenerated(topic, asBytes(endpoint->topic));
        cursor.addGenerated(typeName, asBytes(endpoint->type));
    }
}

/// A cursor that has run out of bytes reports no more fields, but the ids of this submessage were read before that.
[[gnu::noinline]] void addEndpointFieldsOfCut(const Cursor& cursor, const Submessage& submessage,
                                              const DiscoveryDatabase& discoveryDatabase)
{
    Cursor rest = cursor.subCursor(cursor.unread(), cursor.listener());
    addEndpointFields(rest, submessage, discoveryDatabase);
}

class MessageWalk {
public:
    MessageWalk(Cursor& cursor, Visitor* visitor, const DecodeContext& decodeContext)
        : m_cursor(cursor), m_visitor(visitor), m_decodeContext(decodeContext)
    {
    }

    void walk()
    {
        const auto group = m_cursor.group(message);
        walkHeader();
        while (m_cursor.more(submessageGroup)) {
            Submessage out;
            walkSubmessage(out);
        }
    }

    bool appendTo(std::vector<ReceivedSubmessage>& list)
    {
        constexpr std::size_t longestList = 16384;
        walkHeader();
        for (bool followsTimestamp = false; m_cursor.remaining() > 0;) {
            if (list.size() >= longestList)
                return false;
            auto& [receiver, submessage] = list.emplace_back();
            walkSubmessage(submessage);
            if (submessage.announcement)
                return false;
            submessage.followsTimestamp = followsTimestamp;
            followsTimestamp = submessage.kind == Kind::InfoTimestamp && m_cursor.remaining() > 0;
            if (followsTimestamp)
                list.pop_back();
            else
                receiver = m_receiver;
        }
        return m_cursor.errorCount() == 0;
    }

private:
    bool wantsEndpointFields() const
    {
        return m_decodeContext.discoveryDatabase && (m_cursor.wants(writerGuid) || m_cursor.wants(readerGuid) ||
                                                     m_cursor.wants(topic) || m_cursor.wants(typeName));
    }

    [[gnu::always_inline]] void walkHeader()
    {
        m_cursor.setOrder(ByteOrder::Big);
        const u32 magicValue = m_cursor.read(magic);
        m_cursor.require(magicValue == standardMagic || magicValue == extendedMagic, magic,
                         "A message must start with RTPS");
        walkVersion(m_cursor, true);
        m_receiver.vendor = walkVendor(m_cursor);
        m_receiver.source = GuidPrefix::from(m_cursor.read(sourcePrefix));
        addSenderFields(m_cursor, m_receiver.source, m_decodeContext);
        if (m_cursor.wants(trafficNature))
            addTrafficNature(m_cursor, m_decodeContext.destination.port);
    }

    [[gnu::always_inline]] void walkSubmessage(Submessage& out)
    {
        const auto group = m_cursor.group(submessageGroup);
        if (m_tableVendor != m_receiver.vendor) {
            m_tableVendor = m_receiver.vendor;
            m_table = &tables.of(m_tableVendor);
        }
        const SubmessageTable& table = *m_table;
        out.offset = static_cast<u32>(m_cursor.position());
        out.vendor = m_receiver.vendor;
        const SubmessageType* type = nullptr;
        u8 flags = 0;
        std::size_t size = 0;
        walkFixedPart<submessageHeaderSize>(m_cursor, ByteOrder::Big, [&](auto& header) {
            const u8 id = header.read(table.id());
            m_cursor.expect(m_cursor.errorCount() == 0, table.id(),
                            "A receiver ignores this, because an earlier part of the message is invalid");
            type = table.find(id);
            out.kind = Kind{id};
            flags = header.read(type ? *type->flags : plainFlags);
            header.setOrder(orderOf(flags));
            size = header.read(length);
        });
        if (m_cursor.failed())
            return;
        const std::size_t toEnd = m_cursor.remaining() + m_cursor.missing();
        if (size == 0 && out.kind != Kind::Pad && out.kind != Kind::InfoTimestamp)
            size = toEnd;
        m_cursor.require(size % 4 == 0 || size >= toEnd, length,
                         "Only the last submessage may have a length that is not a multiple of 4");

        const auto limit = m_cursor.limit(size, length);
        m_announcement.reset();
        Body body{m_cursor, flags, m_receiver, out, m_announcement, m_decodeContext, m_visitor};
        if (type && type->walk)
            type->walk(body);
        else
            m_cursor.rest(opaqueBody);
        if (m_cursor.remaining() > 0 || m_cursor.wants(Cursor::padding)) {
            m_cursor.pad();
            m_cursor.finish();
        }

        out.announcement = m_announcement ? &*m_announcement : nullptr;
        out.valid = m_cursor.errorCount() == 0;
        out.cut = m_cursor.incomplete();
        if (wantsEndpointFields() && (out.addressed || out.isOfVendor())) {
            if (m_cursor.failed()) [[unlikely]]
                addEndpointFieldsOfCut(m_cursor, out, *m_decodeContext.discoveryDatabase);
            else
                addEndpointFields(m_cursor, out, *m_decodeContext.discoveryDatabase);
        }
        if (m_visitor)
            m_visitor->visit(out, m_receiver);
    }

    Cursor& m_cursor;
    Visitor* m_visitor;
    const DecodeContext& m_decodeContext;
    Receiver m_receiver;
    VendorId m_tableVendor = 0;
    const SubmessageTable* m_table = &tables.of(m_tableVendor);
    std::optional<Announcement> m_announcement;
};

} // namespace

std::string_view Submessage::name() const
{
    const SubmessageType* type = tables.of(vendor).find(static_cast<u8>(kind));
    return type ? type->name : std::string_view();
}

[[gnu::flatten]] void walkMessage(Cursor& cursor, Visitor* visitor, const DecodeContext& decodeContext)
{
    MessageWalk(cursor, visitor, decodeContext).walk();
}

bool appendSubmessages(ByteView datagram, std::vector<ReceivedSubmessage>& list)
{
    Cursor cursor(datagram);
    return MessageWalk(cursor, nullptr, {}).appendTo(list);
}

bool looksLikeMessage(ByteView datagram)
{
    if (datagram.size() < guidPrefixOffset)
        return false;
    const u32 magicValue = load<u32>(datagram.data(), ByteOrder::Big);
    // This rejects text that happens to start with "RTPS", since the version numbers are below any character of text.
    const bool hasVersion = datagram[majorVersionOffset] < '\t' && datagram[minorVersionOffset] < ' ';
    return (magicValue == standardMagic || magicValue == extendedMagic) && hasVersion &&
           asText(datagram.subspan(guidPrefixOffset)) != "NDDSPING";
}

Node makeSubmessage(Kind kind, Nodes fields)
{
    fields.push_back(leafNode(tables.of(0).id(), static_cast<u8>(kind)));
    return groupNode(submessageGroup, std::move(fields));
}

Node makeSubmessage(Kind kind, EntityPair entities, Nodes fields)
{
    fields.push_back(leafNode(writerId, entities.writer));
    fields.push_back(leafNode(readerId, entities.reader));
    return makeSubmessage(kind, std::move(fields));
}

Result<Bytes> makeMessage(const GuidPrefix& source, const Nodes& submessages)
{
    Node tree = buildTree({groupNode(message, submessages)}, [](Cursor& cursor) { walkMessage(cursor); });
    setSourcePrefix(tree, source);
    // The payload of a DATA is encoded already, so its bytes replace the fields that the walk expects there.
    auto given = submessages.begin();
    for (const SubmessageFields& built : submessageFieldsOf(tree)) {
        if (const Node* payload = given->child(payloadGroup); payload && built.payload)
            built.payload->children = payload->children;
        ++given;
    }
    return encodedBytes(tree);
}

bool setSourcePrefix(Node& tree, const GuidPrefix& source)
{
    Node* prefix = findField(tree, sourcePrefix);
    if (prefix)
        prefix->bytes = source.octets();
    return prefix != nullptr;
}

std::vector<SubmessageFields> submessageFieldsOf(Node& tree)
{
    std::vector<SubmessageFields> all;
    Node* whole = findField(tree, message);
    for (Node& node : whole ? std::span(whole->children) : std::span<Node>()) {
        if (node.field == &submessageGroup && !node.children.empty())
            all.push_back({static_cast<Kind>(node.children.front().bits), findField(node, writerId),
                           findField(node, readerId), findField(node, writerNumber), findCount(node),
                           findField(node, payloadGroup)});
    }
    return all;
}

} // namespace reprowire::rtps
