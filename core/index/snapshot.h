#pragma once

#include "core/index/store.h"

#include <set>

namespace reprowire::index {

class LoadedDefinitions;

/// What the user has added to a capture.
struct Annotations {
    std::set<FrameId> marks{};
    /// These replace the comments in the file. An empty text removes the comment.
    std::map<FrameId, std::string> comments{};
    /// Displayed times count from this frame. Without one, they count from the first frame.
    std::optional<FrameId> timeReference{};
};

/// The user's choices that change how rows read: names for addresses and ids, definitions, and the types of topics.
struct DecodeSettings {
    std::map<net::IpAddress, std::string> hosts{};
    std::map<u16, std::string> services{};
    /// May be null. A name in `services` takes precedence over the name in the definitions.
    std::shared_ptr<const LoadedDefinitions> loadedDefinitions{};
    /// The user's choice of DDS types: by topic, or by a writer's GUID in hex.
    std::map<std::string, std::string> bindings{};

    /// The name if there is one, or else the address.
    std::string host(const net::IpAddress& address) const;
    std::string endpoint(const net::Endpoint& endpoint) const;
    /// Printable, and empty if the service has no name.
    std::string serviceName(u16 id) const;
    /// "Climate 0x1234" or "0x1234"
    std::string service(u16 id) const;
    /// "setMode 0x0001" or "0x0001"
    std::string operation(u16 service, u16 id) const;
    std::string eventgroup(u16 service, u16 id) const;
    /// Takes "192.0.2.1=Gateway" or "0x1234=Climate". An empty name removes the entry.
    Result<> set(std::string_view assignment);
    /// Takes "TOPIC=TYPE" or "GUID=TYPE". An empty type removes the binding.
    Result<> bind(std::string_view assignment);
    /// All names, in the form that `set` takes.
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
        return row(id).encapsulated ? store->encapsulatedFrameOf(id).frame : store->frames[row(id).frame];
    }
    u16 linkTypeOf(RowId id) const
    {
        return row(id).encapsulated ? store->encapsulatedFrameOf(id).origin.linkType
                                    : store->interfaces[frameOf(id).interface].linkType;
    }
    CapturePort portOf(RowId id) const
    {
        return CapturePort::of(frameOf(id), row(id).encapsulated ? &store->encapsulatedFrameOf(id).origin : nullptr);
    }
    RowGroup groupOf(RowId id) const { return store->grouper ? store->groups[id] : RowGroup(); }
    const net::Flow& flowOf(RowId id) const { return store->flows[row(id).flow]; }
    std::string_view commentOf(FrameId frame) const;
    /// The time of the first frame.
    Nanoseconds start() const;
    /// The time from which displayed times count.
    Nanoseconds origin() const;
    /// Whether a row has the same fields and texts in both snapshots.
    bool readsLike(const Snapshot& other) const
    {
        return store == other.store && discoveryDatabase == other.discoveryDatabase &&
               annotations == other.annotations && settings == other.settings;
    }
};

} // namespace reprowire::index
