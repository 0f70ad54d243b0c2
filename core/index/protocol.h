#pragma once

#include "core/index/snapshot.h"
#include "core/rtps/type_resolver.h"
#include "core/util/job.h"
#include "core/wire/cursor.h"

#include <nlohmann/json_fwd.hpp>

#include <array>
#include <functional>
#include <numeric>
#include <span>

namespace reprowire::index {

class RowReader;

/// What the walk of a message may know besides its bytes.
struct MessageContext {
    const DecodeSettings& settings;
    const rtps::DiscoveryDatabase& discoveryDatabase;
    rtps::TypeResolver& typeResolver;
    const net::Flow& flow;
};

/// A discovery message that explains some of the rows of an extract.
struct DiscoveryRow {
    RowId row = 0;
    /// What the message announces. A later message with the same subject replaces an earlier one. A message with no
    /// subject is always kept.
    std::string subject{};
    /// Whether it explains the extracted rows even if it comes after the last of them, as an Offer does.
    bool explainsEarlierRows = true;
};
using DiscoveryVisitor = std::function<void(const DiscoveryRow&)>;

/// Describes a protocol whose messages are rows. The members with a default are optional.
struct ProtocolRecord {
    Protocol protocol;
    /// The name in JSON and in Decode As rules: "someip".
    std::string_view key;
    /// The name that users see: "SOME/IP".
    std::string_view name;
    /// The first words of its fields' filter names: "someipsd" for `someipsd.entry.ttl`.
    std::vector<std::string_view> fieldPrefixes;
    /// The same for fields that a walk reports only together with the payload's values.
    std::vector<std::string_view> valuePrefixes{};

    /// "3 SOME/IP messages"
    std::string (*countText)(u64 messages);
    /// Walks one message, and leaves the cursor at the next. Without `withValues`, it may leave payloads as bytes.
    void (*walk)(wire::Cursor& cursor, const MessageContext& context, bool withValues);
    /// Walks one message, and returns one line of printable text.
    std::string (*summarize)(wire::Cursor& cursor, const MessageContext& context);
    /// The text of the Protocol column, if that depends on the message: "SOME/IP-SD".
    std::string_view (*nameOf)(ByteView message) = nullptr;

    /// The header that precedes the message in a row that is `framed`.
    std::size_t framingSize = 0;
    void (*walkFraming)(wire::Cursor& cursor) = nullptr;
    /// Corrects the header of a message that was joined from segments.
    void (*makeWhole)(Bytes& message) = nullptr;
    /// Walks the reassembled samples of a row that `completesSample`.
    void (*walkSamples)(RowReader& reader, RowId id, wire::Listener& listener, bool withValues) = nullptr;

    /// Adds the protocol's keys to the row's object in `dump --json`.
    void (*addJson)(nlohmann::ordered_json& object, RowReader& reader, RowId id) = nullptr;
    /// An object for each payload in the row. If the payload is decoded, it has "value", and may have "physical".
    std::vector<nlohmann::ordered_json> (*payloadValues)(RowReader& reader, RowId id) = nullptr;

    /// Visits, in capture order, the discovery messages that an extract of `rows` needs. `rows` are of this protocol.
    void (*findDiscovery)(RowReader& reader, std::span<const RowId> rows, CancelToken& token,
                          const DiscoveryVisitor& visit) = nullptr;
    /// The rows before `first` that a ring buffer must keep, because the later rows cannot be understood without them.
    std::vector<RowId> (*lastingDiscovery)(RowReader& reader, RowId first, CancelToken& token) = nullptr;
};

/// The number of rows of each protocol.
class RowCounts {
public:
    void add(Protocol protocol) { ++m_counts[static_cast<std::size_t>(protocol)]; }
    u64 of(Protocol protocol) const { return m_counts[static_cast<std::size_t>(protocol)]; }
    u64 total() const { return std::accumulate(m_counts.begin(), m_counts.end(), u64{0}); }
    u64 otherFrames() const { return of(Protocol::Other); }
    u64 messages() const { return total() - otherFrames(); }

private:
    std::array<u64, mostProtocols> m_counts{};
};

/// All records, in the order of `Protocol`.
std::span<const ProtocolRecord> protocolRecords();
/// Null for `Protocol::Other`.
const ProtocolRecord* recordOf(Protocol protocol);
/// "rtps", "someip" or "other"
std::string_view protocolKey(Protocol protocol);

} // namespace reprowire::index
