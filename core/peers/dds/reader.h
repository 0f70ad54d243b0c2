#pragma once

#include "core/net/received_bytes.h"
#include "core/peers/dds/rtps_sender.h"
#include "core/rtps/fragmented_sample.h"
#include "core/util/range_set.h"

#include <functional>
#include <map>
#include <utility>

namespace reprowire::peers::dds {

/// The reader's side of the RTPS protocol, for discovery and for user data.
class StatefulReader {
public:
    /// Gets each sample of a writer once and in order. The submessage has the whole payload, also if the sample came in
    /// fragments.
    using SampleCallback = std::function<void(const rtps::Submessage& data)>;

    StatefulReader(const RtpsSender& sender, rtps::EntityId ownEntity, bool reliable, SampleCallback onSample)
        : entity(ownEntity), m_sender(sender), m_reliable(reliable), m_onSample(std::move(onSample))
    {
    }

    void match(const rtps::Guid& writer, const net::Endpoint& locator, rtps::VendorId vendor);
    void unmatch(const std::function<bool(const rtps::Guid&)>& isGone);
    /// Takes any submessage of a writer, and ignores those that are not for this reader.
    void receive(const rtps::Submessage& submessage);
    /// Asks for a HEARTBEAT from each writer that has not sent one yet.
    void requestHeartbeats();
    /// Whether the writer has sent a HEARTBEAT, which shows that it has matched this reader. A best-effort reader
    /// gets none, so there a writer counts as soon as it is matched.
    bool hasHeardFrom(const rtps::Guid& writer) const;
    /// The count for the next ACKNACK or NACK_FRAG.
    u32 nextCount() { return ++m_count; }
    /// How many messages `withholdsAcknowledgements` has suppressed.
    u64 withheldCount() const { return m_withheld; }

    const rtps::EntityId entity;
    bool withholdsAcknowledgements = false;

private:
    /// A sample that waits for its other fragments, or for earlier samples.
    struct PendingSample {
        rtps::Submessage data{};
        /// The payload is absent while fragments are missing.
        std::optional<Bytes> payload{};
        rtps::FragmentedSample fragments{};
        net::ReceivedBytes fragmentBytes{};

        std::size_t size() const { return payload ? payload->size() : data.fragments.sampleSize; }
        /// Returns false if the writer has sent so many overlapping fragments that the sample must be given up.
        bool addFragments(const rtps::Submessage& submessage);
    };
    struct MatchedWriter {
        rtps::Guid guid;
        net::Endpoint locator;
        rtps::VendorId vendor;
        /// The first sequence number that has been neither delivered nor skipped.
        i64 next = 1;
        bool sentHeartbeat = false;
        std::map<i64, PendingSample> pending{};
        /// The sequence numbers that the reader does not wait for.
        RangeSet gaps{};
    };

    void store(MatchedWriter& writer, const rtps::Submessage& data) const;
    /// Returns false if the pending samples fill the buffer and are all more important than the new one.
    bool makeRoom(MatchedWriter& writer, i64 number, std::size_t size) const;
    void deliverInOrder(MatchedWriter& writer);
    void answerHeartbeat(const MatchedWriter& writer, const rtps::Submessage& heartbeat);
    void acknowledge(const MatchedWriter& writer, wire::Nodes submessages);

    const RtpsSender& m_sender;
    const bool m_reliable;
    const SampleCallback m_onSample;
    std::map<rtps::Guid, MatchedWriter> m_writers;
    u32 m_count = 0;
    u64 m_withheld = 0;
};

} // namespace reprowire::peers::dds
