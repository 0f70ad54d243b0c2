#pragma once

#include "core/analysis/period_index.h"
#include "core/analysis/records.h"

#include <functional>

/// Which writers and readers are pairs. They are if they have the same topic and may have existed at the same time, or
/// if their messages name each other.
namespace reprowire::analysis::dds {

/// Whether Discover has found one endpoint outside the capture, while the other one's participant did not answer. The
/// two may then belong to different runs of the system, and are no pair.
bool mayBeOfDifferentRuns(const EndpointRecord& writer, const EndpointRecord& reader);
PeriodIndex possibleLivesOf(const std::vector<const EndpointRecord*>& endpoints);

/// The pair with the conflicts that follow from its announcements and from what its traffic shows.
PairRecord pairOf(const EndpointRecord& writer, const EndpointRecord& reader, const rtps::ObservedMatch& observed = {});
/// Visits all pairs of a topic, writer by writer. A pair that is not stored is valid only during its visit.
void forEachPair(const TopicRecord& topic, const std::function<void(const PairRecord&)>& visit);

} // namespace reprowire::analysis::dds
