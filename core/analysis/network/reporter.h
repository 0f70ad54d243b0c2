#pragma once

#include "core/analysis/report_builder.h"

namespace reprowire::analysis::network {

/// Adds the findings about hosts and endpoints that take part in RTPS or SOME/IP. Call it after the reporters of those
/// protocols, which fill in `ReportBuilder::announcedEndpoints`.
void report(ReportBuilder& builder);

/// Adds a finding if all frames of the two hosts are tagged, with different VLANs, and no unicast passes between them.
/// The caller knows that they want each other. Returns null if it adds none.
Finding* checkVlans(ReportBuilder& builder, const RecordRef& record, const net::IpAddress& host,
                    const net::IpAddress& otherHost, const Evidence& evidence);

} // namespace reprowire::analysis::network
