#include "core/analysis/dds/tracker.h"

#include "core/index/loaded_definitions.h"

namespace reprowire::analysis::dds {
namespace {

using rtps::Kind;

bool isReply(const rtps::Submessage& submessage)
{
    return submessage.kind == Kind::AckNack || submessage.kind == Kind::NackFrag;
}

bool isUnreadable(const rtps::Submessage& submessage)
{
    return submessage.kind == Kind::SecureBody || (submessage.name().starts_with("DATA_") && !submessage.isData());
}

} // namespace

DdsTracker::DdsTracker(const Thresholds& thresholds, const rtps::DiscoveryDatabase& discoveryDatabase,
                       const index::DecodeSettings& settings, index::Column<Exchange>& exchanges)
    : m_thresholds(thresholds),
      m_discoveryDatabase(discoveryDatabase),
      m_typeResolver(discoveryDatabase, index::LoadedDefinitions::ddsTypesOf(settings.loadedDefinitions),
                     settings.bindings),
      m_exchanges(exchanges)
{
}

[[gnu::flatten]] void DdsTracker::add(const FrameContext& frame, const rtps::Submessage& submessage,
                                      const rtps::Receiver& receiver)
{
    if (!receiver.source.isKnown())
        return;
    const bool sameMessage = m_sender && m_sender->last.row == frame.row && m_sender->prefix == receiver.source;
    TrackedParticipant& sender = sameMessage ? *m_sender : noteSender(frame, receiver);
    if (!submessage.addressed || !submessage.valid) {
        if (isUnreadable(submessage)) {
            sender.unreadable.add(momentOf(frame));
            if (const auto contact = sender.contacts.find(receiver.destination); contact != sender.contacts.end())
                contact->second.hasKeys = true;
            if (submessage.valid && submessage.number > 0 && rtps::entity::isUser(submessage.writer.entity))
                streamOf(endpoint(submessage.writer, true, momentOf(frame))).addVendorSamples(submessage, frame.time);
        }
        return;
    }
    if (receiver.destination.isKnown() && submessage.writer.entity != rtps::entity::participantWriter) {
        TrackedParticipant::Contact& contact = presentContact(frame, receiver.destination);
        const bool confirms = submessage.kind == Kind::AckNack && submessage.set.base > 1;
        contact.confirms = contact.confirms || confirms;
        contact.knowsEndpoint = contact.knowsEndpoint || rtps::entity::isUser(submessage.writer.entity);
        sender.receivesUserData =
            sender.receivesUserData || (confirms && rtps::entity::isUser(submessage.writer.entity));
    }
    if (rtps::entity::isUser(submessage.writer.entity))
        addUserTraffic(frame, submessage, receiver);
    else
        noteBuiltInTraffic(frame, submessage, receiver);
}

[[gnu::noinline]] void DdsTracker::noteBuiltInTraffic(const FrameContext& frame, const rtps::Submessage& submessage,
                                                      const rtps::Receiver& receiver)
{
    TrackedParticipant& sender = *m_sender;
    const Moment at = momentOf(frame);
    const rtps::EntityId writer = submessage.writer.entity;
    const bool isEndpointDiscovery =
        writer == rtps::entity::publicationsWriter || writer == rtps::entity::subscriptionsWriter;
    // Cyclone DDS often sends these without an INFO_DST, so they belong to no contact.
    if (isEndpointDiscovery && (submessage.isData() || submessage.kind == Kind::Heartbeat)) {
        AnnouncementHistory& history = writer == rtps::entity::publicationsWriter ? sender.writers : sender.readers;
        history.last = std::max(history.last, submessage.isData() ? submessage.number : submessage.last);
        history.since = std::min(history.since, history.last > 0 ? at.time : never);
    }
    if (const auto found = sender.contacts.find(receiver.destination); found != sender.contacts.end()) {
        TrackedParticipant::Contact& contact = found->second;
        contact.hasKeys = contact.hasKeys || (writer == rtps::entity::keyExchangeWriter && submessage.isData());
        if (writer == rtps::entity::handshakeWriter && submessage.startsSample() &&
            contact.handshakes.last.row != at.row) {
            contact.handshakes.add(at);
            contact.handshakeStage =
                std::max(contact.handshakeStage,
                         rtps::readHandshake(submessage.payload).value_or(rtps::HandshakeMessage()).stage);
        }
        if (isEndpointDiscovery)
            noteEndpointDiscovery(at, submessage, receiver, contact);
    }
    if (submessage.kind != Kind::Data)
        return;
    if (receiver.timestamp)
        sender.clockLag = std::min(sender.clockLag.value_or(never), frame.time - *receiver.timestamp);
    if (writer == rtps::entity::livelinessWriter)
        sender.lastAssertion = at;
    addAnnouncement(frame, submessage, receiver);
}

void DdsTracker::noteEndpointDiscovery(const Moment& at, const rtps::Submessage& submessage,
                                       const rtps::Receiver& receiver, TrackedParticipant::Contact& contact)
{
    const auto kind = submessage.writer.entity == rtps::entity::publicationsWriter
                          ? &TrackedParticipant::Contact::writers
                          : &TrackedParticipant::Contact::readers;
    EndpointExchange& exchange = contact.*kind;
    if (submessage.kind == Kind::Heartbeat && !submessage.final) {
        // The wait for a new announcement starts with its first HEARTBEAT.
        if (std::exchange(exchange.offered, submessage.last) == 0)
            exchange.heartbeats.count = 0;
        exchange.heartbeats.add(at);
    }
    if (submessage.kind == Kind::NackFrag)
        exchange.requests.add(at);
    if (submessage.kind != Kind::AckNack)
        return;
    const i64 level = std::max<i64>(submessage.set.base - 1, 0);
    if (level > 0)
        contact.rediscoveryRequests.count = 0;
    else if (exchange.acknowledged > 0)
        contact.rediscoveryRequests.add(at);
    exchange.firstAcknowledged = exchange.firstAcknowledged.value_or(level);
    const bool asks = !submessage.set.members().empty() || (level == 0 && !submessage.final);
    if (level > exchange.acknowledged) {
        exchange.acknowledged = level;
        exchange.lastProgress = at;
    }
    if (exchange.lastProgress.row == at.row || !asks) {
        exchange.requests.count = 0;
        if (const auto other = m_state.participantsByPrefix.find(receiver.destination);
            other != m_state.participantsByPrefix.end()) {
            if (const auto back = other->second->contacts.find(receiver.source); back != other->second->contacts.end())
                (back->second.*kind).heartbeats.count = 0;
        }
    }
    if (asks)
        exchange.requests.add(at);
}

[[gnu::noinline]] void DdsTracker::noteCall(const Moment& at, const rtps::Submessage& data)
{
    if (m_writer->calls)
        m_state.rosServices.addRequest(*m_writer->calls, data, at);
    else if (const std::optional<Exchange> exchange = m_state.rosServices.addReply(*m_writer->replies, data, at))
        m_exchanges.push(*exchange);
}

[[gnu::noinline]] void DdsTracker::noteAssertion(const Moment& at, bool followsLoss)
{
    const rtps::Qos::Liveliness liveliness = m_writer->announcement->qos.liveliness.value_or(rtps::Qos::Liveliness());
    if (const std::optional<Moment> before = m_writer->latestAssertion();
        before && !followsLoss && outlastsLease(at.time - before->time, liveliness.lease))
        m_writer->livelinessLapses.add(*before, at);
    m_writer->lastAssertion = m_writer->owner->lastAssertion = at;
}

TrackedParticipant::Contact& DdsTracker::presentContact(const FrameContext& frame, const rtps::GuidPrefix& addressee)
{
    // A message has one flow, so `noteSender` has filled in this entry.
    FlowParties& flow = m_flowParties.at(frame.flowId);
    if (!flow.contact || flow.addressee != addressee) {
        flow.addressee = addressee;
        flow.contact =
            &m_sender->contacts.try_emplace(addressee, TrackedParticipant::Contact{momentOf(frame)}).first->second;
    }
    return *flow.contact;
}

TrackedParticipant& DdsTracker::participant(const rtps::GuidPrefix& prefix, const Moment& at)
{
    TrackedParticipant*& known = m_state.participantsByPrefix[prefix];
    if (!known)
        known = &m_state.participants.emplace_back(TrackedParticipant{.prefix = prefix, .last = at, .first = at});
    return *known;
}

[[gnu::noinline]] TrackedParticipant& DdsTracker::noteSenderOfFlow(const FrameContext& frame,
                                                                   const rtps::GuidPrefix& prefix)
{
    constexpr std::size_t mostAddresses = 16;
    TrackedParticipant& sender =
        m_recentSenders.at(prefix, [&]() -> TrackedParticipant& { return participant(prefix, momentOf(frame)); });
    std::vector<net::IpAddress>& addresses = sender.addresses;
    if (addresses.size() < mostAddresses &&
        std::find(addresses.begin(), addresses.end(), frame.flow().source.address) == addresses.end())
        addresses.push_back(frame.flow().source.address);
    if (frame.flowId >= m_flowParties.size())
        m_flowParties.resize(frame.flowId + 1);
    m_flowParties[frame.flowId] = {&sender};
    return sender;
}

TrackedParticipant& DdsTracker::noteSender(const FrameContext& frame, const rtps::Receiver& receiver)
{
    const Moment at = momentOf(frame);
    m_sender = frame.flowId < m_flowParties.size() ? m_flowParties[frame.flowId].sender : nullptr;
    if (!m_sender || m_sender->prefix != receiver.source)
        m_sender = &noteSenderOfFlow(frame, receiver.source);
    TrackedParticipant& sender = *m_sender;
    if (sender.seenOnWire && sender.last.row == at.row)
        return sender;
    if (sender.seenOnWire && at.time - sender.last.time > sender.lease && !sender.goodbye) {
        sender.leaseExpiries.add(sender.last, at);
        sender.absences.push_back({sender.last.time + sender.lease, at.time});
        sender.track.add({Mark::Expired, {sender.absences.back().begin, sender.last.row}});
    }
    sender.seenOnWire = true;
    sender.vendor = receiver.vendor;
    sender.last = {std::max(sender.last.time, at.time), at.row};
    return sender;
}

[[gnu::noinline]] TrackedEndpoint& DdsTracker::endpoint(const rtps::Guid& guid, bool isWriter, const Moment& at)
{
    TrackedEndpoint*& known = m_state.endpointsByGuid[guid];
    if (!known) {
        known = &m_state.endpoints.emplace_back(
            TrackedEndpoint{.guid = guid, .isWriter = isWriter, .owner = &participant(guid.prefix, at), .first = at});
        known->owner->endpoints.push_back(known);
        if (const auto node = m_pendingRosNodes.extract(guid))
            known->rosNode = node.mapped();
    }
    return *known;
}

WriterStream& DdsTracker::streamOf(TrackedEndpoint& writer) const
{
    if (!writer.presentStream) [[unlikely]] {
        writer.presentStream = writer.streams.emplace_back(std::make_unique<WriterStream>()).get();
        writer.presentStream->track.isKept = timelines;
    }
    return *writer.presentStream;
}

void DdsTracker::addUserTraffic(const FrameContext& frame, const rtps::Submessage& submessage,
                                const rtps::Receiver& receiver)
{
    if (!submessage.writer.prefix.isKnown())
        return;
    if (!m_writer || m_writer->guid != submessage.writer)
        m_writer = &m_recentWriters.at(submessage.writer, [&]() -> TrackedEndpoint& {
            return endpoint(submessage.writer, true, momentOf(frame));
        });
    const rtps::Announcement* announcement = m_writer->announcement.get();
    const WriterStream::SubmessageContext context{frame, submessage, receiver,
                                                  announcement ? &announcement->qos : nullptr, m_thresholds};
    WriterStream& stream = streamOf(*m_writer);
    const u64 holes = stream.holes();
    if (!isReply(submessage))
        stream.add(context);
    else
        stream.addReply(context, [&] { return &endpoint(submessage.reader, false, momentOf(frame)); });
    if (m_writer->hasManualLiveliness && (submessage.isData() || submessage.liveliness)) [[unlikely]]
        noteAssertion(momentOf(frame), stream.holes() != holes);
    if ((m_writer->calls || m_writer->replies) && submessage.isData()) [[unlikely]]
        noteCall(momentOf(frame), submessage);
    if (submessage.kind == Kind::Data)
        addSample(frame, submessage, receiver);
}

void DdsTracker::addSample(const FrameContext& frame, const rtps::Submessage& data, const rtps::Receiver& receiver)
{
    if (!m_writer || m_writer->guid != data.writer || !m_writer->presentStream)
        return;
    if (m_writer->listsRosNodes)
        learnRosNodes(data);
    WriterStream& stream = *m_writer->presentStream;
    if (stream.lastArrival == WriterStream::SampleArrival::None)
        return;
    if (m_writer->calls) [[unlikely]]
        RosServices::completeRequest(*m_writer->calls, data, frame.row);
    const InstanceRecord* instance = m_writer->samples.add(momentOf(frame), data, m_typeResolver);
    if (m_writer->hasDeadline)
        stream.checkDeadline({frame, data, receiver, &m_writer->announcement->qos, m_thresholds}, instance);
}

void DdsTracker::addRow(const FrameContext& frame, const index::Row& row)
{
    if (m_sender && m_sender->last.row == frame.row && row.cutOff > 0)
        m_sender->truncated = true;
    if (frame.flowId >= m_state.flows.size())
        m_state.flows.resize(frame.flowId + 1);
    FlowTraffic& flow = m_state.flows[frame.flowId];
    if (flow.count++ == 0)
        flow = {frame.flow().destination, momentOf(frame), {}, 1};
    flow.last = momentOf(frame);
}

void DdsTracker::addIncomplete(const rtps::Submessage& data, const Moment& at)
{
    if (rtps::entity::isUser(data.writer.entity))
        streamOf(endpoint(data.writer, true, at)).addIncomplete(data.number, at);
}

void DdsTracker::addConflictingFragment(const rtps::Submessage& fragment, const Moment& at)
{
    if (rtps::entity::isUser(fragment.writer.entity))
        streamOf(endpoint(fragment.writer, true, at)).disagreeingFragments.add(at);
}

bool DdsTracker::isRecovered(const net::IpAddress& source, const std::optional<rtps::Submessage>& data) const
{
    if (data) {
        const TrackedEndpoint* writer = m_state.endpoint(data->writer);
        return writer && std::any_of(writer->streams.begin(), writer->streams.end(),
                                     [&](const auto& stream) { return stream->complete.contains(data->number); });
    }
    bool repaired = false;
    for (const TrackedEndpoint& writer : m_state.endpoints) {
        const std::vector<net::IpAddress>& addresses = writer.owner->addresses;
        if (writer.streams.empty() || std::find(addresses.begin(), addresses.end(), source) == addresses.end())
            continue;
        const WriterStream& stream = *writer.streams.back();
        if (!stream.partial.empty() || stream.complete.ranges().size() > 1)
            return false;
        repaired = repaired || std::any_of(stream.readerProxies.begin(), stream.readerProxies.end(),
                                           [](const auto& entry) { return entry.second.repairs.count > 0; });
    }
    return repaired;
}

} // namespace reprowire::analysis::dds
