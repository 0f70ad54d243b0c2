#include "core/compose/message_reader.h"
#include "core/peers/dds/local_endpoint.h"
#include "core/peers/dds/serializing.h"
#include "core/rtps/qos_matching.h"
#include "core/rtps/ros.h"
#include "core/rtps/sample.h"
#include "core/types/difference.h"
#include "core/util/text.h"

#include <utility>

namespace reprowire::peers::dds {

LocalWriter::LocalWriter(ParticipantState& participant, const Settings& settings)
    : LocalEndpoint(participant, settings, true),
      m_enumFlags(participant.discovery.enumFlags()),
      m_descriptions(allowedDescriptions()),
      m_protocol(participant.sender, 0,
                 {announcementOf({}, m_descriptions.front()).qos.durability > 0U, settings.number<u32>("history"),
                  participant.fragmentSize})
{
    validate(m_descriptions.front());
    m_protocol.adapt = std::bind_front(&LocalWriter::adaptTo, this);
    if (settings.has("liveliness_lease"))
        livelinessTimer.period = settings.pause("liveliness_lease") / 3;
}

std::vector<EndpointDescription> LocalWriter::allowedDescriptions() const
{
    if (!m_settings.has("type"))
        throw StepError{phrase("the writer step needs the setting \"type\"")};
    const std::string type = m_settings.text("type");
    std::vector<Bytes> informations;
    if (!m_types.empty() && (!m_settings.has("type_information") || m_settings.isOn("type_information")))
        informations.push_back(
            m_participant.discovery.serveType(*m_types.front()->type, rtps::ros::announcedName(type)));
    if (m_settings.isOn("type_information") && (informations.empty() || informations.front().empty()))
        throw StepError{phrase("type_information: the type must be in the definitions, and must not be recursive")};
    if (!m_settings.isOn("type_information"))
        informations.emplace_back();
    std::vector<EndpointDescription> all;
    for (const bool xcdr2 : {prefersXcdr2(), !prefersXcdr2()}) {
        rtps::Qos qos = qosOfSettings(m_settings);
        qos.representations = {xcdr2 ? rtps::Qos::xcdr2 : rtps::Qos::xcdr1};
        for (const Bytes& information : informations)
            all.push_back({type, isKeyed().value_or(false), qos, information});
        // Without a definition there are only the user's bytes, which cannot be encoded in another way.
        if (m_settings.has("representation") || m_types.empty())
            break;
    }
    return all;
}

/// A reader's application is told of every writer that it refuses, so the writer first waits to learn its readers.
std::vector<EndpointDescription> LocalWriter::descriptions()
{
    if (const ServedTypes::EnumFlags flags = m_participant.discovery.enumFlags();
        std::exchange(m_enumFlags, flags) != flags)
        m_descriptions = allowedDescriptions();
    const bool waits =
        m_waitsForReaders && m_descriptions.size() > 1 && !m_participant.discovery.hasSettled() && partners().empty();
    return waits && !isAnnounced() ? std::vector<EndpointDescription>() : m_descriptions;
}

void LocalWriter::stopWaiting()
{
    m_waitsForReaders = false;
    if (!isAnnounced())
        updateMatches();
}

void LocalWriter::restartProtocol()
{
    m_protocol.restartAs(entity());
}

bool LocalWriter::prefersXcdr2() const
{
    if (m_settings.has("representation"))
        return m_settings.is("representation", "xcdr2");
    return !m_types.empty() && m_types.front()->layout().usual.xcdr2;
}

u8 LocalWriter::ownDialect() const
{
    return m_settings.has("dialect") ? m_settings.choice<u8>("dialect") : 0;
}

bool LocalWriter::hasHeardFrom(const rtps::Guid& remote) const
{
    const auto requests = m_typeRequestsLeft.find(remote);
    return m_protocol.hasAnswered(remote) && (requests == m_typeRequestsLeft.end() || requests->second == 0);
}

rtps::SampleDecoder LocalWriter::decoderOf(const RemoteEndpoint& reader, const rtps::SampleType& type,
                                           bool keyOnly) const
{
    using rtps::cdr::Extensibility;
    const rtps::cdr::CdrLayout& layout = type.layout();
    // A reader that describes its type was generated from IDL, and does not use the request header of ROS 2.
    const bool ofRos = layout.ofRos && (reader.vendor != rtps::vendor::cyclone || reader.typeIds->minimal.empty());
    const u8 dialect =
        m_settings.has("dialect") ? ownDialect() : rtps::cdr::dialectReadBy(reader.vendor, reader.version.major, ofRos);
    rtps::cdr::CdrEncoding encoding{.xcdr2 = rtps::representationsOf(m_announcement.qos).front() == rtps::Qos::xcdr2,
                                    .top = layout.usual.top,
                                    .quirks = rtps::cdr::dialects()[dialect].quirks,
                                    .keyOnly = keyOnly};
    if (type.type->extensibility == Extensibility::Unstated && encoding.xcdr2 &&
        !encoding.has(rtps::cdr::finalByDefault))
        encoding.top = Extensibility::Appendable;
    encoding.quirks &= layout.sensitivity(encoding);
    return {&type, dialect, encoding};
}

std::optional<CacheChange> LocalWriter::adaptTo(const rtps::Guid& reader, const CacheChange& change)
{
    const auto found = m_participant.discovery.endpoints().find(reader);
    const std::optional<rtps::cdr::CdrEncoding> encoding = rtps::encodingOf(change.payload);
    if (found == m_participant.discovery.endpoints().end() || !encoding)
        return std::nullopt;
    const rtps::SampleType& own = *m_types.front();
    const bool keyOnly = change.status != 0;
    rtps::SampleDecoder written{&own, ownDialect(), *encoding};
    written.encoding.keyOnly = keyOnly;
    const auto quirksOf = [&](u8 dialect) {
        return rtps::cdr::dialects()[dialect].quirks & own.layout().sensitivity(written.encoding);
    };
    written.encoding.quirks = quirksOf(ownDialect());
    const auto wanted = m_participant.discovery.database().types().complete(*found->second.typeIds);
    const std::string difference =
        wanted ? types::differenceOf(*own.type, *wanted->type,
                                     {translated("the writer's type"), translated("the reader's type")})
               : "";
    // The reader's own type states the extensibility that our definition may leave open.
    const rtps::SampleDecoder target = decoderOf(found->second, wanted && difference.empty() ? *wanted : own, keyOnly);
    std::optional<CacheChange> adapted;
    if (target.encoding.encapsulation() != encoding->encapsulation() ||
        quirksOf(target.dialect) != written.encoding.quirks || !target.fits(change.payload)) {
        if (const Result<> done = compose::catchStepErrors([&] { adapted = transcoded(change, written, target); });
            !done)
            m_unreadable = phrase("on {}, a sample cannot be written as the reader needs it: {}", printable(topic()),
                                  done.error());
    }
    if (difference.empty())
        return adapted;
    if (decoderOf(found->second, *wanted, keyOnly).fits(adapted ? adapted->payload : change.payload))
        m_difference = phrase("on {}, the reader may get other values than were written, because {}",
                              printable(topic()), difference);
    else
        m_unreadable = phrase("on {}, the reader cannot decode a sample, because {}", printable(topic()), difference);
    return adapted;
}

void LocalWriter::match(const rtps::Guid& guid, const RemoteEndpoint& remote)
{
    constexpr int mostTypeRequests = 10;
    if (!m_types.empty() && !remote.typeIds->complete.empty())
        m_typeRequestsLeft.try_emplace(guid, mostTypeRequests);
    m_protocol.match(guid, remote.locator, rtps::isReliable(remote.announcement, false),
                     remote.announcement.qos.durability > 0U);
}

void LocalWriter::finishUpdate(const std::function<bool(const rtps::Guid&)>& isGone)
{
    m_protocol.unmatch(isGone);
    std::erase_if(m_typeRequestsLeft, [&](const auto& entry) { return isGone(entry.first); });
    m_protocol.withholdsRepairs = m_participant.withholds(Withheld::Repairs);
    m_protocol.withholdsHeartbeats = m_participant.withholds(Withheld::Everything);
}

void LocalWriter::receive(const rtps::Submessage& submessage)
{
    if (isSentByReader(submessage.kind) && submessage.writer.entity == entity())
        m_protocol.receive(submessage);
}

void LocalWriter::runPeriodicWork()
{
    LocalEndpoint::runPeriodicWork();
    m_protocol.sendHeartbeats();
    for (auto& [reader, left] : m_typeRequestsLeft)
        left = left > 0 && m_participant.discovery.fetchType(reader) ? left - 1 : 0;
}

std::string LocalWriter::refusalText() const
{
    if (!m_unreadable.empty())
        return m_unreadable;
    return m_difference.empty() ? LocalEndpoint::refusalText() : m_difference;
}

std::string LocalWriter::problemText() const
{
    if (m_unreadable.empty() && !m_protocol.isAcknowledged())
        return phrase("on {}, a reader has not acknowledged every sample", printable(topic()));
    return LocalEndpoint::problemText();
}

void LocalWriter::publish(const Settings& settings)
{
    stopWaiting();
    m_isAdaptable = !settings.has("payload") && !settings.has("encapsulation");
    m_status = 0;
    if (settings.is("status", "disposed"))
        m_status = rtps::Announcement::disposed;
    else if (settings.is("status", "unregistered"))
        m_status = rtps::Announcement::unregistered;
    // If the same step runs again, its counting fields continue.
    if (m_publishIdentity != settings.identity())
        m_payload = payloadOf(settings);
    m_publishIdentity = settings.identity();
    publishTimer.period = settings.pause("cycle");
    publishTimer.due = m_participant.context.network.now() + publishTimer.period;
    writeNext();
}

VaryingMessage LocalWriter::payloadOf(const Settings& settings) const
{
    if (const yaml::Item* bytes = settings.tree("payload")) {
        yaml::Mistakes mistakes;
        const compose::Draft draft = compose::readMessage(compose::Format::Bytes, *bytes, mistakes, {});
        if (mistakes.any())
            throw StepError{mistakes.text()};
        return VaryingMessage(draft.tree());
    }
    const rtps::DdsTypeRegistry* ddsTypes = m_participant.ddsTypes();
    const rtps::SampleTypes types = orThrow(requireTypes(ddsTypes, m_settings.text("type")));
    const rtps::cdr::CdrEncoding encoding{.xcdr2 = prefersXcdr2(), .top = types.front()->layout().usual.top};
    const u16 encapsulation = settings.has("encapsulation")
                                  ? orThrow(rtps::parseEncapsulation(settings.text("encapsulation")), "encapsulation")
                                  : encoding.encapsulation();
    const auto content = m_status == 0 ? rtps::Submessage::Content::Sample : rtps::Submessage::Content::Key;
    const yaml::Item* value = settings.tree("value");
    wire::Nodes header = rtps::makeSampleHeader(types.front()->name, encapsulation);
    header.push_back(rtps::payloadStart({.dialect = ownDialect()}).back());
    return VaryingMessage(
        readUserPart([&](wire::Cursor& cursor) { rtps::walkSamplePayload(cursor, ddsTypes, content); },
                     yaml::Item().add("value", value ? *value : yaml::Item()), header));
}

void LocalWriter::writeNext()
{
    if (!m_payload)
        return;
    CacheChange change{encoded(m_payload->next(m_participant.context)), {}, m_status};
    change.keyHash = keyHashOf(rtps::SampleDecoder::choose(m_types, change.payload, 0, m_status != 0), change.payload);
    change.isAdaptable = m_isAdaptable;
    m_protocol.write(std::move(change));
}

} // namespace reprowire::peers::dds
