#pragma once

#include "core/index/prefetch.h"
#include "core/index/protocol.h"
#include "core/index/row_writer.h"

#include <concepts>
#include <tuple>

namespace reprowire::index {

/// The class that makes the rows of one protocol. These functions run for each frame, so they are called directly and
/// can be inlined. Everything that is needed only to read a row back is in its `record()`.
template <class Rows>
concept ProtocolRows = requires(Rows rows, ByteView bytes, std::size_t missing, bool flag, const net::Located& located,
                                std::vector<typename Rows::Part>& parts, Nanoseconds now) {
    {
        Rows::protocol
    } -> std::convertible_to<Protocol>;
    {
        Rows::record()
    } -> std::same_as<ProtocolRecord>;
    // How well a UDP datagram fits the protocol.
    {
        Rows::recognize(bytes, missing)
    } -> std::same_as<Confidence>;
    // Walks a datagram ahead of the indexer, and appends the parts that `addWalked` needs; `flag` says whether an
    // analysis or the groups of rows need all parts. If it returns false, the indexer calls `add` instead.
    {
        Rows::walkAhead(bytes, parts, flag)
    } -> std::same_as<bool>;
    // Whether a message starts at these bytes of a TCP stream; `flag` admits a header with one mistake.
    {
        Rows::probeStream(bytes, flag)
    } -> std::same_as<net::Framer::Probe>;
    // A quick test that must pass wherever `probeStream` finds a flawless header.
    {
        Rows::mayStartMessage(bytes)
    } -> std::same_as<bool>;
    // Adds the rows of a datagram, or of one message from a TCP stream.
    rows.add(located, missing);
    rows.addWalked(located, std::span<const typename Rows::Part>(parts));
    // Gives up unfinished messages that are too old.
    rows.expire(now);
};

/// Calls the right one of several `ProtocolRows`, with no indirect call.
template <ProtocolRows... AllRows>
class ProtocolDispatch {
    static_assert(sizeof...(AllRows) < mostProtocols);

    template <class Rows>
    struct PartsOf {
        std::vector<typename Rows::Part> items{};
    };
    template <class>
    using WriterFor = RowWriter&;

public:
    /// What `walkAhead` has found in the datagrams of one batch.
    using Parts = std::tuple<PartsOf<AllRows>...>;
    /// Where the parts of one datagram are in `Parts`.
    struct PartRange {
        u32 first = 0;
        u32 count = 0;
    };

    static std::array<ProtocolRecord, sizeof...(AllRows)> records() { return {AllRows::record()...}; }

    static Recognition recognize(ByteView datagram, std::size_t missing)
    {
        Recognition best;
        anyProtocol([&]<class Rows>() {
            if (const Confidence confidence = Rows::recognize(datagram, missing); confidence > best.confidence)
                best = {Rows::protocol, confidence};
            return best.confidence == Confidence::Certain;
        });
        return best;
    }

    /// Sets `range` if the indexer need not walk the datagram. It is a parameter for speed: to read a returned range
    /// from the stack, the processor must wait until all earlier writes have ended.
    static void walkAhead(Protocol protocol, ByteView datagram, Parts& parts, bool keepsAll,
                          std::optional<PartRange>& range)
    {
        withProtocol(protocol, [&]<class Rows>() {
            auto& items = std::get<PartsOf<Rows>>(parts).items;
            const std::size_t first = items.size();
            if (Rows::walkAhead(datagram, items, keepsAll))
                range = PartRange{static_cast<u32>(first), static_cast<u32>(items.size() - first)};
            // This is needed in addition to the prefetch that `clear` returns. That one alone gains nothing.
            prefetchSpareCapacity(items, items.size() - first);
        });
    }

    /// Empties the parts, and returns a prefetch for the memory that those of each protocol took. The next batch will
    /// probably need as much.
    static std::array<GradualPrefetch, sizeof...(AllRows)> clear(Parts& parts, std::size_t prefetchSteps)
    {
        const auto clearItems = [&](auto& items) {
            const GradualPrefetch prefetch(std::as_bytes(std::span(items)), prefetchSteps);
            items.clear();
            return prefetch;
        };
        return {clearItems(std::get<PartsOf<AllRows>>(parts).items)...};
    }

    /// Asks the `expected` protocol or, if that is `Other`, each protocol until one does not say no.
    static net::Framer::Probe probeStream(Protocol expected, ByteView head, bool lenient)
    {
        net::Framer::Probe found;
        anyProtocol([&]<class Rows>() {
            if (expected == Protocol::Other || expected == Rows::protocol)
                found = Rows::probeStream(head, lenient);
            return found.verdict != net::Framer::Verdict::No;
        });
        return found;
    }

    /// The first protocol that finds the header of a message there, even one with a mistake; or else `Other`.
    static Protocol protocolOfStream(ByteView head)
    {
        Protocol found = Protocol::Other;
        anyProtocol([&]<class Rows>() {
            if (Rows::probeStream(head, true).found())
                found = Rows::protocol;
            return found != Protocol::Other;
        });
        return found;
    }

    static bool mayStartMessage(ByteView bytes) { return (AllRows::mayStartMessage(bytes) || ...); }

    explicit ProtocolDispatch(RowWriter& writer) : m_rows(static_cast<WriterFor<AllRows>>(writer)...) {}

    /// Does nothing for `Protocol::Other`.
    void add(Protocol protocol, const net::Located& bytes, std::size_t missing)
    {
        withProtocol(protocol, [&]<class Rows>() { std::get<Rows>(m_rows).add(bytes, missing); });
    }

    void addWalked(Protocol protocol, const net::Located& datagram, const Parts& parts, PartRange range)
    {
        withProtocol(protocol, [&]<class Rows>() {
            const std::span all(std::get<PartsOf<Rows>>(parts).items);
            std::get<Rows>(m_rows).addWalked(datagram, all.subspan(range.first, range.count));
        });
    }

    void expire(Nanoseconds now) { (std::get<AllRows>(m_rows).expire(now), ...); }

private:
    /// Calls `test<Rows>()` for each protocol, until that returns true.
    template <class Test>
    static bool anyProtocol(const Test& test)
    {
        return (test.template operator()<AllRows>() || ...);
    }

    template <class Call>
    static void withProtocol(Protocol protocol, const Call& call)
    {
        anyProtocol([&]<class Rows>() {
            if (protocol == Rows::protocol)
                call.template operator()<Rows>();
            return protocol == Rows::protocol;
        });
    }

    std::tuple<AllRows...> m_rows;
};

} // namespace reprowire::index
