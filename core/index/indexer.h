#pragma once

#include "core/index/frame_reader.h"
#include "core/index/stream_rows.h"
#include "core/net/module_clocks.h"
#include "core/net/segmented_frames.h"
#include "core/net/tcp_progress.h"
#include "core/util/lookup_cache.h"

#include <unordered_map>

namespace reprowire::index {

/// Turns the frames of a capture, in order, into the rows of a store.
class Indexer {
public:
    /// Reading stops at this many rows, well before a 32-bit index can overflow.
    static constexpr u32 mostRows = 500'000'000;

    /// Gives the number of the frame's capture point if its rows are upstream, and nothing otherwise.
    using UpstreamTest = std::function<std::optional<std::size_t>(const CapturePort&, const net::Flow&, Nanoseconds)>;

    Indexer(Store& store, DecodeRules rules, Overlap overlap, Observer& observer, UpstreamTest isUpstream = {});

    void add(const Batch& batch);
    /// Reports the datagrams and messages that are still incomplete.
    void finish();

private:
    void addFrame(const ParsedFrame& parsed);
    /// False if the packet completes no frame.
    bool addInnerFrames(const ParsedFrame& carrier);
    void addInnerFrame(const ParsedFrame& carrier, const net::InnerFrame& inner,
                       const net::SegmentedFrames::JoinedFrame& joined, Nanoseconds shift);
    /// `extents` say where the frame's bytes lie in the file.
    void addContent(const ParsedFrame& parsed, net::ExtentView extents);
    /// Returns false if the frame is not upstream.
    bool addUpstream(const ParsedFrame& parsed, net::ExtentView extents);
    void addFragment(const ParsedFrame& fragment, net::ExtentView extents);
    /// `carrier` holds the frame, or the IP datagram that the frame completes.
    void addRows(const ParsedFrame& parsed, const net::Located& carrier);
    void addTransport(const ParsedFrame& parsed, const net::Located& payload);

    void expire(Nanoseconds now);
    void reportLost(const net::LostDatagram& datagram);

    RowWriter m_writer;
    ProtocolTable m_protocols{m_writer};
    StreamRows m_streams{m_writer, m_protocols};
    net::Fragments m_fragments;

    struct FlowState {
        u32 id = 0;
        /// See `Recognizer::protocolOfDatagram`.
        Protocol proven = Protocol::Other;
        net::TcpProgress tcp{};
    };
    FlowState& stateOf(const net::Flow& flow);

    std::unordered_map<net::Flow, FlowState, net::Hash> m_flows{{net::Flow{}, FlowState{}}};
    /// Wireshark numbers the conversations of each transport on their own.
    std::map<net::Transport, u32> m_conversationCounts;
    LookupCache<net::Flow, FlowState> m_recentFlows;
    FlowState* m_flow = nullptr;
    const Batch* m_batch = nullptr;
    Nanoseconds m_lastExpiry = 0;
    net::ModuleClocks m_clocks;
    /// Where the current frame comes from, while `FrameContext::encapsulated` is set.
    FrameOrigin m_origin;
    net::SegmentedFrames m_segments;
    Bytes m_joinedFrame;
    Bytes m_datagram;

    UpstreamTest m_isUpstream;
    DecodeRules m_rules;
    /// Each capture point has its own reassembly for its upstream frames, so that a piece which is lost later does not
    /// complete a message at the receiver.
    std::map<std::size_t, std::unique_ptr<Indexer>> m_upstream;
    /// For such an indexer, the one that numbers the flows.
    Indexer* m_owner = nullptr;
};

} // namespace reprowire::index
