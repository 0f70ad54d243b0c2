#pragma once

#include "core/index/observer.h"
#include "core/util/lookup_cache.h"

#include <unordered_map>

namespace reprowire::index {

/// Finds the `RowGroup` of each row while it is indexed. The parts of a message are added one by one, and each leads
/// from the group so far to a narrower one.
class RowGrouper {
public:
    void add(const rtps::Submessage& submessage);
    void add(const someip::Message& message);
    /// Returns the group of the parts that were added, and starts the next row.
    RowGroup finish(const FrameContext& context, const Row& row);

private:
    struct Step {
        u32 from = 0;
        /// The protocol whose ids these are. `Other` marks the last step, which has the flow.
        Protocol protocol = Protocol::Other;
        std::array<u64, 4> ids{};

        u64 hash() const;
        bool operator==(const Step&) const = default;
    };
    void narrow(Protocol protocol, const std::array<u64, 4>& ids);
    void lower(RowGroup::Shared shared) { m_shared = std::min(m_shared, shared); }

    std::unordered_map<Step, u32, net::Hash> m_groups;
    LookupCache<Step, u32> m_recent;
    u32 m_id = 0;
    RowGroup::Shared m_shared = RowGroup::Shared::Subjects;
    Step m_latest;
};

} // namespace reprowire::index
