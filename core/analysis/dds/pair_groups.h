#pragma once

#include "core/analysis/dds/reporter.h"

#include <functional>
#include <unordered_set>

/// A topic such as /parameter_events has too many pairs to check each of them. Its endpoints with equal settings are
/// taken as groups: two of them that have no traffic with each other match like any other two of the same groups.
namespace reprowire::analysis::dds {

/// Both lists are in order of appearance.
struct TopicEndpoints {
    std::vector<const TrackedEndpoint*> writers;
    std::vector<const TrackedEndpoint*> readers;
};

/// The readers with which one writer is checked, by their positions in the topic. The value is true if the pair also
/// stands for others.
using ChosenReaders = std::map<u32, bool>;

/// Chooses for each writer the readers that the capture says something of their own about, and a few of each group.
std::vector<ChosenReaders> choosePairs(DdsReporter& reporter, const TopicEndpoints& topic);

/// Calls `visit(example, count)` for the pairs that existed at the same time and are not stored. Pairs are counted
/// together only if they agree in which of their endpoints are in `matched`.
void countGroupedPairs(DdsReporter& reporter, const TopicEndpoints& topic,
                       const std::unordered_set<const EndpointRecord*>& matched,
                       const std::function<void(const PairRecord&, u64)>& visit);

} // namespace reprowire::analysis::dds
