#include "core/index/store.h"

#include "core/index/first_copy_index.h"
#include "core/index/row_grouper.h"

#include <set>

namespace reprowire::index {

Store::Store(std::shared_ptr<capture::Source> from, bool withGroups)
    : source(std::move(from)),
      firstCopies(std::make_shared<FirstCopyIndex>()),
      grouper(withGroups ? std::make_shared<RowGrouper>() : nullptr)
{
    assemblies.push({});
    flows.push({});
    conversations.push(0);
}

net::Extents Store::extentsOf(AssemblyId assembly) const
{
    const Assembly& found = assemblies[assembly];
    net::Extents list;
    list.reserve(found.extentCount);
    for (u32 i = 0; i < found.extentCount; ++i)
        list.push_back(extents[found.firstExtent + i]);
    return list;
}

std::vector<FrameId> Store::framesOf(AssemblyId assembly) const
{
    std::set<FrameId> found;
    for (const net::Extent& extent : extentsOf(assembly))
        found.insert(extent.frame);
    return {found.begin(), found.end()};
}

AssemblyId Store::sampleCompletedBy(RowId row, std::size_t fragmentOffset) const
{
    const auto positionOf = [](const ReassembledSample& sample) {
        return std::pair(sample.row, std::size_t{sample.submessageOffset});
    };
    const std::pair wanted(row, fragmentOffset);
    const u32 index =
        samples.partitionPoint([&](const ReassembledSample& sample) { return positionOf(sample) < wanted; });
    return index < samples.size() && positionOf(samples[index]) == wanted ? samples[index].assembly : 0;
}

std::optional<RowId> Store::requestAnsweredBy(RowId response) const
{
    const u32 index = answers.partitionPoint([&](const AnsweredRequest& one) { return one.response < response; });
    return index < answers.size() && answers[index].response == response ? std::optional(answers[index].request)
                                                                         : std::nullopt;
}

const EncapsulatedFrame& Store::encapsulatedFrameOf(RowId id) const
{
    return encapsulated[encapsulated.partitionPoint([&](const EncapsulatedFrame& frame) {
        return frame.firstRow <= id;
    }) - 1];
}

RowId Store::firstRowFrom(FrameId frame) const
{
    return rows.partitionPoint([&](const Row& row) { return row.frame < frame; });
}

std::shared_ptr<const rtps::DiscoveryDatabase> Store::discoveryDatabase() const
{
    const std::lock_guard lock(m_mutex);
    if (!m_copy)
        m_copy = std::make_shared<rtps::DiscoveryDatabase>(m_discoveryDatabase);
    return m_copy;
}

void Store::learn(const rtps::Submessage& data, const net::Endpoint& destination)
{
    const std::lock_guard lock(m_mutex);
    if (m_discoveryDatabase.learn(data, destination))
        m_copy.reset();
}

void loadExtents(capture::FileWindow& window, net::ExtentView extents, Bytes& out)
{
    for (const net::Extent& extent : extents)
        append(out, window.view(extent.offset, extent.size));
}

} // namespace reprowire::index
