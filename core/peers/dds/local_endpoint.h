#pragma once

#include "core/peers/dds/discovery.h"
#include "core/peers/varying_message.h"
#include "core/rtps/dds_type_registry.h"

namespace reprowire::peers::dds {

/// A participant sends HEARTBEATs and checks its leases at this period.
constexpr Nanoseconds heartbeatPeriod = 50 * millisecond;

/// In the order of the words of the `withhold` step.
enum class Withheld : u8 { Nothing, Acknowledgements, Repairs };

/// What the endpoints of one participant share.
struct ParticipantState {
    ParticipantState(const PeerContext& peerContext, const Settings& settings);

    /// Null if the scenario has no definitions.
    const rtps::DdsTypeRegistry* ddsTypes() const;

    const PeerContext& context;
    const RtpsSender sender;
    ParticipantDiscovery discovery;
    const u16 fragmentSize;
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
    /// Brings the matches up to date with discovery.
    void updateMatches();

    /// Counts the remote endpoints that are known to have matched this one too.
    u64 confirmedMatchCount() const;
    /// Says why the endpoint makes no progress. The text is empty if no reason is known.
    virtual std::string problemText() const;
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

    /// Gives the endpoint its GUID and announces it.
    void announce(std::string_view type, bool keyed, const rtps::Qos& qos);
    bool isAnnounced() const { return m_guid.entity != 0; }
    /// By the setting `keyed`, or else by the type. The result is absent if the step gives neither.
    std::optional<bool> isKeyed() const;

    ParticipantState& m_participant;
    const Settings m_settings;
    /// The definitions of the type that the step names. There may be none.
    const rtps::SampleTypes m_types;
    /// What remote endpoints decode from our announcement, including the parameters that the user has added.
    rtps::Announcement m_announcement;

private:
    bool accepts(const rtps::Guid& guid, const RemoteEndpoint& remote);

    const bool m_isWriter;
    const std::string m_topic;
    rtps::Guid m_guid;
    i64 m_announcementNumber = 0;
    /// The matched endpoints, each with the time at which its participant acknowledged our announcement.
    std::map<rtps::Guid, std::optional<Nanoseconds>> m_matches;
    /// Why the latest incompatible endpoint was refused.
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
    u64 withheldCount() const override { return m_protocol.withheldCount(); }
    StatefulWriter& protocol() { return m_protocol; }
    const StatefulWriter& protocol() const { return m_protocol; }

    Timer publishTimer;
    Timer livelinessTimer;

private:
    void match(const rtps::Guid& guid, const RemoteEndpoint& remote) override;
    void finishUpdate(const std::function<bool(const rtps::Guid&)>& isGone) override;
    bool hasHeardFrom(const rtps::Guid& remote) const override { return m_protocol.hasAnswered(remote); }

    StatefulWriter announceWriter();
    bool writesXcdr2() const;
    VaryingMessage payloadOf(const Settings& settings) const;

    StatefulWriter m_protocol;
    /// These three describe the latest `publish` step.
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

    void announceReader(std::string_view type, bool keyed, rtps::Qos qos);
    void followFirstWriter();
    rtps::Qos qosFollowing(const rtps::Announcement& writer) const;

    const StatefulReader::SampleCallback m_onSample;
    std::optional<StatefulReader> m_protocol;
    int m_typeRequests = 0;
};

} // namespace reprowire::peers::dds
