#include "core/transmit/discover_answers.h"

#include "core/analysis/discover_traffic.h"
#include "core/compose/framing.h"
#include "core/index/row_reader.h"
#include "core/index/rtps_protocol.h"
#include "core/rtps/building.h"
#include "core/rtps/message.h"
#include "core/rtps/ros.h"
#include "core/rtps/wire_types.h"
#include "core/rtps/xtypes.h"
#include "core/someip/message.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include <unordered_set>

namespace reprowire::transmit {

namespace {

std::string firstOf(const std::set<std::string>& names)
{
    constexpr std::size_t mostListed = 5;
    const std::vector<std::string> first(
        names.begin(), std::next(names.begin(), static_cast<long>(std::min(names.size(), mostListed))));
    return printable(joined(first, ", ")) + (names.size() > mostListed ? ", …" : "");
}

} // namespace

class DiscoverAnswers::Reader {
public:
    explicit Reader(const index::Snapshot& traffic) : m_traffic(traffic), m_rows(traffic) {}

    DiscoverAnswers read()
    {
        for (index::RowId id = 0; id < m_traffic.rowCount; ++id) {
            if (m_traffic.row(id).protocol == index::Protocol::Rtps)
                readRtps(id);
            else if (m_traffic.row(id).protocol == index::Protocol::SomeIp)
                readSd(id);
        }
        for (const auto& [content, id] : m_latestOffers)
            m_chosen.insert(id);
        for (const index::RowId id : m_chosen) {
            const ByteView bytes = m_rows.message(id);
            m_answers.m_messages.push_back(
                {m_traffic.flowOf(id), m_traffic.frameOf(id).time, {bytes.begin(), bytes.end()}});
        }
        m_answers.m_database = m_traffic.discoveryDatabase;
        m_answers.m_participants = m_participants.size();
        m_answers.m_services = m_services.size();
        checkParticipants();
        checkTypes();
        return std::move(m_answers);
    }

private:
    /// The announcements of one built-in writer.
    struct History {
        /// It is absent until a HEARTBEAT comes.
        std::optional<i64> last{};
        RangeSet settled{};
    };
    struct Remote {
        net::IpAddress address{};
        rtps::Announcement announcement{};
        bool hasLeft = false;
    };

    void readRtps(index::RowId id)
    {
        rtps::Visit visit([&](const rtps::Submessage& submessage, const rtps::Receiver& receiver) {
            if (submessage.valid && submessage.addressed && !analysis::isOfDiscover(receiver.source))
                take(id, submessage);
            else if (submessage.announcement && submessage.announcement->domain &&
                     analysis::isOfDiscover(receiver.source))
                m_joinedDomains.insert(*submessage.announcement->domain);
        });
        wire::Cursor cursor(m_rows.message(id));
        rtps::walkMessage(cursor, &visit);
        index::forEachSample(m_rows, id, [&](const rtps::Submessage& data, ByteView /*payload*/) {
            m_histories[data.writer].settled.add(data.number);
        });
    }

    void take(index::RowId id, const rtps::Submessage& submessage)
    {
        History& history = m_histories[submessage.writer];
        if (submessage.kind == rtps::Kind::Heartbeat) {
            history.last = submessage.last;
            history.settled.add({1, submessage.number - 1});
        } else if (submessage.kind == rtps::Kind::Gap) {
            history.settled.add({submessage.number, submessage.set.base - 1});
            for (const i64 number : submessage.set.members())
                history.settled.add(number);
        }
        const std::optional<rtps::Guid> subject = submessage.subject();
        if (!submessage.isData() || submessage.writer.entity == rtps::entity::livelinessWriter ||
            submessage.writer.entity == rtps::xtypes::requestWriter ||
            (subject && analysis::isOfDiscover(subject->prefix)))
            return;
        // A host of its own also logs the multicast samples that pass by.
        if (const auto* writer = m_traffic.discoveryDatabase->endpoint(submessage.writer);
            rtps::entity::isUser(submessage.writer.entity) && (!writer || writer->topic != rtps::ros::graphTopic))
            return;
        const rtps::FragmentRange& range = submessage.fragments;
        if (m_samples.emplace(submessage.writer, submessage.number, range.first, range.count, submessage.status).second)
            m_chosen.insert(id);
        if (submessage.writer.entity != rtps::entity::participantWriter || !subject)
            return;
        if (submessage.announcement && !submessage.removes())
            m_participants.try_emplace(subject->prefix,
                                       Remote{m_traffic.flowOf(id).source.address, *submessage.announcement});
        else if (const auto known = m_participants.find(subject->prefix); known != m_participants.end())
            known->second.hasLeft = submessage.removes();
    }

    void readSd(index::RowId id)
    {
        const ByteView bytes = m_rows.message(id);
        wire::Cursor cursor(bytes);
        const auto discovery = someip::walkMessage(cursor).discovery;
        if (!discovery)
            return;
        const net::IpAddress& sender = m_traffic.flowOf(id).source.address;
        if (cursor.errorCount() > 0) {
            m_malformedSenders.insert(sender.text());
            return;
        }
        for (const someip::Entry& entry : discovery->entries) {
            const std::tuple key(sender, entry.service, entry.instance, entry.major);
            if (entry.action() == someip::EntryAction::Offer)
                m_services.insert(key);
            else if (entry.action() == someip::EntryAction::StopOffer)
                m_services.erase(key);
            else
                continue;
            m_latestOffers[key] = id;
        }
    }

    bool hasAllOf(const rtps::Guid& writer)
    {
        const History& history = m_histories[writer];
        return history.last && (*history.last < 1 || history.settled.missing({1, *history.last}).empty());
    }

    void checkParticipants()
    {
        namespace bit = rtps::built_in_bit;
        std::map<std::string_view, std::pair<u64, std::set<std::string>>> byCause;
        for (const auto& [prefix, remote] : m_participants) {
            const rtps::DiscoveryDatabase::Participant* listed = m_traffic.discoveryDatabase->participant(prefix);
            const std::optional<u32> domain = listed ? listed->domain : std::nullopt;
            if (domain)
                m_answers.m_domains.insert(*domain);
            const u32 available = remote.announcement.builtInEndpoints.value_or(0);
            const bool hasWriters = (available & bit::publicationsWriter) != 0;
            const bool hasReaders = (available & bit::subscriptionsWriter) != 0;
            const bool isComplete = (!hasWriters || hasAllOf({prefix, rtps::entity::publicationsWriter})) &&
                                    (!hasReaders || hasAllOf({prefix, rtps::entity::subscriptionsWriter}));
            std::string_view cause;
            if (domain && !m_joinedDomains.empty() && !m_joinedDomains.contains(*domain))
                cause = translatable("they are in a domain that Discover has not joined");
            else if (remote.announcement.secure)
                cause = translatable("DDS Security may hide them");
            else if (!remote.announcement.domainTag.empty())
                cause = translatable("Discover cannot join a domain that has a tag");
            else if (!hasWriters && !hasReaders)
                cause = translatable("static discovery does not announce them");
            else if (!isComplete && !remote.hasLeft)
                cause = translatable("a firewall or another subnet may be in the way, or the duration is too short");
            else
                continue;
            ++byCause[cause].first;
            byCause[cause].second.insert(remote.address.text());
        }
        for (const auto& [cause, group] : byCause)
            m_answers.gaps.push_back(phrase("endpoints may be missing from {} at {}: {}",
                                            counted(group.first, "participant"), firstOf(group.second),
                                            translated(cause)));
        if (!m_malformedSenders.empty())
            m_answers.gaps.push_back(
                phrase("malformed SD messages from {} were left out", firstOf(m_malformedSenders)));
    }

    void checkTypes()
    {
        const rtps::DiscoveryDatabase& database = *m_traffic.discoveryDatabase;
        std::set<std::pair<std::optional<u32>, std::string>> topics;
        std::set<std::string> known;
        std::set<std::string> unanswered;
        std::set<std::string> undescribed;
        for (const auto& [guid, endpoint] : database.endpoints()) {
            if (analysis::isOfDiscover(guid.prefix) || !rtps::entity::isUser(guid.entity))
                continue;
            const rtps::DiscoveryDatabase::Participant* owner = database.participant(guid.prefix);
            topics.emplace(owner ? owner->domain : std::nullopt, endpoint.topic);
            const auto remote = m_participants.find(guid.prefix);
            const bool isServed =
                remote != m_participants.end() &&
                (remote->second.announcement.builtInEndpoints.value_or(0) & rtps::built_in_bit::typeRequestReader) != 0;
            if (database.types().complete(*endpoint.typeIds) || !database.types().installed(endpoint.type).empty())
                known.insert(endpoint.type);
            else
                (isServed && !database.types().missing(*endpoint.typeIds).empty() ? unanswered : undescribed)
                    .insert(endpoint.type);
        }
        std::erase_if(undescribed,
                      [&](const std::string& name) { return known.contains(name) || unanswered.contains(name); });
        m_answers.m_topics = topics.size();
        if (!unanswered.empty())
            m_answers.gaps.push_back(phrase("TypeLookup gave no complete answer for {}", firstOf(unanswered)));
        if (!undescribed.empty())
            m_answers.undescribedTypes =
                phrase("No participant describes {}, so the samples need definitions.", firstOf(undescribed));
    }

    using ServiceKey = std::tuple<net::IpAddress, u16, u16, u8>;

    const index::Snapshot& m_traffic;
    index::RowReader m_rows;
    DiscoverAnswers m_answers;
    std::set<index::RowId> m_chosen;
    /// The writer, the sequence number, the fragments and the status.
    std::set<std::tuple<rtps::Guid, i64, u32, u16, u32>> m_samples;
    std::map<rtps::Guid, History> m_histories;
    std::map<rtps::GuidPrefix, Remote> m_participants;
    std::map<ServiceKey, index::RowId> m_latestOffers;
    std::set<ServiceKey> m_services;
    std::set<u32> m_joinedDomains;
    std::set<std::string> m_malformedSenders;
};

DiscoverAnswers DiscoverAnswers::in(const index::Snapshot& traffic)
{
    return Reader(traffic).read();
}

capture::AddedFrames DiscoverAnswers::framesMissingIn(const index::Snapshot& capture, index::RowId first) const
{
    std::unordered_set<std::string_view> missing;
    std::unordered_set<std::size_t> sizes;
    for (const Message& message : m_messages) {
        missing.insert(asText(message.bytes));
        sizes.insert(message.bytes.size());
    }
    if (first < capture.rowCount) {
        index::RowReader reader(capture);
        for (index::RowId id = first; id < capture.rowCount; ++id) {
            if (capture.row(id).protocol != index::Protocol::Other && sizes.contains(capture.row(id).size))
                missing.erase(asText(reader.message(id)));
        }
    }
    capture::AddedFrames frames;
    for (const Message& message : m_messages) {
        Bytes frame;
        if (missing.contains(asText(message.bytes)) &&
            compose::FrameBuilder(compose::headersFor(message.flow)).frame(message.bytes, frame))
            frames.push_back({std::move(frame), "Added by Discover, which received it at " + dateText(message.time)});
    }
    return frames;
}

std::string DiscoverAnswers::summary() const
{
    return phrase("Discover found {} with {}, and {}.", counted(m_participants, "participant"),
                  counted(m_topics, "topic"), counted(m_services, "service"));
}

std::string DiscoverAnswers::unnamedWritersIn(const analysis::SystemRecords& records) const
{
    const auto count = std::ranges::count_if(records.endpoints, [&](const analysis::EndpointRecord& endpoint) {
        return endpoint.isWriter && !endpoint.announcement && !m_database->endpoint(endpoint.guid);
    });
    return count == 0
               ? ""
               : phrase("no answer names {} of the capture; the application may have ended or restarted since, or "
                        "it is in another domain or network",
                        counted(static_cast<u64>(count), "writer"));
}

} // namespace reprowire::transmit
