#pragma once

#include "core/index/message_parts.h"
#include "core/rtps/submessage.h"
#include "core/someip/header.h"
#include "core/util/range_set.h"

namespace reprowire::index {

/// A DDS sample, or the payload of a SOME/IP event, request or response. It is valid while it is being visited.
struct Sample {
    StreamKey stream{};
    RowId row = 0;
    /// Counts the payloads of the row from 0, in the order of `ProtocolRecord::payloadValues`.
    u32 position = 0;
    /// The sequence number, or the session id.
    i64 number = 0;
    ByteView payload{};
    /// These two are set only for DDS.
    const rtps::Submessage* data = nullptr;
    std::optional<Nanoseconds> sourceTime{};
    /// Only for SOME/IP.
    someip::Header header{};
};

/// Where a sample is in a capture.
struct SamplePlace {
    RowId row = 0;
    u32 position = 0;

    auto operator<=>(const SamplePlace&) const = default;
};

/// The start of a list of places, which may go on growing. Copies share the list.
struct SamplePlaces {
    std::shared_ptr<const Column<SamplePlace>> column{};
    u32 count = 0;

    std::size_t size() const { return count; }
    bool empty() const { return count == 0; }
    const SamplePlace& operator[](std::size_t position) const { return (*column)[static_cast<u32>(position)]; }
    const SamplePlace& back() const { return (*column)[count - 1]; }
    bool startsWith(const SamplePlaces& other) const;
};

/// Visits the user's samples in a row. Discovery data and TP segments are left out.
void forEachUserSample(RowReader& reader, RowId id, const std::function<void(const Sample&)>& visit);

/// A sample is sent to each reader or subscriber, and may be sent again. This class tells the first copy from the rest.
class FirstCopies {
public:
    /// Samples must be given in capture order.
    bool isFirst(const Snapshot& snapshot, const Sample& sample);

private:
    struct SeenSamples {
        RangeSet numbers{};
        std::optional<Nanoseconds> newest{};
    };
    struct LatestEvent {
        i64 session = 0;
        Nanoseconds time = 0;
        std::size_t payloadHash = 0;
        std::set<net::Endpoint> destinations{};
    };

    std::unordered_map<rtps::Guid, SeenSamples, net::Hash> m_writers;
    /// The key has no destination.
    std::map<StreamKey, LatestEvent> m_events;
};

} // namespace reprowire::index
