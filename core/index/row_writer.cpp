#include "core/index/row_writer.h"

namespace reprowire::index {

Row RowWriter::locate(Protocol protocol, const net::Located& message, std::size_t missing)
{
    const StoredFrame& frame = place.tapped ? store.tapped[store.tapped.size() - 1].frame : store.frames[place.frame];
    Row row{.frame = place.frame,
            .flow = place.flowId,
            .size = static_cast<u32>(message.bytes.size()),
            .cutOff = static_cast<u16>(std::min<std::size_t>(missing, UINT16_MAX)),
            .protocol = protocol};
    if (place.flow().transport == net::Transport::Udp) {
        row.assembly = frame.datagram;
        row.offset = static_cast<u32>(message.skip);
    } else if (const net::Extents where = message.where(); where.size() == 1 && where[0].frame == place.frame) {
        row.offset = static_cast<u32>(where[0].offset - frame.offset);
    } else {
        row.assembly = assemble(Assembly::Kind::TcpStream, where);
    }
    return row;
}

void RowWriter::add(Row row, std::string_view brokenRule)
{
    row.malformed = !brokenRule.empty();
    row.tapped = place.tapped;
    observer.onRow(place, row, brokenRule);
    place.row = store.rows.push(row) + 1;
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
