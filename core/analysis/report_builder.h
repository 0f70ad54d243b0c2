#pragma once

#include "core/analysis/analysis_result.h"
#include "core/analysis/coverage.h"
#include "core/analysis/extract.h"
#include "core/analysis/network/state.h"
#include "core/analysis/thresholds.h"

namespace reprowire::analysis {

/// An endpoint at which a service, a subscriber or a participant says that it listens.
struct AnnouncedEndpoint {
    TransportEndpoint place{};
    RecordRef owner{};
    /// The periods from an announcement to a later sign that the owner still stands by it.
    std::vector<Period> confirmed{};
    RowId announcement = 0;
};

/// Collects the records, lanes and findings of an `AnalysisResult`.
class ReportBuilder {
public:
    ReportBuilder(const index::DecodeSettings& userSettings, const Thresholds& limits, Coverage seen,
                  const network::NetworkState& lowerLayers);

    /// See `Finding::of`. The reference is valid until the next finding is added.
    template <class Values>
    Finding& add(Values values, const RecordRef& record, Evidence evidence, std::string_view variant = {})
    {
        return m_result.findings.emplace_back(Finding::of(std::move(values), record, std::move(evidence), variant));
    }
    /// Call this for a finding that says something is missing. It adds a caveat if the capture dropped frames,
    /// or if the snap length may hide the SOME/IP message.
    Finding& doubtIfFramesDropped(Finding& finding) const;

    /// Whether TCP, ARP or neighbour discovery shows that one host sends unicast to the other, although the capture has
    /// none.
    bool missesDirection(const net::IpAddress& from, const net::IpAddress& to) const;

    /// Call this before a delivery is followed. If it returns false, the limit is reached and the delivery is counted.
    bool admitDelivery();
    void addDelivery(Delivery delivery) { m_result.deliveries.push_back(std::move(delivery)); }

    LaneId addLane(Lane lane);
    Lane& lane(LaneId id) { return m_result.lanes[id]; }
    SystemRecords& records() { return *m_records; }
    DisplayNames names() const { return m_result.names(); }
    const index::DecodeSettings& settings() const { return m_result.settings; }
    /// The time at which the capture ends.
    Nanoseconds end() const { return coverage.period.end; }

    /// `extract` is null unless the capture is an extract.
    AnalysisResult finish(const ExtractNote* extract) &&;

    const Thresholds& thresholds;
    const Coverage coverage;
    const network::NetworkState& network;
    /// The reporters of the protocols fill this in, so that the checks of the network know which endpoints matter.
    std::vector<AnnouncedEndpoint> announcedEndpoints;

private:
    std::shared_ptr<SystemRecords> m_records = std::make_shared<SystemRecords>();
    AnalysisResult m_result;
};

} // namespace reprowire::analysis
