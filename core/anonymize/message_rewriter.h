#pragma once

#include "core/anonymize/field_rewriter.h"
#include "core/index/row_reader.h"

namespace reprowire::anonymize {

/// Rewrites RTPS and SOME/IP messages, with their payloads.
class MessageRewriter {
public:
    MessageRewriter(const index::Snapshot& snapshot, Pseudonyms& pseudonyms);

    /// Call this first for every row that completes a sample. Names can span fragments, so discovery data is rewritten
    /// as a whole.
    void addFragmentedSamples(index::RowReader& reader, index::RowId id);
    /// `bytes` are those of the row, with their TCP framing. With `marksPayloads`, a blank payload is filled with a
    /// digest and not with zeros, so that it still differs from the one that a finding compares it with.
    void rewriteRow(const index::Row& row, const Rewrite& bytes, bool marksPayloads);
    /// For the start of a UDP payload that has no row: in an ICMP error, or in a datagram that lacks a fragment.
    void rewriteStartOfDatagram(const Rewrite& bytes, std::size_t missing);
    /// Keeps the header of a control message of Fast DDS, which has no row, so that the stream can still be followed.
    void rewriteStartOfSegment(const Rewrite& bytes);

private:
    using SampleKey = std::tuple<rtps::Guid, rtps::SequenceNumber, std::size_t>;

    void rewriteRtps(const Rewrite& message, std::size_t missing);
    void rewriteSomeIp(const Rewrite& messages, std::size_t missing);
    void rewriteFragments(const rtps::Submessage& data, const Rewrite& fragments);
    /// For the payload of a DATA, after the walk of its message.
    void rewritePayload(const rtps::Submessage& data, const Rewrite& payload);
    /// For a sample, or its start, that no walk has seen yet.
    void rewriteSample(const rtps::Submessage& data, const Rewrite& sample, std::size_t missing);
    bool rewriteGraph(const Rewrite& payload);
    void rewriteCallHeader(const rtps::Submessage& data, const Rewrite& payload);
    void blankOrKeep(const Rewrite& payload);
    void removeAddresses(std::span<u8> bytes) const;
    std::string_view topicOf(const rtps::Submessage& data) const;
    bool hasFields(const rtps::Submessage& data) const;

    const index::Snapshot& m_snapshot;
    Pseudonyms& m_pseudonyms;
    bool m_marksPayloads = false;
    /// The rewritten form of each fragmented sample that has fields. Every copy of a fragment takes its bytes from
    /// here.
    std::map<SampleKey, Bytes> m_samples;
    std::set<Bytes> m_addresses;
};

} // namespace reprowire::anonymize
