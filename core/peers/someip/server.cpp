#include "core/peers/someip/subscribers.h"
#include "core/util/text.h"

#include <algorithm>
#include <utility>

namespace reprowire::peers {

using net::Transport;
using someip::MessageType;

namespace {

enum class ReturnCode : u8 {
    Ok = 0,
    UnknownService = 2,
    UnknownMethod = 3,
    WrongProtocolVersion = 7,
    WrongInterfaceVersion = 8,
    MalformedMessage = 9,
    WrongMessageType = 10
};

/// A RESPONSE, or an ERROR if the code says so.
Bytes answerWith(someip::Header request, ReturnCode code, ByteView payload)
{
    request.type = static_cast<u8>(code == ReturnCode::Ok ? MessageType::Response : MessageType::Error);
    request.returnCode = static_cast<u8>(code);
    wire::Node tree = someip::makeMessage(request, payload);
    return encoded(tree);
}

/// Gives a prepared answer the ids of the request.
Bytes encodedAsAnswer(wire::Node& tree, const someip::Header& request)
{
    someip::changeHeader(tree, {.method = request.method, .client = request.client, .session = request.session});
    return encoded(tree);
}

class SimulatedServer final : public ServicePeer, public compose::ServerSteps {
public:
    SimulatedServer(const PeerContext& context, const Settings& settings)
        : ServicePeer(context, settings),
          m_addressSetting(settings.text("address")),
          m_instance(settings.number<u16>("instance").value_or(1)),
          m_major(settings.number<u8>("major").value_or(m_service.defaultMajor())),
          m_minor(settings.number<u32>("minor").value_or(0)),
          m_multicast(endpointSetting(settings, "multicast")),
          m_offerCycle(settings.pause("offer_cycle")),
          m_udp(openUdpPort(settings)),
          m_subscribers(network(), m_udp, m_multicast)
    {
        if (m_udp)
            m_offeredEndpoints.push_back({someip::Option::Role::Endpoint, *m_udp, Transport::Udp});
        if (const std::optional<u16> port = settings.number<u16>("tcp")) {
            network().listen(*port);
            m_offeredEndpoints.push_back(
                {someip::Option::Role::Endpoint, {network().address(), *port}, Transport::Tcp});
        }
        if (m_offeredEndpoints.empty())
            throw StepError{phrase("a server needs a UDP port or a TCP port")};
        if (m_multicast && (!m_udp || !m_multicast->address.isMulticast()))
            throw StepError{phrase("multicast: give a multicast address, and give the server a UDP port")};
    }

    void answer(const Settings& settings) override
    {
        std::optional<u16> method;
        if (!settings.is("method", "any"))
            method = m_service.operationId(settings.text("method"), "method");
        MethodAnswer planned{.delay = settings.pause("delay"),
                             .fireAndForget =
                                 settings.isOn("fire_and_forget") || (method && m_service.isFireAndForget(*method))};
        if (settings.isOn("echo") && (settings.has("value") || settings.has("payload") || settings.has("error")))
            throw StepError{phrase("echo: an echo cannot be combined with a value, a payload or an error")};
        if (!settings.isOn("echo") && !planned.fireAndForget) {
            someip::Header header = m_service.header(method.value_or(0), MessageType::Response, m_major);
            if (settings.has("error")) {
                header.type = static_cast<u8>(MessageType::Error);
                header.returnCode = orThrow(someip::parseReturnCode(settings.text("error")), "error");
            }
            planned.message = m_service.messageOf(header, settings);
        }
        m_answers.insert_or_assign(method, std::move(planned));
    }

    void notify(const Settings& settings) override
    {
        const u16 id = m_service.operationId(settings.text("event"), "event");
        auto event = m_events.find(id);
        // If the same step runs again, its counting fields continue.
        if (event == m_events.end() || event->second.stepIdentity != settings.identity())
            event = m_events.insert_or_assign(id, eventOf(id, settings)).first;
        sendNext(id, event->second);
    }

    void accept(const Settings& settings) override
    {
        if (settings.is("eventgroups", "all"))
            m_acceptedEventgroups.reset();
        else
            m_acceptedEventgroups = settings.is("eventgroups", "none") ? std::set<u16>() : eventgroupsOf(settings);
    }

    /// An answer goes to the latest caller, and an event goes to the subscribers.
    void sendAs(const compose::Draft& message) override
    {
        wire::Node tree = message.tree();
        const someip::Header header = headerOf(message);
        if (header.isDiscovery()) {
            someip::fillInEndpoints(tree, [&](Transport transport) {
                const auto found = std::ranges::find(m_offeredEndpoints, transport, &someip::Option::transport);
                return (found == m_offeredEndpoints.end() ? m_offeredEndpoints.front() : *found).endpoint;
            });
            return sendDiscovery(std::move(tree));
        }
        if (header.isAnswer() && m_latestRequest)
            return network().send(m_latestRequest->replyFlow, encodedAsAnswer(tree, m_latestRequest->header));
        if (header.isAnswer())
            throw StepError{phrase("the server has not been called yet; add \"await: called\" before this step")};
        const auto event = m_events.find(header.method);
        someip::changeHeader(tree, {.session = nextSession(m_eventSessions[header.method])});
        for (const net::Flow& flow :
             m_subscribers.flowsFor(event == m_events.end() ? nullptr : &event->second.eventgroups))
            network().send(flow, encoded(tree));
    }

    void connected(const net::Flow& flow, bool open) override
    {
        ServicePeer::connected(flow, open);
        m_subscribers.setConnected(flow, open);
    }

    void leave() override
    {
        if (m_hasOffered)
            sendOffer(0);
    }

    std::optional<u64> countOf(PeerState state) const override
    {
        switch (state) {
        case PeerState::Subscribed: return m_subscribers.size();
        case PeerState::Called:
        case PeerState::Received: return m_calls;
        default: return std::nullopt;
        }
    }

    std::string statusText() const override
    {
        return phrase("the server has {}, has refused {}, and has received {}",
                      counted(m_subscribers.size(), "subscription"), m_refusals, counted(m_calls, "call"));
    }

private:
    struct MethodAnswer {
        /// Absent if the server echoes the request's payload.
        std::optional<VaryingMessage> message{};
        Nanoseconds delay = 0;
        bool fireAndForget = false;
    };
    struct ServedEvent {
        VaryingMessage message;
        std::set<u16> eventgroups{};
        bool isField = false;
        std::optional<u16> getter{};
        std::optional<u16> setter{};
        Nanoseconds cycle = 0;
        Nanoseconds due = 0;
        /// The latest notification, which holds the value of a field.
        wire::Node current{};
        std::string stepIdentity{};
    };
    struct ReceivedRequest {
        net::Flow replyFlow;
        someip::Header header;
    };

    std::optional<net::Endpoint> openUdpPort(const Settings& settings) const
    {
        const std::optional<u16> port = settings.number<u16>("udp");
        if (!port)
            return std::nullopt;
        return net::Endpoint{network().address(), network().openUdp(*port)};
    }

    std::set<u16> eventgroupsOf(const Settings& settings) const
    {
        std::set<u16> eventgroups;
        const std::string names = settings.text("eventgroups");
        for (const std::string_view name : split(names, ','))
            eventgroups.insert(m_service.eventgroupId(name));
        return eventgroups;
    }

    ServedEvent eventOf(u16 id, const Settings& settings) const
    {
        using Kind = types::Operation::Kind;
        const types::Operation* defined = m_service.operation(id);
        if (defined && !defined->isEvent())
            throw StepError{phrase("event: {} is a method; use the answer step for it", printable(defined->name))};
        const bool isNotifier = defined && defined->kind == Kind::Notifier;
        const auto accessor = [&](std::string_view key, Kind kind) -> std::optional<u16> {
            if (settings.has(key) || !isNotifier)
                return settings.number<u16>(key);
            for (const types::Operation& one : m_service.operations()) {
                if (one.kind == kind && one.fieldName == defined->fieldName)
                    return one.id;
            }
            return std::nullopt;
        };
        const bool isField = settings.has("field") ? settings.isOn("field")
                                                   : isNotifier || settings.has("getter") || settings.has("setter");
        const Nanoseconds cycle = settings.pause("cycle");
        return {.message = m_service.messageOf(m_service.header(id, MessageType::Notification, m_major), settings),
                .eventgroups =
                    settings.has("eventgroups") ? eventgroupsOf(settings) : m_service.defaultEventgroupsOf(id),
                .isField = isField,
                .getter = accessor("getter", Kind::Getter),
                .setter = accessor("setter", Kind::Setter),
                .cycle = cycle,
                .due = now() + cycle,
                .stepIdentity = settings.identity()};
    }

    void work() override
    {
        if (takeRepetition()) {
            m_offerAt = now() + m_offerCycle;
            sendOffer(m_ttl);
        }
        if (!isRepeating() && recurs(m_offerAt, m_offerCycle))
            sendOffer(m_ttl);
        m_subscribers.removeExpired([this](Nanoseconds expiry) { return isDue(expiry); });
        for (auto& [id, event] : m_events) {
            if (recurs(event.due, event.cycle))
                sendNext(id, event);
        }
        while (!m_delayedAnswers.empty() && isDue(m_delayedAnswers.begin()->first)) {
            auto due = m_delayedAnswers.extract(m_delayedAnswers.begin());
            send(due.mapped().first, std::move(due.mapped().second));
        }
    }

    void sendOffer(u32 ttl, std::optional<net::Endpoint> destination = {})
    {
        m_hasOffered = true;
        sendEntry(
            {.type = someip::entry_type::offer, .instance = m_instance, .major = m_major, .ttl = ttl, .minor = m_minor},
            m_offeredEndpoints, destination);
    }

    void sendNext(u16 id, ServedEvent& event)
    {
        event.current = event.message.next(m_context);
        sendCurrent(id, event, m_subscribers.flowsFor(&event.eventgroups));
    }

    void sendCurrent(u16 id, ServedEvent& event, const std::set<net::Flow>& flows)
    {
        if (!flows.empty())
            someip::changeHeader(event.current, {.session = nextSession(m_eventSessions[id])});
        const Bytes message = encoded(event.current);
        for (const net::Flow& flow : flows)
            send(flow, message);
    }

    void onReboot(const net::IpAddress& host) override { m_subscribers.removeHost(host); }

    void onEntry(const net::Flow& flow, const someip::Entry& entry, const SdOptions& options) override
    {
        const someip::EntryAction action = entry.action();
        if (action == someip::EntryAction::Find && m_hasOffered && isSoughtBy(entry))
            sendOffer(m_ttl, flow.source);
        if (action == someip::EntryAction::Subscribe || action == someip::EntryAction::StopSubscribe)
            takeSubscribe(flow, entry, m_subscribers.requestedFlow(flow.source.address, options));
    }

    bool isSoughtBy(const someip::Entry& find) const
    {
        return (find.instance == someip::anyInstance || find.instance == m_instance) &&
               (find.major == someip::anyMajor || find.major == m_major) &&
               (find.minor == someip::anyMinor || find.minor == m_minor);
    }

    void takeSubscribe(const net::Flow& flow, const someip::Entry& entry, const std::optional<net::Flow>& eventFlow)
    {
        m_partners.insert(flow.source.address);
        const Subscribers::GrantedSubscription subscription{entry.eventgroup, flow.source.address,
                                                            eventFlow.value_or(net::Flow())};
        // An entry for another instance or version says nothing about a subscription to this one.
        const bool isForUs = entry.instance == m_instance && entry.major == m_major;
        const bool granted = isForUs && entry.ttl != 0 && eventFlow && !flow.destination.address.isMulticast() &&
                             (!m_acceptedEventgroups || m_acceptedEventgroups->contains(entry.eventgroup));
        if (isForUs && !granted)
            m_subscribers.remove(subscription);
        if (entry.action() == someip::EntryAction::StopSubscribe)
            return;
        sendSubscribeAck(flow.source, entry, granted);
        if (!granted) {
            ++m_refusals;
        } else if (m_subscribers.grant(subscription, expiryOf(entry, now()))) {
            for (auto& [id, event] : m_events) {
                if (event.isField && event.eventgroups.contains(entry.eventgroup))
                    sendCurrent(id, event, {subscription.flow});
            }
        }
    }

    void sendSubscribeAck(const net::Endpoint& subscriber, someip::Entry entry, bool granted)
    {
        entry.type = someip::entry_type::subscribeAck;
        if (!granted)
            entry.ttl = 0;
        std::vector<someip::Option> options;
        if (granted && m_multicast)
            options.push_back({someip::Option::Role::Multicast, *m_multicast, Transport::Udp});
        sendEntry(entry, options, subscriber);
    }

    /// The method's own answer, or else the answer for any method. Null if there is neither.
    MethodAnswer* answerFor(u16 method)
    {
        const auto own = m_answers.find(method);
        const auto found = own == m_answers.end() ? m_answers.find(std::nullopt) : own;
        return found == m_answers.end() ? nullptr : &found->second;
    }

    /// The field whose getter or setter this method is.
    std::map<u16, ServedEvent>::iterator fieldFor(u16 method)
    {
        return std::find_if(m_events.begin(), m_events.end(), [&](const auto& entry) {
            return entry.second.getter == method || entry.second.setter == method;
        });
    }

    /// Makes the checks in the order of PRS_SOMEIP_00195.
    ReturnCode checkRequest(const someip::Message& message)
    {
        const someip::Header& header = message.header;
        const auto own = m_answers.find(header.method);
        const bool fireAndForget =
            own != m_answers.end() ? own->second.fireAndForget : m_service.isFireAndForget(header.method);
        if (message.cut)
            return ReturnCode::MalformedMessage;
        if (header.protocolVersion != 1)
            return ReturnCode::WrongProtocolVersion;
        if (header.service != m_service.id())
            return ReturnCode::UnknownService;
        if ((fireAndForget || m_events.contains(header.method)) && header.kind() == MessageType::Request)
            return ReturnCode::WrongMessageType;
        if (header.interfaceVersion != m_major)
            return ReturnCode::WrongInterfaceVersion;
        if (!fireAndForget && !answerFor(header.method) && fieldFor(header.method) == m_events.end())
            return ReturnCode::UnknownMethod;
        return m_service.fitsDefinition(message) ? ReturnCode::Ok : ReturnCode::MalformedMessage;
    }

    /// The servers of one host may share a UDP port, as on an ECU. Each of them then gets every request.
    bool isOfOtherServer(const net::Flow& flow, u16 service) const
    {
        const compose::Scenario& scenario = m_context.scenario;
        if (flow.transport != Transport::Udp || (m_addressSetting.empty() && network().address().isLoopback()))
            return false;
        bool isServed = false;
        for (const std::shared_ptr<const compose::Step>& step : scenario.steps) {
            if (!step->action || step->action->key != "someip_server")
                continue;
            std::ignore = compose::catchStepErrors([&] {
                const Settings other(*step, scenario);
                isServed = isServed || (other.text("address") == m_addressSetting &&
                                        other.number<u16>("udp") == flow.destination.port &&
                                        SimulatedService(scenario, other.text("service")).id() == service);
            });
        }
        return isServed;
    }

    void onMessage(const net::Flow& flow, const someip::Message& message) override
    {
        const someip::Header& header = message.header;
        if (header.kind() != MessageType::Request && header.kind() != MessageType::FireAndForget)
            return;
        if (header.service != m_service.id() && isOfOtherServer(flow, header.service))
            return;
        m_partners.insert(flow.source.address);
        const ReturnCode code = checkRequest(message);
        if (code == ReturnCode::Ok) {
            ++m_calls;
            deliver(message);
        }
        // Neither a fire-and-forget call nor a request that has an error code gets an ERROR (PRS_SOMEIP_00189, 00539).
        if (header.kind() != MessageType::Request || (code != ReturnCode::Ok && header.returnCode != 0))
            return;
        const net::Flow replyFlow = flow.reversed();
        m_latestRequest = {replyFlow, header};
        if (code != ReturnCode::Ok)
            return send(replyFlow, answerWith(header, code, {}));
        if (const auto field = fieldFor(header.method); field != m_events.end() && !m_answers.contains(header.method))
            return serveField(replyFlow, message, field->first, field->second);
        MethodAnswer& planned = *answerFor(header.method);
        if (planned.fireAndForget)
            return;
        Bytes bytes = planned.message ? encodedAsAnswer(planned.message->next(m_context), header)
                                      : answerWith(header, ReturnCode::Ok, message.payload);
        m_delayedAnswers.emplace(now() + planned.delay, std::pair(replyFlow, std::move(bytes)));
    }

    void serveField(const net::Flow& replyFlow, const someip::Message& request, u16 id, ServedEvent& field)
    {
        const bool isSetter = field.setter == request.header.method;
        if (isSetter) {
            field.message = VaryingMessage(
                someip::makeMessage(m_service.header(id, MessageType::Notification, m_major), request.payload));
            field.current = field.message.next(m_context);
            field.stepIdentity.clear();
        }
        const Bytes current = encoded(field.current);
        send(replyFlow, answerWith(request.header, ReturnCode::Ok, clip(current, someip::headerSize)));
        if (isSetter)
            sendCurrent(id, field, m_subscribers.flowsFor(&field.eventgroups));
    }

    const std::string m_addressSetting;
    const u16 m_instance;
    const u8 m_major;
    const u32 m_minor;
    const std::optional<net::Endpoint> m_multicast;
    const Nanoseconds m_offerCycle;
    const std::optional<net::Endpoint> m_udp;
    Subscribers m_subscribers;
    std::vector<someip::Option> m_offeredEndpoints;
    bool m_hasOffered = false;
    Nanoseconds m_offerAt = 0;
    /// Absent if the server accepts all eventgroups.
    std::optional<std::set<u16>> m_acceptedEventgroups;
    /// The answer for any method has no method id.
    std::map<std::optional<u16>, MethodAnswer> m_answers;
    std::map<u16, ServedEvent> m_events;
    std::map<u16, u64> m_eventSessions;
    std::multimap<Nanoseconds, std::pair<net::Flow, Bytes>> m_delayedAnswers;
    std::optional<ReceivedRequest> m_latestRequest;
    u64 m_calls = 0;
    u64 m_refusals = 0;
};

} // namespace

std::unique_ptr<Peer> makeServer(const PeerContext& context, const Settings& settings)
{
    return std::make_unique<SimulatedServer>(context, settings);
}

} // namespace reprowire::peers
