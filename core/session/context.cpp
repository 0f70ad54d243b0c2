#include "core/session/context.h"

#include <algorithm>
#include <map>

namespace reprowire::session {
namespace {

/// Chooses among one protocol's discovery messages, which it must be given in capture order.
class DiscoveryChoice {
public:
    DiscoveryChoice(index::RowId first, index::RowId last) : m_first(first), m_last(last) {}

    void consider(const index::DiscoveryRow& found)
    {
        if (found.subject.empty())
            return m_chosen.push_back(found.row);
        if (found.row > m_last && !found.explainsEarlierRows)
            return;
        const auto [entry, isNew] = m_outside.try_emplace(found.subject);
        if (found.row < m_first || (found.row > m_last && isNew))
            entry->second = found.row;
        else if (found.row <= m_last)
            m_chosen.push_back(found.row);
    }

    void appendTo(Rows& rows) const
    {
        rows.insert(rows.end(), m_chosen.begin(), m_chosen.end());
        for (const auto& [subject, row] : m_outside) {
            if (row)
                rows.push_back(*row);
        }
    }

private:
    index::RowId m_first;
    index::RowId m_last;
    Rows m_chosen;
    /// For each subject, the one row that is taken from before `m_first` or after `m_last`.
    std::map<std::string, std::optional<index::RowId>> m_outside;
};

} // namespace

Rows withDiscovery(const index::Snapshot& snapshot, Rows rows, CancelToken& token)
{
    std::sort(rows.begin(), rows.end());
    index::RowReader reader(snapshot);
    Rows all = rows;
    for (const index::ProtocolRecord& record : index::protocolRecords()) {
        Rows ofProtocol;
        std::copy_if(rows.begin(), rows.end(), std::back_inserter(ofProtocol),
                     [&](index::RowId id) { return snapshot.row(id).protocol == record.protocol; });
        if (ofProtocol.empty() || !record.findDiscovery)
            continue;
        DiscoveryChoice choice(rows.front(), rows.back());
        record.findDiscovery(reader, ofProtocol, token,
                             [&](const index::DiscoveryRow& found) { choice.consider(found); });
        choice.appendTo(all);
    }
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

Rows lastingDiscovery(const index::Snapshot& snapshot, index::RowId first, CancelToken& token)
{
    index::RowReader reader(snapshot);
    Rows all;
    for (const index::ProtocolRecord& record : index::protocolRecords()) {
        const Rows lasting = record.lastingDiscovery ? record.lastingDiscovery(reader, first, token) : Rows();
        all.insert(all.end(), lasting.begin(), lasting.end());
    }
    return all;
}

} // namespace reprowire::session
