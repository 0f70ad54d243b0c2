#include "core/analysis/dds/pairs.h"

#include <unordered_set>

namespace reprowire::analysis::dds {

bool mayBeOfDifferentRuns(const EndpointRecord& writer, const EndpointRecord& reader)
{
    const auto isOfLaterRun = [](const EndpointRecord& found, const EndpointRecord& other) {
        return found.isOnlyInDiscover && other.isMissingInDiscover && other.first.time <= found.first.time;
    };
    return isOfLaterRun(writer, reader) || isOfLaterRun(reader, writer);
}

PeriodIndex possibleLivesOf(const std::vector<const EndpointRecord*>& endpoints)
{
    std::vector<Period> lives;
    std::ranges::transform(endpoints, std::back_inserter(lives), &EndpointRecord::possibleLife);
    return PeriodIndex(lives);
}

PairRecord pairOf(const EndpointRecord& writer, const EndpointRecord& reader, const rtps::ObservedMatch& observed)
{
    PairRecord pair{&writer, &reader};
    if (pair.hasKnownPolicies())
        pair.conflicts = conflictsOf(writer.qos(), reader.qos(), observed);
    return pair;
}

void forEachPair(const TopicRecord& topic, const std::function<void(const PairRecord&)>& visit)
{
    std::optional<PeriodIndex> lives;
    for (const EndpointRecord* writer : topic.writers) {
        for (const PairRecord* pair : writer->pairs)
            visit(*pair);
        if (!writer->hasGroupedPairs)
            continue;
        if (!lives)
            lives = possibleLivesOf(topic.readers);
        std::unordered_set<const EndpointRecord*> stored;
        for (const PairRecord* pair : writer->pairs)
            stored.insert(pair->reader);
        for (const u32 position : lives->overlapping(writer->possibleLife)) {
            const EndpointRecord& reader = *topic.readers[position];
            if (!stored.contains(&reader) && !mayBeOfDifferentRuns(*writer, reader))
                visit(pairOf(*writer, reader));
        }
    }
}

} // namespace reprowire::analysis::dds
