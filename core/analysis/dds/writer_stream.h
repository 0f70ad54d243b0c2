#pragma once

#include "core/analysis/dds/clock_step_detector.h"
#include "core/analysis/dds/reader_proxy.h"
#include "core/analysis/dds/sample_contents.h"
#include "core/analysis/lane.h"
#include "core/analysis/meter.h"
#include "core/analysis/thresholds.h"
#include "core/rtps/submessage.h"

namespace reprowire::analysis::dds {

/// The samples and HEARTBEATs that went to one address.
struct SampleRoute {
    RangeSet seen{};
    Moment last{};
    /// The HEARTBEATs that ask for an answer.
    Repetition heartbeats{};
    net::Flow flow{};
    Moment first{};
    std::vector<Hole> holes{};
};

/// A sample of which only some fragments have come.
struct PartialSample {
    RangeSet fragments{};
    /// The number of DATA_FRAG fragments. It is 0 if IP fragments are missing instead.
    u64 total = 0;
    Moment first{};
    Moment last{};
    /// The sizes that the first fragment gives for the sample and for each fragment.
    u32 sampleSize = 0;
    u16 fragmentSize = 0;
};

/// Follows the sequence numbers of one user writer.
class WriterStream {
public:
    /// A submessage and what is known about it.
    struct SubmessageContext {
        const FrameContext& frame;
        const rtps::Submessage& submessage;
        const rtps::Receiver& receiver;
        /// It is null if the writer has not been announced.
        const rtps::Qos* qos;
        const Thresholds& thresholds;
    };

    /// What the last submessage completed: no new sample, a sample out of order, or the newest sample.
    enum class SampleArrival : u8 { None, Late, Newest };

    /// Takes a submessage from the writer.
    void add(const SubmessageContext& context);
    /// Takes an ACKNACK or a NACK_FRAG. `findReader` is called only for the first reply of each reader.
    template <class FindReader>
    void addReply(const SubmessageContext& context, const FindReader& findReader)
    {
        ReaderProxy& proxy = proxyFor(context.submessage.reader);
        if (!proxy.reader)
            proxy.reader = findReader();
        addReplyOf(context, proxy);
    }
    /// Call this after each new sample of a writer that has a deadline. `instance` is null if it is unknown.
    void checkDeadline(const SubmessageContext& context, const InstanceRecord* instance);
    /// Notes a sample that began in an incomplete IP datagram.
    void addIncomplete(i64 number, const Moment& at);
    /// Counts the samples of a DATA_BATCH or a DATA_SESSION. Their losses are not followed, because the writer's
    /// HEARTBEATs and the readers' ACKNACKs count batches or sessions.
    void addVendorSamples(const rtps::Submessage& submessage, Nanoseconds time);
    StreamFigures figures() const { return (meter.count() > 0 ? meter : m_vendorMeter).figures(); }

    /// The number of holes so far.
    u64 holes() const { return m_holes; }
    i64 highest() const { return m_highest; }

    Evidence missedDeadlines;
    /// The instance that missed the deadline first. It is absent if the instances are unknown.
    std::optional<InstanceRecord> firstLateInstance;
    /// The samples that are stored after a HEARTBEAT which passes over them, although their time is earlier.
    RangeSet storedLate;
    /// The GAPs that were sent to all readers.
    RangeSet gaps;
    /// New samples that have the sequence number of an older one.
    Evidence reusedNumbers;
    Evidence disagreeingFragments;
    /// The first sample of each data representation, as far as the first samples show them.
    std::map<i16, Moment> representations;
    Moment firstSample;

    // Every sample uses the members from here to `m_requested`, so they lie together in memory.
    Meter meter;
    /// The times from source timestamp to capture.
    Distribution latency;
    ClockStepDetector clock;
    std::map<rtps::Guid, ReaderProxy> readerProxies;
    /// The key is the flow id.
    std::map<u32, SampleRoute> routes;
    std::map<i64, PartialSample> partial;
    Track track;
    /// The samples that have arrived completely.
    RangeSet complete;
    /// The range of the latest HEARTBEAT.
    std::optional<Range> available;
    /// The least time from a sample's source timestamp to its capture. It is negative if the writer's clock is ahead.
    std::optional<Nanoseconds> leastAge;
    Moment lastSample;
    SampleArrival lastArrival = SampleArrival::None;
    /// The first captured submessage is a request, so the first samples are repairs.
    bool startsWithRepair = false;

private:
    struct InstanceUpdate {
        Moment at;
        std::optional<Nanoseconds> stamp;
        /// The number of holes so far. A pause that contains a hole is not a missed deadline.
        u64 holes;
    };

    void addData(const SubmessageContext& context);
    void addFragments(const SubmessageContext& context);
    void addSample(const SubmessageContext& context);
    void addNewest(const SubmessageContext& context);
    bool repair(const SubmessageContext& context);
    SampleRoute& routeOf(const FrameContext& frame);

    void noteRepresentation(const SubmessageContext& context);
    void addHeartbeat(const SubmessageContext& context);
    void followHeartbeat(const SubmessageContext& context, ReaderProxy& proxy) const;
    static void countIdleRound(ReaderProxy& proxy, const Moment& at);
    void addGap(const SubmessageContext& context);
    void addReplyOf(const SubmessageContext& context, ReaderProxy& proxy);
    void acknowledge(const SubmessageContext& context, ReaderProxy& proxy);
    void request(const SubmessageContext& context, ReaderProxy& proxy, Range numbers);
    ReaderProxy& proxyFor(const rtps::Guid& reader);
    template <class Visit>
    void forEachAddressed(const SubmessageContext& context, const Visit& visit);

    /// Samples up to this number may have been sent before the capture began.
    i64 m_beforeCapture = 0;
    i64 m_highest = 0;
    Nanoseconds m_lastHeartbeat = 0;
    u64 m_holes = 0;
    /// The source timestamp of the sample with the highest number.
    std::optional<Nanoseconds> m_newestStamp;
    /// The route of the latest submessage, and its flow id.
    SampleRoute* m_route = nullptr;
    u32 m_routeFlow = 0;
    /// The open requests of all readers.
    std::size_t m_requested = 0;
    /// The proxies of the readers that have not left. A writer that runs for a day may have thousands of others.
    std::vector<ReaderProxy*> m_present;
    /// The last update of each instance, by key hash.
    std::map<rtps::Guid, InstanceUpdate> m_updates;
    RangeSet m_vendorSamples;
    Meter m_vendorMeter;
};

} // namespace reprowire::analysis::dds
