#include "core/net/segmented_frames.h"

namespace reprowire::net {

void SegmentedFrames::notePacket(const ModuleStatus& status)
{
    m_latest = status;
    const auto found = m_modules.find(status.device);
    if (found != m_modules.end() && (++found->second.counter != status.counter || found->second.pending.empty()))
        m_modules.erase(found);
}

std::optional<SegmentedFrames::JoinedFrame> SegmentedFrames::add(const InnerFrame& inner, const Extent& place)
{
    using enum InnerFrame::Segment;
    constexpr std::size_t mostSegments = 1024;
    constexpr std::size_t mostPending = 256;
    if (inner.segment == First) {
        if (m_modules.size() < mostPending) {
            Module& module = m_modules.try_emplace(m_latest.device, Module{m_latest.counter}).first->second;
            if (module.pending.size() < mostPending)
                module.pending[inner.interface] = {{place}, inner.missing};
        }
        return std::nullopt;
    }
    const auto module = m_modules.find(m_latest.device);
    auto entry = module == m_modules.end() ? decltype(Module::pending)::node_type()
                                           : module->second.pending.extract(inner.interface);
    if (inner.segment == Whole || (inner.segment == IntermediateOrWhole && !entry))
        return JoinedFrame{{place}, inner.missing};
    if (!entry || entry.mapped().extents.size() == mostSegments)
        return std::nullopt;
    JoinedFrame& frame = entry.mapped();
    if (frame.missing == 0)
        frame.extents.push_back(place);
    else
        frame.missing += place.size;
    frame.missing += inner.missing;
    if (inner.segment == Last)
        return std::move(frame);
    module->second.pending.insert(std::move(entry));
    return std::nullopt;
}

} // namespace reprowire::net
