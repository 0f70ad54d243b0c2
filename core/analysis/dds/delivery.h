#pragma once

#include "core/analysis/dds/reporter.h"

namespace reprowire::analysis::dds {

/// What became of a writer's samples on the way to one reader.
struct Outcome {
    RangeSet lost{};
    RangeSet repaired{};
    Distribution repairDelay{};
};

/// Finds loss, repairs and stalls, and marks them in the writer's lane.
class DeliveryJudge {
public:
    DeliveryJudge(DdsReporter& reporter, const Endpoint& writer) : m_reporter(reporter), m_writer(writer) {}

    /// `about` is the key of the item that findings go to.
    Outcome judge(const Endpoint& reader, const std::string& about);
    /// Judges what concerns no one reader, and adds the writer's lanes and figures to its item.
    void finish(SystemNodeId writerItem);

private:
    struct Loss {
        RangeSet numbers;
        Evidence evidence;
    };

    void collect(const Stream& stream, const std::vector<Hole>& holes, const RangeSet& excused, Loss& loss);
    void findBestEffortLoss(const Stream& stream, const Endpoint* reader, Loss& loss);
    void reportLoss(const Loss& loss, const Endpoint* reader, const std::string& about, bool reliable);
    void reportStall(const Link& link, const Endpoint& reader, const std::string& about);
    void reportUnseen(const Stream& stream);
    void reportIncomplete(const Stream& stream);
    void reportTiming(const Stream& stream);
    void report(const Rule& rule, const std::string& text, const Evidence& evidence, const Endpoint* reader = nullptr,
                const std::string& about = {});

    DdsReporter& m_reporter;
    const Endpoint& m_writer;
    bool m_hasReader = false;
    Outcome m_total;
    std::map<const Stream*, std::vector<Event>> m_marks;
};

/// The link between the two in the writer's present life, if there is one.
const Link* linkOf(const Endpoint& writer, const Endpoint& reader);
/// Whether samples have gone to an address at which the reader listens.
bool sendsTo(const Endpoint& writer, const Endpoint& reader);
/// Lost, repaired and the repair delay.
void describe(const Outcome& outcome, Properties& properties);

} // namespace reprowire::analysis::dds
