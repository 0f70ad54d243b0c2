#include "core/compose/message_reader.h"
#include "core/peers/dds/announcing.h"
#include "core/peers/dds/local_endpoint.h"
#include "core/rtps/qos_matching.h"
#include "core/rtps/sample_decoder.h"
#include "core/util/text.h"

#include <utility>

namespace reprowire::peers::dds {

LocalWriter::LocalWriter(ParticipantState& participant, const Settings& settings)
    : LocalEndpoint(participant, settings, true), m_protocol(announceWriter())
{
    if (settings.has("liveliness_lease"))
        livelinessTimer.period = settings.pause("liveliness_lease") / 3;
}

StatefulWriter LocalWriter::announceWriter()
{
    if (!m_settings.has("type"))
        throw StepError{phrase("the writer step needs the setting \"type\"")};
    rtps::Qos qos = qosOfSettings(m_settings);
    qos.representations = {writesXcdr2() ? rtps::Qos::xcdr2 : rtps::Qos::xcdr1};
    announce(m_settings.text("type"), isKeyed().value_or(false), qos);
    return {m_participant.sender,
            entity(),
            {m_announcement.qos.durability > 0U, m_settings.number<u32>("history"), m_participant.fragmentSize}};
}

bool LocalWriter::writesXcdr2() const
{
    if (m_settings.has("representation"))
        return m_settings.is("representation", "xcdr2");
    return !m_types.empty() && m_types.front()->layout().usual.xcdr2;
}

void LocalWriter::match(const rtps::Guid& guid, const RemoteEndpoint& remote)
{
    m_protocol.match(guid, remote.locator, rtps::isReliable(remote.announcement, false),
                     remote.announcement.qos.durability > 0U);
}

void LocalWriter::finishUpdate(const std::function<bool(const rtps::Guid&)>& isGone)
{
    m_protocol.unmatch(isGone);
    m_protocol.withholdsRepairs = m_participant.withheld == Withheld::Repairs;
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
}

std::string LocalWriter::problemText() const
{
    if (!m_protocol.isAcknowledged())
        return phrase("on {}, a reader has not acknowledged every sample", printable(topic()));
    return LocalEndpoint::problemText();
}

void LocalWriter::publish(const Settings& settings)
{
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
    const rtps::cdr::CdrEncoding encoding{.xcdr2 = writesXcdr2(), .top = types.front()->layout().usual.top};
    const u16 encapsulation = settings.has("encapsulation")
                                  ? orThrow(rtps::parseEncapsulation(settings.text("encapsulation")), "encapsulation")
                                  : encoding.encapsulation();
    const auto content = m_status == 0 ? rtps::Submessage::Content::Sample : rtps::Submessage::Content::Key;
    const yaml::Item* value = settings.tree("value");
    return VaryingMessage(
        readUserPart([&](wire::Cursor& cursor) { rtps::walkSamplePayload(cursor, ddsTypes, content); },
                     yaml::Item().add("value", value ? *value : yaml::Item()),
                     rtps::makeSampleHeader(types.front()->name, encapsulation)));
}

void LocalWriter::writeNext()
{
    if (!m_payload)
        return;
    CacheChange change{encoded(m_payload->next(m_participant.context)), {}, m_status};
    const rtps::SampleDecoder decoder = rtps::SampleDecoder::choose(m_types, change.payload, 0, m_status != 0);
    if (rtps::cdr::KeyValues key; decoder && decoder.type->layout().isKeyed && decoder.fits(change.payload, &key))
        change.keyHash = rtps::Guid::from(decoder.hashOf(key));
    m_protocol.write(std::move(change));
}

} // namespace reprowire::peers::dds
