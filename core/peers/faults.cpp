#include "core/peers/faults.h"

#include "core/compose/defined.h"
#include "core/compose/framing.h"
#include "core/compose/samples.h"
#include "core/compose/value_edits.h"
#include "core/net/packet.h"
#include "core/rtps/message.h"
#include "core/someip/message.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

namespace reprowire::peers {

Faults::Faults(std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions, Emit emit)
    : m_loadedDefinitions(std::move(loadedDefinitions)),
      m_emit(std::move(emit)),
      m_typeResolver(m_discoveryDatabase, index::LoadedDefinitions::ddsTypesOf(m_loadedDefinitions), m_bindings)
{
}

void Faults::add(const Settings& settings)
{
    const filter::KnownMembers members = settings.knownMembers(&m_discoveryDatabase);
    const filter::Checked<filter::Filter> filter = filter::Filter::compile(settings.text("match"), members);
    if (!filter)
        throw StepError{"match: " + filter.error().text};
    Rule rule{filter::Matcher(*filter), settings.is("of", "received"), settings.number<u32>("skip").value_or(0),
              settings.number<u32>("count"), std::max(settings.number<u32>("one_in").value_or(1), 1U)};
    if (const yaml::Item* values = settings.tree("set")) {
        if (values->kind != yaml::Item::Kind::Map)
            throw StepError{"set: give fields with their values, as in {someip.length: +10}"};
        for (const yaml::Item& value : values->children)
            rule.values.emplace_back(orThrow(members.require(value.key), "set")->name, value.text);
    }
    rule.drops = settings.isOn("drop");
    rule.reorders = settings.isOn("reorder");
    rule.delay = settings.pause("delay");
    rule.copies = settings.number<u16>("copies").value_or(1);
    if (!rule.drops &&
        (rule.ofReceived || (rule.values.empty() && !rule.reorders && rule.delay == 0 && rule.copies == 1)))
        throw StepError{rule.ofReceived ? "what is received can only be dropped"
                                        : "say what happens: set, drop, delay, copies or reorder"};
    m_rules.push_back(std::move(rule));
}

void Faults::clear()
{
    m_silent = false;
    for (const Rule& rule : std::exchange(m_rules, {})) {
        if (rule.held)
            m_emit(rule.held->flow, rule.held->bytes);
    }
}

void Faults::send(const net::Flow& flow, Bytes message, Nanoseconds now)
{
    learn(message);
    if (m_silent)
        return;
    const Bytes original = m_rules.empty() ? Bytes() : message;
    std::vector<Packet> overtaken;
    Nanoseconds delay = 0;
    u16 copies = 1;
    for (Rule& rule : m_rules) {
        if (rule.ofReceived || (rule.left == 0U && !rule.held) || !matches(rule, flow, original))
            continue;
        if (rule.held) {
            overtaken.push_back(*std::exchange(rule.held, {}));
        } else if (strikes(rule)) {
            message = rule.values.empty() ? std::move(message) : overridden(rule, message);
            rule.held = rule.reorders && !rule.drops ? std::optional(Packet{flow, message}) : std::nullopt;
            delay += rule.delay;
            copies = rule.drops || rule.reorders || copies == 0 ? 0 : std::max(copies, rule.copies);
        }
    }
    for (u16 copy = 0; copy < copies; ++copy) {
        if (delay > 0)
            m_delayed.emplace(now + delay, Packet{flow, message});
        else
            m_emit(flow, message);
    }
    for (const Packet& packet : overtaken)
        m_emit(packet.flow, packet.bytes);
}

bool Faults::admits(const net::Flow& flow, ByteView datagram)
{
    learn(datagram);
    return !m_silent && std::none_of(m_rules.begin(), m_rules.end(), [&](Rule& rule) {
        return rule.ofReceived && flow.transport == net::Transport::Udp && rule.left != 0U &&
               matches(rule, flow, datagram) && strikes(rule);
    });
}

Nanoseconds Faults::tick(Nanoseconds now)
{
    while (!m_delayed.empty() && m_delayed.begin()->first <= now) {
        if (const auto due = m_delayed.extract(m_delayed.begin()); !m_silent)
            m_emit(due.mapped().flow, due.mapped().bytes);
    }
    return m_delayed.empty() ? INT64_MAX : m_delayed.begin()->first;
}

bool Faults::matches(Rule& rule, const net::Flow& flow, ByteView message)
{
    Bytes headers;
    return rule.matcher.matches([&](wire::Listener& listener, const index::Layers& layers) {
        if (net::Packet packet; layers.network) {
            headers = compose::headersFor(flow).bytes();
            wire::Cursor frame(headers, &listener);
            net::walkFrame(frame, net::ethernetLink, packet);
            wire::Cursor transport(packet.payload, &listener);
            net::walkTransport(transport, packet);
        }
        wire::Cursor cursor(message, &listener);
        if (rtps::looksLikeMessage(message))
            rtps::walkMessage(cursor, nullptr,
                              {&m_discoveryDatabase, flow.destination, layers.values ? &m_typeResolver : nullptr});
        else
            someip::walkDatagram(cursor, m_loadedDefinitions.get());
    });
}

bool Faults::strikes(Rule& rule)
{
    if (rule.skip > 0) {
        --rule.skip;
        return false;
    }
    if (rule.left == 0U || m_random() % rule.oneIn != 0)
        return false;
    if (rule.left)
        --*rule.left;
    return true;
}

/// So that a filter can name topics and values.
void Faults::learn(ByteView message)
{
    rtps::Visit visit([&](const rtps::Submessage& submessage, const rtps::Receiver&) {
        if (submessage.announcement)
            m_discoveryDatabase.learn(submessage, {});
    });
    if (wire::Cursor cursor(message); rtps::looksLikeMessage(message))
        rtps::walkMessage(cursor, &visit);
}

Bytes Faults::overridden(const Rule& rule, ByteView message)
{
    const compose::MessageFormat messageFormat =
        rtps::looksLikeMessage(message)
            ? compose::SampleFormats(m_loadedDefinitions, m_discoveryDatabase)
                  .messageFormatOf(
                      message, [&](const rtps::Submessage& data) { return m_typeResolver.read(data, data.payload); })
            : compose::messageFormatFor(compose::Format::SomeIp, message, m_loadedDefinitions);
    compose::Draft draft = orThrow(compose::Draft::decode(messageFormat, message));
    for (const auto& [name, text] : rule.values) {
        const wire::Node tree = draft.tree();
        const std::vector<wire::Path> paths = findAll(tree, name);
        if (paths.empty())
            throw StepError{
                fmt::format("set: the message \"{}\" has no {}; narrow the fault with match", draft.summary(), name)};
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
