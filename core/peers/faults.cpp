#include "core/peers/faults.h"

#include "core/compose/defined.h"
#include "core/compose/framing.h"
#include "core/compose/samples.h"
#include "core/compose/value_edits.h"
#include "core/index/single_message.h"
#include "core/net/packet.h"
#include "core/rtps/message.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

#include <algorithm>
#include <array>

namespace reprowire::peers {

namespace {

/// Whether a fault can know the field's value. A message is examined at its socket, where it has no frame yet, and
/// where the only known parts of its headers are the addresses, the ports and the size.
bool isKnownAtSocket(std::string_view name)
{
    constexpr std::array<std::string_view, 13> headerFields{
        "ip",          "ip.version", "ip.proto",    "ip.src", "ip.dst",      "udp",        "udp.srcport",
        "udp.dstport", "udp.length", "udp.payload", "tcp",    "tcp.srcport", "tcp.dstport"};
    const index::Layers layers = index::Layers::owning(name).value_or(index::Layers());
    if (layers.protocols != 0)
        return !name.starts_with("rtps.reassembled") && name != "someip.time";
    return layers.malformed || layers.summary ||
           std::find(headerFields.begin(), headerFields.end(), name) != headerFields.end();
}

filter::Filter matchFilterOf(const Settings& settings, const filter::KnownMembers& members)
{
    const filter::Checked<filter::Filter> filter = filter::Filter::compile(settings.text("match"), members);
    if (!filter)
        throw StepError{"match: " + filter.error().text};
    for (const wire::FieldNamePtr& name : filter->names()) {
        if (std::none_of(name->fields.begin(), name->fields.end(),
                         [](const wire::Field* field) { return isKnownAtSocket(field->name); }))
            throw StepError{
                phrase("match: {} has no value here, because a fault sees each message at its socket and not "
                       "in a capture. Use the message's own fields, malformed, summary, addresses or ports",
                       name->name)};
    }
    return *filter;
}

std::vector<std::pair<std::string, std::string>> newValuesOf(const Settings& settings,
                                                             const filter::KnownMembers& members)
{
    std::vector<std::pair<std::string, std::string>> result;
    const yaml::Item* values = settings.tree("set");
    if (!values)
        return result;
    if (values->kind != yaml::Item::Kind::Map)
        throw StepError{phrase("set: give fields with their values, as in {{someip.length: +10}}")};
    for (const yaml::Item& value : values->children) {
        const wire::FieldNamePtr name = orThrow(members.require(value.key), "set");
        if (index::Layers::owning(name->first().name).value_or(index::Layers()).protocols == 0)
            throw StepError{phrase("set: {} is not part of the message, so a fault cannot change it", name->name)};
        result.emplace_back(name->name, value.text);
    }
    return result;
}

/// Walks the headers that the traffic log would give the message. The listener keeps views into `frame`.
void walkSocketHeaders(const net::Flow& flow, ByteView message, wire::Listener& listener, Bytes& frame)
{
    frame = compose::carrying(compose::headersFor(flow), flow.transport == net::Transport::Udp ? message : ByteView())
                .bytes();
    net::Packet packet;
    wire::Cursor network(frame, &listener);
    net::walkFrame(network, net::ethernetLink, packet);
    wire::Cursor transport(packet.payload, &listener);
    net::walkTransport(transport, packet);
}

} // namespace

Faults::Faults(std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions, Transmit transmit)
    : m_decodeSettings{.loadedDefinitions = std::move(loadedDefinitions)},
      m_transmit(std::move(transmit)),
      m_typeResolver(m_discoveryDatabase, index::LoadedDefinitions::ddsTypesOf(m_decodeSettings.loadedDefinitions),
                     m_decodeSettings.bindings)
{
}

void Faults::add(const Settings& settings, FaultRecord& record)
{
    const filter::KnownMembers members = settings.knownMembers(&m_discoveryDatabase);
    // The rule joins the others only once all its settings are known to be right.
    std::list<FaultRule> added;
    FaultRule& rule = added.emplace_back(matchFilterOf(settings, members), record);
    rule.forReceived = settings.is("of", "received");
    rule.toSkip = settings.number<u32>("skip").value_or(0);
    rule.remaining = settings.number<u32>("count");
    rule.oneIn = std::max(settings.number<u32>("one_in").value_or(1), 1U);
    rule.values = newValuesOf(settings, members);
    rule.copies = settings.number<u16>("copies").value_or(1);
    rule.drops = settings.isOn("drop") || rule.copies == 0;
    rule.reorders = settings.isOn("reorder");
    rule.delay = settings.pause("delay");
    if (!rule.drops && rule.forReceived)
        throw StepError{phrase("received messages can only be dropped; add drop: true")};
    if (!rule.drops && rule.values.empty() && !rule.reorders && rule.delay == 0 && rule.copies == 1)
        throw StepError{phrase("the fault does nothing; give set, drop, delay, copies or reorder")};
    m_rules.splice(m_rules.end(), added);
}

void Faults::startSilence(FaultRecord& record)
{
    m_silences.emplace_back(record);
}

void Faults::clear()
{
    endSilence();
    for (const FaultRule& rule : m_rules) {
        for (u16 copy = 0; rule.held && copy < rule.held->copies; ++copy)
            m_transmit(rule.held->flow, rule.held->bytes);
    }
    m_rules.clear();
}

void Faults::discard()
{
    endSilence();
    m_rules.clear();
}

bool Faults::dropsForSilence()
{
    for (FaultActivation& silence : m_silences)
        silence.fire();
    return !m_silences.empty();
}

void Faults::send(const net::Flow& flow, Bytes message, Nanoseconds now)
{
    learn(message);
    if (dropsForSilence())
        return;
    std::vector<FaultRule*> chosen;
    std::vector<FaultRule*> overtaken;
    for (FaultRule& rule : m_rules) {
        if (rule.forReceived || !matches(rule, flow, message))
            continue;
        if (rule.held)
            overtaken.push_back(&rule);
        else if (chooses(rule))
            chosen.push_back(&rule);
    }
    if (const std::optional<OutgoingMessage> outgoing = apply(chosen, {flow, std::move(message)})) {
        transmit(*outgoing, now);
        for (FaultRule* rule : overtaken)
            releaseHeld(*rule, *outgoing, now);
    }
    removeUsedRules();
}

std::optional<Faults::OutgoingMessage> Faults::apply(const std::vector<FaultRule*>& rules, OutgoingMessage message)
{
    const bool isDropped = std::any_of(rules.begin(), rules.end(), [](const FaultRule* rule) { return rule->drops; });
    FaultRule* holder = nullptr;
    for (FaultRule* rule : rules) {
        bool hasEffect = rule->drops;
        if (!isDropped) {
            Bytes changed = rule->values.empty() ? message.bytes : withNewValues(*rule, message.bytes);
            hasEffect = changed != message.bytes || rule->delay > 0 || rule->copies > 1;
            message.bytes = std::move(changed);
            message.delay += rule->delay;
            message.copies = std::max(message.copies, rule->copies);
            if (rule->delay > 0)
                message.delayedBy = &rule->activation.record();
            if (rule->reorders && !holder)
                holder = rule;
        }
        // A rule that reorders has fired only once another message has overtaken this one.
        if (hasEffect && rule != holder)
            rule->activation.fire();
        else
            ++rule->activation.record().ineffective;
    }
    if (holder) {
        holder->held = std::move(message);
        return std::nullopt;
    }
    return isDropped ? std::nullopt : std::optional(std::move(message));
}

void Faults::releaseHeld(FaultRule& rule, const OutgoingMessage& overtaking, Nanoseconds now)
{
    std::optional<OutgoingMessage> held = std::exchange(rule.held, std::nullopt);
    if (!held)
        return;
    --rule.activation.record().ineffective;
    rule.activation.fire();
    held->delay = std::max(held->delay, overtaking.delay);
    transmit(*held, now);
}

void Faults::transmit(const OutgoingMessage& message, Nanoseconds now)
{
    for (u16 copy = 0; copy < message.copies; ++copy) {
        if (message.delay == 0) {
            m_transmit(message.flow, message.bytes);
            continue;
        }
        m_delayed.emplace(now + message.delay, message);
        if (message.delayedBy)
            ++message.delayedBy->unsent;
    }
}

bool Faults::admits(const net::Flow& flow, ByteView bytes)
{
    learn(bytes);
    if (dropsForSilence())
        return false;
    // Dropping bytes of a TCP stream would destroy its framing.
    if (flow.transport != net::Transport::Udp)
        return true;
    const auto dropping = std::find_if(m_rules.begin(), m_rules.end(), [&](FaultRule& rule) {
        return rule.forReceived && matches(rule, flow, bytes) && chooses(rule);
    });
    if (dropping == m_rules.end())
        return true;
    dropping->activation.fire();
    removeUsedRules();
    return false;
}

void Faults::removeUsedRules()
{
    m_rules.remove_if([](const FaultRule& rule) { return rule.remaining == 0U && !rule.held; });
}

Nanoseconds Faults::tick(Nanoseconds now)
{
    while (!m_delayed.empty() && m_delayed.begin()->first <= now) {
        const OutgoingMessage message = std::move(m_delayed.begin()->second);
        m_delayed.erase(m_delayed.begin());
        if (!dropsForSilence() && m_transmit(message.flow, message.bytes) && message.delayedBy)
            --message.delayedBy->unsent;
    }
    return m_delayed.empty() ? INT64_MAX : m_delayed.begin()->first;
}

/// A datagram matches if one of its messages does. In the inspector, each of these messages would be a row.
bool Faults::matches(FaultRule& rule, const net::Flow& flow, ByteView bytes)
{
    const index::Protocol protocol = rtps::looksLikeMessage(bytes) ? index::Protocol::Rtps : index::Protocol::SomeIp;
    const index::MessageContext context{m_decodeSettings, m_discoveryDatabase, m_typeResolver, flow};
    Bytes frame;
    const auto passes = [&](ByteView message) {
        return rule.matcher.matches([&](wire::Listener& listener, const index::Layers& layers) {
            if (layers.network)
                walkSocketHeaders(flow, bytes, listener, frame);
            index::walkSingleMessage(protocol, message, context, listener, layers);
        });
    };
    bool isMatch = rule.matchesAll;
    if (!isMatch) {
        const std::vector<ByteView> messages = index::messagesIn(protocol, bytes, context);
        isMatch = std::any_of(messages.begin(), messages.end(), passes);
    }
    FaultRecord& record = rule.activation.record();
    ++record.examined;
    record.matched += isMatch ? 1U : 0U;
    return isMatch;
}

/// Applies `skip`, `count` and `one_in` to a message that matches.
bool Faults::chooses(FaultRule& rule)
{
    if (rule.toSkip > 0) {
        --rule.toSkip;
        return false;
    }
    if (rule.remaining == 0U || m_random() % rule.oneIn != 0)
        return false;
    if (rule.remaining)
        --*rule.remaining;
    return true;
}

/// Follows DDS discovery, so that a filter can name topics and values.
void Faults::learn(ByteView message)
{
    rtps::Visit visit([&](const rtps::Submessage& submessage, const rtps::Receiver&) {
        if (submessage.announcement)
            m_discoveryDatabase.learn(submessage, {});
    });
    if (wire::Cursor cursor(message); rtps::looksLikeMessage(message))
        rtps::walkMessage(cursor, &visit);
}

Bytes Faults::withNewValues(const FaultRule& rule, ByteView message)
{
    const compose::MessageFormat messageFormat =
        rtps::looksLikeMessage(message)
            ? compose::SampleFormats(m_decodeSettings.loadedDefinitions, m_discoveryDatabase)
                  .messageFormatOf(message,
                                   [&](const rtps::Submessage& data) { return m_typeResolver.readForEditing(data); })
            : compose::messageFormatFor(compose::Format::SomeIp, message, m_decodeSettings.loadedDefinitions);
    compose::Draft draft = orThrow(compose::Draft::decode(messageFormat, message));
    for (const auto& [name, text] : rule.values) {
        const wire::Node tree = draft.tree();
        const std::vector<wire::Path> paths = findAll(tree, name);
        if (paths.empty())
            throw StepError{phrase("set: the message \"{}\" has no {}; use match to select only messages that have it",
                                   draft.summary(), name)};
        const wire::Node& leaf = tree.at(paths.front());
        const bool relative = text.starts_with('+') && !wire::holdsBytes(leaf.field->type);
        const std::string value =
            relative ? std::to_string(static_cast<i64>(leaf.bits) + orThrow(wire::parseInteger(text.substr(1)), name))
                     : text;
        draft = orThrow(withValue(draft, paths.front(), value, compose::Effect::BitsOnly), name);
    }
    return draft.bytes();
}

} // namespace reprowire::peers
