#include "core/analysis/analysis.h"

#include "core/analysis/capture_health.h"
#include "core/analysis/dds/reporter.h"
#include "core/analysis/dds/tracker.h"
#include "core/analysis/someip/discovery_tracker.h"
#include "core/analysis/someip/payloads.h"
#include "core/analysis/someip/reporter.h"
#include "core/analysis/someip/traffic_tracker.h"
#include "core/index/loaded_definitions.h"

namespace reprowire::analysis {

namespace {

/// Hands each thing that is heard to the part that follows it.
class Dispatcher final : public Analysis {
public:
    Dispatcher(const index::Store& store, const Thresholds& thresholds,
               std::shared_ptr<const index::DecodeSettings> names, bool timelines)
        : m_store(store),
          m_thresholds(thresholds),
          m_names(std::move(names)),
          m_health(store),
          m_payloads(m_names->loadedDefinitions)
    {
        m_dds.timelines = m_traffic.timelines = timelines;
    }

    void onFrame(const FrameContext& place) override
    {
        // A packet counts once, however many frames it encapsulates.
        m_counts.frames += !place.encapsulated || std::exchange(m_lastCarrier, place.frame) != place.frame;
        m_isCopy = !m_health.addFrame(place);
        if (place.flow().transport == net::Transport::Tcp)
            m_discovery.addConnection(place);
    }

    void onSubmessage(const FrameContext& place, const rtps::Submessage& submessage,
                      const rtps::Receiver& receiver) override
    {
        if (!m_isCopy)
            m_dds.add(place, submessage, receiver);
    }

    void onReassembledSample(const FrameContext& place, const rtps::Submessage& last,
                             const rtps::Receiver& receiver) override
    {
        if (last.announcement)
            m_dds.addAnnouncement(place, last, receiver);
        else if (!m_isCopy)
            m_dds.addSample(place, last, receiver);
    }

    bool readsSamplesOf(const rtps::Submessage& fragment) override { return m_dds.knowsTypeOf(fragment); }

    void onSomeIp(const FrameContext& place, const someip::Message& message, bool valid) override
    {
        m_counts.someIpMessages += message.header.isSegment() ? 0U : 1U;
        if (m_isCopy || !message.hasWholeHeader || message.header.isCookie())
            return;
        if (message.discovery)
            m_discovery.add(place, message, *message.discovery);
        if (message.header.isDiscovery())
            return;
        m_traffic.add(place, message, valid, place.time - m_health.origin());
        m_payloads.add(place, message);
    }

    void onRow(const FrameContext& place, const index::Row& row, std::string_view brokenRule) override
    {
        m_counts.rtpsMessages += row.protocol == index::Protocol::Rtps ? 1U : 0U;
        if (m_isCopy)
            return;
        m_health.addRow(place, row, brokenRule);
        if (row.protocol == index::Protocol::Rtps)
            m_dds.addRow(place, row);
    }

    void onLostDatagram(const net::LostDatagram& datagram, ByteView head) override
    {
        const CaptureHealth::Lost& lost = m_health.addLost(datagram, head);
        if (lost.data && !lost.frames.empty())
            m_dds.addBroken(*lost.data, {datagram.lastTime, m_store.firstRowFrom(lost.frames.front())});
    }

    void onBrokenMessage(const index::BrokenMessage& message) override
    {
        m_traffic.addBroken(message, m_store.flows[message.flowId]);
    }

    AnalysisResult analysisResult(const index::DecodeSettings& names, Circumstances circumstances) const override
    {
        ReportBuilder builder(names, m_thresholds, m_health.coverage(circumstances.quiet, circumstances.drops));
        dds::describe(m_dds.system(), *m_store.discoveryDatabase(), builder);
        someip::describe(m_services, builder);
        m_payloads.report(builder);
        m_health.report(builder, std::bind_front(&dds::Tracker::isRecovered, &m_dds));
        AnalysisResult analysisResult = std::move(builder).finish();
        analysisResult.counts = m_counts;
        analysisResult.counts.e2eChecked = m_payloads.e2eChecked();
        analysisResult.rowCount = m_store.rows.size();
        analysisResult.exchanges = m_services.exchanges;
        analysisResult.exchangeCount = m_services.exchanges->size();
        return analysisResult;
    }

private:
    const index::Store& m_store;
    const Thresholds m_thresholds;
    /// For its definitions and bindings.
    const std::shared_ptr<const index::DecodeSettings> m_names;
    CaptureHealth m_health;
    someip::PayloadWatch m_payloads;
    dds::Tracker m_dds{m_thresholds, m_store.learning(), *m_names};
    someip::System m_services;
    someip::DiscoveryTracker m_discovery{m_services, m_thresholds};
    someip::TrafficTracker m_traffic{m_services, m_thresholds};
    AnalysisResult::Counts m_counts;
    std::optional<index::FrameId> m_lastCarrier;
    bool m_isCopy = false;
};

} // namespace

std::unique_ptr<Analysis> Analysis::create(const index::Store& store, const Thresholds& thresholds,
                                           std::shared_ptr<const index::DecodeSettings> names, bool timelines)
{
    return std::make_unique<Dispatcher>(store, thresholds, std::move(names), timelines);
}

} // namespace reprowire::analysis
