#pragma once

#include "core/rtps/elements.h"

namespace reprowire::rtps {

/// The QoS policies as they were announced. Stacks leave out policies that have their default value, so an absent
/// policy means the default.
struct Qos {
    struct Liveliness {
        u32 kind = 0;
        Nanoseconds lease = infiniteDuration;
        auto operator<=>(const Liveliness&) const = default;
    };
    struct Presentation {
        u32 scope = 0;
        bool coherent = false;
        bool ordered = false;
        auto operator<=>(const Presentation&) const = default;
    };
    struct History {
        u32 kind = 0;
        i32 depth = 1;
        auto operator<=>(const History&) const = default;
    };
    static constexpr u32 bestEffort = 1;
    static constexpr u32 reliable = 2;
    static constexpr i16 xcdr1 = 0;
    static constexpr i16 xcdr2 = 2;

    std::optional<u32> reliability;
    std::optional<u32> durability;
    std::optional<Nanoseconds> deadline;
    std::optional<Nanoseconds> latencyBudget;
    std::optional<Liveliness> liveliness;
    std::optional<u32> ownership;
    std::optional<i32> ownershipStrength;
    std::optional<u32> destinationOrder;
    std::optional<Presentation> presentation;
    std::optional<std::vector<std::string>> partitions;
    std::optional<Nanoseconds> lifespan;
    std::optional<Nanoseconds> minimumSeparation;
    std::optional<History> history;
    std::optional<std::vector<i16>> representations;
    /// An extension of Fast DDS.
    bool disablesPositiveAcks = false;

    auto operator<=>(const Qos&) const = default;
};

/// From PID_PRODUCT_VERSION. It is 0.0 if the stack does not announce its version.
struct StackVersion {
    u8 major = 0;
    u8 minor = 0;

    auto operator<=>(const StackVersion&) const = default;
};

/// Names one sample. A reply of a service carries the identity of its request.
struct SampleIdentity {
    Guid writer{};
    SequenceNumber number = 0;

    bool operator==(const SampleIdentity&) const = default;
};

/// The contents of a parameter list. It describes a participant in SPDP, an endpoint in SEDP, or a sample in inline
/// QoS.
struct Announcement {
    static constexpr u32 disposed = 0x01;
    static constexpr u32 unregistered = 0x02;

    /// The vendor decides what vendor-specific parameter ids mean.
    VendorId vendor = 0;
    std::optional<Guid> participant;
    std::optional<Guid> endpoint;
    std::string name;

    std::optional<u32> domain;
    std::string domainTag;
    std::optional<Nanoseconds> lease;
    std::optional<u32> builtInEndpoints;
    std::vector<Locator> discoveryUnicast;
    std::vector<Locator> discoveryMulticast;
    /// The default locators of a participant, or the locators of an endpoint.
    std::vector<Locator> unicast;
    std::vector<Locator> multicast;
    std::vector<std::pair<std::string, std::string>> properties;
    Bytes userData;
    bool secure = false;
    StackVersion version{};
    /// The snap length cut the list, so a parameter that is absent here may have any value.
    bool isCut = false;

    std::string topic;
    std::string type;
    Bytes typeInformation;
    bool filtersContent = false;
    Qos qos;

    u32 status = 0;
    std::optional<Guid> keyHash;
    SampleIdentity related{};

    /// The value of a property; empty if there is none.
    std::string_view property(std::string_view key) const
    {
        for (const auto& [known, value] : properties) {
            if (known == key)
                return value;
        }
        return {};
    }
    bool operator==(const Announcement&) const = default;
};

} // namespace reprowire::rtps
