#pragma once

#include "core/analysis/range_set.h"
#include "core/peers/dds/outlet.h"

namespace reprowire::peers::dds {

/// The reader's side of RTPS, for discovery and for user data alike.
class Reader {
public:
    /// Takes each sample once and in order, as a DATA with its whole payload.
    using Deliver = std::function<void(const rtps::Submessage& data)>;

    Reader(const Outlet& outlet, rtps::EntityId own, bool reliable, Deliver deliver)
        : entity(own), m_outlet(outlet), m_reliable(reliable), m_deliver(std::move(deliver))
    {
    }

    void match(const rtps::Guid& writer, const net::Endpoint& place, rtps::VendorId vendor);
    void unmatch(const std::function<bool(const rtps::Guid&)>& gone);
    /// Takes whatever a writer sends, and leaves what is not for it.
    void receive(const rtps::Submessage& submessage);
    /// Asks for a HEARTBEAT from each writer that has sent none.
    void remind();
    /// Whether the writer has shown that it knows this reader, as far as it can.
    bool hears(const rtps::Guid& writer) const;
    u32 nextCount() { return ++m_count; }

    const rtps::EntityId entity;
    bool withholdsAcknowledgements = false;

private:
    struct Held {
        rtps::Submessage data{};
        Bytes payload{};
        /// Of a sample in fragments: those that have come.
        analysis::RangeSet fragments{};
        u64 total = 0;

        bool isWhole() const { return fragments.count() == total; }
    };
    struct Proxy {
        net::Endpoint place;
        rtps::VendorId vendor;
        i64 next = 1;
        bool heard = false;
        std::map<i64, Held> held{};
        /// Numbers that will never come.
        analysis::RangeSet gaps{};
    };

    void hold(Proxy& proxy, const rtps::Submessage& data);
    /// False if all that is held matters more than that sample.
    bool makeRoom(Proxy& proxy, i64 number, std::size_t size) const;
    void release(Proxy& proxy);
    void acknowledge(const rtps::Guid& writer, Proxy& proxy, i64 last, bool demanded);

    const Outlet& m_outlet;
    const bool m_reliable;
    const Deliver m_deliver;
    std::map<rtps::Guid, Proxy> m_writers;
    u32 m_count = 0;
};

} // namespace reprowire::peers::dds
