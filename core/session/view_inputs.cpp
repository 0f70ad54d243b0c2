#include "core/session/view_inputs.h"

namespace reprowire::session {

namespace {

/// What decides the members of a sample.
std::string subjectOfSample(const index::Snapshot& snapshot, const index::Sample& sample)
{
    if (!sample.data)
        return fmt::format("{} {} {}", sample.stream.service, sample.stream.member, sample.header.type);
    const rtps::DiscoveryDatabase::DiscoveredEndpoint* writer = snapshot.discoveryDatabase->endpointOf(*sample.data);
    return writer ? writer->topic + '\n' + writer->type : sample.stream.writer.text();
}

} // namespace

index::RowId ReadProgress::advance(const index::Snapshot& snapshot, const Query& query)
{
    const bool readsFields = !query.filter.isBlank() || !query.scope.filter.value_or(filter::Filter()).isBlank();
    index::Snapshot before = std::exchange(m_read, snapshot);
    before.store = std::exchange(m_store, std::exchange(m_read.store, nullptr)).lock();
    const bool holds = readsFields ? before.readsLike(snapshot) : before.store == snapshot.store;
    return holds ? before.rowCount : 0;
}

MeasuredUsage::MeasuredUsage(Query query)
    : m_query{.filter = std::move(query.filter), .otherFrames = true, .period = query.period}
{
}

void MeasuredUsage::extend(const index::Snapshot& snapshot, CancelToken& token)
{
    const index::RowId from = m_progress.advance(snapshot, m_query);
    if (from == 0)
        m_usage = {};
    forEachMatch(snapshot, m_query, from, snapshot.rowCount, token,
                 [&](index::RowReader& reader, index::RowId id) { m_usage.add(reader, id); });
}

views::Measurement MeasuredUsage::measurement(const analysis::AnalysisResult& analysisResult,
                                              const index::Snapshot& snapshot, bool isLive) const
{
    return {analysisResult, snapshot, m_usage, !m_query.filter.isBlank(), m_query.period, isLive};
}

void SampleList::extend(const index::Snapshot& snapshot, CancelToken& token)
{
    const index::RowId from = m_progress.advance(snapshot, m_query);
    if (from == 0) {
        m_copies = {};
        m_places = std::make_shared<index::Column<index::SamplePlace>>();
        m_subjects.clear();
        m_streams.clear();
    }
    std::optional<std::pair<index::StreamKey, u8>> previous;
    const auto add = [&](const index::Sample& sample) {
        const bool isWanted = !sample.data || m_writers.empty() || m_writers.contains(sample.stream.writer);
        if (!isWanted || !m_copies.isFirst(snapshot, sample))
            return;
        m_places->push({sample.row, sample.position});
        const std::pair kind(sample.stream, sample.header.type);
        if (m_subjects.size() < 2 && std::exchange(previous, kind) != kind)
            m_subjects.insert(subjectOfSample(snapshot, sample));
        if (m_streams.size() < 2)
            m_streams.insert(
                {.kind = sample.stream.kind, .writer = sample.stream.writer, .server = sample.stream.server});
    };
    forEachMatch(snapshot, m_query, from, snapshot.rowCount, token,
                 [&](index::RowReader& reader, index::RowId id) { index::forEachUserSample(reader, id, add); });
}

views::SequenceDiagram sequenceOf(const analysis::AnalysisResult& analysisResult, const index::Snapshot& snapshot,
                                  const Query& query, views::SequenceBuilder::Options options, CancelToken& token)
{
    views::SequenceBuilder builder(analysisResult, options);
    forEachMatch(snapshot, query, 0, snapshot.rowCount, token,
                 [&](index::RowReader& reader, index::RowId id) { builder.add(reader, id); });
    return std::move(builder).finish();
}

} // namespace reprowire::session
