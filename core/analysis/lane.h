#pragma once

#include "core/analysis/finding.h"

namespace reprowire::analysis {

/// The kinds of event that a timeline shows.
enum class Mark : u8 {
    /// In the lane of a trace or a requirement, a message of any kind. `value` counts from 1.
    Message,
    // These four mark the first copy of a message. `value` is its sequence number or session id.
    Data,
    Notification,
    Request,
    FireAndForget,

    Repeat,
    Fragment,
    Segment,
    /// `value` is the last sequence number, and `amount` is the first.
    Heartbeat,
    /// `value` is the highest number that the peer has acknowledged.
    Acknowledged,
    // These three cover the numbers from `value` to `amount`.
    Requested,
    Gap,
    Lost,
    // For these three, `amount` is the time since the request.
    Repair,
    Response,
    Error,
    Unanswered,
    Wrap,

    Announced,
    Goodbye,
    Expired,
    Find,
    Offer,
    StopOffer,
    Subscribe,
    StopSubscribe,
    Ack,
    Nack,
    Reboot,
};
constexpr std::size_t markCount = static_cast<std::size_t>(Mark::Reboot) + 1;

struct Event {
    static constexpr i64 unknown = INT64_MIN;
    static constexpr i64 largest = 0xFFFF'FFFF'FFFF;
    static constexpr u16 mostPeers = 1000;

    Event(Mark what, Moment at, i64 number = 0, i64 second = unknown, std::size_t size = 0, std::size_t who = 0)
        : time(at.time),
          amount(second),
          bits(static_cast<u64>(std::clamp<i64>(number, 0, largest)) & largest),
          kind(static_cast<u8>(what) & 0x3FU),
          peer(std::min<std::size_t>(who, mostPeers) & 0x3FFU),
          row(at.row),
          bytes(static_cast<u32>(size))
    {
    }

    i64 value() const { return static_cast<i64>(bits); }
    Mark mark() const { return static_cast<Mark>(kind); }
    bool isFresh() const { return mark() <= Mark::FireAndForget; }
    bool isAnswer() const { return mark() >= Mark::Repair && mark() <= Mark::Error; }
    bool isRange() const { return mark() >= Mark::Requested && mark() <= Mark::Lost; }

    Nanoseconds time;
    /// For DATA, the time since its source timestamp. For a `Message`, a measured delay.
    i64 amount;
    u64 bits : 48;
    u64 kind : 6;
    /// An index into `Lane::peers`.
    u64 peer : 10;
    RowId row;
    /// For the first copy of a message, the size of its payload.
    u32 bytes;
};
static_assert(sizeof(Event) == 32);

/// The events of one lane, which grow while a timeline reads them.
class Track {
public:
    void add(const Event& event)
    {
        if (isKept)
            m_events->push(event);
    }

    bool isKept = true;

private:
    friend struct Lane;
    std::shared_ptr<index::Column<Event>> m_events = std::make_shared<index::Column<Event>>();
};

/// The history of a participant, a service or a stream, up to one moment.
struct Lane {
    /// `Count` numbers the events of a trace or a requirement from 1.
    enum class Numbers : u8 { None, Sequence, Session, Count };
    /// A reader of a DDS writer's lane.
    struct LaneReader {
        std::string name;
        Nanoseconds until = never;
    };

    Lane(std::string name, const Track& track, Numbers counting = Numbers::None)
        : title(std::move(name)), numbers(counting), events(track.m_events), eventCount(events->size())
    {
    }

    /// Visits the captured events in order, and then the inferred events.
    template <class Visit>
    void forEach(const Visit& visit) const
    {
        events->forEach(eventCount, visit);
        for (const Event& event : inferred)
            visit(event);
    }

    std::string title;
    /// Only the lane of a payload value may have a unit.
    std::string unit;
    Numbers numbers;
    /// The periods in which its subject was alive, offered or subscribed.
    std::vector<Period> spans;
    std::shared_ptr<const index::Column<Event>> events;
    u32 eventCount;
    std::vector<Event> inferred;
    std::vector<LaneReader> peers;
    /// The highest severity among the findings that are shown in this lane.
    std::optional<Severity> worst;
};

} // namespace reprowire::analysis
