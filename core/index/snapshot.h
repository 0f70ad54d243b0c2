#pragma once

#include "core/index/store.h"

#include <set>

namespace reprowire::index {

class LoadedDefinitions;

/// What the user has added to a capture.
struct Annotations {
    std::set<FrameId> marks{};
    /// Replaces the comment in the file; an empty one removes it.
    std::map<FrameId, std::string> comments{};
    /// Times count from this frame, or else from the first.
    std::optional<FrameId> timeReference{};
};

/// The user's names for things that the wire only numbers.
struct DecodeSettings {
    std::map<net::IpAddress, std::string> hosts{};
    std::map<u16, std::string> services{};
    /// What the loaded definitions say; may be null. The user's own names go first.
    std::shared_ptr<const LoadedDefinitions> loadedDefinitions{};
    /// The user's choice of DDS types: by topic, or by a writer's GUID in hex.
    std::map<std::string, std::string> bindings{};

    /// The name if there is one, or else the address.
    std::string host(const net::IpAddress& address) const;
    std::string endpoint(const net::Endpoint& endpoint) const;
    /// "Climate 0x1234" or "0x1234"
    std::string service(u16 id) const;
    /// "setMode 0x0001" or "0x0001"
    std::string operation(u16 service, u16 id) const;
    std::string eventgroup(u16 service, u16 id) const;
    /// Takes "192.0.2.1=Gateway" or "0x1234=Climate". An empty name removes it.
    Result<> set(std::string_view assignment);
    /// Takes "TOPIC=TYPE" or "GUID=TYPE". An empty type removes it.
    Result<> bind(std::string_view assignment);
    /// All names, as `set` takes them.
    std::vector<std::string> assignments() const;
    bool operator==(const DecodeSettings&) const = default;
};

/// A capture as it was at one moment. It is cheap to copy, and safe to use on any thread.
struct Snapshot {
    std::shared_ptr<const Store> store{};
    u32 rowCount = 0;
    std::shared_ptr<const rtps::DiscoveryDatabase> discoveryDatabase{};
    std::shared_ptr<const Annotations> annotations{};
    std::shared_ptr<const DecodeSettings> settings{};

    const Row& row(RowId id) const { return store->rows[id]; }
    const StoredFrame& frameOf(RowId id) const
    {
        return row(id).tapped ? store->tappedFrameOf(id).frame : store->frames[row(id).frame];
    }
    u16 linkTypeOf(RowId id) const
    {
        return row(id).tapped ? net::ethernetLink : store->interfaces[frameOf(id).interface].linkType;
    }
    const net::Flow& flowOf(RowId id) const { return store->flows[row(id).flow]; }
    std::string_view commentOf(FrameId frame) const;
    /// The time of the first frame.
    Nanoseconds start() const;
    /// What displayed times count from.
    Nanoseconds origin() const;
    /// Rows read the same in both.
    bool readsLike(const Snapshot& other) const
    {
        return store == other.store && discoveryDatabase == other.discoveryDatabase &&
               annotations == other.annotations && settings == other.settings;
    }
};

} // namespace reprowire::index
