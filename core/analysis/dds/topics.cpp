#include "core/analysis/dds/discovery_steps.h"
#include "core/analysis/dds/findings.h"
#include "core/analysis/dds/pair_groups.h"
#include "core/analysis/dds/pairs.h"
#include "core/analysis/dds/sample_check.h"
#include "core/analysis/dds/sample_steps.h"

namespace reprowire::analysis::dds {
namespace {

/// Pairs the writers and readers of one topic, and reports the pairs that conflict.
class TopicCheck {
public:
    TopicCheck(DdsReporter& reporter, const TopicEndpoints& topic, TopicRecord& record)
        : m_reporter(reporter), m_topic(topic), m_record(record)
    {
    }

    void run(bool isGrouped)
    {
        const PeriodIndex lives = possibleLivesOf(m_record.readers);
        std::vector<ChosenReaders> chosen =
            isGrouped ? choosePairs(m_reporter, m_topic) : std::vector<ChosenReaders>(m_topic.writers.size());
        for (std::size_t i = 0; i < m_topic.writers.size(); ++i) {
            EndpointRecord& writer = m_reporter.recordOf(*m_topic.writers[i]);
            writer.hasGroupedPairs = isGrouped;
            for (const u32 reader : isGrouped ? std::vector<u32>() : lives.overlapping(writer.possibleLife)) {
                if (!mayBeOfDifferentRuns(writer, *m_record.readers[reader]))
                    chosen[i].emplace_hint(chosen[i].end(), reader, true);
            }
            addWriter(*m_topic.writers[i], std::exchange(chosen[i], {}), isGrouped);
        }
        checkOwnership(m_reporter, m_topic.writers);
        if (std::ranges::any_of(m_candidates, [](const Candidate& one) { return !one.pair->conflicts.empty(); }))
            m_partitionLists = countPartitionLists();
        collectMismatches();
        if (isGrouped)
            countGroupedPairs(m_reporter, m_topic, m_matched, std::bind_front(&TopicCheck::countGroup, this));
        m_record.hasOnlyMismatches = m_matched.empty() && !m_mismatches.empty();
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
        /// See `ReportBuilder::addDelivery`.
        bool isDispensable = false;
    };
    struct Gravity {
        Severity severity = Severity::Error;
        const Caveat* caveat = nullptr;
    };

    void addWriter(const TrackedEndpoint& writer, const ChosenReaders& chosen, bool isGrouped)
    {
        SampleCheck samples(m_reporter, writer);
        std::unordered_set<const TrackedEndpoint*> paired;
        for (const auto& [position, isExample] : chosen) {
            addPair(writer, *m_topic.readers[position], samples, !isExample);
            if (!writer.streams.empty())
                paired.insert(m_topic.readers[position]);
        }
        // The traffic shows who reads, also if an announcement is missing or the two seem to live at different times.
        for (const auto& stream : writer.streams) {
            for (const auto& [guid, proxy] : stream->readerProxies) {
                const TrackedEndpoint* reader = m_reporter.state.endpoint(guid);
                if (reader && (proxy.acknowledges || isReaderOfTopic(*reader)) && paired.insert(reader).second)
                    addPair(writer, *reader, samples, isGrouped);
            }
        }
        samples.finish();
        reportSampleContents(m_reporter, writer);
    }

    bool isReaderOfTopic(const TrackedEndpoint& endpoint) const
    {
        return !endpoint.isWriter && endpoint.announcement && endpoint.announcement->topic == m_record.name &&
               m_reporter.recordOf(*endpoint.owner).domain == m_record.domain;
    }

    Period sharedLife(const TrackedEndpoint& writer, const TrackedEndpoint& reader) const
    {
        return m_reporter.lifeOf(writer).overlap(m_reporter.lifeOf(reader));
    }

    rtps::ObservedMatch observedMatch(const TrackedEndpoint& writer, const TrackedEndpoint& reader) const
    {
        if (!writer.announcement || !reader.announcement)
            return {};
        const ReaderProxy* proxy = readerProxyOf(writer, reader);
        const bool reliable = isReliable(*reader.announcement, false);
        const bool typesDiffer = writer.announcement->typeInformation != reader.announcement->typeInformation;
        // A best-effort reader never answers, but no writer sends to a reader that it has refused.
        const bool served = !reliable && typesDiffer && m_topic.readers.size() == 1 && sendsTo(writer, reader);
        const bool hadTimeToMatch = typesDiffer && reader.owner->contacts.contains(writer.guid.prefix) &&
                                    sharedLife(writer, reader).length() > second;
        return {(proxy && proxy->addressed) || served, proxy && proxy->acknowledges, reliable && hadTimeToMatch};
    }

    void addPair(const TrackedEndpoint& writer, const TrackedEndpoint& reader, SampleCheck& samples, bool isDispensable)
    {
        ReportBuilder& builder = m_reporter.builder;
        builder.throwIfCancelled();
        EndpointRecord& writerRecord = m_reporter.recordOf(writer);
        PairRecord& pair = builder.records().pairs.emplace_back(
            pairOf(writerRecord, m_reporter.recordOf(reader), observedMatch(writer, reader)));
        writerRecord.pairs.push_back(&pair);
        pair.typeDifference = m_reporter.typeDifference(writer, reader);
        const bool isSeenTogether = sharedLife(writer, reader).length() >= 0;
        const std::size_t findings = builder.findingCount();
        if (pair.isMatched()) {
            m_matched.insert({pair.writer, pair.reader});
            if (pair.hasKnownPolicies() && isSeenTogether)
                checkAcceptance(m_reporter, writer, reader, pair);
            if (!writer.streams.empty())
                pair.losses = samples.checkReader(reader, pair);
        }
        if (isSeenTogether)
            m_candidates.push_back({&writer, &reader, &pair, isDispensable && builder.findingCount() == findings});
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

    Gravity gravityOf(const PairRecord& pair) const
    {
        if (pair.isMatched())
            return {Severity::Info, &stacksTolerateConflict};
        if (pair.conflicts.front().criterion != rtps::MatchCriterion::Partition)
            return {};
        if (m_matched.contains(pair.writer) && m_matched.contains(pair.reader))
            return {Severity::Info, &partnersInOwnPartitions};
        if (m_partitionLists > 2 && !m_matched.empty())
            return {Severity::Info, &partitionsLookIntended};
        return {pair.conflicts.size() == 1 ? Severity::Warning : Severity::Error};
    }

    /// If the partitions are meant to keep the two apart, the reader does not want this writer.
    bool isWanted(const PairRecord& pair) const
    {
        return pair.isMatched() || gravityOf(pair).severity > Severity::Info;
    }

    /// Only the first pairs of each severity get a finding. The last of these findings also counts the other pairs.
    void collectMismatches()
    {
        constexpr std::size_t mostListed = 10;
        for (const auto& [writer, reader, pair, isDispensable] : m_candidates) {
            if (pair->reasons().empty())
                continue;
            const Severity severity = gravityOf(*pair).severity;
            std::vector<Mismatch>& listed = m_mismatches[severity];
            if (listed.size() < (severity == Severity::Info ? 1 : mostListed))
                listed.push_back({pair});
            listed.back().evidence.add(sharedLife(*writer, *reader), {writer->announced.row, reader->announced.row});
        }
    }

    void countGroup(const PairRecord& example, u64 count)
    {
        if (isWanted(example))
            m_reporter.builder.omitDeliveries(subjectOf(&example), count);
        if (example.reasons().empty())
            return;
        if (const auto listed = m_mismatches.find(gravityOf(example).severity); listed != m_mismatches.end())
            listed->second.back().evidence.count += count;
    }

    void reportMismatches()
    {
        for (const auto& [severity, mismatches] : m_mismatches) {
            for (const Mismatch& mismatch : mismatches) {
                Finding& finding = m_reporter.builder.add(EndpointsIncompatible{}, mismatch.pair, mismatch.evidence);
                finding.severity = severity;
                if (const Caveat* caveat = gravityOf(*mismatch.pair).caveat)
                    finding.addCaveat(*caveat);
            }
        }
    }

    void accountForDeliveries()
    {
        std::unordered_set<const TrackedEndpoint*> served;
        for (const auto& [writer, reader, pair, isDispensable] : m_candidates) {
            if (isWanted(*pair)) {
                m_reporter.builder.addDelivery(deliveryOf(m_reporter, *writer, *reader, *pair), isDispensable);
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
    TopicRecord& m_record;
    /// The stored pairs whose writer and reader the capture shows at the same time.
    std::vector<Candidate> m_candidates;
    std::unordered_set<const EndpointRecord*> m_matched;
    std::map<Severity, std::vector<Mismatch>> m_mismatches;
    /// It is counted only if a pair has a conflict.
    std::size_t m_partitionLists = 0;
};

u64 countPairs(const TopicRecord& topic)
{
    const PeriodIndex lives = possibleLivesOf(topic.readers);
    u64 count = 0;
    for (const EndpointRecord* writer : topic.writers)
        count += lives.count(writer->possibleLife);
    return count;
}

/// The topics with the most pairs are grouped, until the deliveries of all others can be listed.
std::unordered_set<const TopicRecord*> topicsToGroup(const std::deque<TopicRecord>& topics)
{
    constexpr u64 fewestGrouped = 1000;
    std::vector<std::pair<u64, const TopicRecord*>> counts;
    u64 all = 0;
    for (const TopicRecord& topic : topics)
        all += counts.emplace_back(countPairs(topic), &topic).first;
    std::ranges::stable_sort(counts, std::greater(), &std::pair<u64, const TopicRecord*>::first);
    std::unordered_set<const TopicRecord*> grouped;
    for (const auto& [count, topic] : counts) {
        if (all <= ReportBuilder::mostDeliveries || count < fewestGrouped)
            break;
        grouped.insert(topic);
        all -= count;
    }
    return grouped;
}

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
    std::deque<TopicRecord>& records = reporter.builder.records().topics;
    const auto recordOf = [&](const TrackedEndpoint* endpoint) { return &reporter.recordOf(*endpoint); };
    for (const auto& [domain, topics] : domains) {
        for (const auto& [name, topic] : topics) {
            TopicRecord& record = records.emplace_back(TopicRecord{domain, std::string(name)});
            std::ranges::transform(topic.writers, std::back_inserter(record.writers), recordOf);
            std::ranges::transform(topic.readers, std::back_inserter(record.readers), recordOf);
        }
    }
    const std::unordered_set<const TopicRecord*> grouped = topicsToGroup(records);
    auto record = records.begin();
    for (const auto& [domain, topics] : domains) {
        TopicEndpoints unpaired;
        for (const auto& [name, topic] : topics) {
            TopicCheck(reporter, topic, *record).run(grouped.contains(&*record));
            ++record;
            if (!name.empty() && topic.readers.empty())
                unpaired.writers.push_back(topic.writers.front());
            if (topic.writers.empty())
                unpaired.readers.push_back(topic.readers.front());
        }
        checkNearMisses(reporter, unpaired.writers, unpaired.readers);
    }
}

} // namespace reprowire::analysis::dds
