#pragma once

#include "core/index/frame_reader.h"
#include "core/index/stream_rows.h"
#include "core/util/lookup_cache.h"

namespace reprowire::index {

/// Turns the records of a capture, in order, into the rows of a store.
class Indexer {
public:
    /// Reading stops here, well before any column is full.
    static constexpr u32 mostRows = 500'000'000;

    Indexer(Store& store, DecodeRules rules, Overlap overlap, Observer& observer);

    void add(const Batch& batch);
    /// Reports what is still unfinished.
    void finish() { expire(INT64_MAX); }

private:
    void addFrame(const ParsedFrame& record);
    /// False if the TECMP packet holds no Ethernet frame.
    bool addTapped(const ParsedFrame& carrier);
    void addContent(const ParsedFrame& record);
    void addFragment(const ParsedFrame& record);
    void addRows(const StoredFrame& frame, const net::Located& carrier, u64 flowHash, std::string_view brokenRule);
    void addTransport(const net::Located& payload);

    void expire(Nanoseconds now);
    void reportLost(const net::LostDatagram& datagram);

    RowWriter m_writer;
    Recognizer m_recognizer;
    RtpsRows m_rtps{m_writer};
    SomeIpRows m_someIp;
    StreamRows m_streams{m_writer, m_recognizer, m_rtps, m_someIp};
    net::Fragments m_fragments;

    struct FlowState {
        u32 id = 0;
        bool provenSomeIp = false;
    };
    std::unordered_map<net::Flow, FlowState, net::Hash> m_flows{{net::Flow{}, FlowState{}}};
    LookupCache<net::Flow, FlowState> m_recentFlows;
    FlowState* m_flow = nullptr;
    Nanoseconds m_lastExpiry = 0;
    net::tecmp::Clocks m_clocks;
    net::tecmp::Origin m_origin;
    Bytes m_datagram;
    std::optional<std::span<const WalkedSubmessage>> m_submessages;
    std::span<const someip::Message> m_messages;
};

} // namespace reprowire::index
