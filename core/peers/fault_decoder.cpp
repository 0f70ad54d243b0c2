#include "core/peers/fault_decoder.h"

#include "core/compose/defined.h"
#include "core/compose/framing.h"
#include "core/compose/value_edits.h"
#include "core/index/single_message.h"
#include "core/net/packet.h"
#include "core/rtps/message.h"
#include "core/rtps/payload.h"
#include "core/rtps/xtypes.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

#include <algorithm>

namespace reprowire::peers {

namespace {

constexpr std::string_view e2eCrcName = "value.e2e.crc";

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

/// A field such as `rtps.sm.flags` is also in the INFO submessages, so the first one from `bodyOffset` on is meant.
compose::Draft withNewValue(const compose::Draft& draft, const NewValue& value, std::size_t bodyOffset)
{
    const std::string& name = value.field->name;
    const wire::Node tree = draft.tree();
    const std::vector<wire::Path> paths = findAll(tree, name);
    if (paths.empty())
        throw StepError{phrase("set: the message \"{}\" has no {}; use match to select only messages that have it",
                               draft.summary(), name)};
    const auto inBody =
        std::ranges::find_if(paths, [&](const wire::Path& path) { return tree.at(path).offset >= bodyOffset; });
    const wire::Path& path = inBody == paths.end() ? paths.front() : *inBody;
    const wire::Node& leaf = tree.at(path);
    std::string text = value.text;
    if (text.starts_with('+') && !wire::holdsBytes(leaf.field->type))
        text = std::to_string(static_cast<i64>(leaf.bits) + orThrow(wire::parseInteger(text.substr(1)), name));
    return orThrow(withValue(draft, path, text, compose::Effect::BitsOnly), name);
}

Result<compose::Draft> withCrcChoice(const compose::Draft& draft, const FaultRule& rule)
{
    if (rule.updatesCrc && !rule.requiresCrc)
        return draft;
    const wire::Node tree = draft.tree();
    const std::vector<wire::Path> paths = findAll(tree, e2eCrcName);
    if (!rule.updatesCrc)
        return paths.empty() ? draft : withPin(draft, paths.front());
    if (paths.empty())
        return failure("update_crc needs a definition in types that puts an E2E header at the start of the payload");
    if (tree.at(paths.front()).pinned)
        return failure("the E2E CRC does not fit the definition even before the change, so it cannot be updated");
    return draft;
}

} // namespace

FaultDecoder::FaultDecoder(std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions)
    : m_decodeSettings{.loadedDefinitions = std::move(loadedDefinitions)},
      m_typeResolver(m_discoveryDatabase, index::LoadedDefinitions::ddsTypesOf(m_decodeSettings.loadedDefinitions),
                     m_decodeSettings.bindings)
{
}

void FaultDecoder::learn(ByteView datagram, const net::Endpoint& destination)
{
    if (!rtps::looksLikeMessage(datagram))
        return;
    const u64 revision = m_discoveryDatabase.revision();
    rtps::Visit visit([&](const rtps::Submessage& submessage, const rtps::Receiver&) {
        if (submessage.announcement ||
            (submessage.kind == rtps::Kind::Data && submessage.writer.entity == rtps::xtypes::replyWriter))
            m_discoveryDatabase.learn(submessage, destination);
        else if (submessage.kind == rtps::Kind::DataFrag && !rtps::entity::isUser(submessage.writer.entity))
            learnFragment(submessage, destination);
    });
    wire::Cursor cursor(datagram);
    rtps::walkMessage(cursor, &visit);
    if (revision != m_discoveryDatabase.revision())
        m_sampleFormats.reset();
}

void FaultDecoder::learnFragment(const rtps::Submessage& fragment, const net::Endpoint& destination)
{
    constexpr std::size_t largestAnnouncement = 1 << 20;
    if (!fragment.valid || fragment.cut || !fragment.standardPayload)
        return;
    const std::pair key(fragment.writer, fragment.number);
    PartialAnnouncement& partial = m_announcements.at(key, [](const auto&, const auto&) {});
    const net::Extent kept = partial.bytes.keep(fragment.payload);
    const bool isComplete = partial.sample.add(fragment.fragments, {&kept, 1});
    if (isComplete) {
        const Bytes payload = partial.bytes.load(partial.sample.extents());
        rtps::Submessage whole = fragment;
        whole.payload = payload;
        std::optional<rtps::Announcement> announcement;
        wire::Cursor cursor(payload);
        rtps::walkPayload(cursor, whole, announcement);
        whole.announcement = announcement ? &*announcement : nullptr;
        m_discoveryDatabase.learn(whole, destination);
    }
    if (isComplete || partial.bytes.size() > largestAnnouncement)
        m_announcements.erase(key);
}

filter::KnownMembers FaultDecoder::knownMembers(const Settings& settings, FaultSite site) const
{
    // Without files, a bridge learns all types from the nodes, and they may start after the fault.
    if (site == FaultSite::Bridge && !m_decodeSettings.loadedDefinitions)
        return filter::KnownMembers::unrestricted();
    return settings.knownMembers(&m_discoveryDatabase);
}

index::FieldReader::Walk FaultDecoder::walkOf(const FaultMessage& message, ByteView bytes, Bytes& frame)
{
    return [this, &message, bytes, &frame](wire::Listener& listener, const index::Layers& layers) {
        if (layers.network && message.headers)
            message.headers->walk(listener);
        else if (layers.network)
            walkSocketHeaders(message.flow, message.bytes, listener, frame);
        if (message.protocol != index::Protocol::Other)
            index::walkSingleMessage(message.protocol, bytes,
                                     {m_decodeSettings, m_discoveryDatabase, m_typeResolver, message.flow}, listener,
                                     layers, message.missing);
    };
}

bool FaultDecoder::matches(FaultRule& rule, const FaultMessage& message)
{
    if (rule.filter.isBlank())
        return true;
    Bytes frame;
    const auto passes = [&](ByteView bytes) { return rule.matcher.matches(walkOf(message, bytes, frame)); };
    // An RTPS message takes its whole datagram.
    if (message.protocol != index::Protocol::SomeIp ||
        (message.headers && (rule.unit == FaultUnit::Message || message.isOverTcp())))
        return passes(message.bytes);
    const index::MessageContext context{m_decodeSettings, m_discoveryDatabase, m_typeResolver, message.flow};
    return std::ranges::any_of(index::messagesIn(message.protocol, message.bytes, context), passes);
}

std::string_view FaultDecoder::missingField(FaultRule& rule, const FaultMessage& message)
{
    if (rule.values.empty())
        return {};
    Bytes frame;
    const wire::Collector& found = rule.valueReader.read(walkOf(message, message.bytes, frame));
    for (std::size_t i = 0; i < rule.values.size(); ++i) {
        if (found.values(i).empty())
            return rule.values[i].field->name;
    }
    return {};
}

bool FaultDecoder::lacksDiscovery(const FaultMessage& message) const
{
    bool isUnknown = false;
    rtps::Visit visit([&](const rtps::Submessage& submessage, const rtps::Receiver&) {
        isUnknown = isUnknown || (submessage.isData() && rtps::entity::isUser(submessage.writer.entity) &&
                                  !m_discoveryDatabase.endpointOf(submessage));
    });
    if (wire::Cursor cursor(message.bytes); message.protocol == index::Protocol::Rtps)
        rtps::walkMessage(cursor, &visit);
    return isUnknown;
}

compose::MessageFormat FaultDecoder::formatOf(const FaultMessage& message)
{
    if (message.protocol != index::Protocol::Rtps)
        return compose::messageFormatFor(compose::Format::SomeIp, message.bytes, m_decodeSettings.loadedDefinitions);
    if (!m_sampleFormats)
        m_sampleFormats.emplace(m_decodeSettings.loadedDefinitions, m_discoveryDatabase);
    return m_sampleFormats->messageFormatOf(
        message.bytes, [&](const rtps::Submessage& data) { return m_typeResolver.readForEditing(data); });
}

Result<Bytes> FaultDecoder::withMessageValues(const FaultRule& rule, const FaultMessage& message)
{
    if (!rule.setsMessageField())
        return message.bytes;
    if (message.missing > 0 && rule.requiresCrc)
        return failure("the E2E CRC of a message that spans several TCP segments cannot be updated");
    return withCrcChoice(orThrow(compose::Draft::decode(formatOf(message), message.bytes)), rule)
        .map([&](compose::Draft draft) {
            for (const NewValue& value : rule.values) {
                if (!value.isHeaderField)
                    draft = withNewValue(draft, value, message.bodyOffset);
            }
            return draft.bytes();
        });
}

Result<bool> FaultDecoder::setValues(const FaultRule& rule, FaultMessage& message)
{
    constexpr std::size_t largestUdpPayload = 65'507;
    if (rule.values.empty())
        return false;
    Result<Bytes> bytes = withMessageValues(rule, message);
    if (!bytes)
        return tl::make_unexpected(bytes.error());
    if (message.headers && message.isOverTcp() && bytes->size() != message.bytes.size())
        return failure("over TCP, a change must keep the size, or all later sequence numbers would be wrong");
    if (message.headers && bytes->size() > std::max(largestUdpPayload, message.bytes.size()))
        return failure("the changed message would be too large for a datagram");
    std::shared_ptr<const MessageHeaders> headers;
    if (rule.setsHeaderField()) {
        headers = message.headers->edited(*bytes, [&](compose::Draft frame) {
            for (const NewValue& value : rule.values) {
                if (value.isHeaderField)
                    frame = withNewValue(frame, value, 0);
            }
            return frame;
        });
    }
    const bool isChanged = headers || *bytes != message.bytes;
    message.bytes = std::move(*bytes);
    if (headers)
        message.headers = std::move(headers);
    return isChanged;
}

} // namespace reprowire::peers
