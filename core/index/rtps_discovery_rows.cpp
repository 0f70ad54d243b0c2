#include "core/index/rtps_discovery_rows.h"

#include "core/index/row_reader.h"
#include "core/index/rtps_protocol.h"
#include "core/rtps/payload.h"
#include "core/rtps/ros.h"
#include "core/rtps/xtypes.h"

#include <fmt/core.h>

namespace reprowire::index {
namespace {

/// Knows which participants and endpoints some rows are about, and so which announcements explain them.
class RtpsSubjects {
public:
    RtpsSubjects(RowReader& reader, std::span<const RowId> rows) : m_reader(reader)
    {
        const rtps::DiscoveryDatabase& database = *reader.snapshot().discoveryDatabase;
        rtps::Visit learn([&](const rtps::Submessage& submessage, const rtps::Receiver& receiver) {
            m_guids.insert(
                {{receiver.source, rtps::entity::participant}, {receiver.destination, rtps::entity::participant}});
            if (const rtps::DiscoveryDatabase::DiscoveredEndpoint* endpoint = database.endpointOf(submessage))
                m_topics.insert(endpoint->topic);
        });
        for (const RowId id : rows) {
            wire::Cursor cursor(reader.message(id));
            rtps::walkMessage(cursor, &learn);
        }
        for (const auto& [guid, endpoint] : database.endpoints()) {
            if (m_topics.contains(endpoint.topic))
                m_guids.insert({guid, {guid.prefix, rtps::entity::participant}});
        }
        for (const auto& [guid, endpoint] : database.endpoints()) {
            if (endpoint.topic == rtps::ros::graphTopic && rtps::entity::isWriter(guid.entity) &&
                m_guids.contains({guid.prefix, rtps::entity::participant}))
                m_graphWriters.emplace(guid, false);
        }
    }

    void visitAnnouncements(RowId id, const DiscoveryVisitor& visit)
    {
        rtps::Visit judge([&](const rtps::Submessage& submessage, const rtps::Receiver& receiver) {
            if (const std::optional<DiscoveryRow> found = announcementIn(id, submessage, receiver))
                visit(*found);
        });
        wire::Cursor cursor(m_reader.message(id));
        rtps::walkMessage(cursor, &judge);
    }

private:
    std::optional<DiscoveryRow> announcementIn(RowId id, const rtps::Submessage& data, const rtps::Receiver& receiver)
    {
        if (!data.isData())
            return std::nullopt;
        // Any TypeLookup reply may describe the type of these samples.
        if (data.writer.entity == rtps::xtypes::replyWriter && !m_topics.empty())
            return DiscoveryRow{id};
        if (m_graphWriters.contains(data.writer))
            return DiscoveryRow{id, "nodes of " + data.writer.text(), true};
        const rtps::entity::BuiltInTopic role = rtps::entity::roleOf(data.writer.entity);
        if (role == rtps::entity::BuiltInTopic::Other || role == rtps::entity::BuiltInTopic::Liveliness)
            return std::nullopt;
        // The subject of a fragmented announcement is not in this row, so all those of the participant are kept.
        if (data.kind == rtps::Kind::DataFrag && m_reader.snapshot().row(id).completesSample &&
            m_guids.contains({receiver.source, rtps::entity::participant}))
            return DiscoveryRow{id, fmt::format("{} {}", data.writer.text(), data.number), !data.removes()};
        const std::optional<rtps::Guid> subject = data.subject();
        // The first announcement is kept, because it must come before the sample that names the nodes.
        if (const auto writer = m_graphWriters.find(subject.value_or(rtps::Guid()));
            writer != m_graphWriters.end() && !std::exchange(writer->second, true))
            return DiscoveryRow{id};
        if (subject && m_guids.contains(*subject))
            return DiscoveryRow{id, subject->text() + (data.removes() ? " ends" : ""), !data.removes()};
        return std::nullopt;
    }

    RowReader& m_reader;
    std::set<rtps::Guid> m_guids;
    std::set<std::string> m_topics;
    /// The writers that name the ROS 2 nodes of the participants, and whether each has been announced yet.
    std::map<rtps::Guid, bool> m_graphWriters;
};

/// Follows the latest announcements of each participant, and whether its lease still runs.
class LatestAnnouncements {
public:
    explicit LatestAnnouncements(RowReader& reader) : m_reader(reader), m_snapshot(reader.snapshot()) {}

    /// Any message renews the lease of its sender.
    void renewLease(RowId row)
    {
        constexpr std::size_t prefixOffset = 8;
        const ByteView source = clip(m_reader.message(row), prefixOffset, rtps::headerSize - prefixOffset);
        if (const auto known = m_owners.find(rtps::GuidPrefix::from(source)); known != m_owners.end())
            known->second.lastMessage = m_snapshot.frameOf(row).time;
    }

    void add(RowId row)
    {
        forEachSample(m_reader, row,
                      [&](const rtps::Submessage& data, ByteView payload) { addSample(row, data, payload); });
    }

    /// The announcements of the participants that are alive at that time.
    std::vector<RowId> rowsAt(Nanoseconds time) const
    {
        std::vector<RowId> rows;
        for (const auto& [prefix, owner] : m_owners) {
            if (time - owner.lastMessage > owner.lease)
                continue;
            for (const auto& [subject, row] : owner.rows)
                rows.push_back(row);
        }
        return rows;
    }

private:
    /// A participant that has sent announcements.
    struct AnnouncingParticipant {
        Nanoseconds lastMessage = 0;
        Nanoseconds lease = 100 * second;
        /// By the entity that the row announces, or by a hash of the types that it describes.
        std::map<u64, RowId> rows{};
    };

    AnnouncingParticipant& keep(RowId row, const rtps::GuidPrefix& prefix, u64 subject)
    {
        AnnouncingParticipant& owner =
            m_owners.try_emplace(prefix, AnnouncingParticipant{m_snapshot.frameOf(row).time}).first->second;
        owner.rows[subject] = row;
        return owner;
    }

    void addSample(RowId row, rtps::Submessage data, ByteView payload)
    {
        if (rtps::entity::isUser(data.writer.entity)) {
            const rtps::DiscoveryDatabase::DiscoveredEndpoint* writer =
                m_snapshot.discoveryDatabase->endpoint(data.writer);
            if (writer && writer->topic == rtps::ros::graphTopic)
                keep(row, data.writer.prefix, u64{data.writer.entity} << 32);
            return;
        }
        if (data.writer.entity == rtps::xtypes::replyWriter) {
            // The hash leaves out the reply's header, because that holds the id of the request, which always differs.
            constexpr std::size_t replyHeaderSize = 32;
            keep(row, data.writer.prefix, std::hash<std::string_view>()(asText(clip(payload, replyHeaderSize))));
            return;
        }
        std::optional<rtps::Announcement> announcement;
        wire::Cursor cursor(payload);
        rtps::walkPayload(cursor, data, announcement);
        data.announcement = announcement ? &*announcement : nullptr;
        const std::optional<rtps::Guid> subject = data.subject();
        if (!subject)
            return;
        const bool ofParticipant = rtps::entity::roleOf(data.writer.entity) == rtps::entity::BuiltInTopic::Participants;
        if (data.removes() && ofParticipant) {
            m_owners.erase(subject->prefix);
        } else if (data.removes()) {
            m_owners[subject->prefix].rows.erase(subject->entity);
        } else if (announcement) {
            AnnouncingParticipant& owner = keep(row, subject->prefix, subject->entity);
            if (ofParticipant)
                owner.lease = announcement->lease.value_or(owner.lease);
        }
    }

    RowReader& m_reader;
    const Snapshot& m_snapshot;
    std::map<rtps::GuidPrefix, AnnouncingParticipant> m_owners;
};

} // namespace

void findRtpsDiscovery(RowReader& reader, std::span<const RowId> rows, CancelToken& token,
                       const DiscoveryVisitor& visit)
{
    RtpsSubjects subjects(reader, rows);
    for (RowId id = 0; id < reader.snapshot().rowCount && !token.cancelled; ++id) {
        if (reader.snapshot().row(id).protocol == Protocol::Rtps)
            subjects.visitAnnouncements(id, visit);
    }
}

std::vector<RowId> lastingRtpsDiscovery(RowReader& reader, RowId first, CancelToken& token)
{
    const Snapshot& snapshot = reader.snapshot();
    if (snapshot.rowCount == 0)
        return {};
    LatestAnnouncements announcements(reader);
    for (RowId row = 0; row < snapshot.rowCount && !token.cancelled; ++row) {
        if (snapshot.row(row).protocol != Protocol::Rtps)
            continue;
        announcements.renewLease(row);
        if (row < first)
            announcements.add(row);
    }
    return announcements.rowsAt(snapshot.frameOf(snapshot.rowCount - 1).time);
}

} // namespace reprowire::index
