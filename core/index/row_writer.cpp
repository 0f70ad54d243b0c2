#include "core/index/row_writer.h"

namespace reprowire::index {

void RowWriter::locate(Row& row, Protocol protocol, const net::Located& message, std::size_t missing)
{
    const EncapsulatedFrame* inner =
        context.encapsulated ? &store.encapsulated[store.encapsulated.size() - 1] : nullptr;
    const StoredFrame& frame = inner ? inner->frame : store.frames[context.frame];
    const bool isSegmented = inner && inner->origin.segments != 0;
    row.frame = context.frame;
    row.flow = context.flowId;
    row.size = static_cast<u32>(message.bytes.size());
    row.cutOff = static_cast<u16>(std::min<std::size_t>(missing, UINT16_MAX));
    row.protocol = protocol;
    if (context.flow().transport == net::Transport::Udp) {
        row.assembly = frame.datagram;
        row.offset = static_cast<u32>(message.skip);
    } else if (const net::Extents where = message.where();
               !isSegmented && where.size() == 1 && where[0].frame == context.frame) {
        row.offset = static_cast<u32>(where[0].offset - frame.offset);
    } else {
        row.assembly = assemble(Assembly::Kind::TcpStream, where);
    }
}

void RowWriter::add(Row&& row, std::string_view brokenRule)
{
    context.row = 1 + store.rows.push(std::move(row), [&](Row& stored) { complete(stored, brokenRule); });
}

void RowWriter::add(Protocol protocol, const net::Located& message, std::size_t missing, std::string_view brokenRule,
                    bool completesSample)
{
    context.row = 1 + store.rows.push({}, [&](Row& stored) {
        locate(stored, protocol, message, missing);
        stored.completesSample = completesSample;
        complete(stored, brokenRule);
    });
}

void RowWriter::complete(Row& row, std::string_view brokenRule)
{
    row.malformed = !brokenRule.empty();
    row.encapsulated = context.encapsulated;
    row.isUpstream = context.isUpstream;
    row.retransmitted = context.packet.isRetransmission;
    observer.onRow(context, row, brokenRule);
    if (store.grouper)
        store.groups.push(store.grouper->finish(context, row));
}

AssemblyId RowWriter::assemble(Assembly::Kind kind, net::ExtentView extents, std::size_t missing)
{
    const u32 first = store.extents.size();
    for (const net::Extent& extent : extents)
        store.extents.push(extent);
    return store.assemblies.push({kind, first, static_cast<u32>(extents.size()), static_cast<u32>(missing)});
}

void RowWriter::load(net::ExtentView extents, Bytes& into)
{
    into.clear();
    loadExtents(m_window, extents, into);
}

} // namespace reprowire::index
