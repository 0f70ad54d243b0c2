#pragma once

#include "core/rtps/submessage.h"
#include "core/wire/field_values.h"

/// Builds little-endian RTPS messages from typed values. Each function is defined beside the walk and the descriptors
/// of its structure.
namespace reprowire::rtps {

/// The bits of PID_BUILTIN_ENDPOINT_SET that simulated participants use.
namespace built_in_bit {
constexpr u32 spdpWriter = 1 << 0;
constexpr u32 spdpReader = 1 << 1;
constexpr u32 publicationsWriter = 1 << 2;
constexpr u32 publicationsReader = 1 << 3;
constexpr u32 subscriptionsWriter = 1 << 4;
constexpr u32 subscriptionsReader = 1 << 5;
constexpr u32 typeRequestWriter = 1 << 12;
constexpr u32 typeRequestReader = 1 << 13;
constexpr u32 typeReplyWriter = 1 << 14;
constexpr u32 typeReplyReader = 1 << 15;
} // namespace built_in_bit

struct EntityPair {
    EntityId writer = 0;
    EntityId reader = 0;
};

struct HeartbeatValues {
    SequenceNumber first = 1;
    SequenceNumber last = 0;
    u32 count = 1;
    bool final = false;
    bool liveliness = false;
};

struct DataValues {
    SequenceNumber number = 1;
    /// The whole payload, from its encapsulation header on.
    ByteView payload{};
    std::optional<Guid> keyHash{};
    /// The flags of PID_STATUS_INFO. If any is set, the payload is a key, and may be empty.
    u32 status = 0;
};

struct ParticipantValues {
    Guid guid{};
    u32 domain = 0;
    std::string name{};
    u32 builtInEndpoints = 0;
    /// For both discovery and user data.
    net::Endpoint locator{};
    Nanoseconds lease = 0;
};

/// Encodes a message. The functions below make its submessages.
Result<Bytes> makeMessage(const GuidPrefix& source, const wire::Nodes& submessages);
wire::Node makeInfoDestination(const GuidPrefix& destination);
wire::Node makeInfoTimestamp(Nanoseconds time);
wire::Node makeData(EntityPair entities, const DataValues& data);
/// A DATA_FRAG with one fragment of the payload. Fragments count from 1.
wire::Node makeDataFrag(EntityPair entities, const DataValues& data, u32 fragment, u16 size);
wire::Node makeHeartbeat(EntityPair entities, const HeartbeatValues& heartbeat);
wire::Node makeGap(EntityPair entities, SequenceNumber first, SequenceNumber last);
wire::Node makeAckNack(EntityPair entities, const NumberSet& missing, u32 count, bool final);
wire::Node makeNackFrag(EntityPair entities, SequenceNumber number, const NumberSet& missing, u32 count);

/// Encodes the payload of an SPDP or SEDP sample. If `more` is a tree of `walkDiscoveryParameters`, its parameters
/// come last.
Result<Bytes> makeDiscoveryPayload(wire::Nodes parameters, const wire::Node& more = {});
void walkDiscoveryParameters(wire::Cursor& cursor);
wire::Node makeParticipantGuid(const Guid& guid);
wire::Nodes makeParticipantParameters(const ParticipantValues& participant);
/// Announces the policies that are set, except for the lifespan, the time-based filter and the presentation.
/// `information` is a serialized TypeInformation, or empty.
wire::Nodes makeEndpointParameters(const Guid& guid, std::string_view topic, std::string_view type, const Qos& qos,
                                   ByteView information = {});
wire::Node makeEndpointGuid(const Guid& guid);

/// The leaves with which a typed payload starts. `walkSamplePayload` takes them and the sample's values.
wire::Nodes makeSampleHeader(std::string_view type, std::optional<u16> encapsulationId);
/// Takes a number, or a name such as CDR_BE.
Result<u16> parseEncapsulation(std::string_view text);

class DdsTypeRegistry;
/// `ddsTypes` may be null.
void walkSamplePayload(wire::Cursor& cursor, const DdsTypeRegistry* ddsTypes, Submessage::Content content);
namespace cdr {
struct CdrEncoding;
struct CdrLayout;
} // namespace cdr
/// The same, for a type that need not have a name. The encapsulation that the cursor reads must be that of `encoding`.
void walkSamplePayload(wire::Cursor& cursor, const cdr::CdrLayout& layout, cdr::CdrEncoding encoding);

/// The fields of a composed submessage that a participant fills in when it sends the submessage as its own. Those
/// that the submessage lacks are null.
struct SubmessageFields {
    Kind kind = Kind::Pad;
    wire::Node* writer = nullptr;
    wire::Node* reader = nullptr;
    wire::Node* number = nullptr;
    wire::Node* count = nullptr;
    wire::Node* payload = nullptr;
};
/// Returns false if the tree is not an RTPS message with a whole header.
bool setSourcePrefix(wire::Node& tree, const GuidPrefix& source);
std::vector<SubmessageFields> submessageFieldsOf(wire::Node& tree);

// The files that define the functions above share the following parts.

wire::Node makeSubmessage(Kind kind, wire::Nodes fields);
wire::Node makeSubmessage(Kind kind, EntityPair entities, wire::Nodes fields);
wire::Node* findCount(wire::Node& submessage);
wire::Node makeParameter(u16 id, wire::Nodes fields = {});
wire::Nodes makeInlineQos(const DataValues& data);
wire::Nodes makeQosParameters(const Qos& qos);
wire::Node makeLocator(const net::Endpoint& udp);
wire::Node makeDuration(const wire::WordPair& field, Nanoseconds duration);
wire::Node makeSequenceNumberSet(const NumberSet& set);
wire::Node makeFragmentNumberSet(const NumberSet& set);

} // namespace reprowire::rtps
