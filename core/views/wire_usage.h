#pragma once

#include "core/views/directory.h"

namespace reprowire::views {

/// The bytes on the wire that a row accounts for, with the headers of all layers. The messages of one frame share it by
/// their sizes. A message also takes the earlier frames that carry only its fragments; `taken` gets their rows.
double wireBytesOf(const index::Snapshot& snapshot, index::RowId id, std::vector<index::RowId>* taken = nullptr);

/// Counts what each stream puts on the wire, with copies, repairs and acknowledgements. Over all rows of a capture, the
/// counts add up to the lengths of all frames.
class WireUsage {
public:
    /// The period over which the present rates of a live capture are measured.
    static constexpr Nanoseconds recentPeriod = 3 * second;

    /// What one node has sent for one stream along one flow.
    struct Transfer {
        StreamKey stream{};
        const NetworkNode* sender = nullptr;
        std::vector<const NetworkNode*> receivers{};
        bool isFromConsumer = false;
        double bytes = 0;
        /// Bytes per second in the last `recentPeriod` of the analysis.
        double recentRate = 0;
        std::optional<index::RowId> lastPayload{};
    };

    /// Rows must be added in capture order.
    void add(index::RowReader& reader, index::RowId id);

    bool contains(index::RowId id) const { return id < m_added.size() && m_added[id]; }
    /// In the order of their first rows.
    std::vector<Transfer> transfers(Directory& directory, const index::Snapshot& snapshot) const;

private:
    static constexpr i64 slicesPerPeriod = 6;
    static constexpr Nanoseconds slice = recentPeriod / slicesPerPeriod;

    struct Key {
        StreamKey stream{};
        rtps::Guid sender{};
        rtps::GuidPrefix receiver{};
        u32 flow = 0;
        bool isFromConsumer = false;

        u64 hash() const { return mixHash(mixHash(stream.hash(), sender.hash()), receiver.hash() + flow); }
        bool operator==(const Key&) const = default;
    };
    struct Count {
        struct Slice {
            i64 number = 0;
            double bytes = 0;
        };

        void add(Nanoseconds time, double more);

        Key key{};
        double bytes = 0;
        std::optional<index::RowId> lastPayload{};
        /// A ring of the latest slices of time. It has room for those that are newer than the analysis.
        std::array<Slice, 2 * slicesPerPeriod> recent{};
    };

    Count& countOf(const Key& key);

    std::vector<Count> m_counts;
    std::unordered_map<Key, std::size_t, net::Hash> m_positions;
    std::vector<bool> m_added;
    std::vector<MessagePart> m_parts;
};

} // namespace reprowire::views
