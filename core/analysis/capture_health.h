#pragma once

#include "core/analysis/undecoded_traffic.h"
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

    /// Call this for every frame, before `addFrame`.
    void addTime(Nanoseconds time)
    {
        if (!m_origin) [[unlikely]] {
            m_origin = time;
            m_period = {time, time};
        }
        m_period = {std::min(m_period.begin, time), std::max(m_period.end, time)};
    }
    /// Returns false for the second copy of a frame, which must not be counted again.
    bool addFrame(const FrameContext& frame);
    void addRow(const FrameContext& frame, const index::Row& row, std::string_view problem);
    /// Call these before `addRow`, so that the finding about a malformed row can name the service and the part.
    void noteInvalid(const FrameContext& frame, const reprowire::someip::Message& message);
    void noteInvalid(const FrameContext& frame, const rtps::Submessage& submessage);
    /// Call this for a SOME/IP message that is cut off.
    void noteCut(const FrameContext& frame, const reprowire::someip::Message& message);
    void addModuleStatus(const FrameContext& frame, const net::ModuleStatus& status);
    const IncompleteDatagram& addIncomplete(const net::LostDatagram& datagram, ByteView head);

    Nanoseconds origin() const { return m_origin.value_or(0); }
    Coverage coverage(Nanoseconds quiet, u64 drops) const;
    void report(ReportBuilder& builder, const RecoveryTest& recovered) const;

private:
    struct FlowHealth {
        Moment first{};
        Nanoseconds lastMessage = 0;
        u32 messages = 0;
        /// The flow has only ARP requests so far. They are broadcast, so every port of a switch sees them.
        bool isBroadcast = false;
        bool isSeen = false;
        /// The frames in which the snap length may have cut off a whole message or an SD entry.
        u32 hidingFrames = 0;
        /// Some stacks give all packets the same IP id. Equal frames are then copies only if they come at once.
        enum class IpIds : u8 { Unknown, Constant, Changing } ipIds = IpIds::Unknown;
        u16 lastIpId = 0;
    };
    struct InvalidPart {
        RowId row = 0;
        std::optional<u16> service{};
        std::optional<u16> method{};
        /// The name of an RTPS submessage, or the groups around the wrong field of a SOME/IP message.
        std::string name{};
    };
    struct MalformedRows {
        std::string part{};
        Evidence evidence{};
    };
    /// The sender, the broken rule, the service and the method.
    using MalformedKey = std::tuple<net::IpAddress, std::string, std::optional<u16>, std::optional<u16>>;
    struct RecentFrame {
        u64 hash = 0;
        Moment at{};
    };

    using Hosts = std::pair<net::IpAddress, net::IpAddress>;

    bool isCopy(const FrameContext& frame);
    void noteOtherFrame(const FrameContext& frame);
    void addMalformed(const FrameContext& frame, std::string_view problem);
    void reportDrops(ReportBuilder& builder) const;
    void reportMalformed(ReportBuilder& builder) const;
    void reportOwnUnicast(ReportBuilder& builder) const;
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
    std::optional<InvalidPart> m_invalid;
    std::map<MalformedKey, MalformedRows> m_malformed;
    /// The latest counter of each capture module.
    std::map<u32, u16> m_moduleCounters;
    u64 m_missingModulePackets = 0;
    Evidence m_moduleGaps;
    Evidence m_moduleOverflows;
    std::map<Hosts, std::vector<IncompleteDatagram>> m_incomplete;
    UndecodedTraffic m_undecoded;
};

} // namespace reprowire::analysis
