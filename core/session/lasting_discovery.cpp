#include "core/session/lasting_discovery.h"

#include "core/rtps/message.h"
#include "core/rtps/payload.h"
#include "core/rtps/ros.h"
#include "core/rtps/xtypes.h"

namespace reprowire::session {

namespace {

struct Participant {
    Nanoseconds heard = 0;
    Nanoseconds lease = 100 * second;
    /// By what they announce, or by a hash of the types that they hold.
    std::map<u64, index::RowId> rows{};
};

class Sieve {
public:
    explicit Sieve(const index::Snapshot& snapshot) : m_snapshot(snapshot), m_reader(snapshot) {}

    void add(index::RowId row, bool goes)
    {
        constexpr std::size_t prefixOffset = 8;
        const ByteView source = clip(m_reader.message(row), prefixOffset, rtps::headerSize - prefixOffset);
        if (const auto known = m_all.find(rtps::GuidPrefix::from(source)); known != m_all.end())
            known->second.heard = m_snapshot.frameOf(row).time;
        if (goes)
            m_reader.forEachSample(row,
                                   [&](const rtps::Submessage& data, ByteView payload) { take(row, data, payload); });
    }

    Rows rows(Nanoseconds since) const
    {
        Rows all;
        for (const auto& [prefix, participant] : m_all) {
            for (const auto& [key, row] : participant.rows) {
                if (since - participant.heard <= participant.lease)
                    all.push_back(row);
            }
        }
        return all;
    }

private:
    void take(index::RowId row, rtps::Submessage data, ByteView payload)
    {
        const auto keep = [&](const rtps::GuidPrefix& owner, u64 key) -> Participant& {
            Participant& participant =
                m_all.try_emplace(owner, Participant{m_snapshot.frameOf(row).time}).first->second;
            participant.rows[key] = row;
            return participant;
        };
        if (rtps::entity::isUser(data.writer.entity)) {
            const rtps::DiscoveryDatabase::Endpoint* writer = m_snapshot.discoveryDatabase->endpoint(data.writer);
            if (writer && writer->topic == rtps::ros::graphTopic)
                keep(data.writer.prefix, u64{data.writer.entity} << 32);
            return;
        }
        if (data.writer.entity == rtps::xtypes::replyWriter) {
            // The request's id comes first, and differs each time.
            constexpr std::size_t replyHeader = 32;
            keep(data.writer.prefix, std::hash<std::string_view>()(asText(clip(payload, replyHeader))));
            return;
        }
        std::optional<rtps::Announcement> said;
        wire::Cursor cursor(payload);
        rtps::walkPayload(cursor, data, said);
        data.announcement = said ? &*said : nullptr;
        const std::optional<rtps::Guid> subject = data.subject();
        const bool ofParticipant = rtps::entity::roleOf(data.writer.entity) == rtps::entity::Role::Participants;
        if (subject && data.removes() && ofParticipant) {
            m_all.erase(subject->prefix);
        } else if (subject && data.removes()) {
            m_all[subject->prefix].rows.erase(subject->entity);
        } else if (subject && said) {
            Participant& owner = keep(subject->prefix, subject->entity);
            owner.lease = ofParticipant ? said->lease.value_or(owner.lease) : owner.lease;
        }
    }

    const index::Snapshot& m_snapshot;
    index::RowReader m_reader;
    std::map<rtps::GuidPrefix, Participant> m_all;
};

} // namespace

Rows lastingDiscovery(const index::Snapshot& snapshot, index::RowId first, CancelToken& token)
{
    Sieve sieve(snapshot);
    for (index::RowId row = 0; row < snapshot.rowCount && !token.cancelled; ++row) {
        if (snapshot.row(row).protocol == index::Protocol::Rtps)
            sieve.add(row, row < first);
    }
    return snapshot.rowCount == 0 ? Rows() : sieve.rows(snapshot.frameOf(snapshot.rowCount - 1).time);
}

} // namespace reprowire::session
