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
    using Ids = std::array<u64, 4>;
    struct Step {
        u32 from = 0;
        /// The protocol whose ids these are. `Other` marks the last step, which has the flow.
        Protocol protocol = Protocol::Other;
        Ids ids{};

        u64 hash() const
        {
            return mixHash(mixHash(ids[0] + from, ids[1]), mixHash(ids[2] + static_cast<u8>(protocol), ids[3]) * 3);
        }
        /// Comparing the arrays would call memcmp, whose wide reads wait for the single writes just before.
        bool hasIds(Protocol ofProtocol, const Ids& others) const
        {
            return protocol == ofProtocol && ids[0] == others[0] && ids[1] == others[1] && ids[2] == others[2] &&
                   ids[3] == others[3];
        }
        bool operator==(const Step& other) const { return from == other.from && hasIds(other.protocol, other.ids); }
    };
    void narrow(Protocol protocol, const Ids& ids);
    void lower(RowGroup::Shared shared) { m_shared = std::min(m_shared, shared); }

    std::unordered_map<Step, u32, net::Hash> m_groups;
    LookupCache<Step, u32> m_recent;
    u32 m_id = 0;
    RowGroup::Shared m_shared = RowGroup::Shared::Subjects;
    Step m_latest;
    /// A bit for each kind of submessage that the row has.
    u64 m_kinds = 0;
    bool m_endsInSubmessage = false;
};

} // namespace reprowire::index
