#pragma once

#include "core/analysis/report_builder.h"
#include <functional>

namespace reprowire::analysis {

/// Tracks the frames themselves: which traffic the capture sees, and what is broken below RTPS and SOME/IP.
class CaptureHealth {
public:
    /// Tells whether the sample in an incomplete datagram arrived later. `data` is absent if the first fragment is
    /// missing.
    using RecoveryTest = std::function<bool(const net::IpAddress& source, const std::optional<rtps::Submessage>& data)>;

    /// An IP datagram of which some fragments never arrived.
    struct IncompleteDatagram {
        Period period;
        std::vector<index::FrameId> frames;
        /// The sample that the datagram begins with.
        std::optional<rtps::Submessage> data;
    };

    explicit CaptureHealth(const index::Store& store) : m_store(store) {}

    /// Returns false for the second copy of a frame, which must not be counted again.
    bool addFrame(const FrameContext& frame);
    void addRow(const FrameContext& frame, const index::Row& row, std::string_view problem);
    const IncompleteDatagram& addIncomplete(const net::LostDatagram& datagram, ByteView head);

    Nanoseconds origin() const { return m_origin.value_or(0); }
    Coverage coverage(Nanoseconds quiet, u64 drops) const;
    void report(ReportBuilder& builder, const RecoveryTest& recovered) const;

private:
    struct FlowHealth {
        Moment first{};
        u32 messages = 0;
    };
    struct RecentFrame {
        u64 hash = 0;
        Moment at{};
    };

    using Hosts = std::pair<net::IpAddress, net::IpAddress>;

    bool isCopy(const FrameContext& frame);
    void reportDirections(ReportBuilder& builder) const;
    void reportFragments(ReportBuilder& builder, const Hosts& hosts, const std::vector<IncompleteDatagram>& datagrams,
                         const RecoveryTest& recovered) const;

    const index::Store& m_store;
    std::optional<Nanoseconds> m_origin;
    Period m_period;
    std::vector<FlowHealth> m_flows;
    static constexpr std::size_t recentCount = 1024;
    std::vector<RecentFrame> m_recent{recentCount};
    Evidence m_copies;
    Evidence m_cut;
    std::map<std::pair<net::IpAddress, std::string>, Evidence> m_malformed;
    std::map<Hosts, std::vector<IncompleteDatagram>> m_incomplete;
};

} // namespace reprowire::analysis
