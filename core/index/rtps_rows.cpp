#include "core/index/rtps_rows.h"

#include "core/rtps/message.h"
#include "core/rtps/payload.h"
#include "core/rtps/tcp_framing.h"
#include "core/rtps/xtypes.h"

namespace reprowire::index {

void RtpsRows::add(const net::Located& unit, std::size_t missing,
                   const std::optional<std::span<const WalkedSubmessage>>& walked)
{
    const FrameContext& place = m_writer.place;
    const bool framed = place.flow().transport == net::Transport::Tcp && rtps::hasFastDdsHeader(unit.bytes);
    if (wire::Cursor header(unit.bytes); framed && rtps::walkFastDdsHeader(header).isControl())
        return;

    Row row = m_writer.locate(Protocol::Rtps, unit, missing);
    row.framed = framed;
    rtps::Visit visit([&](const rtps::Submessage& submessage, const rtps::Receiver& receiver) {
        if (submessage.announcement ||
            (submessage.kind == rtps::Kind::Data && submessage.writer.entity == rtps::xtypes::replyWriter))
            m_writer.store.learn(submessage, place.flow().destination);
        m_writer.observer.onSubmessage(place, submessage, receiver);
        if (submessage.kind == rtps::Kind::DataFrag && addFragments(submessage, receiver, unit))
            row.completesSample = true;
    });
    if (walked) {
        for (const auto& [submessage, receiver] : *walked)
            visit.visit(submessage, receiver);
        return m_writer.add(row, {});
    }
    wire::Cursor cursor(clip(unit.bytes, framed ? rtps::fastDdsHeaderSize : 0), nullptr, row.missing());
    rtps::walkMessage(cursor, &visit);
    m_writer.add(row, cursor.brokenRule());
}

bool RtpsRows::addFragments(const rtps::Submessage& submessage, const rtps::Receiver& receiver,
                            const net::Located& unit)
{
    if (!submessage.valid || submessage.cut)
        return false;
    const Key key{submessage.writer, submessage.number, submessage.fragments.sampleSize};
    rtps::FragmentedSample& sample = m_samples.at(key, [](const Key&, const rtps::FragmentedSample&) {});
    if (!sample.add(submessage.fragments, unit.part(submessage.payload).where()))
        return false;

    const net::Extents extents = sample.extents();
    m_samples.erase(key);
    const FrameContext& place = m_writer.place;
    m_writer.store.samples.push(
        {place.row, static_cast<u32>(submessage.offset), m_writer.assemble(Assembly::Kind::Sample, extents)});

    rtps::Submessage whole = submessage;
    std::optional<rtps::Announcement> announcement;
    const bool builtIn = whole.standardPayload && !rtps::entity::isUser(whole.writer.entity);
    m_buffer.clear();
    if (builtIn || m_writer.observer.readsSamplesOf(whole))
        m_writer.load(extents, m_buffer);
    whole.payload = m_buffer;
    if (wire::Cursor cursor(m_buffer); builtIn) {
        rtps::walkPayload(cursor, whole, announcement);
        whole.announcement = announcement ? &*announcement : nullptr;
        m_writer.store.learn(whole, place.flow().destination);
    }
    m_writer.observer.onReassembledSample(place, whole, receiver);
    return true;
}

} // namespace reprowire::index
