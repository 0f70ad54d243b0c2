#include "core/index/rtps_rows.h"

#include "core/index/prefetch.h"
#include "core/rtps/message.h"
#include "core/rtps/payload.h"
#include "core/rtps/tcp_framing.h"
#include "core/rtps/xtypes.h"

namespace reprowire::index {

Confidence RtpsRows::recognize(ByteView datagram, std::size_t /*missing*/)
{
    constexpr std::size_t majorVersionOffset = 4;
    if (!rtps::looksLikeMessage(datagram))
        return Confidence::None;
    // "RTPS" is also a possible SOME/IP message id. The next byte would then be 0, which is not an RTPS version.
    return datagram[majorVersionOffset] != 0 ? Confidence::Certain : Confidence::Likely;
}

bool RtpsRows::walkAhead(ByteView datagram, std::vector<Part>& parts, bool keepsAll)
{
    const auto first = std::ssize(parts);
    if (!rtps::appendSubmessages(datagram, parts)) {
        parts.erase(parts.begin() + first, parts.end());
        return false;
    }
    const auto isOnlyForAnalysis = [](const Part& part) {
        return part.submessage.kind != rtps::Kind::DataFrag &&
               part.submessage.writer.entity != rtps::xtypes::replyWriter;
    };
    if (!keepsAll)
        parts.erase(std::remove_if(parts.begin() + first, parts.end(), isOnlyForAnalysis), parts.end());
    return true;
}

net::Framer::Probe RtpsRows::probeStream(ByteView head, bool /*lenient*/)
{
    return rtps::probeStream(head);
}

void RtpsRows::add(const net::Located& unit, std::size_t missing)
{
    const bool framed = m_writer.context.flow().transport == net::Transport::Tcp && rtps::hasFastDdsHeader(unit.bytes);
    if (wire::Cursor header(unit.bytes); framed && rtps::walkFastDdsHeader(header).isControl())
        return;

    Row row;
    m_writer.locate(row, protocol, unit, missing);
    row.framed = framed;
    rtps::Visit visit([&](const rtps::Submessage& submessage, const rtps::Receiver& receiver) {
        if (addSubmessage(submessage, receiver, unit))
            row.completesSample = true;
    });
    wire::Cursor cursor(clip(unit.bytes, framed ? rtps::fastDdsHeaderSize : 0), nullptr, row.missing());
    rtps::walkMessage(cursor, &visit);
    m_writer.add(std::move(row), cursor.brokenRule());
}

void RtpsRows::addWalked(const net::Located& datagram, std::span<const Part> parts)
{
    bool completesSample = false;
    for (const Part& part : parts) {
        prefetchLater(part, offsetof(Part, submessage.fragments));
        completesSample |= addSubmessage(part.submessage, part.receiver, datagram);
    }
    m_writer.add(protocol, datagram, 0, {}, completesSample);
}

bool RtpsRows::addSubmessage(const rtps::Submessage& submessage, const rtps::Receiver& receiver,
                             const net::Located& unit)
{
    const FrameContext& context = m_writer.context;
    if (submessage.announcement ||
        (submessage.kind == rtps::Kind::Data && submessage.writer.entity == rtps::xtypes::replyWriter))
        m_writer.store.learn(submessage, context.flow().destination);
    m_writer.notePart(submessage);
    m_writer.observer.onSubmessage(context, submessage, receiver);
    return submessage.kind == rtps::Kind::DataFrag && addFragments(submessage, receiver, unit);
}

bool RtpsRows::addFragments(const rtps::Submessage& submessage, const rtps::Receiver& receiver,
                            const net::Located& unit)
{
    if (!submessage.valid || submessage.cut)
        return false;
    const Key key{submessage.writer, submessage.number, submessage.fragments.sampleSize};
    rtps::FragmentedSample& sample = m_samples.at(key, [](const Key&, const rtps::FragmentedSample&) {});
    sample.forEachOverlap(submessage.fragments, [&](u64 offset, const net::Extent& earlier) {
        m_writer.load({&earlier, 1}, m_buffer);
        if (!std::ranges::equal(m_buffer, clip(submessage.payload, offset, m_buffer.size())))
            m_writer.observer.onConflictingFragment(m_writer.context, submessage);
    });
    if (!sample.add(submessage.fragments, unit.part(submessage.payload).where()))
        return false;

    const net::Extents extents = sample.extents();
    m_samples.erase(key);
    const FrameContext& context = m_writer.context;
    m_writer.store.samples.push({context.row, submessage.offset, m_writer.assemble(Assembly::Kind::Sample, extents)});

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
        m_writer.store.learn(whole, context.flow().destination);
    }
    m_writer.observer.onReassembledSample(context, whole, receiver);
    return true;
}

} // namespace reprowire::index
