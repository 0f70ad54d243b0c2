#pragma once

#include "core/capture/frame.h"
#include "core/capture/source.h"
#include "core/index/column.h"
#include "core/index/row_group.h"
#include "core/net/dissector.h"
#include "core/net/extent.h"
#include "core/net/tcp_stream.h"
#include "core/rtps/discovery_database.h"

namespace reprowire::index {

/// The protocols whose messages are rows; see `ProtocolTable`. `Other` is a frame that completes no such message.
enum class Protocol : u8 { Other, Rtps, SomeIp };
/// A bound for arrays and bit sets that are indexed by `Protocol`.
constexpr std::size_t mostProtocols = 16;

/// Frames and rows count from 0 here; users see frame numbers from 1.
using FrameId = u32;
using RowId = u32;
/// The id 0 means that there is no assembly.
using AssemblyId = u32;

struct StoredFrame {
    u64 offset = 0;
    Nanoseconds time = 0;
    u32 size = 0;
    u32 originalSize = 0;
    u32 interface = 0;
    /// If the frame is the IP fragment that completes a datagram: the whole IP payload.
    AssemblyId datagram = 0;
};

/// Bytes joined from several frames.
struct Assembly {
    enum class Kind : u8 { IpDatagram, TcpStream, Segments, Sample, Frame };

    Kind kind = Kind::IpDatagram;
    u32 firstExtent = 0;
    u32 extentCount = 0;
    /// Bytes at the end that a snap length cut off.
    u32 missing = 0;
};

/// One protocol message, or one frame that completes none.
struct Row {
    FrameId frame = 0;
    u32 flow = 0;
    /// `offset` counts in this assembly or, if it is 0, in the frame.
    AssemblyId assembly = 0;
    u32 offset = 0;
    u32 size = 0;
    /// The number of bytes that a snap length cut off. UINT16_MAX means that many or more.
    u16 cutOff = 0;
    Protocol protocol = Protocol::Other;
    bool malformed : 1 = false;
    bool completesSample : 1 = false;
    /// The protocol's TCP framing header precedes the message, and counts in `offset` and `size`.
    bool framed : 1 = false;
    /// The row is from a frame that `frame` carries inside it; see `EncapsulatedFrame`.
    bool encapsulated : 1 = false;
    /// The row's frame is a TCP retransmission.
    bool retransmitted : 1 = false;
    /// The row was captured on its way, and a capture point nearer to its receiver is the one that counts.
    bool isUpstream : 1 = false;

    std::size_t missing() const { return cutOff == UINT16_MAX ? net::Framer::largestMessage : cutOff; }
};

/// A sample that a DATA_FRAG completed.
struct ReassembledSample {
    RowId row = 0;
    u32 submessageOffset = 0;
    AssemblyId assembly = 0;
};

/// How a frame is packed in the packet that carries it.
struct FrameOrigin {
    const net::Encapsulation* encapsulation = nullptr;
    /// The number of bytes from the start of the packet's payload to the start of the frame.
    u32 distance = 0;
    u16 linkType = 0;
    /// If the module has split the frame: its bytes. The frame's offset is then that of its last segment.
    AssemblyId segments = 0;
    /// The capture module, and its interface that received the frame.
    u32 device = 0;
    u32 port = 0;
};

/// Where a frame was captured: an interface of the file and, behind it, a port of a capture module.
struct CapturePort {
    u32 interface = 0;
    bool isOfModule = false;
    u32 device = 0;
    u32 port = 0;

    static CapturePort of(const StoredFrame& frame, const FrameOrigin* origin)
    {
        return origin ? CapturePort{frame.interface, true, origin->device, origin->port} : CapturePort{frame.interface};
    }
    auto operator<=>(const CapturePort&) const = default;
};

/// A frame that a capture module has put inside a packet. Users see it under the frame number of that packet.
struct EncapsulatedFrame {
    FrameId carrier = 0;
    RowId firstRow = 0;
    StoredFrame frame{};
    FrameOrigin origin{};
};

/// A response, and the request that it answers.
struct AnsweredRequest {
    RowId response = 0;
    RowId request = 0;
};

struct Comment {
    FrameId frame = 0;
    std::string text{};
};

class FirstCopyIndex;
class RowGrouper;

/// Records where every message of a capture lies. It holds no packet bytes. One thread appends while any other may
/// read. A row is appended after everything that it refers to, so a reader never meets a half-written row.
class Store {
public:
    /// Finding the groups of rows takes time, which pays only if a filter will use them.
    explicit Store(std::shared_ptr<capture::Source> from, bool withGroups = false);

    net::Extents extentsOf(AssemblyId assembly) const;
    /// The frames that hold the bytes of an assembly, in order.
    std::vector<FrameId> framesOf(AssemblyId assembly) const;
    /// The sample that the fragment at that offset in the row's message completes; 0 if it completes none.
    AssemblyId sampleCompletedBy(RowId row, std::size_t fragmentOffset) const;
    std::optional<RowId> requestAnsweredBy(RowId response) const;
    /// The first row whose frame is that one or a later one.
    RowId firstRowFrom(FrameId frame) const;

    /// The row must be `encapsulated`.
    const EncapsulatedFrame& encapsulatedFrameOf(RowId id) const;

    /// A copy that never changes. The same copy is returned until the database learns something new.
    std::shared_ptr<const rtps::DiscoveryDatabase> discoveryDatabase() const;
    /// The database itself, which changes. Only the thread that appends may use it.
    const rtps::DiscoveryDatabase& learning() const { return m_discoveryDatabase; }
    void learn(const rtps::Submessage& data, const net::Endpoint& destination);

    const std::shared_ptr<capture::Source> source;
    Column<capture::Interface> interfaces;
    Column<StoredFrame> frames;
    Column<EncapsulatedFrame> encapsulated;
    Column<Row> rows;
    /// One for each row, or none at all.
    Column<RowGroup> groups;
    Column<net::Flow> flows;
    /// For each flow: the number that Wireshark gives its conversation in `udp.stream` or `tcp.stream`.
    Column<u32> conversations;
    Column<Assembly> assemblies;
    Column<net::Extent> extents;
    Column<ReassembledSample> samples;
    Column<AnsweredRequest> answers;
    Column<Comment> comments;
    /// It is filled only when a filter or a column asks for it.
    const std::shared_ptr<FirstCopyIndex> firstCopies;
    /// Null if the rows get no groups. Only the thread that appends may use it.
    const std::shared_ptr<RowGrouper> grouper;

private:
    mutable std::mutex m_mutex;
    rtps::DiscoveryDatabase m_discoveryDatabase;
    mutable std::shared_ptr<const rtps::DiscoveryDatabase> m_copy;
};

/// Appends the bytes of the extents. If the file has shrunk, it appends fewer.
void loadExtents(capture::FileWindow& window, net::ExtentView extents, Bytes& out);

} // namespace reprowire::index
