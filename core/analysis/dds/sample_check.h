#pragma once

#include "core/analysis/dds/reporter.h"
#include "core/analysis/dds/routes.h"

namespace reprowire::analysis::dds {

/// Finds the losses, repairs and stalls of one writer's samples, and marks them in the writer's lanes.
class SampleCheck {
public:
    SampleCheck(DdsReporter& reporter, const TrackedEndpoint& writer)
        : m_reporter(reporter), m_writer(writer), m_record(reporter.recordOf(writer))
    {
    }

    /// Call this once for each matched reader.
    Losses checkReader(const TrackedEndpoint& reader, const PairRecord& pair);
    /// Checks what concerns no single reader, and adds the lanes and the stream to the writer's record.
    void finish();

private:
    struct LostSamples {
        RangeSet numbers;
        Evidence evidence;
        /// The reader could ask for none of them.
        bool wereSkipped = false;
    };

    void collectLoss(const WriterStream& stream, const std::vector<Hole>& holes, const RangeSet& excused,
                     LostSamples& loss);
    void findBestEffortLoss(const WriterStream& stream, const TrackedEndpoint* reader, LostSamples& loss);
    void reportRepairs(const TrackedEndpoint& reader, const PairRecord& pair, const Evidence& repairs,
                       Nanoseconds wait);
    void reportLoss(const LostSamples& loss, const RecordRef& record, bool reliable);
    void checkStall(const WriterStream& stream, const TrackedEndpoint& reader, const PairRecord& pair);
    void checkUncaptured(const WriterStream& stream);
    void checkIncomplete(const WriterStream& stream);
    void checkIdentity(const WriterStream& stream);
    void checkLiveliness();
    void checkTiming(const WriterStream& stream);
    /// The number of the writer's life that the stream belongs to.
    std::string lifeOf(const WriterStream* stream) const;
    Lane& addLane(const Track& track);
    /// Adds a finding about the writer, or about a pair, in one life of the writer.
    template <class Values>
    Finding& add(Values values, const Evidence& evidence, const WriterStream* stream, const PairRecord* pair = nullptr);

    DdsReporter& m_reporter;
    const TrackedEndpoint& m_writer;
    EndpointRecord& m_record;
    bool m_hasReader = false;
    /// These three are the totals over all readers.
    RangeSet m_lost;
    RangeSet m_repaired;
    Distribution m_repairDelay;
    std::map<const WriterStream*, std::vector<Event>> m_marks;
};

} // namespace reprowire::analysis::dds
