#include "core/analysis/dds/pair_groups.h"

#include "core/analysis/dds/pairs.h"
#include "core/analysis/dds/routes.h"

namespace reprowire::analysis::dds {
namespace {

/// Writers or readers with equal settings.
struct EndpointGroup {
    const EndpointRecord* example = nullptr;
    /// The positions of the members in their topic, and their lives.
    std::vector<u32> positions{};
    std::vector<Period> lives{};
    PeriodIndex index{{}};
};

/// All that decides whether the endpoint matches, and whether its samples are accepted.
auto settingsOf(const EndpointRecord& endpoint, bool isMatched)
{
    const rtps::EndpointQos own = endpoint.qos();
    const rtps::Announcement& announcement = own.announcement;
    return std::make_tuple(std::cref(announcement.qos), std::string_view(announcement.type), typeHashOf(announcement),
                           announcement.isCut, rtps::entity::isKeyed(own.guid.entity), own.vendor, own.version,
                           own.minimalType, endpoint.isOnlyInDiscover, endpoint.isMissingInDiscover, isMatched);
}

std::vector<EndpointGroup> groupsOf(DdsReporter& reporter, const std::vector<const TrackedEndpoint*>& endpoints,
                                    const std::unordered_set<const EndpointRecord*>& matched = {})
{
    std::vector<EndpointGroup> groups;
    const auto settings = [&](const EndpointRecord* one) { return settingsOf(*one, matched.contains(one)); };
    const auto isBefore = [&](const EndpointRecord* left, const EndpointRecord* right) {
        return settings(left) < settings(right);
    };
    std::map<const EndpointRecord*, std::size_t, decltype(isBefore)> known(isBefore);
    for (u32 i = 0; i < endpoints.size(); ++i) {
        const auto [entry, added] = known.try_emplace(&reporter.recordOf(*endpoints[i]), groups.size());
        EndpointGroup& group = added ? groups.emplace_back(EndpointGroup{entry->first}) : groups[entry->second];
        group.positions.push_back(i);
        group.lives.push_back(reporter.lifeOf(*endpoints[i]));
    }
    for (EndpointGroup& group : groups)
        group.index = PeriodIndex(group.lives);
    return groups;
}

/// Whether members of the two groups are pairs then depends on the time of Discover, so each pair is stored.
bool dependsOnDiscover(const EndpointGroup& left, const EndpointGroup& right)
{
    return (left.example->isOnlyInDiscover && right.example->isMissingInDiscover) ||
           (right.example->isOnlyInDiscover && left.example->isMissingInDiscover);
}

class PairChoice {
public:
    PairChoice(DdsReporter& reporter, const TopicEndpoints& topic)
        : m_reporter(reporter),
          m_topic(topic),
          m_writers(groupsOf(reporter, topic.writers)),
          m_readers(groupsOf(reporter, topic.readers)),
          m_chosen(topic.writers.size()),
          m_writersApart(topic.writers.size()),
          m_readersApart(topic.readers.size())
    {
    }

    std::vector<ChosenReaders> make() &&
    {
        for (const EndpointGroup& writers : m_writers) {
            m_reporter.builder.throwIfCancelled();
            for (const EndpointGroup& readers : m_readers) {
                if (dependsOnDiscover(writers, readers))
                    chooseAll(writers, readers);
                else
                    chooseExamples(writers, readers);
            }
        }
        chooseContacts();
        chooseLosses();
        return std::move(m_chosen);
    }

private:
    void chooseIfPair(u32 writerPosition, u32 readerPosition)
    {
        const EndpointRecord& writer = m_reporter.recordOf(*m_topic.writers[writerPosition]);
        const EndpointRecord& reader = m_reporter.recordOf(*m_topic.readers[readerPosition]);
        if (writer.possibleLife.overlap(reader.possibleLife).length() >= 0 && !mayBeOfDifferentRuns(writer, reader))
            m_chosen[writerPosition].try_emplace(readerPosition, false);
    }

    void chooseAll(const EndpointGroup& writers, const EndpointGroup& readers)
    {
        for (const u32 writer : writers.positions) {
            m_reporter.builder.throwIfCancelled();
            for (const u32 reader : readers.positions)
                chooseIfPair(writer, reader);
        }
    }

    /// Each endpoint gets the oldest partner in the other group. A writer also gets the youngest reader, because that
    /// one is the most likely to have missed something. Of all other partitions together, one partner is enough.
    void chooseExamples(const EndpointGroup& writers, const EndpointGroup& readers)
    {
        const PairRecord example = pairOf(*writers.example, *readers.example);
        const bool isApart =
            !example.isMatched() && example.conflicts.front().criterion == rtps::MatchCriterion::Partition;
        for (std::size_t i = 0; i < writers.positions.size(); ++i) {
            const u32 writer = writers.positions[i];
            if (isApart && m_writersApart[writer])
                continue;
            for (const auto reader :
                 {readers.index.earliest(writers.lives[i]), readers.index.latest(writers.lives[i])}) {
                if (reader)
                    chooseExample(writer, readers.positions[*reader], isApart);
            }
        }
        for (std::size_t i = 0; i < readers.positions.size(); ++i) {
            const u32 reader = readers.positions[i];
            if (isApart && m_readersApart[reader])
                continue;
            if (const std::optional<u32> writer = writers.index.earliest(readers.lives[i]))
                chooseExample(writers.positions[*writer], reader, isApart);
        }
    }

    void chooseExample(u32 writer, u32 reader, bool isApart)
    {
        m_chosen[writer][reader] = true;
        if (isApart)
            m_writersApart[writer] = m_readersApart[reader] = true;
    }

    /// If a reader's participant addresses that of a writer, even their silence says something about the pair.
    void chooseContacts()
    {
        std::unordered_map<rtps::GuidPrefix, std::vector<u32>, net::Hash> writers;
        for (u32 i = 0; i < m_topic.writers.size(); ++i)
            writers[m_topic.writers[i]->guid.prefix].push_back(i);
        for (u32 reader = 0; reader < m_topic.readers.size(); ++reader) {
            m_reporter.builder.throwIfCancelled();
            for (const auto& [prefix, contact] : m_topic.readers[reader]->owner->contacts) {
                const auto found = writers.find(prefix);
                for (const u32 writer : found == writers.end() ? std::span<const u32>() : found->second)
                    chooseIfPair(writer, reader);
            }
        }
    }

    /// A best-effort reader may have lost samples, although it never sends anything.
    void chooseLosses()
    {
        std::vector<u32> readers;
        std::vector<const EndpointRecord*> records;
        for (u32 i = 0; i < m_topic.readers.size(); ++i) {
            if (!isReliable(*m_topic.readers[i]->announcement, false)) {
                readers.push_back(i);
                records.push_back(&m_reporter.recordOf(*m_topic.readers[i]));
            }
        }
        const PeriodIndex lives = possibleLivesOf(records);
        for (u32 i = 0; i < m_topic.writers.size(); ++i) {
            m_reporter.builder.throwIfCancelled();
            const TrackedEndpoint& writer = *m_topic.writers[i];
            if (std::ranges::none_of(writer.streams,
                                     [&](const auto& one) { return m_reporter.routesOf(*one).hasHoles; }))
                continue;
            for (const u32 reader : lives.overlapping(m_reporter.recordOf(writer).possibleLife)) {
                if (sendsTo(writer, *m_topic.readers[readers[reader]]))
                    chooseIfPair(i, readers[reader]);
            }
        }
    }

    DdsReporter& m_reporter;
    const TopicEndpoints& m_topic;
    const std::vector<EndpointGroup> m_writers;
    const std::vector<EndpointGroup> m_readers;
    std::vector<ChosenReaders> m_chosen;
    /// The endpoints that already have a partner in another partition.
    std::vector<bool> m_writersApart;
    std::vector<bool> m_readersApart;
};

} // namespace

std::vector<ChosenReaders> choosePairs(DdsReporter& reporter, const TopicEndpoints& topic)
{
    return PairChoice(reporter, topic).make();
}

void countGroupedPairs(DdsReporter& reporter, const TopicEndpoints& topic,
                       const std::unordered_set<const EndpointRecord*>& matched,
                       const std::function<void(const PairRecord&, u64)>& visit)
{
    const std::vector<EndpointGroup> readerGroups = groupsOf(reporter, topic.readers, matched);
    std::unordered_map<const EndpointRecord*, std::pair<std::size_t, Period>> groupsAndLives;
    for (std::size_t group = 0; group < readerGroups.size(); ++group) {
        for (const u32 reader : readerGroups[group].positions)
            groupsAndLives[&reporter.recordOf(*topic.readers[reader])] = {group,
                                                                          reporter.lifeOf(*topic.readers[reader])};
    }
    for (const EndpointGroup& writers : groupsOf(reporter, topic.writers, matched)) {
        std::vector<u64> counts(readerGroups.size());
        for (std::size_t i = 0; i < writers.positions.size(); ++i) {
            reporter.builder.throwIfCancelled();
            for (std::size_t group = 0; group < readerGroups.size(); ++group)
                counts[group] += readerGroups[group].index.count(writers.lives[i]);
            for (const PairRecord* stored : reporter.recordOf(*topic.writers[writers.positions[i]]).pairs) {
                const auto reader = groupsAndLives.find(stored->reader);
                if (reader != groupsAndLives.end() && reader->second.second.overlap(writers.lives[i]).length() >= 0)
                    --counts[reader->second.first];
            }
        }
        for (std::size_t group = 0; group < readerGroups.size(); ++group) {
            if (counts[group] > 0 && !dependsOnDiscover(writers, readerGroups[group]))
                visit(pairOf(*writers.example, *readerGroups[group].example), counts[group]);
        }
    }
}

} // namespace reprowire::analysis::dds
