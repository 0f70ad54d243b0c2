#pragma once

#include "core/analysis/dds/clock_watch.h"
#include "core/analysis/dds/link.h"
#include "core/analysis/dds/samples.h"
#include "core/analysis/lane.h"
#include "core/analysis/meter.h"
#include "core/analysis/thresholds.h"
#include "core/rtps/submessage.h"

namespace reprowire::analysis::dds {

/// The samples that went to one address.
struct Route {
    net::Endpoint destination{};
    RangeSet seen{};
    Moment last{};
    std::vector<Hole> holes{};
};

/// A sample of which only some fragments have come.
struct Partial {
    RangeSet fragments{};
    /// 0 if it is an IP datagram that is incomplete.
    u64 total = 0;
    Moment first{};
    Moment last{};
};

/// Follows the sequence numbers of one user writer.
class Stream {
public:
    /// What the stream is told with each submessage.
    struct Step {
        const FrameContext& place;
        const rtps::Submessage& submessage;
        const rtps::Receiver& receiver;
        /// Null if the writer has not been announced.
        const rtps::Qos* qos;
        const Thresholds& thresholds;
    };

    /// What the latest submessage completed: no sample that is new, one out of order, or the newest.
    enum class News : u8 { None, Late, Newest };

    /// Takes what the writer sends.
    void add(const Step& step);
    /// Takes an ACKNACK or a NACK_FRAG. `joined` says that the capture holds the reader's announcement.
    void addReply(const Step& step, bool joined);
    /// Follows a sample that is news. `instance` is null if none can be told.
    void watchDeadline(const Step& step, const Instance* instance);
    /// The sample began in an IP datagram that never completed.
    void addBroken(i64 number, const Moment& at);

    Track track;
    Meter meter;
    /// From source timestamp to capture.
    Distribution latency;
    ClockWatch clock;
    News news = News::None;
    Evidence missedDeadlines;
    /// The one that missed first; empty if it is the writer as a whole.
    std::string lateInstance;
    RangeSet whole;
    /// Those that were declared to all readers.
    RangeSet gaps;
    std::map<i64, Partial> partial;
    /// By flow.
    std::map<u32, Route> routes;
    std::map<rtps::Guid, Link> links;
    /// The range of the latest HEARTBEAT.
    std::optional<Range> available;
    /// The first thing seen is a request, so the first samples are repairs.
    bool opensInRepair = false;

private:
    struct Update {
        Moment at;
        std::optional<Nanoseconds> stamp;
        /// The count of holes so far; a pause with one in it says nothing.
        u64 holes;
    };

    void addData(const Step& step);
    void addFragments(const Step& step);
    void addSample(const Step& step, std::size_t size);
    void addNewest(const Step& step, std::size_t size);
    bool repair(const Step& step, std::size_t size);

    void addHeartbeat(const Step& step);
    void addGap(const Step& step);
    void acknowledge(const Step& step, Link& link);
    void request(const Step& step, Link& link, Range numbers);
    Link& linkTo(const rtps::Guid& reader);
    template <class Visit>
    void forEachAddressed(const Step& step, const Visit& visit);

    /// Lower numbers may be from before the capture.
    i64 m_opening = 0;
    i64 m_highest = 0;
    u64 m_holes = 0;
    /// Whether any link may have an open request.
    bool m_requested = false;
    /// The latest of each instance.
    std::map<rtps::Guid, Update> m_updates;
};

} // namespace reprowire::analysis::dds
