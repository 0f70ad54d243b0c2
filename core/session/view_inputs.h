#pragma once

#include "core/index/samples.h"
#include "core/session/listing.h"
#include "core/views/sequence.h"
#include "core/views/stream_table.h"

/// Feeds the rows that pass a query to the views. A filter that cannot test a row throws its `filter::MatchError`.
namespace reprowire::session {

/// Remembers up to which row a query has been applied, so that a view of a growing capture reads only the new rows.
class ReadProgress {
public:
    /// Returns the first row that has not been read. That is 0 if the earlier rows may now give another result.
    index::RowId advance(const index::Snapshot& snapshot, const Query& query);

private:
    /// It does not keep the capture open.
    std::weak_ptr<const index::Store> m_store;
    index::Snapshot m_read;
};

/// The bytes on the wire of the rows that pass the filter and the period. The query's scope is not applied, because the
/// graph and the table of streams show a selection among the rest.
class MeasuredUsage {
public:
    explicit MeasuredUsage(Query query = {});

    /// After a cancelled call, the object must not be used again.
    void extend(const index::Snapshot& snapshot, CancelToken& token);
    views::Measurement measurement(const analysis::AnalysisResult& analysisResult, const index::Snapshot& snapshot,
                                   bool isLive = false) const;

private:
    Query m_query;
    ReadProgress m_progress;
    views::WireUsage m_usage;
};

/// The first copy of each sample in the rows that pass a query.
class SampleList {
public:
    /// Unless `writers` is empty, the DDS samples of other writers are left out. One message can carry several topics.
    explicit SampleList(Query query = {}, std::set<rtps::Guid> writers = {})
        : m_query(std::move(query)), m_writers(std::move(writers))
    {
    }

    /// After a cancelled call, the object must not be used again.
    void extend(const index::Snapshot& snapshot, CancelToken& token);

    const std::set<rtps::Guid>& writers() const { return m_writers; }
    index::SamplePlaces places() const { return {m_places, m_places ? m_places->size() : 0}; }
    /// Whether all samples are of one topic, or of one event, and so have the same members.
    bool isUniform() const { return m_subjects.size() == 1; }
    bool hasSeveralSenders() const { return m_streams.size() > 1; }

private:
    Query m_query;
    std::set<rtps::Guid> m_writers;
    ReadProgress m_progress;
    index::FirstCopies m_copies;
    std::shared_ptr<index::Column<index::SamplePlace>> m_places;
    /// These two keep at most two entries, which is enough to know that there are several.
    std::set<std::string> m_subjects;
    std::set<index::StreamKey> m_streams;
};

views::SequenceDiagram sequenceOf(const analysis::AnalysisResult& analysisResult, const index::Snapshot& snapshot,
                                  const Query& query, views::SequenceBuilder::Options options, CancelToken& token);

} // namespace reprowire::session
