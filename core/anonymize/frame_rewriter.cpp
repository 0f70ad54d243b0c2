#include "core/anonymize/frame_rewriter.h"

namespace reprowire::anonymize {

using index::Assembly;
using index::FrameId;
using index::RowId;

FrameRewriter::FrameRewriter(const index::Snapshot& snapshot, const Choice& choice, Pseudonyms& pseudonyms)
    : m_snapshot(snapshot),
      m_store(*snapshot.store),
      m_choice(choice),
      m_window(m_store.source->file()),
      m_messages(snapshot, pseudonyms),
      m_packets(pseudonyms, m_messages)
{
    for (RowId id = 0; id < snapshot.rowCount; ++id) {
        const index::Row& row = snapshot.row(id);
        joinFrames(row.assembly, row.frame);
        joinFrames(snapshot.frameOf(id).datagram, row.frame);
        if (row.encapsulated)
            joinFrames(m_store.encapsulatedFrameOf(id).origin.segments, row.frame);
    }
}

void FrameRewriter::joinFrames(index::AssemblyId assembly, FrameId last)
{
    // Each segment of SOME/IP-TP is rewritten in its own row.
    if (assembly == 0 || m_store.assemblies[assembly].kind == Assembly::Kind::Segments)
        return;
    const net::Extents extents = m_store.extentsOf(assembly);
    if (extents.empty())
        return;
    // The frame that completes an assembly may add no bytes to it, for example if it has only a check sequence.
    if (const FrameId first = std::ranges::min(extents, {}, &net::Extent::frame).frame; first < last)
        m_continued.add({first, last - 1});
    if (m_store.assemblies[assembly].kind == Assembly::Kind::IpDatagram)
        m_datagramStarts.insert(extents.front().offset);
}

Result<> FrameRewriter::run(const Output& output, CancelToken& token)
{
    index::RowReader reader(m_snapshot);
    for (u32 i = 0; i < m_store.samples.size() && m_store.samples[i].row < m_snapshot.rowCount && !token.cancelled; ++i)
        m_messages.addFragmentedSamples(reader, m_store.samples[i].row);

    const std::vector<FrameId>& frames = m_choice.frames;
    for (std::size_t next = 0; next < frames.size() && !token.cancelled;) {
        token.progress = static_cast<double>(next) / static_cast<double>(frames.size());
        FrameId first = frames[next];
        FrameId end = first + 1;
        while (first > 0 && m_continued.contains(first - 1))
            --first;
        while (m_continued.contains(end - 1) && end < m_store.frames.size())
            ++end;
        rewriteBatch(first, end, token);
        for (; next < frames.size() && frames[next] < end && !token.cancelled; ++next) {
            if (Result<> written = output(m_store.frames[frames[next]], m_batch[frames[next]]); !written)
                return written;
        }
    }
    return {};
}

void FrameRewriter::rewriteBatch(FrameId first, FrameId end, CancelToken& token)
{
    m_batch.clear();
    // Each layer comes before the one that carries it, whose checksum covers it.
    for (RowId id = m_store.firstRowFrom(first);
         id < m_snapshot.rowCount && m_snapshot.row(id).frame < end && !token.cancelled; ++id)
        rewriteMessage(id);
    const auto& encapsulated = m_store.encapsulated;
    for (u32 i =
             encapsulated.partitionPoint([&](const index::EncapsulatedFrame& inner) { return inner.carrier < first; });
         i < encapsulated.size() && encapsulated[i].carrier < end; ++i) {
        if (const index::EncapsulatedFrame& inner = encapsulated[i]; isChosen(inner.carrier))
            rewritePacket(extentsOfFrame(inner), inner.frame, inner.origin.linkType, inner.firstRow);
    }
    for (FrameId id = first; id < end && !token.cancelled; ++id) {
        if (const index::StoredFrame& frame = m_store.frames[id]; isChosen(id))
            rewritePacket(extentsOfFrame(id), frame, m_store.interfaces[frame.interface].linkType,
                          m_store.firstRowFrom(id));
    }
    for (FrameId id = first; id < end; ++id) {
        if (isChosen(id))
            edit(extentsOfFrame(id), PacketRewriter::updateCheckSequence);
    }
}

void FrameRewriter::rewriteMessage(RowId id)
{
    const index::Row& row = m_snapshot.row(id);
    if (row.protocol == index::Protocol::Other ||
        (row.assembly != 0 && m_store.assemblies[row.assembly].kind == Assembly::Kind::Segments))
        return;
    net::Extents carrier = m_store.extentsOf(row.assembly);
    if (row.assembly == 0)
        carrier = row.encapsulated ? extentsOfFrame(m_store.encapsulatedFrameOf(id)) : extentsOfFrame(row.frame);
    const net::Extents extents = net::slice(carrier, row.offset, row.size);
    if (std::ranges::any_of(extents, [&](const net::Extent& extent) { return isChosen(extent.frame); })) {
        edit(extents, [&](const Rewrite& bytes) {
            m_messages.rewriteRow(row, bytes, std::ranges::binary_search(m_choice.markedRows, id));
        });
    }
}

void FrameRewriter::rewritePacket(net::ExtentView extents, const index::StoredFrame& frame, u16 linkType,
                                  RowId firstRow)
{
    using enum PacketRewriter::Payload;
    const auto payload = std::ranges::binary_search(m_choice.copiedRows, firstRow) ? Copied : Written;
    net::Packet packet;
    edit(extents, [&](const Rewrite& bytes) {
        packet = m_packets.rewriteHeaders(bytes, linkType, frame.originalSize - frame.size);
        if (!packet.isIp || !packet.fragment)
            return m_packets.rewritePayload(packet, bytes.part(packet.payload), payload);
        const net::Extents place = net::Located{bytes.in, extents}.part(packet.payload).where();
        if (packet.fragment->offset == 0 && !place.empty() && !m_datagramStarts.contains(place.front().offset)) {
            net::Packet start = packet;
            start.missing += UINT16_MAX;
            m_packets.rewritePayload(start, bytes.part(packet.payload), Start);
        }
    });
    if (frame.datagram == 0)
        return;
    packet.missing = m_store.assemblies[frame.datagram].missing;
    edit(m_store.extentsOf(frame.datagram),
         [&](const Rewrite& bytes) { m_packets.rewritePayload(packet, bytes, payload); });
}

net::Extents FrameRewriter::extentsOfFrame(FrameId frame) const
{
    return {{m_store.frames[frame].offset, m_store.frames[frame].size, frame}};
}

net::Extents FrameRewriter::extentsOfFrame(const index::EncapsulatedFrame& inner) const
{
    return inner.origin.segments != 0 ? m_store.extentsOf(inner.origin.segments)
                                      : net::Extents{{inner.frame.offset, inner.frame.size, inner.carrier}};
}

std::span<u8> FrameRewriter::outputAt(const net::Extent& extent)
{
    const index::StoredFrame& frame = m_store.frames[extent.frame];
    Bytes& bytes = m_batch[extent.frame];
    bytes.resize(frame.size);
    if (extent.offset < frame.offset || extent.offset + extent.size > frame.offset + frame.size)
        throw std::out_of_range("a part of a message lies outside its frame");
    return std::span(bytes).subspan(extent.offset - frame.offset, extent.size);
}

void FrameRewriter::edit(net::ExtentView extents, const std::function<void(const Rewrite&)>& rewrite)
{
    Bytes in;
    Bytes out;
    index::loadExtents(m_window, extents, in);
    for (const net::Extent& extent : extents)
        append(out, outputAt(extent));
    // If the file has shrunk, nothing is committed in the end.
    in.resize(out.size());
    rewrite({in, out});
    ByteView rest = out;
    for (const net::Extent& extent : extents) {
        std::ranges::copy(rest.first(extent.size), outputAt(extent).begin());
        rest = rest.subspan(extent.size);
    }
}

} // namespace reprowire::anonymize
