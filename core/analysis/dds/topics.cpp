#include "core/analysis/dds/discovery_steps.h"
#include "core/analysis/dds/findings.h"
#include "core/analysis/dds/sample_check.h"
#include "core/analysis/dds/sample_steps.h"

namespace reprowire::analysis::dds {
namespace {

struct TopicEndpoints {
    std::vector<const TrackedEndpoint*> writers;
    std::vector<const TrackedEndpoint*> readers;
};

/// Whether Discover has found one endpoint outside the capture, while the other one's participant did not answer. The
/// two may then belong to different runs of the system.
bool mayBeOfLaterRun(const TrackedEndpoint& found, const TrackedEndpoint& other)
{
    return found.isFoundByDiscover && !found.owner->seenOnWire && !other.owner->answeredDiscover &&
           !other.isFoundByDiscover && other.first.time <= found.first.time;
}

/// Pairs the writers and readers of one topic, and reports the pairs that conflict.
class TopicCheck {
public:
    TopicCheck(DdsReporter& reporter, const TopicEndpoints& topic) : m_reporter(reporter), m_topic(topic) {}

    void run(TopicRecord& record)
    {
        for (const TrackedEndpoint* writer : m_topic.writers) {
            record.writers.push_back(&m_reporter.recordOf(*writer));
            addWriter(*writer);
        }
        for (const TrackedEndpoint* reader : m_topic.readers)
            record.readers.push_back(&m_reporter.recordOf(*reader));
        checkOwnership(m_reporter, m_topic.writers);
        record.hasOnlyMismatches = m_matched.empty() && !m_mismatches.empty();
        if (!m_mismatches.empty())
            reportMismatches();
        accountForDeliveries();
    }

private:
    struct Mismatch {
        const PairRecord* pair = nullptr;
        Evidence evidence{};
    };
    struct Candidate {
        const TrackedEndpoint* writer = nullptr;
        const TrackedEndpoint* reader = nullptr;
        const PairRecord* pair = nullptr;
    };
    struct Gravity {
        Severity severity = Severity::Error;
        const Caveat* caveat = nullptr;
    };

    void addWriter(const TrackedEndpoint& writer)
    {
        SampleCheck samples(m_reporter, writer);
        std::set<const TrackedEndpoint*> paired;
        for (const TrackedEndpoint* reader : m_topic.readers) {
            if (mayBeOfLaterRun(writer, *reader) || mayBeOfLaterRun(*reader, writer))
                continue;
            addPair(writer, *reader, samples);
            if (!writer.streams.empty())
                paired.insert(reader);
        }
        // If an announcement is missing, the ACKNACKs still show who reads.
        for (const auto& stream : writer.streams) {
            for (const auto& [guid, proxy] : stream->readerProxies) {
                const TrackedEndpoint* reader = m_reporter.state.endpoint(guid);
                if (reader && proxy.acknowledges && paired.insert(reader).second)
                    addPair(writer, *reader, samples);
            }
        }
        samples.finish();
        reportSampleContents(m_reporter, writer);
    }

    Period sharedLife(const TrackedEndpoint& writer, const TrackedEndpoint& reader) const
    {
        return m_reporter.lifeOf(writer).overlap(m_reporter.lifeOf(reader));
    }

    rtps::ObservedMatch observedMatch(const TrackedEndpoint& writer, const TrackedEndpoint& reader) const
    {
        const ReaderProxy* proxy = readerProxyOf(writer, reader);
        const bool reliable = isReliable(*reader.announcement, false);
        const bool typesDiffer = writer.announcement->typeInformation != reader.announcement->typeInformation;
        // A best-effort reader never answers, but no writer sends to a reader that it has refused.
        const bool served = !reliable && typesDiffer && m_topic.readers.size() == 1 && sendsTo(writer, reader);
        const bool hadTimeToMatch = typesDiffer && reader.owner->contacts.contains(writer.guid.prefix) &&
                                    sharedLife(writer, reader).length() > second;
        return {(proxy && proxy->addressed) || served, proxy && proxy->acknowledges, reliable && hadTimeToMatch};
    }

    void addPair(const TrackedEndpoint& writer, const TrackedEndpoint& reader, SampleCheck& samples)
    {
        constexpr std::size_t mostMismatches = 5000;
        EndpointRecord& writerRecord = m_reporter.recordOf(writer);
        PairRecord& pair =
            m_reporter.builder.records().pairs.emplace_back(PairRecord{&writerRecord, &m_reporter.recordOf(reader)});
        writerRecord.pairs.push_back(&pair);
        if (sharedLife(writer, reader).length() >= 0)
            m_candidates.push_back({&writer, &reader, &pair});
        pair.typeDifference = m_reporter.typeDifference(writer, reader);
        // A policy that the snap length cut off may have any value.
        const bool isKnown = pair.isAnnounced() && !writer.announcement->isCut && !reader.announcement->isCut;
        if (isKnown)
            pair.conflicts = conflictsOf(pair.writer->qos(), pair.reader->qos(), observedMatch(writer, reader));
        if (pair.isMatched()) {
            m_matched.insert({pair.writer, pair.reader});
            if (isKnown && sharedLife(writer, reader).length() >= 0)
                checkAcceptance(m_reporter, writer, reader, pair);
            if (!writer.streams.empty())
                pair.losses = samples.checkReader(reader, pair);
        }
        if (!pair.reasons().empty() && m_mismatches.size() < mostMismatches &&
            sharedLife(writer, reader).length() >= 0) {
            m_mismatches.push_back({&pair});
            m_mismatches.back().evidence.add(sharedLife(writer, reader), {writer.announced.row, reader.announced.row});
        }
    }

    std::size_t countPartitionLists() const
    {
        std::set<std::optional<std::vector<std::string>>> lists;
        for (const auto* endpoints : {&m_topic.writers, &m_topic.readers}) {
            for (const TrackedEndpoint* endpoint : *endpoints)
                lists.insert(endpoint->announcement->qos.partitions);
        }
        return lists.size();
    }

    Gravity gravityOf(const PairRecord& pair, std::size_t partitionLists) const
    {
        if (pair.isMatched())
            return {Severity::Info, &stacksTolerateConflict};
        if (pair.conflicts.front().criterion != rtps::MatchCriterion::Partition)
            return {};
        if (m_matched.contains(pair.writer) && m_matched.contains(pair.reader))
            return {Severity::Info, &partnersInOwnPartitions};
        if (partitionLists > 2 && !m_matched.empty())
            return {Severity::Info, &partitionsLookIntended};
        return {pair.conflicts.size() == 1 ? Severity::Warning : Severity::Error};
    }

    /// Only the first pairs of each severity get a finding. The last of these findings also counts the other pairs.
    void reportMismatches()
    {
        constexpr std::size_t mostListed = 10;
        const std::size_t partitionLists = countPartitionLists();
        std::map<Severity, std::vector<Mismatch>> bySeverity;
        for (Mismatch& mismatch : m_mismatches) {
            const Severity severity = gravityOf(*mismatch.pair, partitionLists).severity;
            std::vector<Mismatch>& listed = bySeverity[severity];
            if (listed.size() < (severity == Severity::Info ? 1 : mostListed))
                listed.push_back(std::move(mismatch));
            else
                listed.back().evidence.merge(mismatch.evidence);
        }
        for (const auto& [severity, mismatches] : bySeverity) {
            for (const Mismatch& mismatch : mismatches) {
                Finding& finding = m_reporter.builder.add(EndpointsIncompatible{}, mismatch.pair, mismatch.evidence);
                finding.severity = severity;
                if (const Caveat* caveat = gravityOf(*mismatch.pair, partitionLists).caveat)
                    finding.addCaveat(*caveat);
            }
        }
    }

    void accountForDeliveries()
    {
        const std::size_t partitionLists = m_mismatches.empty() ? 0 : countPartitionLists();
        std::set<const TrackedEndpoint*> served;
        for (const auto& [writer, reader, pair] : m_candidates) {
            // If the partitions are meant to keep the two apart, the reader does not want this writer.
            if (pair->isMatched() || gravityOf(*pair, partitionLists).severity > Severity::Info) {
                accountForPair(m_reporter, *writer, *reader, *pair);
                served.insert(reader);
            }
        }
        for (const TrackedEndpoint* reader : m_topic.readers) {
            if (!served.contains(reader))
                accountForLoneReader(m_reporter, *reader);
        }
    }

    DdsReporter& m_reporter;
    const TopicEndpoints& m_topic;
    /// The pairs whose writer and reader have existed at the same time.
    std::vector<Candidate> m_candidates;
    std::set<const EndpointRecord*> m_matched;
    std::vector<Mismatch> m_mismatches;
};

} // namespace

void reportTopics(DdsReporter& reporter)
{
    std::map<std::optional<u32>, std::map<std::string_view, TopicEndpoints>> domains;
    for (const TrackedEndpoint& endpoint : reporter.state.endpoints) {
        if (!endpoint.announcement && !endpoint.isWriter)
            continue;
        const std::string_view name = endpoint.announcement ? std::string_view(endpoint.announcement->topic) : "";
        TopicEndpoints& topic = domains[reporter.recordOf(*endpoint.owner).domain][name];
        (endpoint.isWriter ? topic.writers : topic.readers).push_back(&endpoint);
    }
    for (const auto& [domain, topics] : domains) {
        TopicEndpoints unpaired;
        for (const auto& [name, topic] : topics) {
            TopicCheck(reporter, topic)
                .run(reporter.builder.records().topics.emplace_back(TopicRecord{domain, std::string(name)}));
            if (!name.empty() && topic.readers.empty())
                unpaired.writers.push_back(topic.writers.front());
            if (topic.writers.empty())
                unpaired.readers.push_back(topic.readers.front());
        }
        checkNearMisses(reporter, unpaired.writers, unpaired.readers);
    }
}

} // namespace reprowire::analysis::dds
