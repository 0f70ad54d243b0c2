#include "core/analysis/dds/policies.h"
#include "core/index/loaded_definitions.h"
#include "core/peers/dds/discovery.h"
#include "core/rtps/message.h"
#include "core/rtps/type_resolver.h"
#include "core/util/text.h"
#include "core/wire/value_json.h"

#include <QRandomGenerator>
#include <nlohmann/json.hpp>

#include "core/rtps/ros.h"
#include "core/session/values.h"
#include <list>

namespace reprowire::peers {

using namespace dds;

namespace {

constexpr Nanoseconds beat = 50 * millisecond;

rtps::GuidPrefix prefixOf(const Settings& settings)
{
    if (!settings.has("prefix"))
        return {QRandomGenerator::global()->generate64() >> 16, QRandomGenerator::global()->generate()};
    const Bytes bytes = orThrow(parseHex(settings.text("prefix")), "prefix");
    if (bytes.size() != 12)
        throw StepError{"prefix: it has 12 bytes"};
    return rtps::GuidPrefix::from(bytes);
}

class Participant final : public Peer, public compose::ParticipantSteps {
public:
    Participant(const Context& context, const Settings& settings)
        : Peer(context),
          m_outlet(network(), prefixOf(settings), network().openUdp(0)),
          m_discovery(m_outlet, settings),
          m_typeResolver(m_discovery.discoveryDatabase(), ddsTypes(), m_bindings),
          m_fragmentSize(settings.number<u16>("fragment_size").value_or(0))
    {
        if (m_fragmentSize < 4 || m_fragmentSize % 4 != 0 || m_fragmentSize > 65'000)
            throw StepError{"fragment_size: it is a multiple of 4, up to 65,000"};
        // Fast DDS answers a locator of its own host on loopback.
        network().join({net::IpAddress::v4(0x7F000001), m_outlet.locator().port});
    }

    void addWriter(const Settings& settings) override { addEndpoint(settings, true); }
    void addReader(const Settings& settings) override { addEndpoint(settings, false); }

    void withhold(const Settings& settings) override
    {
        m_withheld = settings.text("what");
        review();
    }

    void sendAs(const compose::Draft& message) override
    {
        wire::Node tree = message.tree();
        wire::Node* prefix = findFirst(tree, "rtps.guidPrefix.src");
        if (!prefix)
            throw StepError{"a participant sends only RTPS messages"};
        prefix->bytes = orThrow(parseHex(m_outlet.prefix.text()));
        std::vector<net::Endpoint> places = m_discovery.places(false);
        for (wire::Node& submessage : tree.children.front().children)
            places = stamp(submessage, message.bytes()).value_or(places);
        for (const net::Endpoint& place : places)
            m_outlet.send(place, encoded(tree));
    }

    void receive(const net::Flow& flow, ByteView bytes) override
    {
        rtps::Visit visit([&](const rtps::Submessage& submessage, const rtps::Receiver& receiver) {
            if (!submessage.valid || receiver.source == m_outlet.prefix ||
                (receiver.destination.isKnown() && receiver.destination != m_outlet.prefix))
                return;
            m_discovery.receive(flow, submessage, receiver);
            if (m_reviewed != m_discovery.revision())
                review();
            const bool isReply = submessage.kind == rtps::Kind::AckNack || submessage.kind == rtps::Kind::NackFrag;
            for (Endpoint& endpoint : m_endpoints) {
                if (submessage.addressed && isReply && endpoint.writer &&
                    endpoint.writer->entity == submessage.writer.entity)
                    endpoint.writer->receive(submessage);
                else if (submessage.addressed && !isReply && endpoint.reader)
                    endpoint.reader->receive(submessage);
            }
        });
        if (wire::Cursor cursor(bytes); rtps::looksLikeMessage(bytes))
            rtps::walkMessage(cursor, &visit);
    }

    void leave() override { m_discovery.leave(); }

    void clearFaults() override
    {
        m_withheld.clear();
        review();
    }

    std::optional<u64> countOf(PeerState state) const override
    {
        if (state == PeerState::Acknowledged)
            return readersWithAll();
        if (state != PeerState::Matched)
            return state == PeerState::Discovered ? std::optional<u64>(m_discovery.participantCount())
                   : state == PeerState::Received ? std::optional(m_received)
                                                  : std::nullopt;
        u64 count = 0;
        for (const Endpoint& endpoint : m_endpoints) {
            // A stack may acknowledge our announcement a little before it acts on it.
            for (const auto& [guid, known] : endpoint.partners)
                count += known && now() >= *known + beat &&
                                 (endpoint.writer ? endpoint.writer->hasAnswered(guid) : endpoint.reader->hears(guid))
                             ? 1U
                             : 0U;
        }
        return count;
    }

    std::string statusText() const override
    {
        std::vector<std::string> parts{fmt::format(
            "it knows {}, has {} and has received {}", counted(m_discovery.participantCount(), "participant"),
            counted(countOf(PeerState::Matched).value_or(0), "partner"), counted(m_received, "sample"))};
        for (const Endpoint& endpoint : m_endpoints) {
            if (endpoint.partners.empty())
                parts.push_back(fmt::format("on {}, {}", printable(endpoint.settings.text("topic")),
                                            !endpoint.refusal.empty() ? endpoint.refusal
                                            : endpoint.writer         ? "no reader is announced"
                                                                      : "no writer is announced"));
            else if (endpoint.writer && !endpoint.writer->isAcknowledged())
                parts.push_back(fmt::format("on {}, a reader has not acknowledged all",
                                            printable(endpoint.settings.text("topic"))));
        }
        return joined(parts, "; ");
    }

private:
    struct Endpoint {
        Settings settings;
        bool writes;
        std::string identity;
        rtps::SampleTypes types;
        /// A reader has neither until it knows its type.
        std::unique_ptr<Writer> writer{};
        std::unique_ptr<Reader> reader{};
        rtps::Guid guid{};
        rtps::Announcement said{};
        i64 announcement = 0;
        /// Each with when its participant acknowledged our announcement.
        std::map<rtps::Guid, std::optional<Nanoseconds>> partners{};
        std::string refusal{};
        int fetches = 0;
        Nanoseconds assertAt = 0;

        /// The latest `publish`.
        std::optional<Content> content{};
        std::string published{};
        u32 status = 0;
        Nanoseconds cycle = 0;
        Nanoseconds due = 0;
    };

    /// 0 while any reader lacks a sample.
    u64 readersWithAll() const
    {
        u64 count = 0;
        for (const Endpoint& endpoint : m_endpoints) {
            if (endpoint.writer && !endpoint.writer->isAcknowledged())
                return 0;
            count += endpoint.writer ? endpoint.writer->readerCount() : 0;
        }
        return count;
    }

    const rtps::DdsTypeRegistry* ddsTypes() const
    {
        return index::LoadedDefinitions::ddsTypesOf(m_context.scenario.loadedDefinitions);
    }
    rtps::SampleTypes typesNamed(const std::string& name) const
    {
        return name.empty() ? rtps::SampleTypes() : findTypes(ddsTypes(), name);
    }

    static bool writesXcdr2(const Endpoint& endpoint)
    {
        return endpoint.settings.has("representation")
                   ? endpoint.settings.is("representation", "xcdr2")
                   : !endpoint.types.empty() && endpoint.types.front()->layout().usual.xcdr2;
    }

    void addEndpoint(const Settings& settings, bool writes)
    {
        if (writes && !settings.has("type"))
            throw StepError{translated("the writer step needs the setting \"type\"")};
        if (std::none_of(m_endpoints.begin(), m_endpoints.end(),
                         [&](const Endpoint& one) { return one.identity == settings.identity(); })) {
            Endpoint& endpoint = m_endpoints.emplace_back(
                Endpoint{settings, writes, settings.identity(), typesNamed(settings.text("type"))});
            if (writes || (settings.has("type") && (settings.has("keyed") || !endpoint.types.empty())))
                create(endpoint);
        }
        review();
    }

    void create(Endpoint& endpoint)
    {
        const Settings& settings = endpoint.settings;
        const bool writes = endpoint.writes;
        const bool keyed = settings.has("keyed") ? settings.isOn("keyed")
                                                 : !endpoint.types.empty() && endpoint.types.front()->layout().isKeyed;
        const u32 kind = writes ? keyed ? 0x02 : 0x03 : keyed ? 0x07 : 0x04;
        endpoint.guid = {m_outlet.prefix, settings.number<u32>("entity").value_or(++m_created << 8 | kind)};
        if (!rtps::entity::isUser(endpoint.guid.entity) || rtps::entity::isWriter(endpoint.guid.entity) != writes)
            throw StepError{fmt::format("entity: such an id ends in 0x{:02x}", kind)};
        const Announced announced =
            announceEndpoint(endpoint.guid, settings, rtps::ros::announcedName(settings.text("type")),
                             !writes && !settings.has("representation") ? "XCDR1, XCDR2"
                             : writesXcdr2(endpoint)                    ? "XCDR2"
                                                                        : "XCDR1");
        endpoint.said = announced.said;
        if (writes)
            endpoint.writer = std::make_unique<Writer>(
                m_outlet, endpoint.guid.entity,
                Writer::Policy{endpoint.said.qos.durability > 0U, settings.number<u32>("history"), m_fragmentSize});
        else
            endpoint.reader = std::make_unique<Reader>(m_outlet, endpoint.guid.entity,
                                                       endpoint.said.qos.reliability == rtps::Qos::reliable,
                                                       std::bind_front(&Participant::take, this));
        endpoint.announcement = m_discovery.announce(endpoint.guid, announced.payload);
    }

    /// A reader with no type goes by the first writer, once that one's type is here or cannot be had.
    void followWriter(Endpoint& endpoint)
    {
        constexpr int mostFetches = 40;
        for (const auto& [guid, remote] : m_discovery.endpoints()) {
            if (remote.said.topic != endpoint.settings.text("topic") || !rtps::entity::isWriter(guid.entity))
                continue;
            if (typesNamed(remote.said.type).empty() && ++endpoint.fetches < mostFetches && m_discovery.fetchType(guid))
                return;
            endpoint.settings.fallBackOn(settingsOf(guid, remote.said),
                                         {"type", "keyed", "reliability", "ownership", "partitions", "latency_budget"});
            create(endpoint);
            return review();
        }
    }

    /// Brings the partners of each endpoint up to date.
    void review()
    {
        m_reviewed = m_discovery.revision();
        for (Endpoint& endpoint : m_endpoints) {
            if (!endpoint.writer && !endpoint.reader)
                continue;
            std::map<rtps::Guid, std::optional<Nanoseconds>> partners;
            for (const auto& [guid, remote] : m_discovery.endpoints()) {
                if (remote.said.topic == endpoint.said.topic &&
                    rtps::entity::isWriter(guid.entity) != (endpoint.writer != nullptr) && pair(endpoint, guid, remote))
                    partners[guid] = endpoint.partners[guid];
            }
            endpoint.partners = std::move(partners);
            const auto gone = [&](const rtps::Guid& guid) { return !endpoint.partners.contains(guid); };
            if (endpoint.writer) {
                endpoint.writer->unmatch(gone);
                endpoint.writer->withholdsRepairs = equalIgnoringCase(m_withheld, "repairs");
            } else {
                endpoint.reader->unmatch(gone);
                endpoint.reader->withholdsAcknowledgements = equalIgnoringCase(m_withheld, "acknowledgements");
            }
        }
    }

    static bool pair(Endpoint& endpoint, const rtps::Guid& guid, const Discovery::Remote& remote)
    {
        const rtps::EndpointQos own{endpoint.said, endpoint.guid, 0, 0};
        const rtps::EndpointQos other{remote.said, guid, remote.vendor, 0};
        const auto& [writer, reader] = endpoint.writer ? std::tie(own, other) : std::tie(other, own);
        for (const rtps::QosConflict& conflict : conflictsOf(writer, reader, {})) {
            if (endpoint.writer ? conflict.writerRefuses : conflict.readerRefuses) {
                endpoint.refusal = analysis::dds::explain(conflict, writer, reader);
                return false;
            }
        }
        if (endpoint.writer)
            endpoint.writer->match(guid, remote.place, rtps::isReliable(remote.said, false),
                                   remote.said.qos.durability > 0U);
        else
            endpoint.reader->match(guid, remote.place, remote.vendor);
        return true;
    }

    void work() override
    {
        for (Endpoint& endpoint : m_endpoints) {
            if (endpoint.content && recurs(endpoint.due, endpoint.cycle))
                write(endpoint, *endpoint.content);
        }
        if (!recurs(m_beatAt, beat))
            return;
        m_discovery.remind();
        if (m_reviewed != m_discovery.revision())
            review();
        for (Endpoint& endpoint : m_endpoints)
            remind(endpoint);
    }

    void remind(Endpoint& endpoint)
    {
        for (auto& [guid, known] : endpoint.partners) {
            if (!known && m_discovery.isKnownTo(guid.prefix, endpoint.guid, endpoint.announcement))
                known = now();
        }
        if (endpoint.reader)
            return endpoint.reader->remind();
        if (!endpoint.writer)
            return followWriter(endpoint);
        endpoint.writer->remind();
        if (endpoint.settings.has("liveliness_lease") &&
            recurs(endpoint.assertAt, endpoint.settings.pause("liveliness_lease") / 3))
            endpoint.writer->assertLiveliness();
    }

    void publish(const Settings& settings) override
    {
        const auto found = std::find_if(m_endpoints.rbegin(), m_endpoints.rend(), [&](const Endpoint& one) {
            return one.writer && (!settings.has("topic") || one.said.topic == settings.text("topic"));
        });
        if (found == m_endpoints.rend())
            throw StepError{"the participant has no such writer; add one first"};
        Endpoint& endpoint = *found;
        endpoint.status = settings.is("status", "disposed")       ? rtps::Announcement::disposed
                          : settings.is("status", "unregistered") ? rtps::Announcement::unregistered
                                                                  : 0;
        endpoint.cycle = settings.pause("cycle");
        endpoint.due = now() + endpoint.cycle;
        // A step that runs again goes on with its counts.
        Content content = endpoint.content && endpoint.published == settings.identity() ? *endpoint.content
                                                                                        : contentOf(endpoint, settings);
        endpoint.published = settings.identity();
        write(endpoint, endpoint.content.emplace(std::move(content)));
    }

    Content contentOf(const Endpoint& endpoint, const Settings& settings) const
    {
        if (const yaml::Item* bytes = settings.tree("payload"))
            return Content(draftOf(compose::Format::Bytes, *bytes));
        const rtps::SampleType& type = *orThrow(requireTypes(ddsTypes(), endpoint.settings.text("type"))).front();
        const rtps::cdr::CdrEncoding encoding{.xcdr2 = writesXcdr2(endpoint), .top = type.layout().usual.top};
        yaml::Item payload =
            yaml::Item()
                .add("type", type.name)
                .add("encapsulation", settings.has("encapsulation") ? settings.text("encapsulation")
                                                                    : std::to_string(encoding.encapsulation()));
        payload.add("value", settings.tree("value") ? *settings.tree("value") : yaml::Item());
        return Content(dataDraft(
            {compose::Format::Rtps, m_context.scenario.loadedDefinitions},
            keysOf(endpoint.status != 0 ? "{flags: {data: false, key: true}}" : "{}").add("payload", payload)));
    }

    void write(Endpoint& endpoint, Content& content)
    {
        wire::Node& tree = content.next(m_context);

        Sample sample{findFirst(tree, "rtps") ? payloadIn(tree) : encoded(tree), {}, endpoint.status};
        const rtps::SampleDecoder decoder =
            rtps::SampleDecoder::choose(endpoint.types, sample.payload, 0, endpoint.status != 0);
        if (rtps::cdr::KeyValues key; decoder && decoder.type->layout().isKeyed && decoder.fits(sample.payload, &key))
            sample.keyHash = rtps::Guid::from(decoder.hashOf(key));
        endpoint.writer->write(std::move(sample));
    }

    void take(const rtps::Submessage& data)
    {
        nlohmann::ordered_json line = session::sampleJson(m_typeResolver, data, data.payload,
                                                          m_discovery.discoveryDatabase().endpoint(data.writer));
        if (data.removes())
            line["status"] = (data.status & rtps::Announcement::disposed) != 0 ? "disposed" : "unregistered";
        m_received += data.removes() ? 0U : 1U;
        network().deliver(line);
    }

    /// Gives a submessage the id and the counters of our endpoint, and says where that sends to.
    std::optional<std::vector<net::Endpoint>> stamp(wire::Node& submessage, ByteView message)
    {
        wire::Node* writerId = findFirst(submessage, "rtps.sm.wrEntityId");
        if (!writerId || (writerId->bits != 0 && !rtps::entity::isUser(static_cast<u32>(writerId->bits))))
            return std::nullopt;
        const auto kind = static_cast<rtps::Kind>(submessage.children.front().bits);
        const bool isReply = kind == rtps::Kind::AckNack || kind == rtps::Kind::NackFrag;
        wire::Node& ownId = isReply ? *findFirst(submessage, "rtps.sm.rdEntityId") : *writerId;
        Endpoint* own = nullptr;
        for (Endpoint& endpoint : m_endpoints) {
            if ((isReply ? endpoint.reader != nullptr : endpoint.writer != nullptr) &&
                (!own || own->guid.entity != ownId.bits))
                own = &endpoint;
        }
        if (!own)
            return m_discovery.places(true);
        ownId.bits = own->guid.entity;
        if (isReply && !own->partners.empty() && writerId->bits == 0)
            writerId->bits = own->partners.begin()->first.entity;
        for (wire::Node& field : submessage.children) {
            const wire::Node* payload = findFirst(submessage, "rtps.payload");
            const ByteView bytes = payload ? clip(message, payload->offset, payload->size) : ByteView();
            if (field.field->label == "Count")
                field.bits = isReply ? own->reader->nextCount() : own->writer->nextHeartbeat();
            else if (kind == rtps::Kind::Data && field.field->name == "rtps.sm.writerSN")
                field.bits = static_cast<u64>(own->writer->keep({{bytes.begin(), bytes.end()}}));
        }
        return isReply ? m_discovery.places(true) : own->writer->places();
    }

    const Outlet m_outlet;
    Discovery m_discovery;
    const rtps::Bindings m_bindings;
    rtps::TypeResolver m_typeResolver;
    const u16 m_fragmentSize;
    std::list<Endpoint> m_endpoints;
    u32 m_created = 0;
    u64 m_reviewed = 0;
    u64 m_received = 0;
    std::string m_withheld;
    Nanoseconds m_beatAt = 0;
};

} // namespace

std::unique_ptr<Peer> makeParticipant(const Context& context, const Settings& settings)
{
    return std::make_unique<Participant>(context, settings);
}

} // namespace reprowire::peers
