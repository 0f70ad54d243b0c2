#include "core/peers/someip/service_peer.h"
#include "core/util/text.h"

namespace reprowire::peers {

using net::Transport;
using someip::MessageType;

namespace {

enum Code : u8 {
    ok = 0,
    unknownService = 2,
    unknownMethod = 3,
    wrongProtocol = 7,
    wrongInterface = 8,
    malformed = 9,
    wrongType = 10
};

class Server final : public ServicePeer, public compose::ServerSteps {
public:
    Server(const Context& context, const Settings& settings)
        : ServicePeer(context, settings),
          m_instance(settings.number<u16>("instance").value_or(1)),
          m_major(settings.number<u8>("major").value_or(definition() ? definition()->major.value_or(1) : 1)),
          m_minor(settings.number<u32>("minor").value_or(0)),
          m_multicast(settings.endpoint("multicast")),
          m_cycle(settings.pause("offer_cycle"))
    {
        if (const std::optional<u16> port = settings.number<u16>("udp"))
            m_ports.push_back({{network().address(), m_udp = network().openUdp(*port)}, Transport::Udp});
        if (const std::optional<u16> port = settings.number<u16>("tcp")) {
            network().listen(*port);
            m_ports.push_back({{network().address(), *port}, Transport::Tcp});
        }
        if (m_ports.empty() || (m_multicast && (m_udp == 0 || !m_multicast->address.isMulticast())))
            throw StepError{m_ports.empty() ? "a server needs a UDP or a TCP port"
                                            : "multicast: give a multicast group, and the server a UDP port"};
    }

    void accept(const Settings& settings) override
    {
        if (settings.is("eventgroups", "all"))
            m_accepted.reset();
        else
            m_accepted = settings.is("eventgroups", "none") ? std::set<u16>() : eventgroupsOf(settings);
    }

    /// An answer goes to the latest caller, and an event to the subscribers.
    void sendAs(const compose::Draft& message) override
    {
        wire::Node tree = message.tree();
        const someip::Header header =
            message.bytes().size() < someip::headerSize ? someip::Header() : someip::readHeader(message.bytes());
        if (header.isDiscovery())
            return sendDiscovery(std::move(tree));
        if (header.isAnswer() && m_caller)
            return network().send(m_caller->first, asAnswer(tree, m_caller->second));
        if (header.isAnswer())
            throw StepError{"nobody has called the server yet; await the state called first"};
        const auto event = m_events.find(header.method);
        setField(tree, "someip.sessionid", nextSession(m_sessions[header.method]));
        for (const net::Flow& flow : flowsTo(event == m_events.end() ? nullptr : &event->second.groups))
            network().send(flow, encoded(tree));
    }

    void connected(const net::Flow& flow, bool open) override
    {
        ServicePeer::connected(flow, open);
        if (open)
            m_connections.insert(flow);
        else
            m_connections.erase(flow);
        std::erase_if(m_subscribers, [&](const auto& entry) { return !open && entry.second.flow == flow; });
    }

    void leave() override
    {
        if (m_offered)
            offer(0);
    }

    std::optional<u64> countOf(PeerState state) const override
    {
        return state == PeerState::Subscribed                               ? std::optional<u64>(m_subscribers.size())
               : state == PeerState::Called || state == PeerState::Received ? std::optional(m_calls)
                                                                            : std::nullopt;
    }

    std::string statusText() const override
    {
        return fmt::format("it has {}, has refused {}, and has had {}", counted(m_subscribers.size(), "subscription"),
                           m_refusals, counted(m_calls, "call"));
    }

private:
    struct Answer {
        /// Absent for an echo.
        std::optional<Content> content;
        Nanoseconds delay;
        bool fireAndForget;
    };
    struct Event {
        Content content;
        std::set<u16> groups;
        bool isField;
        std::optional<u16> getter;
        std::optional<u16> setter;
        Nanoseconds cycle;
        Nanoseconds due;
        /// The latest, as it was sent.
        wire::Node present{};
        std::string identity{};
    };
    struct Subscriber {
        net::Flow flow;
        Nanoseconds until;
    };

    std::set<u16> eventgroupsOf(const Settings& settings) const
    {
        std::set<u16> groups;
        const std::string names = settings.text("eventgroups");
        for (const std::string_view name : split(names, ','))
            groups.insert(eventgroupId(name));
        return groups;
    }

    void answer(const Settings& settings) override
    {
        const std::optional<u16> method =
            settings.is("method", "any") ? std::nullopt : std::optional(memberId(settings.text("method"), "method"));
        const types::Operation* defined = method ? operation(*method) : nullptr;
        Answer answer{{},
                      settings.pause("delay"),
                      settings.isOn("fire_and_forget") ||
                          (defined && defined->kind == types::Operation::Kind::FireAndForget)};
        if (settings.isOn("echo") && (settings.has("value") || settings.has("payload") || settings.has("error")))
            throw StepError{"echo: it goes with no value, payload or error"};
        if (!settings.isOn("echo") && !answer.fireAndForget)
            answer.content = contentOf(settings, method.value_or(0),
                                       settings.has("error") ? MessageType::Error : MessageType::Response, m_major,
                                       settings.has("error") ? settings.text("error") : "0");
        m_answers.insert_or_assign(method, std::move(answer));
    }

    void notify(const Settings& settings) override
    {
        using Kind = types::Operation::Kind;
        const u16 id = memberId(settings.text("event"), "event");
        // A step that runs again goes on with its counts.
        if (const auto known = m_events.find(id);
            known != m_events.end() && known->second.identity == settings.identity())
            return sendEvent(id, known->second);
        const types::Operation* defined = operation(id);
        if (defined && !defined->isEvent())
            throw StepError{fmt::format("event: {} is a method; use answer", printable(defined->name))};
        const auto face = [&](const char* key, Kind kind) {
            for (const types::Operation& one :
                 defined ? std::span(definition()->operations) : std::span<const types::Operation>()) {
                if (one.kind == kind && one.name.substr(std::string_view("get ").size()) == defined->name &&
                    !settings.has(key))
                    return std::optional(one.id);
            }
            return settings.number<u16>(key);
        };
        const Nanoseconds cycle = settings.pause("cycle");
        Event event{contentOf(settings, id, MessageType::Notification, m_major),
                    eventgroupsOf(settings),
                    settings.has("field") ? settings.isOn("field")
                                          : settings.has("getter") || settings.has("setter") ||
                                                (defined && defined->kind == Kind::Notifier),
                    face("getter", Kind::Getter),
                    face("setter", Kind::Setter),
                    cycle,
                    now() + cycle,
                    {},
                    settings.identity()};
        sendEvent(id, m_events.insert_or_assign(id, std::move(event)).first->second);
    }

    void work() override
    {
        const bool repeated = repeatsNow();
        m_offerAt = repeated ? now() + m_cycle : m_offerAt;
        if (repeated || (!isRepeating() && recurs(m_offerAt, m_cycle)))
            offer(m_ttl);
        std::erase_if(m_subscribers, [&](const auto& entry) { return isDue(entry.second.until); });
        for (auto& [id, event] : m_events) {
            if (recurs(event.due, event.cycle))
                sendEvent(id, event);
        }
        while (!m_later.empty() && isDue(m_later.begin()->first))
            m_later.extract(m_later.begin()).mapped()();
    }

    void offer(u32 ttl, std::optional<net::Endpoint> to = {})
    {
        m_offered = true;
        sendEntry("Offer",
                  fmt::format("instance_id: {}, major_version: {}, minor_version: {}, ttl: {}", m_instance, m_major,
                              m_minor, ttl),
                  m_ports, to);
    }

    /// Of the subscribers to those eventgroups, or to any.
    std::set<net::Flow> flowsTo(const std::set<u16>* groups) const
    {
        std::set<net::Flow> flows;
        for (const auto& [key, subscriber] : m_subscribers) {
            if (!groups || groups->contains(std::get<0>(key)))
                flows.insert(m_multicast ? flowFrom(m_udp, *m_multicast) : subscriber.flow);
        }
        return flows;
    }

    void sendEvent(u16 id, Event& event)
    {
        event.present = event.content.next(m_context);
        sendPresent(id, event, flowsTo(&event.groups));
    }

    void sendPresent(u16 id, Event& event, const std::set<net::Flow>& flows)
    {
        if (!flows.empty())
            setField(event.present, "someip.sessionid", nextSession(m_sessions[id]));
        const Bytes message = encoded(event.present);
        for (const net::Flow& flow : flows)
            send(flow, message);
    }

    void onReboot(const net::IpAddress& host) override
    {
        std::erase_if(m_subscribers, [&](const auto& entry) { return std::get<1>(entry.first) == host; });
    }

    void onEntry(const net::Flow& flow, const someip::Entry& entry,
                 const std::vector<const someip::Option*>& options) override
    {
        const bool sought = (entry.instance == someip::anyInstance || entry.instance == m_instance) &&
                            (entry.major == someip::anyMajor || entry.major == m_major) &&
                            (entry.minor == someip::anyMinor || entry.minor == m_minor);
        if (entry.action() == someip::Action::Find && sought && m_offered)
            offer(m_ttl, flow.source);
        if (entry.action() != someip::Action::Subscribe && entry.action() != someip::Action::StopSubscribe)
            return;
        const std::optional<net::Flow> way = wayTo(options);
        const std::tuple key(entry.eventgroup, flow.source.address, way.value_or(net::Flow()));
        if (entry.action() == someip::Action::StopSubscribe) {
            m_subscribers.erase(key);
            return;
        }
        const bool granted = way && entry.instance == m_instance && entry.major == m_major &&
                             !flow.destination.address.isMulticast() &&
                             (!m_accepted || m_accepted->contains(entry.eventgroup));
        m_refusals += granted ? 0 : 1;
        sendEntry("SubscribeAck",
                  fmt::format("instance_id: {}, major_version: {}, ttl: {}, eventgroup_id: {}, flags_and_counter: {}",
                              entry.instance, entry.major, granted ? entry.ttl : 0, entry.eventgroup, entry.counter),
                  granted && m_multicast ? std::vector<Port>{{*m_multicast, Transport::Udp}} : std::vector<Port>(),
                  flow.source);
        if (!granted)
            m_subscribers.erase(key);
        if (!granted ||
            !m_subscribers
                 .insert_or_assign(
                     key, Subscriber{*way, entry.ttl == someip::untilReboot ? INT64_MAX : now() + entry.ttl * second})
                 .second)
            return;
        for (auto& [id, event] : m_events) {
            if (event.isField && event.groups.contains(entry.eventgroup))
                sendPresent(id, event, {*way});
        }
    }

    /// Absent if the options name no endpoint that can be used. TCP goes before UDP.
    std::optional<net::Flow> wayTo(const std::vector<const someip::Option*>& options) const
    {
        std::map<Transport, net::Endpoint> places;
        for (const someip::Option* option : options) {
            const net::Endpoint& place = option->endpoint;
            if (option->role == someip::Option::Role::Endpoint &&
                (place.port == 0 || place.address.isMulticast() || !place.address.isV4() ||
                 !places.emplace(option->transport, place).second))
                return std::nullopt;
        }
        if (const auto tcp = places.find(Transport::Tcp); tcp != places.end()) {
            const auto open = std::find_if(m_connections.begin(), m_connections.end(),
                                           [&](const net::Flow& flow) { return flow.destination == tcp->second; });
            return open == m_connections.end() ? std::nullopt : std::optional(*open);
        }
        if (places.contains(Transport::Udp) && m_udp != 0)
            return flowFrom(m_udp, places[Transport::Udp]);
        return m_multicast && places.empty() ? std::optional(flowFrom(m_udp, *m_multicast)) : std::nullopt;
    }

    Answer* answerTo(u16 method)
    {
        const auto own = m_answers.find(method);
        const auto found = own == m_answers.end() ? m_answers.find(std::nullopt) : own;
        return found == m_answers.end() ? nullptr : &found->second;
    }

    std::map<u16, Event>::iterator fieldOf(u16 method)
    {
        return std::find_if(m_events.begin(), m_events.end(), [&](const auto& entry) {
            return entry.second.getter == method || entry.second.setter == method;
        });
    }

    /// The checks of PRS_SOMEIP_00195, of which the first that fails decides.
    Code check(const someip::Message& message)
    {
        const someip::Header& header = message.header;
        const auto own = m_answers.find(header.method);
        const types::Operation* defined = operation(header.method);
        const bool unanswered = own != m_answers.end()
                                    ? own->second.fireAndForget
                                    : defined && defined->kind == types::Operation::Kind::FireAndForget;
        const bool takesNoRequest = unanswered || m_events.contains(header.method);
        const index::LoadedDefinitionsPtr& loadedDefinitions = m_context.scenario.loadedDefinitions;
        for (const auto& [fails, code] :
             {std::pair(message.cut, malformed),
              {header.protocolVersion != 1, wrongProtocol},
              {header.service == m_service && takesNoRequest && header.kind() == MessageType::Request, wrongType},
              {header.service != m_service, unknownService},
              {header.interfaceVersion != m_major, wrongInterface},
              {!unanswered && !answerTo(header.method) && fieldOf(header.method) == m_events.end(), unknownMethod}}) {
            if (fails)
                return code;
        }
        return loadedDefinitions && !someip::ServiceDefinitions::mismatchOf(
                                         loadedDefinitions->choose(header, message.bytes), message.bytes)
                                         .empty()
                   ? malformed
                   : ok;
    }

    void onMessage(const net::Flow& flow, const someip::Message& message) override
    {
        const someip::Header& header = message.header;
        if (header.kind() != MessageType::Request && header.kind() != MessageType::FireAndForget)
            return;
        const Code code = check(message);
        if (code == ok) {
            ++m_calls;
            deliver(message);
        }
        // PRS_SOMEIP_00189 and 00539
        if (header.kind() != MessageType::Request || (code != ok && header.returnCode != 0))
            return;
        m_caller = {flow.reversed(), header};
        if (code != ok)
            return send(flow.reversed(), plainAnswer(header, code, {}));
        if (const auto field = m_answers.contains(header.method) ? m_events.end() : fieldOf(header.method);
            field != m_events.end())
            return serveField(flow.reversed(), message, field->first, field->second);
        Answer& answer = *answerTo(header.method);
        if (!answer.fireAndForget)
            m_later.emplace(now() + answer.delay,
                            [this, to = flow.reversed(),
                             bytes = answer.content ? asAnswer(answer.content->next(m_context), header)
                                                    : plainAnswer(header, ok, message.payload)] { send(to, bytes); });
    }

    void serveField(const net::Flow& to, const someip::Message& request, u16 id, Event& field)
    {
        const bool sets = field.setter == request.header.method;
        if (sets) {
            someip::Header header{m_service, id, 0, 0, 0, 1, m_major};
            field.content = Content(plainDraft(header, MessageType::Notification, ok, request.payload));
            field.present = field.content.next(m_context);
            field.identity.clear();
        }
        const Bytes present = encoded(field.present);
        send(to, plainAnswer(request.header, ok, clip(present, someip::headerSize)));
        if (sets)
            sendPresent(id, field, flowsTo(&field.groups));
    }

    static compose::Draft plainDraft(const someip::Header& header, MessageType type, Code code, ByteView payload)
    {
        yaml::Item keys = keysOf(fmt::format("{{service_id: {}, method_id: {}, client_id: {}, session_id: {}, "
                                             "interface_version: {}, message_type: {}, return_code: {}}}",
                                             header.service, header.method, header.client, header.session,
                                             header.interfaceVersion, static_cast<int>(type), static_cast<int>(code)));
        return draftOf(compose::Format::SomeIp, keys.add("payload", toHex(payload)));
    }

    static Bytes plainAnswer(const someip::Header& request, Code code, ByteView payload)
    {
        return plainDraft(request, code == ok ? MessageType::Response : MessageType::Error, code, payload).bytes();
    }

    static Bytes asAnswer(wire::Node& tree, const someip::Header& request)
    {
        setField(tree, "someip.methodid", request.method);
        setField(tree, "someip.clientid", request.client);
        setField(tree, "someip.sessionid", request.session);
        return encoded(tree);
    }

    const u16 m_instance;
    const u8 m_major;
    const u32 m_minor;
    const std::optional<net::Endpoint> m_multicast;
    const Nanoseconds m_cycle;
    u16 m_udp = 0;
    std::vector<Port> m_ports;
    bool m_offered = false;
    Nanoseconds m_offerAt = 0;
    /// Absent for all.
    std::optional<std::set<u16>> m_accepted;
    /// The one for any method has no id.
    std::map<std::optional<u16>, Answer> m_answers;
    std::map<u16, Event> m_events;
    std::map<u16, u64> m_sessions;
    std::map<std::tuple<u16, net::IpAddress, net::Flow>, Subscriber> m_subscribers;
    std::set<net::Flow> m_connections;
    std::multimap<Nanoseconds, std::function<void()>> m_later;
    std::optional<std::pair<net::Flow, someip::Header>> m_caller;
    u64 m_calls = 0;
    u64 m_refusals = 0;
};

} // namespace

std::unique_ptr<Peer> makeServer(const Context& context, const Settings& settings)
{
    return std::make_unique<Server>(context, settings);
}

} // namespace reprowire::peers
