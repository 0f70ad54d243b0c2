#pragma once

#include "core/report/report.h"

/// The account of the deliveries, for people.
namespace reprowire::report {

using Deliveries = std::vector<const analysis::Delivery*>;

/// "14 deliveries confirmed; 2 cannot be judged, because nothing was sent."
std::string deliveriesSummary(const Deliveries& deliveries);
/// The sentence about the deliveries that are not listed.
std::string omittedText(u64 count);
/// The summary of all deliveries. It also says what the account leaves out.
std::string deliveriesSummary(const analysis::AnalysisResult& analysisResult);

/// Each delivery with its steps as a checklist.
std::string deliveriesText(const ReportInput& input, const Deliveries& deliveries);
/// The first deliveries as HTML, the failed ones first.
std::string deliveriesHtml(const ReportInput& input);

} // namespace reprowire::report
