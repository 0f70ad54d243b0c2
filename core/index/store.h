#pragma once

#include "core/capture/frame.h"
#include "core/capture/source.h"
#include "core/index/column.h"
#include "core/net/extent.h"
#include "core/net/tcp_stream.h"
#include "core/net/tecmp.h"
#include "core/rtps/discovery_database.h"

namespace reprowire::index {

enum class Protocol : u8 { Other, Rtps, SomeIp };

/// Frames and rows count from 0 here; users see frame numbers from 1.
using FrameId = u32;
using RowId = u32;
/// 0 stands for none.
using AssemblyId = u32;

struct StoredFrame {
    u64 offset = 0;
    Nanoseconds time = 0;
    u32 size = 0;
    u32 originalSize = 0;
    u32 interface = 0;
    /// The IP payload that this fragment completes.
    AssemblyId datagram = 0;
};

/// Bytes joined from several frames.
struct Assembly {
    enum class Kind : u8 { IpDatagram, TcpStream, Segments, Sample };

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
    /// The message lies in this assembly or, with none, in the frame.
    AssemblyId assembly = 0;
    u32 offset = 0;
    u32 size = 0;
    /// Bytes that a snap length cut off; the largest value stands for any more.
    u16 cutOff = 0;
    Protocol protocol = Protocol::Other;
    bool malformed : 1 = false;
    bool completesSample : 1 = false;
    /// A Fast DDS TCP header comes first.
    bool framed : 1 = false;
    /// It lies in a frame that its own frame carries.
    bool tapped : 1 = false;

    std::size_t missing() const { return cutOff == UINT16_MAX ? net::Framer::largestMessage : cutOff; }
};

/// A sample that a DATA_FRAG completed.
struct Sample {
    RowId row = 0;
    u32 submessageOffset = 0;
    AssemblyId assembly = 0;
};

/// An Ethernet frame inside a TECMP packet. It has the number of that packet.
struct TappedFrame {
    FrameId carrier = 0;
    RowId firstRow = 0;
    StoredFrame frame{};
    net::tecmp::Origin origin{};
};

struct Comment {
    FrameId frame = 0;
    std::string text{};
};

/// Where every message of a capture lies. It holds no packet bytes. One thread appends, and any may read: whatever a
/// counted row refers to is there.
class Store {
public:
    explicit Store(std::shared_ptr<capture::Source> from);

    net::Extents extentsOf(AssemblyId assembly) const;
    /// The frames that hold the bytes of an assembly, in order.
    std::vector<FrameId> framesOf(AssemblyId assembly) const;
    /// The sample that the fragment at that offset in the row's message completes; 0 if it completes none.
    AssemblyId sampleCompletedBy(RowId row, std::size_t fragmentOffset) const;
    /// The first row of that frame or a later one.
    RowId firstRowFrom(FrameId frame) const;

    /// For a row that is `tapped`.
    const TappedFrame& tappedFrameOf(RowId id) const;

    /// A copy that stays as it is; the same one for as long as nothing new is learnt.
    std::shared_ptr<const rtps::DiscoveryDatabase> discoveryDatabase() const;
    /// The one that learns, for the thread that appends.
    const rtps::DiscoveryDatabase& learning() const { return m_discoveryDatabase; }
    void learn(const rtps::Submessage& data, const net::Endpoint& destination);

    const std::shared_ptr<capture::Source> source;
    Column<capture::Interface> interfaces;
    Column<StoredFrame> frames;
    Column<TappedFrame> tapped;
    Column<Row> rows;
    Column<net::Flow> flows;
    Column<Assembly> assemblies;
    Column<net::Extent> extents;
    Column<Sample> samples;
    Column<Comment> comments;

private:
    mutable std::mutex m_mutex;
    rtps::DiscoveryDatabase m_discoveryDatabase;
    mutable std::shared_ptr<const rtps::DiscoveryDatabase> m_copy;
};

/// Appends the bytes of the extents; fewer if the file has shrunk.
void loadExtents(capture::FileWindow& window, net::ExtentView extents, Bytes& out);

} // namespace reprowire::index
