#pragma once

#include "core/analysis/dds/reporter.h"

namespace reprowire::analysis::dds {

/// The delivery of a writer's samples to one reader. The two must have existed at the same time.
Delivery deliveryOf(DdsReporter& reporter, const TrackedEndpoint& writer, const TrackedEndpoint& reader,
                    const PairRecord& pair);
/// The step `Reply` of a ROS 2 client.
DeliveryStep replyStepOf(const DdsReporter& reporter, const TrackedEndpoint& requestWriter);

} // namespace reprowire::analysis::dds
