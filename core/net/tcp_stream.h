#pragma once

#include "core/net/extent.h"
#include "core/net/packet.h"

#include <map>

namespace reprowire::net {

/// Tells a `TcpStream` where messages start and end, and takes the messages that it finds.
class Framer {
public:
    /// No header needs more bytes than this to give its message's size.
    static constexpr std::size_t headSize = 28;
    static constexpr std::size_t largestMessage = std::size_t{16} << 20;

    enum class Verdict : u8 { No, TooShort, Likely, Sure };
    struct Probe {
        Verdict verdict = Verdict::No;
        std::size_t size = 0;

        bool found() const { return verdict >= Verdict::Likely; }
    };

    virtual ~Framer() = default;
    /// Judges whether a message starts with these bytes. `atBoundary` says that the previous message ends just before
    /// them.
    virtual Probe probe(ByteView head, bool atBoundary) const = 0;
    /// How many bytes can be passed over quickly, because no message starts in them.
    virtual std::size_t skip(ByteView bytes) const = 0;
    /// Whether the stream is known to carry messages. If so, the search for them goes on after any amount of other
    /// bytes.
    virtual bool isExpected() const = 0;
    /// Reads earlier bytes back from the capture; the view lasts until the next call.
    virtual ByteView load(ExtentView extents) = 0;
    virtual void deliver(const Located& message, std::size_t missing) = 0;
};

/// Cuts one direction of a TCP connection into messages.
///
/// It never waits for a missing segment. Each unbroken run of bytes is cut into messages at once, and a message that
/// spans a hole is delivered when the hole is filled. So a message always belongs to the frame that completes it, and a
/// lost segment delays nothing.
class TcpStream {
public:
    void add(const TcpHeader& header, const Located& segment, std::size_t missing, Framer& framer);

private:
    struct StreamRange {
        i64 begin = 0;
        i64 end = 0;
    };
    /// Consecutive bytes that have arrived, but are not part of a delivered message yet.
    struct Run {
        i64 end = 0;
        Extents extents{};
        /// A message starts at the first byte of the run.
        bool aligned = false;
        /// For an aligned run: where that message ends, once its header has arrived.
        std::optional<i64> messageEnd{};
        /// For any other run: how far it has been searched, and the likely messages that are not confirmed yet.
        i64 searched = INT64_MIN;
        std::vector<StreamRange> candidates{};
    };
    using Runs = std::map<i64, Run>;
    /// The segment that is being added.
    struct Arrival {
        StreamRange span;
        const Located& segment;
        Framer& framer;
    };

    std::vector<StreamRange> markSeen(StreamRange span);
    bool contradictsEarlierBytes(const Arrival& arrival) const;
    Runs::iterator insert(StreamRange span, const Arrival& arrival);
    Runs::iterator cut(Runs::iterator run, const Arrival& arrival);
    Runs::iterator takeMessages(Runs::iterator run, const Arrival& arrival);
    std::optional<i64> findBoundary(Runs::iterator run, const Arrival& arrival);
    Runs::iterator restartAt(Runs::iterator run, i64 position, bool keepHead);
    void deliverCutMessage(Runs::iterator run, const Arrival& arrival);
    static ByteView view(Runs::iterator run, StreamRange span, const Arrival& arrival);
    static bool deliverIfWhole(const Arrival& arrival);

    std::optional<u32> m_initialSequence;
    /// Positions count from the first sequence number seen, without wrapping.
    std::optional<u32> m_origin;
    i64 m_latest = 0;
    /// The ranges that have arrived: the end of each, by its start.
    std::map<i64, i64> m_seen;
    Runs m_runs;
    std::vector<std::pair<StreamRange, Extents>> m_recent;
    std::size_t m_searchedInVain = 0;
    /// The stream seems to carry another protocol, so only segments that hold whole messages are taken.
    bool m_foreign = false;
};

} // namespace reprowire::net
