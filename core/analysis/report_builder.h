#pragma once

#include "core/analysis/analysis_result.h"
#include "core/analysis/coverage.h"
#include "core/analysis/extract.h"
#include "core/analysis/network/state.h"
#include "core/analysis/thresholds.h"
#include "core/util/exceptions.h"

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
                  const network::NetworkState& lowerLayers, const std::atomic<bool>& cancelled);

    /// Beyond this number, only the deliveries that fail are listed.
    static constexpr std::size_t mostDeliveries = 100'000;

    /// The functions that add something call this. A long loop that may add nothing must call it too.
    void throwIfCancelled() const { reprowire::throwIfCancelled(m_cancelled); }

    /// See `Finding::of`. The reference is valid until the next finding is added.
    template <class Values>
    Finding& add(Values values, const RecordRef& record, Evidence evidence, std::string_view variant = {})
    {
        throwIfCancelled();
        return m_result.findings.emplace_back(Finding::of(std::move(values), record, std::move(evidence), variant));
    }
    /// Call this for a finding that says something is missing. It adds a caveat if the capture dropped frames,
    /// or if the snap length may hide the SOME/IP message.
    Finding& doubtIfFramesDropped(Finding& finding) const;

    /// Whether TCP, ARP or neighbour discovery shows that one host sends unicast to the other, although the capture has
    /// none.
    bool missesDirection(const net::IpAddress& from, const net::IpAddress& to) const;

    std::size_t findingCount() const { return m_result.findings.size(); }
    /// A delivery that does not fail is only counted if it is `dispensable`, or if the limit is reached.
    void addDelivery(Delivery delivery, bool dispensable = false);
    void omitDeliveries(const FindingSubject& subject, u64 count);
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
    const std::atomic<bool>& m_cancelled;
    std::shared_ptr<SystemRecords> m_records = std::make_shared<SystemRecords>();
    AnalysisResult m_result;
};

} // namespace reprowire::analysis
