#include "core/session/context.h"

#include "core/rtps/message.h"
#include "core/rtps/xtypes.h"
#include "core/someip/message.h"

namespace reprowire::session {

namespace {

class Context {
public:
    Context(const index::Snapshot& snapshot, Rows rows)
        : m_snapshot(snapshot), m_reader(snapshot), m_rows(std::move(rows))
    {
        std::sort(m_rows.begin(), m_rows.end());
        m_first = m_rows.front();
        m_last = m_rows.back();
        for (const index::RowId id : m_rows)
            walk(id, [&](const auto&... parts) { learn(parts...); });
        for (const auto& [guid, endpoint] : snapshot.discoveryDatabase->endpoints()) {
            if (m_topics.contains(endpoint.topic))
                m_guids.insert({guid, {guid.prefix, rtps::entity::participant}});
        }
    }

    void consider(index::RowId id)
    {
        m_current = id;
        walk(id, [&](const auto&... parts) { judge(parts...); });
    }

    Rows take()
    {
        for (const auto& [key, row] : m_outside) {
            if (row)
                m_rows.push_back(*row);
        }
        std::sort(m_rows.begin(), m_rows.end());
        m_rows.erase(std::unique(m_rows.begin(), m_rows.end()), m_rows.end());
        return std::move(m_rows);
    }

private:
    template <class Visit>
    void walk(index::RowId id, const Visit& visit)
    {
        wire::Cursor cursor(m_reader.message(id));
        rtps::Visit visitor(visit);
        if (m_snapshot.row(id).protocol == index::Protocol::Rtps)
            rtps::walkMessage(cursor, &visitor);
        else if (m_snapshot.row(id).protocol == index::Protocol::SomeIp)
            visit(someip::walkMessage(cursor));
    }

    void learn(const rtps::Submessage& submessage, const rtps::Receiver& receiver)
    {
        m_guids.insert(
            {{receiver.source, rtps::entity::participant}, {receiver.destination, rtps::entity::participant}});
        if (const rtps::DiscoveryDatabase::Endpoint* endpoint = m_snapshot.discoveryDatabase->endpointOf(submessage))
            m_topics.insert(endpoint->topic);
    }

    void learn(const someip::Message& message)
    {
        if (!message.header.isDiscovery())
            m_services.insert(message.header.service);
    }

    void judge(const rtps::Submessage& data, const rtps::Receiver& receiver)
    {
        // Any reply may describe a type that these samples have.
        if (data.isData() && data.writer.entity == rtps::xtypes::replyWriter && !m_topics.empty())
            return m_rows.push_back(m_current);
        const rtps::entity::Role role = rtps::entity::roleOf(data.writer.entity);
        if (!data.isData() || role == rtps::entity::Role::Other || role == rtps::entity::Role::Liveliness ||
            (data.removes() && m_current > m_last))
            return;
        // What a fragmented announcement is about shows only when it is put together.
        if (data.kind == rtps::Kind::DataFrag && m_snapshot.row(m_current).completesSample &&
            m_guids.contains({receiver.source, rtps::entity::participant}))
            keep(fmt::format("{} {}", data.writer.text(), data.number));
        else if (const std::optional<rtps::Guid> subject = data.subject(); subject && m_guids.contains(*subject))
            keep(subject->text() + (data.removes() ? " ends" : ""));
    }

    void judge(const someip::Message& message)
    {
        if (!message.discovery)
            return;
        const net::Flow& flow = m_snapshot.flowOf(m_current);
        for (const someip::Entry& entry : message.discovery->entries) {
            const bool offers = entry.action() == someip::Action::Offer;
            if (m_services.contains(entry.service) && entry.action() != someip::Action::Find &&
                (offers || m_current <= m_last))
                keep(fmt::format("{} {} {}", someip::describe(entry), flow.source.text(),
                                 offers ? "" : flow.destination.text()));
        }
    }

    void keep(const std::string& key)
    {
        const auto [entry, added] = m_outside.try_emplace(key);
        if (m_current < m_first || (m_current > m_last && added))
            entry->second = m_current;
        else if (m_current <= m_last)
            m_rows.push_back(m_current);
    }

    const index::Snapshot& m_snapshot;
    index::RowReader m_reader;
    Rows m_rows;
    index::RowId m_first = 0;
    index::RowId m_last = 0;
    index::RowId m_current = 0;
    std::set<rtps::Guid> m_guids;
    std::set<std::string> m_topics;
    std::set<u16> m_services;
    /// For each thing that is announced, the one row to take from outside the span.
    std::map<std::string, std::optional<index::RowId>> m_outside;
};

} // namespace

Rows withDiscovery(const index::Snapshot& snapshot, Rows rows, CancelToken& token)
{
    if (rows.empty())
        return rows;
    Context context(snapshot, std::move(rows));
    for (index::RowId id = 0; id < snapshot.rowCount && !token.cancelled; ++id)
        context.consider(id);
    return context.take();
}

} // namespace reprowire::session
