#include "core/peers/someip/service_peer.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/registry.h"
#include "core/wire/value_text.h"

namespace reprowire::peers {

using net::Transport;
using someip::MessageType;

namespace {

class Client final : public ServicePeer, public compose::ClientSteps {
public:
    Client(const Context& context, const Settings& settings)
        : ServicePeer(context, settings),
          m_instance(settings.number<u16>("instance").value_or(someip::anyInstance)),
          m_major(settings.number<u8>("major").value_or(someip::anyMajor)),
          m_id(settings.number<u16>("client_id").value_or(0)),
          m_port(network().openUdp(settings.number<u16>("port").value_or(0))),
          m_overUdp(!settings.is("over", "tcp")),
          m_overTcp(settings.has("over") && !settings.is("over", "udp")),
          m_chooses(!settings.has("over"))
    {
        if (const std::optional<net::Endpoint> server = settings.endpoint("server")) {
            m_offer = {.major = usualMajor(), .udp = server, .tcp = server, .until = INT64_MAX};
            endRepetitions();
        }
    }

    void subscribe(const Settings& settings) override
    {
        m_call.reset();
        m_groups.try_emplace(eventgroupId(settings.text("eventgroup")));
    }

    void unsubscribe(const Settings& settings) override
    {
        m_call.reset();
        const u16 group = eventgroupId(settings.text("eventgroup"));
        if (const auto known = m_groups.extract(group); known && known.mapped().asked && m_offer)
            sendSubscribe(*m_offer, group, 0);
    }

    std::optional<Outcome> outcome() const override { return m_call ? m_call->outcome : Outcome(); }

    void sendAs(const compose::Draft& message) override
    {
        wire::Node tree = message.tree();
        if (findFirst(tree, "someipsd"))
            return sendDiscovery(std::move(tree));
        const std::optional<net::Flow> flow = wayToServer();
        if (!flow)
            throw StepError{"the client has no server yet; await the state offered first"};
        stamp(tree);
        network().send(*flow, encoded(tree));
    }

    void connected(const net::Flow& flow, bool open) override
    {
        ServicePeer::connected(flow, open);
        m_connection = open ? std::optional(flow) : std::nullopt;
        for (auto& [id, group] : m_groups)
            group = {};
    }

    void leave() override
    {
        for (const auto& [id, group] : m_groups) {
            if (group.asked && group.state != Group::Refused && m_offer)
                sendSubscribe(*m_offer, id, 0);
        }
    }

    std::optional<u64> countOf(PeerState state) const override
    {
        const auto inState = [&](Group::State wanted) {
            return static_cast<u64>(std::count_if(m_groups.begin(), m_groups.end(),
                                                  [&](const auto& entry) { return entry.second.state == wanted; }));
        };
        if (state == PeerState::Subscribed || state == PeerState::Refused)
            return inState(state == PeerState::Refused ? Group::Refused : Group::Granted);
        if (state == PeerState::Offered)
            return wayToServer().has_value();
        return state == PeerState::Received ? std::optional(m_events) : std::nullopt;
    }

    std::string statusText() const override
    {
        if (!m_offer && m_wasOffered)
            return fmt::format("the Offer of the service 0x{:04x} was withdrawn, or has run out", m_service);
        if (!m_offer)
            return fmt::format("no Offer of the service 0x{:04x} has come{}", m_service,
                               m_otherOffer.empty() ? "" : " but " + m_otherOffer);
        if (!wayToServer())
            return needsConnection() && m_offer->tcp ? "it cannot connect to " + m_offer->tcp->text()
                                                     : "the service is not offered over that transport";
        return fmt::format("of its {}, {} granted and {} refused; {} came", counted(m_groups.size(), "subscription"),
                           countOf(PeerState::Subscribed).value_or(0), countOf(PeerState::Refused).value_or(0),
                           counted(m_events, "event"));
    }

private:
    struct Offer {
        u16 instance = 0;
        u8 major = 0;
        std::optional<net::Endpoint> udp{};
        std::optional<net::Endpoint> tcp{};
        /// Where its discovery is.
        net::Endpoint from{};
        Nanoseconds until = 0;
    };
    struct Group {
        enum State : u8 { Wanted, Granted, Refused };
        State state = Wanted;
        bool asked = false;
        Nanoseconds renewal = 0;
    };
    struct Call {
        Content content;
        u16 method;
        bool answered;
        /// Absent for any.
        std::optional<u8> code;
        bool expectsSilence;
        Nanoseconds patience;
        Nanoseconds until;
        std::optional<u16> session{};
        std::optional<Outcome> outcome{};
    };

    u8 usualMajor() const
    {
        return m_offer                       ? m_offer->major
               : m_major != someip::anyMajor ? m_major
               : definition()                ? definition()->major.value_or(1)
                                             : u8{1};
    }
    bool needsConnection() const { return m_overTcp || (m_chooses && m_offer && !m_offer->udp); }

    std::optional<net::Flow> wayToServer() const
    {
        if (!m_offer || needsConnection())
            return m_offer ? m_connection : std::nullopt;
        return m_offer->udp ? std::optional(flowFrom(m_port, *m_offer->udp)) : std::nullopt;
    }

    void call(const Settings& settings) override
    {
        const u16 method = memberId(settings.text("method"), "method");
        const types::Operation* defined = operation(method);
        const bool answered = settings.has("fire_and_forget")
                                  ? !settings.isOn("fire_and_forget")
                                  : !defined || defined->kind != types::Operation::Kind::FireAndForget;
        std::optional<u8> code;
        if (!settings.is("returns", "any") && !settings.is("returns", "nothing"))
            code = static_cast<u8>(
                orThrow(parseValue(wire::Registry::find("someip.returncode")->first(), settings.text("returns")),
                        "returns")
                    .bits);
        // A step that runs again goes on with its counts.
        const Content content =
            m_contents
                .try_emplace(settings.identity(),
                             contentOf(settings, method, answered ? MessageType::Request : MessageType::FireAndForget,
                                       usualMajor()))
                .first->second;
        m_call = {content,
                  method,
                  answered,
                  code,
                  settings.is("returns", "nothing"),
                  settings.pause("within"),
                  now() + settings.pause("within")};
    }

    u16 stamp(wire::Node& tree)
    {
        const u16 session = nextSession(m_requests);
        setField(tree, "someip.clientid", m_id);
        setField(tree, "someip.sessionid", session);
        return session;
    }

    void work() override
    {
        if (m_offer && isDue(m_offer->until))
            lose();
        if (repeatsNow())
            sendEntry("Find",
                      fmt::format("instance_id: {}, major_version: {}, minor_version: any, ttl: {}", m_instance,
                                  m_major, m_ttl),
                      {});
        if (m_offer && m_offer->tcp && needsConnection() && !m_connection && recurs(m_connectAt, second))
            network().connect(*m_offer->tcp);
        for (auto& [id, group] : m_groups) {
            if (m_offer && wayToServer() && isDue(group.renewal)) {
                group.asked = true;
                // Each Offer renews it; this is for a server whose Offers are rarer than our TTL.
                group.renewal = now() + Nanoseconds{m_ttl} * second * 2 / 3;
                sendSubscribe(*m_offer, id, m_ttl);
            }
        }
        if (m_call && !m_call->outcome)
            pursue(*m_call);
    }

    void pursue(Call& call)
    {
        if (const std::optional<net::Flow> flow = call.session ? std::nullopt : wayToServer()) {
            wire::Node& tree = call.content.next(m_context);
            setField(tree, "someip.interfaceversion", usualMajor());
            call.session = stamp(tree);
            call.until = now() + call.patience;
            send(*flow, encoded(tree));
            call.outcome = call.answered ? std::nullopt : std::optional(Outcome{true, "sent"});
        } else if (isDue(call.until)) {
            call.outcome = {call.session && call.expectsSilence,
                            call.session ? "no answer within " + durationText(call.patience)
                                         : fmt::format("after {}, {}", durationText(call.patience), statusText())};
        }
    }

    void sendSubscribe(const Offer& offer, u16 group, u32 ttl)
    {
        std::vector<Port> ports;
        if (m_overUdp && offer.udp)
            ports.push_back({{network().address(), m_port}, Transport::Udp});
        if (m_connection)
            ports.push_back({m_connection->source, Transport::Tcp});
        sendEntry("Subscribe",
                  fmt::format("instance_id: {}, major_version: {}, ttl: {}, eventgroup_id: {}", offer.instance,
                              offer.major, ttl, group),
                  ports, offer.from);
    }

    void lose()
    {
        m_offer.reset();
        m_connectAt = 0;
        for (auto& [id, group] : m_groups)
            group = {};
        if (const std::optional<net::Flow> flow = std::exchange(m_connection, {}))
            network().disconnect(*flow);
    }

    void onReboot(const net::IpAddress& host) override
    {
        if (m_offer && m_offer->from.address == host)
            lose();
    }

    void onEntry(const net::Flow& flow, const someip::Entry& entry,
                 const std::vector<const someip::Option*>& options) override
    {
        const bool ours = m_offer && m_offer->instance == entry.instance && m_offer->major == entry.major &&
                          m_offer->from.address == flow.source.address;
        const auto group = ours ? m_groups.find(entry.eventgroup) : m_groups.end();
        if (entry.action() == someip::Action::Offer && (ours || !m_offer))
            takeOffer(flow, entry, options);
        else if (entry.action() == someip::Action::StopOffer && ours)
            lose();
        if (group == m_groups.end() || entry.action() < someip::Action::Ack)
            return;
        if (entry.action() != someip::Action::Ack && (!group->second.asked || triesAnotherWay()))
            return;
        group->second.state = entry.action() == someip::Action::Ack ? Group::Granted : Group::Refused;
        for (const someip::Option* option : options) {
            if (option->role == someip::Option::Role::Multicast && option->endpoint.address.isV4() &&
                option->endpoint.address.isMulticast())
                network().join(option->endpoint);
        }
    }

    /// An Offer does not say which transports an eventgroup needs, and vsomeip refuses any others. So after UDP come
    /// both, and then TCP alone.
    bool triesAnotherWay()
    {
        if (!m_chooses || !m_overUdp || !m_offer || !m_offer->udp || !m_offer->tcp ||
            countOf(PeerState::Subscribed) != 0U)
            return false;
        m_overUdp = !std::exchange(m_overTcp, true);
        for (auto& [id, group] : m_groups)
            group = {};
        return true;
    }

    void takeOffer(const net::Flow& flow, const someip::Entry& entry, const std::vector<const someip::Option*>& options)
    {
        if ((m_instance != someip::anyInstance && m_instance != entry.instance) ||
            (m_major != someip::anyMajor && m_major != entry.major)) {
            m_otherOffer = someip::describe(entry);
            return;
        }
        Offer offer{entry.instance,
                    entry.major,
                    {},
                    {},
                    flow.source,
                    entry.ttl == someip::untilReboot ? INT64_MAX : now() + entry.ttl * second};
        for (const someip::Option* option : options) {
            if (option->role == someip::Option::Role::Endpoint && option->endpoint.address.isV4())
                (option->transport == Transport::Tcp ? offer.tcp : offer.udp) = option->endpoint;
        }
        m_offer = offer;
        m_wasOffered = true;
        endRepetitions();
        for (auto& [id, group] : m_groups)
            group.renewal = 0;
    }

    void onMessage(const net::Flow& /*flow*/, const someip::Message& message) override
    {
        const someip::Header& header = message.header;
        if (header.service != m_service || message.cut)
            return;
        if (header.kind() == MessageType::Notification) {
            ++m_events;
            deliver(message);
        }
        if (!header.isAnswer() || !m_call || m_call->outcome || m_call->session != header.session ||
            header.client != m_id || header.method != m_call->method)
            return;
        deliver(message);
        const std::string_view name = someip::returnCodeName(header.returnCode);
        m_call->outcome = {!m_call->expectsSilence && m_call->code.value_or(header.returnCode) == header.returnCode,
                           fmt::format("{} with {} and {} after {}",
                                       header.kind() == MessageType::Error ? "ERROR" : "RESPONSE",
                                       name.empty() ? fmt::format("0x{:02x}", header.returnCode) : std::string(name),
                                       counted(message.payload.size(), "byte"),
                                       durationText(now() - (m_call->until - m_call->patience)))};
    }

    const u16 m_instance;
    const u8 m_major;
    const u16 m_id;
    const u16 m_port;
    bool m_overUdp;
    bool m_overTcp;
    /// It takes TCP if UDP is not offered, or not granted.
    const bool m_chooses;
    std::optional<Offer> m_offer;
    bool m_wasOffered = false;
    /// One of another instance or version.
    std::string m_otherOffer;
    std::optional<net::Flow> m_connection;
    Nanoseconds m_connectAt = 0;
    std::map<u16, Group> m_groups;
    std::optional<Call> m_call;
    std::map<std::string, Content> m_contents;
    u64 m_requests = 0;
    u64 m_events = 0;
};

} // namespace

std::unique_ptr<Peer> makeClient(const Context& context, const Settings& settings)
{
    return std::make_unique<Client>(context, settings);
}

} // namespace reprowire::peers
