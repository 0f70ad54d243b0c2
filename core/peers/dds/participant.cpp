#include "core/peers/dds/local_endpoint.h"
#include "core/rtps/message.h"
#include "core/rtps/qos_matching.h"
#include "core/rtps/ros.h"
#include "core/rtps/type_resolver.h"
#include "core/session/values.h"
#include "core/util/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <list>

namespace reprowire::peers {

namespace dds {
namespace {

using Locators = std::vector<net::Endpoint>;

/// The endpoint that has this entity id, or else the latest endpoint that is announced. Null if there is none.
template <class Endpoints>
auto* endpointForEntity(Endpoints& endpoints, u64 entity)
{
    typename Endpoints::value_type* chosen = nullptr;
    for (auto& endpoint : endpoints) {
        if (endpoint.entity() != 0 && (!chosen || chosen->entity() != entity))
            chosen = &endpoint;
    }
    return chosen;
}

class SimulatedParticipant final : public Peer, public compose::ParticipantSteps {
public:
    SimulatedParticipant(const PeerContext& context, const Settings& settings)
        : Peer(context),
          m_state(m_context, settings),
          m_typeResolver(m_state.discovery.database(), m_state.ddsTypes(), m_bindings)
    {
        // Fast DDS sends over loopback if a locator has an address of its own host.
        const net::IpAddress loopback =
            network().address().isV4() ? net::IpAddress::v4(0x7F000001) : net::IpAddress{0, 1};
        network().join({loopback, m_state.sender.ownLocator().port});
    }

    void addWriter(const Settings& settings) override
    {
        if (!hasEndpoint(settings))
            m_endpoints.push_back(&m_writers.emplace_back(m_state, settings));
        updateMatches();
    }

    void addReader(const Settings& settings) override
    {
        if (!hasEndpoint(settings))
            m_endpoints.push_back(
                &m_readers.emplace_back(m_state, settings, std::bind_front(&SimulatedParticipant::deliver, this)));
        updateMatches();
    }

    void publish(const Settings& settings) override
    {
        const auto writer = std::find_if(m_writers.rbegin(), m_writers.rend(), [&](const LocalWriter& one) {
            return !settings.has("topic") || one.topic() == settings.text("topic") ||
                   rtps::ros::topicName(one.topic()) == settings.text("topic");
        });
        if (writer == m_writers.rend())
            throw StepError{phrase("the participant has no such writer; add a writer step first")};
        writer->publish(settings);
    }

    void withhold(const Settings& settings) override
    {
        m_state.withheld = settings.choice<Withheld>("what");
        updateMatches();
    }

    void clearFaults() override
    {
        m_state.withheld = Withheld::Nothing;
        updateMatches();
    }

    u64 withheldCount() const override
    {
        u64 count = 0;
        for (const LocalEndpoint* endpoint : m_endpoints)
            count += endpoint->withheldCount();
        return count;
    }

    void leave() override { m_state.discovery.leave(); }

    /// The message goes to the partners of its last submessage of user data, or else to the discovery locators.
    void sendAs(const compose::Draft& message) override
    {
        wire::Node tree = message.tree();
        if (!rtps::setSourcePrefix(tree, m_state.sender.prefix))
            throw StepError{phrase("a participant can send only RTPS messages")};
        for (LocalWriter& writer : m_writers)
            writer.stopWaiting();
        Locators locators = m_state.discovery.metatrafficLocators();
        for (const rtps::SubmessageFields& fields : rtps::submessageFieldsOf(tree)) {
            if (!fields.writer || !fields.reader ||
                (fields.writer->bits != 0 && !rtps::entity::isUser(static_cast<u32>(fields.writer->bits))))
                continue;
            locators = isSentByReader(fields.kind) ? fillInAsReader(fields) : fillInAsWriter(fields, message.bytes());
        }
        for (const net::Endpoint& locator : locators)
            m_state.sender.send(locator, encoded(tree));
    }

    void receive(const net::Flow& flow, ByteView bytes) override
    {
        const rtps::GuidPrefix& own = m_state.sender.prefix;
        rtps::Visit visit([&](const rtps::Submessage& submessage, const rtps::Receiver& receiver) {
            if (!submessage.valid || receiver.source == own ||
                (receiver.destination.isKnown() && receiver.destination != own))
                return;
            m_state.discovery.receive(flow, submessage, receiver);
            followDiscovery();
            if (!submessage.addressed)
                return;
            for (LocalEndpoint* endpoint : m_endpoints)
                endpoint->receive(submessage);
        });
        if (wire::Cursor cursor(bytes); rtps::looksLikeMessage(bytes))
            rtps::walkMessage(cursor, &visit);
    }

    std::optional<u64> countOf(PeerState state) const override
    {
        switch (state) {
        case PeerState::Discovered: return m_state.discovery.participantCount();
        case PeerState::Matched: return matchCount();
        case PeerState::Acknowledged: return readersWithAllSamples();
        case PeerState::Received: return m_received;
        default: return std::nullopt;
        }
    }

    /// The values describe the latest endpoint, and the first remote endpoint that has matched it.
    Values values() const override
    {
        Values all = Peer::values();
        all.insert({{"entity", {}},
                    {"partner", {}},
                    {"partner_prefix", {}},
                    {"partner_entity", {}},
                    {"reliable_partner", {}}});
        const auto matches = m_endpoints.empty() ? std::vector<rtps::Guid>() : m_endpoints.back()->confirmedMatches();
        const auto& remotes = m_state.discovery.endpoints();
        const auto partner = matches.empty() ? remotes.end() : remotes.find(matches.front());
        if (partner == remotes.end())
            return all;
        const auto& [guid, remote] = *partner;
        all["entity"] = fmt::format("0x{:08x}", m_endpoints.back()->entity());
        all["partner"] = guid.text();
        all["partner_entity"] = fmt::format("0x{:08x}", guid.entity);
        all["partner_prefix"] = toHex(guid.prefix.octets());
        if (rtps::isReliable(remote.announcement, rtps::entity::isWriter(guid.entity)))
            all["reliable_partner"] = guid.text();
        return all;
    }

    std::string statusText() const override
    {
        std::vector<std::string> parts{phrase("the participant has discovered {}, has matched {} and has received {}",
                                              counted(m_state.discovery.participantCount(), "participant"),
                                              counted(matchCount(), "endpoint"), counted(m_received, "sample"))};
        for (const LocalEndpoint* endpoint : m_endpoints) {
            if (std::string problem = endpoint->problemText(); !problem.empty())
                parts.push_back(std::move(problem));
        }
        return joined(parts, "; ");
    }

    std::string refusalText() const override
    {
        for (const LocalEndpoint* endpoint : m_endpoints) {
            if (std::string refusal = endpoint->refusalText(); !refusal.empty())
                return refusal;
        }
        return {};
    }

private:
    void work() override
    {
        for (LocalWriter& writer : m_writers) {
            if (recurs(writer.publishTimer.due, writer.publishTimer.period))
                writer.writeNext();
        }
        if (!recurs(m_periodicWorkAt, heartbeatPeriod))
            return;
        m_state.discovery.runPeriodicWork();
        followDiscovery();
        for (LocalEndpoint* endpoint : m_endpoints)
            endpoint->runPeriodicWork();
        for (LocalWriter& writer : m_writers) {
            if (recurs(writer.livelinessTimer.due, writer.livelinessTimer.period))
                writer.protocol().assertLiveliness();
        }
    }

    /// A step that runs again must not add a second endpoint.
    bool hasEndpoint(const Settings& settings) const
    {
        return std::ranges::any_of(
            m_endpoints, [&](const LocalEndpoint* one) { return one->settings().identity() == settings.identity(); });
    }

    void followDiscovery()
    {
        if (m_matchedRevision != m_state.discovery.revision())
            updateMatches();
    }

    void updateMatches()
    {
        m_matchedRevision = m_state.discovery.revision();
        for (LocalEndpoint* endpoint : m_endpoints)
            endpoint->updateMatches();
    }

    u64 matchCount() const
    {
        u64 count = 0;
        for (const LocalEndpoint* endpoint : m_endpoints)
            count += endpoint->confirmedMatches().size();
        return count;
    }

    /// The count is 0 as long as any reader lacks a sample.
    u64 readersWithAllSamples() const
    {
        u64 count = 0;
        for (const LocalWriter& writer : m_writers) {
            if (!writer.hasDeliveredAll())
                return 0;
            count += writer.protocol().readerCount();
        }
        return count;
    }

    void deliver(const rtps::Submessage& data)
    {
        nlohmann::ordered_json line =
            session::sampleJson(m_typeResolver, data, data.payload, m_state.discovery.database().endpoint(data.writer));
        if (data.removes())
            line["status"] = (data.status & rtps::Announcement::disposed) != 0 ? "disposed" : "unregistered";
        else
            ++m_received;
        network().deliver(line);
    }

    /// These two give a composed submessage the entity id and the counters of one of our endpoints. They return where
    /// that endpoint would send it.
    Locators fillInAsWriter(const rtps::SubmessageFields& fields, ByteView message)
    {
        LocalWriter* writer = endpointForEntity(m_writers, fields.writer->bits);
        if (!writer)
            return m_state.discovery.defaultLocators();
        fields.writer->bits = writer->entity();
        if (fields.count)
            fields.count->bits = writer->protocol().nextHeartbeatCount();
        if (fields.kind == rtps::Kind::Data && fields.number && m_state.withheld != Withheld::Everything) {
            const ByteView payload =
                fields.payload ? clip(message, fields.payload->offset, fields.payload->size) : ByteView();
            fields.number->bits = static_cast<u64>(writer->protocol().addToHistory({{payload.begin(), payload.end()}}));
        }
        return writer->protocol().readerLocators();
    }

    Locators fillInAsReader(const rtps::SubmessageFields& fields)
    {
        if (LocalReader* reader = endpointForEntity(m_readers, fields.reader->bits)) {
            fields.reader->bits = reader->entity();
            if (fields.writer->bits == 0)
                fields.writer->bits = reader->firstMatchedEntity();
            if (fields.count)
                fields.count->bits = reader->protocol()->nextCount();
        }
        return m_state.discovery.defaultLocators();
    }

    ParticipantState m_state;
    const rtps::Bindings m_bindings;
    rtps::TypeResolver m_typeResolver;
    std::list<LocalWriter> m_writers;
    std::list<LocalReader> m_readers;
    /// The writers and the readers, in the order of their steps.
    std::vector<LocalEndpoint*> m_endpoints;
    u64 m_matchedRevision = 0;
    u64 m_received = 0;
    Nanoseconds m_periodicWorkAt = 0;
};

} // namespace
} // namespace dds

std::unique_ptr<Peer> makeParticipant(const PeerContext& context, const Settings& settings)
{
    return std::make_unique<dds::SimulatedParticipant>(context, settings);
}

} // namespace reprowire::peers
