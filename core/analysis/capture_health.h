#pragma once

#include "core/analysis/report_builder.h"
#include <functional>

namespace reprowire::analysis {

/// Watches the frames themselves: what the capture sees, and what is broken below the two protocols.
class CaptureHealth {
public:
    /// Whether the sample that a lost datagram carried came whole later. Its start may be unknown.
    using Recovered = std::function<bool(const net::IpAddress& source, const std::optional<rtps::Submessage>& data)>;

    /// An IP datagram that never completed.
    struct Lost {
        Period period;
        std::vector<index::FrameId> frames;
        /// The sample that it begins with.
        std::optional<rtps::Submessage> data;
    };

    explicit CaptureHealth(const index::Store& store) : m_store(store) {}

    /// False for the second copy of a frame, which must not count again.
    bool addFrame(const FrameContext& place);
    void addRow(const FrameContext& place, const index::Row& row, std::string_view brokenRule);
    const Lost& addLost(const net::LostDatagram& datagram, ByteView head);

    Nanoseconds origin() const { return m_origin.value_or(0); }
    Coverage coverage(Nanoseconds quiet, u64 drops) const;
    void report(ReportBuilder& builder, const Recovered& recovered) const;

private:
    struct FlowState {
        Moment first{};
        u32 messages = 0;
    };
    struct Recent {
        u64 hash = 0;
        Moment at{};
    };

    using Hosts = std::pair<net::IpAddress, net::IpAddress>;

    bool isCopy(const FrameContext& place);
    void reportDirections(ReportBuilder& builder) const;
    void reportFragments(ReportBuilder& builder, const Hosts& hosts, const std::vector<Lost>& datagrams,
                         const Recovered& recovered) const;

    const index::Store& m_store;
    std::optional<Nanoseconds> m_origin;
    Period m_period;
    std::vector<FlowState> m_flows;
    static constexpr std::size_t recentCount = 1024;
    std::vector<Recent> m_recent{recentCount};
    Evidence m_copies;
    Evidence m_cut;
    std::map<std::pair<net::IpAddress, std::string>, Evidence> m_malformed;
    std::map<Hosts, std::vector<Lost>> m_lost;
};

} // namespace reprowire::analysis
