#include "core/peers/someip/service_peer.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include <algorithm>
#include <utility>

namespace reprowire::peers {

using net::Transport;
using someip::MessageType;

namespace {

class SimulatedClient final : public ServicePeer, public compose::ClientSteps {
public:
    SimulatedClient(const PeerContext& context, const Settings& settings)
        : ServicePeer(context, settings),
          m_instance(settings.number<u16>("instance").value_or(someip::anyInstance)),
          m_major(settings.number<u8>("major").value_or(someip::anyMajor)),
          m_clientId(settings.number<u16>("client_id").value_or(0)),
          m_port(network().openUdp(settings.number<u16>("port").value_or(0))),
          m_overUdp(!settings.is("over", "tcp")),
          m_overTcp(settings.has("over") && !settings.is("over", "udp")),
          m_choosesTransport(!settings.has("over"))
    {
        if (const std::optional<net::Endpoint> server = endpointSetting(settings, "server")) {
            m_offer = {.major = interfaceVersion(), .udp = server, .tcp = server, .expiry = INT64_MAX};
            m_partners.insert(server->address);
            endRepetitions();
        }
    }

    void subscribe(const Settings& settings) override
    {
        m_call.reset();
        m_subscriptions[m_service.eventgroupId(settings.text("eventgroup"))].isComposed = false;
    }

    void unsubscribe(const Settings& settings) override
    {
        m_call.reset();
        const u16 eventgroup = m_service.eventgroupId(settings.text("eventgroup"));
        if (const auto known = m_subscriptions.extract(eventgroup); known && known.mapped().wasSent && m_offer)
            sendSubscribe(*m_offer, eventgroup, 0);
    }

    void call(const Settings& settings) override
    {
        const u16 method = m_service.operationId(settings.text("method"), "method");
        const bool fireAndForget =
            settings.has("fire_and_forget") ? settings.isOn("fire_and_forget") : m_service.isFireAndForget(method);
        std::optional<u8> expectedCode;
        if (!settings.is("returns", "any") && !settings.is("returns", "nothing"))
            expectedCode = orThrow(someip::parseReturnCode(settings.text("returns")), "returns");
        // If the same step runs again, its counting fields continue.
        auto request = m_requestsOfSteps.find(settings.identity());
        if (request == m_requestsOfSteps.end()) {
            const someip::Header header = m_service.header(
                method, fireAndForget ? MessageType::FireAndForget : MessageType::Request, interfaceVersion());
            request = m_requestsOfSteps.emplace(settings.identity(), m_service.messageOf(header, settings)).first;
        }
        m_call = PendingCall{.request = request->second,
                             .method = method,
                             .fireAndForget = fireAndForget,
                             .expectedCode = expectedCode,
                             .expectsNoAnswer = settings.is("returns", "nothing"),
                             .timeout = settings.pause("within"),
                             .start = now()};
    }

    std::optional<Outcome> outcome() const override { return m_call ? m_call->outcome : Outcome(); }

    void sendAs(const compose::Draft& message) override
    {
        wire::Node tree = message.tree();
        if (headerOf(message).isDiscovery())
            return sendComposedDiscovery(std::move(tree), message.bytes());
        const std::optional<net::Flow> flow = flowToServer();
        if (!flow)
            throw StepError{phrase("the client has not found its server yet; add \"await: offered\" before this step")};
        someip::changeHeader(tree, {.client = m_clientId, .session = nextSession(m_requestCount)});
        network().send(*flow, encoded(tree));
    }

    void connected(const net::Flow& flow, bool open) override
    {
        ServicePeer::connected(flow, open);
        // The client tries again each second, so a slow connection can still succeed after a later one.
        if (open && m_connection)
            return network().disconnect(flow);
        if (!open && m_connection != flow)
            return;
        m_connection = open ? std::optional(flow) : std::nullopt;
        restartSubscriptions();
    }

    void leave() override
    {
        for (const auto& [eventgroup, subscription] : m_subscriptions) {
            if (subscription.wasSent && subscription.state != OwnSubscription::Refused && m_offer)
                sendSubscribe(*m_offer, eventgroup, 0);
        }
    }

    std::optional<u64> countOf(PeerState state) const override
    {
        switch (state) {
        case PeerState::Offered: return flowToServer() ? 1U : 0U;
        case PeerState::Subscribed: return subscriptionCount(OwnSubscription::Granted);
        case PeerState::Refused: return subscriptionCount(OwnSubscription::Refused);
        case PeerState::Received: return m_eventCount;
        default: return std::nullopt;
        }
    }

    Values values() const override
    {
        const auto portOf = [](const std::optional<net::Endpoint>& endpoint) {
            return endpoint ? std::optional(std::to_string(endpoint->port)) : std::nullopt;
        };
        const auto offered = [&](std::string text) { return m_offer ? std::optional(std::move(text)) : std::nullopt; };
        const ReceivedOffer offer = m_offer.value_or(ReceivedOffer());
        return {{"address", network().address().text()},
                {"port", std::to_string(m_port)},
                {"instance", offered(fmt::format("0x{:04x}", offer.instance))},
                {"major", offered(std::to_string(offer.major))},
                {"minor", offered(std::to_string(offer.minor))},
                {"udp_port", portOf(offer.udp)},
                {"tcp_port", portOf(offer.tcp)}};
    }

    std::string statusText() const override
    {
        const u16 service = m_service.id();
        if (!m_offer && m_wasOffered)
            return phrase("the Offer of the service 0x{:04x} was withdrawn, or has run out", service);
        if (!m_offer && m_otherOffer.empty())
            return phrase("no Offer of the service 0x{:04x} has come", service);
        if (!m_offer)
            return phrase("no Offer of the service 0x{:04x} has come for this instance and version, only {}", service,
                          m_otherOffer);
        if (!flowToServer() && needsConnection() && m_offer->tcp)
            return phrase("the client cannot connect to {}", m_offer->tcp->text());
        if (!flowToServer())
            return m_offer->udp || m_offer->tcp ? phrase("the service is not offered over that transport")
                                                : phrase("the Offer has no endpoint with the client's IP version");
        return phrase("the client has {}, with {} granted and {} refused, and has received {}",
                      counted(m_subscriptions.size(), "subscription"), subscriptionCount(OwnSubscription::Granted),
                      subscriptionCount(OwnSubscription::Refused), counted(m_eventCount, "event"));
    }

private:
    struct ReceivedOffer {
        u16 instance = 0;
        u8 major = 0;
        u32 minor = 0;
        std::optional<net::Endpoint> udp{};
        std::optional<net::Endpoint> tcp{};
        /// The SD endpoint of the server.
        net::Endpoint sender{};
        Nanoseconds expiry = 0;
    };
    struct OwnSubscription {
        enum State : u8 { Unanswered, Granted, Refused };
        State state = Unanswered;
        bool wasSent = false;
        Nanoseconds renewAt = 0;
        /// A composed message has asked for it, so the client does not renew it.
        bool isComposed = false;
    };
    struct PendingCall {
        VaryingMessage request;
        u16 method = 0;
        bool fireAndForget = false;
        /// Absent if any return code passes.
        std::optional<u8> expectedCode{};
        bool expectsNoAnswer = false;
        /// The timeout applies once to the wait for the Offer, and again to the wait for the answer.
        Nanoseconds timeout = 0;
        Nanoseconds start = 0;
        /// Absent until the request is sent.
        std::optional<u16> session{};
        std::optional<Outcome> outcome{};
    };

    u8 interfaceVersion() const
    {
        if (m_offer)
            return m_offer->major;
        return m_major == someip::anyMajor ? m_service.defaultMajor() : m_major;
    }

    bool needsConnection() const { return m_overTcp || (m_choosesTransport && m_offer && !m_offer->udp); }

    std::optional<net::Flow> flowToServer() const
    {
        if (!m_offer)
            return std::nullopt;
        if (needsConnection())
            return m_connection;
        return m_offer->udp ? std::optional(udpFlow(m_port, *m_offer->udp)) : std::nullopt;
    }

    u64 subscriptionCount(OwnSubscription::State state) const
    {
        return static_cast<u64>(std::count_if(m_subscriptions.begin(), m_subscriptions.end(),
                                              [&](const auto& entry) { return entry.second.state == state; }));
    }

    void restartSubscriptions()
    {
        std::erase_if(m_subscriptions, [](const auto& entry) { return entry.second.isComposed; });
        for (auto& [eventgroup, subscription] : m_subscriptions)
            subscription = {};
    }

    void work() override
    {
        if (m_offer && isDue(m_offer->expiry))
            forgetOffer();
        if (takeRepetition())
            sendEntry({.type = someip::entry_type::find,
                       .instance = m_instance,
                       .major = m_major,
                       .ttl = m_ttl,
                       .minor = someip::anyMinor},
                      {});
        if (m_offer && m_offer->tcp && needsConnection() && !m_connection && recurs(m_connectAt, second))
            network().connect(*m_offer->tcp);
        for (auto& [eventgroup, subscription] : m_subscriptions) {
            if (m_offer && flowToServer() && !subscription.isComposed && isDue(subscription.renewAt)) {
                subscription.wasSent = true;
                // Each Offer renews the subscription. This timer is for a server whose Offers are rarer than our TTL.
                subscription.renewAt = now() + Nanoseconds{m_ttl} * second * 2 / 3;
                sendSubscribe(*m_offer, eventgroup, m_ttl);
            }
        }
        if (m_call && !m_call->outcome)
            advance(*m_call);
    }

    void advance(PendingCall& pending)
    {
        if (const std::optional<net::Flow> flow = flowToServer(); flow && !pending.session) {
            pending.session = nextSession(m_requestCount);
            pending.start = now();
            wire::Node& tree = pending.request.next(m_context);
            someip::changeHeader(
                tree, {.client = m_clientId, .session = pending.session, .interfaceVersion = interfaceVersion()});
            send(*flow, encoded(tree));
            if (pending.fireAndForget)
                pending.outcome = {true, phrase("sent")};
        }
        if (pending.outcome || !isDue(pending.start + pending.timeout))
            return;
        if (pending.session)
            pending.outcome = {pending.expectsNoAnswer, phrase("no answer within {}", durationText(pending.timeout))};
        else
            pending.outcome = {false, phrase("after {}, {}", durationText(pending.timeout), statusText())};
    }

    /// A Subscribe for this client's own endpoint goes to the server. Each other message goes to the group, so that a
    /// scenario can also send a Subscribe by multicast.
    void sendComposedDiscovery(wire::Node tree, ByteView bytes)
    {
        bool namesThisClient = false;
        someip::fillInEndpoints(tree, [&](Transport transport) {
            namesThisClient = true;
            return transport == Transport::Tcp && m_connection ? m_connection->source
                                                               : net::Endpoint{network().address(), m_port};
        });
        wire::Cursor cursor(bytes);
        const someip::Message message = someip::walkMessage(cursor);
        const bool subscribes = namesThisClient && message.discovery &&
                                std::ranges::any_of(message.discovery->entries, &someip::Entry::isForEventgroup);
        m_hasComposedSubscribe = m_hasComposedSubscribe || subscribes;
        sendDiscovery(std::move(tree), subscribes && m_offer && m_offer->sender.port != 0
                                           ? std::optional(m_offer->sender)
                                           : std::nullopt);
    }

    void sendSubscribe(const ReceivedOffer& offer, u16 eventgroup, u32 ttl)
    {
        std::vector<someip::Option> endpoints;
        if (m_overUdp && offer.udp)
            endpoints.push_back({someip::Option::Role::Endpoint, {network().address(), m_port}, Transport::Udp});
        if (m_connection)
            endpoints.push_back({someip::Option::Role::Endpoint, m_connection->source, Transport::Tcp});
        sendEntry({.type = someip::entry_type::subscribe,
                   .instance = offer.instance,
                   .major = offer.major,
                   .ttl = ttl,
                   .eventgroup = eventgroup},
                  endpoints, offer.sender);
    }

    void forgetOffer()
    {
        m_offer.reset();
        m_connectAt = 0;
        restartSubscriptions();
        if (m_connection)
            network().disconnect(*m_connection);
        m_connection.reset();
    }

    void onReboot(const net::IpAddress& host) override
    {
        if (m_offer && m_offer->sender.address == host)
            forgetOffer();
    }

    void onEntry(const net::Flow& flow, const someip::Entry& entry, const SdOptions& options) override
    {
        const bool isOurServer = m_offer && m_offer->instance == entry.instance && m_offer->major == entry.major &&
                                 m_offer->sender.address == flow.source.address;
        const someip::EntryAction action = entry.action();
        if (action == someip::EntryAction::Offer && (isOurServer || !m_offer))
            takeOffer(flow, entry, options);
        else if (action == someip::EntryAction::StopOffer && isOurServer)
            forgetOffer();
        else if ((action == someip::EntryAction::Ack || action == someip::EntryAction::Nack) && isOurServer)
            takeSubscribeAck(entry, options);
    }

    void takeSubscribeAck(const someip::Entry& entry, const SdOptions& options)
    {
        if (m_hasComposedSubscribe && entry.action() == someip::EntryAction::Ack)
            m_subscriptions.try_emplace(entry.eventgroup, OwnSubscription{.wasSent = true, .isComposed = true});
        const auto found = m_subscriptions.find(entry.eventgroup);
        if (found == m_subscriptions.end())
            return;
        if (entry.action() == someip::EntryAction::Nack) {
            if (found->second.wasSent && (found->second.isComposed || !tryNextTransport()))
                found->second.state = OwnSubscription::Refused;
            return;
        }
        found->second.state = OwnSubscription::Granted;
        for (const someip::Option* option : options) {
            const net::IpAddress& address = option->endpoint.address;
            if (option->role == someip::Option::Role::Multicast && network().canReach(address) && address.isMulticast())
                network().join(option->endpoint);
        }
    }

    /// An Offer does not say which transports an eventgroup needs, and vsomeip refuses a Subscribe with any others. So
    /// the client tries UDP, then both transports, and then TCP alone. Returns false if there is nothing left to try.
    bool tryNextTransport()
    {
        if (!m_choosesTransport || !m_overUdp || !m_offer || !m_offer->udp || !m_offer->tcp ||
            subscriptionCount(OwnSubscription::Granted) != 0)
            return false;
        m_overUdp = !m_overTcp;
        m_overTcp = true;
        restartSubscriptions();
        return true;
    }

    void takeOffer(const net::Flow& flow, const someip::Entry& entry, const SdOptions& options)
    {
        if ((m_instance != someip::anyInstance && m_instance != entry.instance) ||
            (m_major != someip::anyMajor && m_major != entry.major)) {
            m_otherOffer = someip::describe(entry);
            return;
        }
        ReceivedOffer offer{.instance = entry.instance,
                            .major = entry.major,
                            .minor = entry.minor,
                            .sender = flow.source,
                            .expiry = expiryOf(entry, now())};
        for (const someip::Option* option : options) {
            if (option->role == someip::Option::Role::Endpoint && network().canReach(option->endpoint.address))
                (option->transport == Transport::Tcp ? offer.tcp : offer.udp) = option->endpoint;
        }
        m_offer = offer;
        for (const std::optional<net::Endpoint>& endpoint : {std::optional(offer.sender), offer.udp, offer.tcp})
            m_partners.insert(endpoint.value_or(offer.sender).address);
        m_wasOffered = true;
        endRepetitions();
        for (auto& [eventgroup, subscription] : m_subscriptions)
            subscription.renewAt = 0;
    }

    void onMessage(const net::Flow& /*flow*/, const someip::Message& message) override
    {
        const someip::Header& header = message.header;
        if (header.service != m_service.id())
            return;
        const bool answersCall = header.isAnswer() && m_call && !m_call->outcome && m_call->session == header.session &&
                                 header.client == m_clientId && header.method == m_call->method;
        if (message.cut) {
            if (answersCall && m_call->expectsNoAnswer)
                m_call->outcome = {false, phrase("an answer came, which is shorter than its length says")};
        } else if (header.kind() == MessageType::Notification) {
            ++m_eventCount;
            deliver(message);
        } else if (answersCall) {
            deliver(message);
            m_call->outcome = outcomeOf(*m_call, message);
        }
    }

    Outcome outcomeOf(const PendingCall& pending, const someip::Message& answer) const
    {
        const u8 code = answer.header.returnCode;
        const std::string type = answer.header.kind() == MessageType::Error ? "ERROR" : "RESPONSE";
        const std::string_view name = someip::returnCodeName(code);
        return {!pending.expectsNoAnswer && pending.expectedCode.value_or(code) == code,
                phrase("{} with {} and {} after {}", type,
                       name.empty() ? fmt::format("0x{:02x}", code) : std::string(name),
                       counted(answer.payload.size(), "byte"), durationText(now() - pending.start))};
    }

    const u16 m_instance;
    const u8 m_major;
    const u16 m_clientId;
    const u16 m_port;
    bool m_overUdp;
    bool m_overTcp;
    /// The step names no transport, so the client uses TCP if UDP is not offered or not granted.
    const bool m_choosesTransport;
    std::optional<ReceivedOffer> m_offer;
    bool m_wasOffered = false;
    bool m_hasComposedSubscribe = false;
    /// Describes an Offer of another instance or version, to explain why none fits.
    std::string m_otherOffer;
    std::optional<net::Flow> m_connection;
    Nanoseconds m_connectAt = 0;
    /// By eventgroup.
    std::map<u16, OwnSubscription> m_subscriptions;
    std::optional<PendingCall> m_call;
    /// By the identity of the `call` step.
    std::map<std::string, VaryingMessage> m_requestsOfSteps;
    u64 m_requestCount = 0;
    u64 m_eventCount = 0;
};

} // namespace

std::unique_ptr<Peer> makeClient(const PeerContext& context, const Settings& settings)
{
    return std::make_unique<SimulatedClient>(context, settings);
}

} // namespace reprowire::peers
