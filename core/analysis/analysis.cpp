#include "core/analysis/analysis.h"

#include "core/analysis/capture_health.h"
#include "core/analysis/dds/reporter.h"
#include "core/analysis/dds/tracker.h"
#include "core/analysis/discover_traffic.h"
#include "core/analysis/network/reporter.h"
#include "core/analysis/network/tracker.h"
#include "core/analysis/someip/discovery_tracker.h"
#include "core/analysis/someip/payloads.h"
#include "core/analysis/someip/reporter.h"
#include "core/analysis/someip/traffic_tracker.h"
#include "core/index/loaded_definitions.h"

namespace reprowire::analysis {

namespace {

/// Counts frames and messages, including those that the trackers do not get.
class Counter final : public index::Observer {
public:
    explicit Counter(CaptureHealth& health) : m_health(health) {}

    void onFrame(const FrameContext& frame) override
    {
        // A packet counts once, however many frames it encapsulates.
        if (!frame.encapsulated || m_lastCarrier != frame.frame)
            ++counts.frames;
        if (frame.encapsulated)
            m_lastCarrier = frame.frame;
        m_health.addTime(frame.time);
    }
    void onSomeIp(const FrameContext& /*frame*/, const someip::Message& message, bool /*valid*/) override
    {
        counts.someIpMessages += message.header.isSegment() ? 0U : 1U;
    }
    void onRow(const FrameContext& /*frame*/, const index::Row& row, std::string_view /*problem*/) override
    {
        counts.rtpsMessages += row.protocol == index::Protocol::Rtps ? 1U : 0U;
    }

    AnalysisResult::Counts counts;

private:
    CaptureHealth& m_health;
    std::optional<index::FrameId> m_lastCarrier;
};

/// Passes each frame, message and submessage to the trackers that need it.
class Dispatcher final : public Analysis {
public:
    Dispatcher(const index::Store& store, const Thresholds& thresholds,
               std::shared_ptr<const index::DecodeSettings> settings, bool timelines)
        : m_store(store),
          m_thresholds(thresholds),
          m_settings(std::move(settings)),
          m_health(store),
          m_discoverTraffic(store),
          m_payloads(m_settings->loadedDefinitions)
    {
        m_dds.timelines = m_traffic.timelines = timelines;
    }

    Observer& upstreamObserver() override { return m_counter; }

    [[gnu::flatten]] void onFrame(const FrameContext& frame) override
    {
        m_counter.onFrame(frame);
        m_isOfDiscover = m_discoverTraffic.includes(frame);
        m_isCopy = m_isOfDiscover || !m_health.addFrame(frame);
        if (!m_isCopy)
            m_network.add(frame);
        if (frame.flow().transport == net::Transport::Tcp)
            m_discovery.addConnection(frame);
    }

    void onSubmessage(const FrameContext& frame, const rtps::Submessage& submessage,
                      const rtps::Receiver& receiver) override
    {
        if (concernsDiscover(receiver)) [[unlikely]]
            return m_dds.addDiscovered(frame, submessage, receiver);
        if (m_isCopy)
            return;
        if (!submessage.valid) [[unlikely]]
            m_health.noteInvalid(frame, submessage);
        m_dds.add(frame, submessage, receiver);
    }

    void onReassembledSample(const FrameContext& frame, const rtps::Submessage& last,
                             const rtps::Receiver& receiver) override
    {
        if (concernsDiscover(receiver))
            m_dds.addDiscovered(frame, last, receiver);
        else if (last.announcement)
            m_dds.addAnnouncement(frame, last, receiver);
        else if (!m_isCopy)
            m_dds.addSample(frame, last, receiver);
    }

    bool readsSamplesOf(const rtps::Submessage& fragment) override { return m_dds.knowsTypeOf(fragment); }

    void onSomeIp(const FrameContext& frame, const someip::Message& message, bool valid) override
    {
        m_counter.onSomeIp(frame, message, valid);
        if (m_isOfDiscover) [[unlikely]] {
            if (message.discovery && valid)
                m_discovery.addDiscovered(frame, *message.discovery);
            return;
        }
        if (!m_isCopy)
            m_traffic.checkDatagram(frame, message, valid);
        if (message.cut) [[unlikely]]
            m_health.noteCut(frame, message);
        if (!valid) [[unlikely]]
            m_health.noteInvalid(frame, message);
        if (m_isCopy || !message.hasWholeHeader || message.header.isCookie())
            return;
        if (message.discovery)
            m_discovery.add(frame, message, *message.discovery);
        if (message.header.isDiscovery())
            return;
        m_traffic.add(frame, message, valid, frame.time - m_health.origin());
        m_payloads.add(frame, message);
    }

    [[gnu::flatten]] void onRow(const FrameContext& frame, const index::Row& row, std::string_view problem) override
    {
        m_counter.onRow(frame, row, problem);
        if (m_isCopy)
            return;
        m_health.addRow(frame, row, problem);
        if (row.protocol == index::Protocol::Rtps)
            m_dds.addRow(frame, row);
    }

    void onLostDatagram(const net::LostDatagram& datagram, ByteView head) override
    {
        const CaptureHealth::IncompleteDatagram& lost = m_health.addIncomplete(datagram, head);
        if (lost.data && !lost.frames.empty())
            m_dds.addIncomplete(*lost.data, {datagram.lastTime, m_store.firstRowFrom(lost.frames.front())});
    }

    void onConflictingFragment(const FrameContext& frame, const rtps::Submessage& fragment) override
    {
        m_dds.addConflictingFragment(fragment, momentOf(frame));
    }

    void onModuleStatus(const FrameContext& frame, const net::ModuleStatus& status) override
    {
        m_health.addModuleStatus(frame, status);
    }

    void onBrokenMessage(const index::BrokenMessage& message) override
    {
        m_traffic.addIncomplete(message, m_store.flows[message.flowId]);
    }

    AnalysisResult analysisResult(const index::DecodeSettings& settings, const Circumstances& circumstances,
                                  const std::atomic<bool>& cancelled) const override
    {
        ReportBuilder builder(settings, m_thresholds, m_health.coverage(circumstances.quiet, circumstances.drops),
                              m_network.state(), cancelled);
        dds::report(m_dds.state(), *m_store.discoveryDatabase(), builder);
        someip::report(m_someIp, builder);
        m_payloads.report(builder);
        network::report(builder);
        m_health.report(builder, std::bind_front(&dds::DdsTracker::isRecovered, &m_dds));
        const std::optional<ExtractNote> extract =
            ExtractNote::read(circumstances.comments, m_store.frames.size() - m_discoverTraffic.addedFrames());
        AnalysisResult analysisResult = std::move(builder).finish(extract ? &*extract : circumstances.runs);
        // The results of requirements and of questions show this reason, but not the findings about the capture.
        if (std::ranges::any_of(analysisResult.findings, [](const Finding& finding) {
                return finding.valuesAs<EncapsulatedMessages>() && finding.severity > Severity::Info;
            }))
            analysisResult.incompleteReason = phrase("some messages are inside headers that are not decoded");
        analysisResult.counts = m_counter.counts;
        analysisResult.counts.e2eChecked = m_payloads.e2eChecked();
        analysisResult.rowCount = m_store.rows.size();
        analysisResult.exchanges = m_someIp.exchanges;
        analysisResult.exchangeCount = m_someIp.exchanges->size();
        return analysisResult;
    }

private:
    /// A stack may also address Discover by multicast or over loopback.
    bool concernsDiscover(const rtps::Receiver& receiver) const
    {
        return m_isOfDiscover || isOfDiscover(receiver.destination) || isOfDiscover(receiver.source);
    }

    const index::Store& m_store;
    const Thresholds m_thresholds;
    /// The trackers use its definitions and type bindings.
    const std::shared_ptr<const index::DecodeSettings> m_settings;
    CaptureHealth m_health;
    DiscoverTraffic m_discoverTraffic;
    network::NetworkTracker m_network;
    someip::PayloadTracker m_payloads;
    someip::SomeIpState m_someIp;
    dds::DdsTracker m_dds{m_thresholds, m_store.learning(), *m_settings, *m_someIp.exchanges};
    someip::DiscoveryTracker m_discovery{m_someIp, m_thresholds};
    someip::TrafficTracker m_traffic{m_someIp, m_thresholds};
    Counter m_counter{m_health};
    /// The present frame is not counted: it is the second copy of an earlier frame, or it belongs to Discover.
    bool m_isCopy = false;
    bool m_isOfDiscover = false;
};

} // namespace

std::unique_ptr<Analysis> Analysis::create(const index::Store& store, const Thresholds& thresholds,
                                           std::shared_ptr<const index::DecodeSettings> settings, bool timelines)
{
    return std::make_unique<Dispatcher>(store, thresholds, std::move(settings), timelines);
}

} // namespace reprowire::analysis
