#pragma once

#include "core/analysis/report_builder.h"

namespace reprowire::analysis::network {

/// The messages of a delivery on their way through the network.
struct Passage {
    net::IpAddress sender{};
    TransportEndpoint destination{};
    /// The party that listens at the destination.
    Role receiver = Role::Consumer;
    /// The time in which the receiver wanted the messages, and did not show that it got them.
    Period period{};
};

/// Returns a failed step if the layers below RTPS and SOME/IP show that the messages do not get through.
std::optional<DeliveryStep> findObstacle(const ReportBuilder& builder, const Passage& passage);
/// The step `Network` of a delivery in which `findObstacle` has found nothing.
DeliveryStep noObstacle();

/// The evidence of ICMP errors. It is empty if they ended soon, because a program may open its socket just after it has
/// announced it.
Evidence lastingRejections(std::vector<Moment> rejections);

} // namespace reprowire::analysis::network
