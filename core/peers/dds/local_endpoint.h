#pragma once

#include "core/peers/dds/announcing.h"
#include "core/peers/dds/discovery.h"
#include "core/peers/varying_message.h"
#include "core/rtps/sample_decoder.h"
#include "core/rtps/wire_types.h"

namespace reprowire::peers::dds {

/// A participant sends HEARTBEATs and checks its leases at this period.
constexpr Nanoseconds heartbeatPeriod = 50 * millisecond;

/// In the order of the words of the `withhold` step. With `Everything`, the scenario speaks for the endpoints: they
/// send no ACKNACK, repair or HEARTBEAT of their own, and a composed DATA keeps its sequence number.
enum class Withheld : u8 { Nothing, Acknowledgements, Repairs, Everything };

/// What the endpoints of one participant share.
struct ParticipantState {
    ParticipantState(const PeerContext& peerContext, const Settings& settings);

    /// Null if the scenario has no definitions.
    const rtps::DdsTypeRegistry* ddsTypes() const;

    bool withholds(Withheld what) const { return withheld == what || withheld == Withheld::Everything; }

    const PeerContext& context;
    const RtpsSender sender;
    ParticipantDiscovery discovery;
    const u16 fragmentSize;
    /// Only turns TypeInformation into identifiers.
    rtps::WireTypes ownTypes;
    /// Counts the endpoints, to give each its own entity id.
    u32 endpointCount = 0;
    Withheld withheld = Withheld::Nothing;
};

/// The DDS writer or reader that a step creates. It announces itself, and matches the remote endpoints of its topic.
class LocalEndpoint {
public:
    LocalEndpoint(ParticipantState& participant, const Settings& settings, bool isWriter);
    LocalEndpoint(const LocalEndpoint&) = delete;
    virtual ~LocalEndpoint() = default;

    /// Takes any submessage that passes between a writer and a reader.
    virtual void receive(const rtps::Submessage& submessage) = 0;
    /// Runs once in each `heartbeatPeriod`.
    virtual void runPeriodicWork();
    /// Brings the matches up to date with discovery. The endpoint first announces itself anew, with another entity id,
    /// if another description lets it match more remote endpoints.
    void updateMatches();

    /// The remote endpoints that are known to have matched this one too.
    std::vector<rtps::Guid> confirmedMatches() const;
    /// Says why the endpoint makes no progress. The text is empty if no reason is known.
    virtual std::string problemText() const;
    /// Says why a remote endpoint of the topic does not match, or cannot use the samples. Empty if there is none.
    virtual std::string refusalText() const;
    /// How many messages of this endpoint the `withhold` step has suppressed.
    virtual u64 withheldCount() const = 0;
    const Settings& settings() const { return m_settings; }
    const std::string& topic() const { return m_topic; }
    rtps::EntityId entity() const { return m_guid.entity; }
    /// The entity id of the first matched endpoint, or 0 if there is none.
    rtps::EntityId firstMatchedEntity() const { return m_matches.empty() ? 0 : m_matches.begin()->first.entity; }

protected:
    virtual void match(const rtps::Guid& guid, const RemoteEndpoint& remote) = 0;
    /// Removes the matches that have ended, and applies the `withhold` step.
    virtual void finishUpdate(const std::function<bool(const rtps::Guid&)>& isGone) = 0;
    virtual bool hasHeardFrom(const rtps::Guid& remote) const = 0;

    /// The descriptions that the settings allow, the preferred one first. There is none while the endpoint must wait.
    virtual std::vector<EndpointDescription> descriptions() = 0;
    /// Runs when the endpoint has a new GUID and a new announcement.
    virtual void restartProtocol() = 0;
    /// Whether the present matches would lose nothing if they ended now.
    virtual bool mayRestart() const { return true; }

    /// Throws if the settings give no valid announcement, so that a dry run finds the mistake.
    void validate(const EndpointDescription& description) const;
    rtps::Announcement announcementOf(const rtps::Guid& guid, const EndpointDescription& description) const;
    bool isAnnounced() const { return m_guid.entity != 0; }
    /// The remote readers of a writer's topic, or the remote writers of a reader's topic.
    std::vector<std::pair<rtps::Guid, const RemoteEndpoint*>> partners() const;
    /// By the setting `keyed`, or else by the type. The result is absent if the step gives neither.
    std::optional<bool> isKeyed() const;

    ParticipantState& m_participant;
    const Settings m_settings;
    /// The definitions of the type that the step names. There may be none.
    const rtps::SampleTypes m_types;
    /// What remote endpoints decode from our announcement, including the parameters that the user has added.
    rtps::Announcement m_announcement;

private:
    /// The name to announce: "rt/odom" if the step names the ROS 2 topic "/odom".
    std::string wireTopic() const;
    rtps::Guid nextGuid(bool keyed) const;
    /// Empty if the two endpoints match.
    std::string conflictOf(const rtps::Announcement& own, const rtps::Guid& guid, const RemoteEndpoint& remote) const;
    std::size_t matchCountOf(const rtps::Announcement& own) const;
    void announceBestDescription();

    const bool m_isWriter;
    const std::string m_topic;
    /// The first three bytes of the entity id.
    u32 m_number;
    rtps::Guid m_guid;
    i64 m_announcementNumber = 0;
    /// The matched endpoints, each with the time at which its participant acknowledged our announcement.
    std::map<rtps::Guid, std::optional<Nanoseconds>> m_matches;
    /// Why the latest incompatible endpoint was refused. It outlasts that endpoint, unless another one matches.
    std::string m_refusal;
};

class LocalWriter final : public LocalEndpoint {
public:
    /// Something that the participant makes the writer do periodically. A period of 0 turns it off.
    struct Timer {
        Nanoseconds due = 0;
        Nanoseconds period = 0;
    };

    LocalWriter(ParticipantState& participant, const Settings& settings);

    /// Runs a `publish` step.
    void publish(const Settings& settings);
    /// Writes the next sample of the latest `publish` step.
    void writeNext();
    void receive(const rtps::Submessage& submessage) override;
    void runPeriodicWork() override;
    std::string problemText() const override;
    std::string refusalText() const override;
    /// Whether every reader has acknowledged every sample, and is not known to discard one.
    bool hasDeliveredAll() const { return m_protocol.isAcknowledged() && m_unreadable.empty(); }
    /// Announces the writer now, if it is still waiting to learn its readers.
    void stopWaiting();
    u64 withheldCount() const override { return m_protocol.withheldCount(); }
    StatefulWriter& protocol() { return m_protocol; }
    const StatefulWriter& protocol() const { return m_protocol; }

    Timer publishTimer;
    Timer livelinessTimer;

private:
    void match(const rtps::Guid& guid, const RemoteEndpoint& remote) override;
    void finishUpdate(const std::function<bool(const rtps::Guid&)>& isGone) override;
    bool hasHeardFrom(const rtps::Guid& remote) const override;
    std::vector<EndpointDescription> descriptions() override;
    void restartProtocol() override;
    bool mayRestart() const override { return m_protocol.isAcknowledged(); }

    std::vector<EndpointDescription> allowedDescriptions() const;
    bool prefersXcdr2() const;
    u8 ownDialect() const;
    VaryingMessage payloadOf(const Settings& settings) const;
    /// How the reader decodes what this writer announces. `type` is the writer's or the reader's.
    rtps::SampleDecoder decoderOf(const RemoteEndpoint& reader, const rtps::SampleType& type, bool keyOnly) const;
    std::optional<CacheChange> adaptTo(const rtps::Guid& reader, const CacheChange& change);

    ServedTypes::EnumFlags m_enumFlags;
    std::vector<EndpointDescription> m_descriptions;
    StatefulWriter m_protocol;
    bool m_waitsForReaders = true;
    /// How many more times the writer asks for the type of each matched reader. It is 0 once the type is known.
    std::map<rtps::Guid, int> m_typeRequestsLeft;
    /// Why a reader cannot use a sample that it was sent. Empty if there is no such sample.
    std::string m_unreadable;
    /// How a reader's type differs from ours, though it could decode the samples.
    std::string m_difference;
    /// These four describe the latest `publish` step.
    bool m_isAdaptable = false;
    std::string m_publishIdentity;
    std::optional<VaryingMessage> m_payload;
    u32 m_status = 0;
};

class LocalReader final : public LocalEndpoint {
public:
    LocalReader(ParticipantState& participant, const Settings& settings, StatefulReader::SampleCallback onSample);

    void receive(const rtps::Submessage& submessage) override;
    void runPeriodicWork() override;
    u64 withheldCount() const override { return m_protocol ? m_protocol->withheldCount() : 0; }
    /// Null while the reader waits for a writer to learn its type from.
    StatefulReader* protocol() { return m_protocol ? &*m_protocol : nullptr; }

private:
    void match(const rtps::Guid& guid, const RemoteEndpoint& remote) override;
    void finishUpdate(const std::function<bool(const rtps::Guid&)>& isGone) override;
    bool hasHeardFrom(const rtps::Guid& remote) const override
    {
        return m_protocol && m_protocol->hasHeardFrom(remote);
    }

    std::vector<EndpointDescription> descriptions() override;
    void restartProtocol() override;

    /// Whether the step leaves the type to the writers.
    bool lacksType() const { return !m_settings.has("type") || !isKeyed().has_value(); }
    void fetchTypeOfFirstWriter();
    rtps::Qos ownQos() const;
    rtps::Qos qosFollowing(std::span<const std::pair<rtps::Guid, const RemoteEndpoint*>> writers) const;

    const StatefulReader::SampleCallback m_onSample;
    std::optional<StatefulReader> m_protocol;
    int m_typeRequests = 0;
    /// The first writer's type has arrived, or its participant does not supply one.
    bool m_hasFetchedType = false;
};

} // namespace reprowire::peers::dds
