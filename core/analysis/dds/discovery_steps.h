#pragma once

#include "core/analysis/dds/reporter.h"

/// The steps of a DDS delivery up to the discovery of the endpoints.
namespace reprowire::analysis::dds {

/// Adds the steps `Announce`, `ParticipantDiscovery` and `EndpointDiscovery`.
void addDiscoverySteps(DdsReporter& reporter, Delivery& delivery, const TrackedEndpoint& writer,
                       const TrackedEndpoint& reader);
/// Whether the capture shows how the two participants acknowledge each other's endpoint, at least one for the first
/// time.
bool showsEndpointDiscovery(const TrackedEndpoint& writer, const TrackedEndpoint& reader);
/// Adds the delivery of a reader that has no writer.
void accountForLoneReader(DdsReporter& reporter, const TrackedEndpoint& reader);
/// Adds a delivery for each participant that fails to learn another's endpoints, unless an earlier delivery shows that.
void accountForEndpointDiscovery(DdsReporter& reporter);

} // namespace reprowire::analysis::dds
