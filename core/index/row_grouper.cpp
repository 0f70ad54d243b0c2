#include "core/index/row_grouper.h"

namespace reprowire::index {

void RowGrouper::narrow(Protocol protocol, const Ids& ids)
{
    // Messages that mix many writers could make a new group for each row.
    constexpr std::size_t mostGroups = 1'000'000;
    if (m_shared == RowGroup::Shared::Nothing || m_latest.hasIds(protocol, ids))
        return;
    m_latest = {m_id, protocol, ids};
    if (m_groups.size() >= mostGroups && !m_groups.contains(m_latest)) [[unlikely]] {
        lower(RowGroup::Shared::Nothing);
        return;
    }
    m_id = m_recent.at(m_latest, [&]() -> u32& {
        return m_groups.try_emplace(m_latest, static_cast<u32>(m_groups.size() + 1)).first->second;
    });
}

[[gnu::noinline, gnu::flatten]] void RowGrouper::add(const rtps::Submessage& submessage)
{
    const auto& [writerPrefix, writer] = submessage.writer;
    const auto& [readerPrefix, reader] = submessage.reader;
    if (submessage.isOfVendor()) {
        lower(RowGroup::Shared::Nothing);
        return;
    }
    // Only the set of kinds counts, so the standard ones need no step of their own.
    if (const auto kind = static_cast<u8>(submessage.kind); kind < 64)
        m_kinds |= u64{1} << kind | u64{submessage.followsTimestamp} << static_cast<u8>(rtps::Kind::InfoTimestamp);
    else
        narrow(Protocol::Rtps, {UINT64_MAX, UINT64_MAX, submessage.followsTimestamp, kind});
    m_endsInSubmessage = submessage.cut;
    if (submessage.hasInlineDiscoveryData || (submessage.isData() && !rtps::entity::isUser(writer)))
        lower(RowGroup::Shared::Headers);
    if (submessage.addressed)
        narrow(Protocol::Rtps, {writerPrefix.high, u64{writerPrefix.low} << 32 | writer, readerPrefix.high,
                                u64{readerPrefix.low} << 32 | reader});
}

[[gnu::noinline, gnu::flatten]] void RowGrouper::add(const someip::Message& message)
{
    const someip::Header& header = message.header;
    if (!message.hasWholeHeader)
        lower(RowGroup::Shared::Nothing);
    if (header.isDiscovery())
        lower(RowGroup::Shared::Headers);
    narrow(Protocol::SomeIp, {header.service, header.method, header.type});
}

[[gnu::noinline, gnu::flatten]] RowGroup RowGrouper::finish(const FrameContext& context, const Row& row)
{
    // Other frames may quote a second packet, or lack the ports. A malformed message may lack any field.
    if (row.protocol == Protocol::Other || row.malformed)
        lower(RowGroup::Shared::Nothing);
    // The snap length may have left only the id of a submessage, which is then not added.
    if (row.protocol == Protocol::Rtps && row.cutOff > 0 && !m_endsInSubmessage)
        lower(RowGroup::Shared::Nothing);
    // A flow does not tell an IPv4 address from its IPv6-mapped form, but the EtherType does.
    narrow(Protocol::Other, {u64{row.flow} << 16 | context.packet.etherType, std::exchange(m_kinds, 0),
                             static_cast<u8>(row.protocol), static_cast<u8>(m_shared)});
    m_endsInSubmessage = false;
    m_latest = {};
    RowGroup group{};
    group.id = std::exchange(m_id, 0) & 0x3FFF'FFFFU;
    group.shared = std::exchange(m_shared, RowGroup::Shared::Subjects);
    return group;
}

} // namespace reprowire::index
