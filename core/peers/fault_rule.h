#pragma once

#include "core/filter/filter.h"
#include "core/peers/fault_message.h"
#include "core/peers/fault_record.h"
#include "core/peers/peer.h"

namespace reprowire::peers {

/// Where the faults apply.
enum class FaultSite : u8 { Peer, Bridge };

/// One entry of the setting `set`.
struct NewValue {
    wire::FieldNamePtr field;
    std::string text;
    /// The field belongs to Ethernet, VLAN, IP, UDP or TCP.
    bool isHeaderField = false;
};

/// The settings of one `fault` step, and how far it is used up.
struct FaultRule {
    /// Throws a `StepError` if a setting is wrong, or cannot work at that site.
    FaultRule(const Settings& settings, FaultSite site, const filter::KnownMembers& members, FaultRecord& record);

    FaultRecord& record() const { return activation.record(); }
    bool setsHeaderField() const { return std::ranges::any_of(values, &NewValue::isHeaderField); }
    bool setsMessageField() const { return !std::ranges::all_of(values, &NewValue::isHeaderField); }

    filter::Filter filter;
    filter::Matcher matcher;
    std::vector<NewValue> values;
    /// Finds the fields of `values`.
    index::FieldReader valueReader;
    FaultActivation activation;
    std::string description;
    FaultUnit unit = FaultUnit::Packet;
    /// `match` or `set` names a field of a protocol's message, or a value of its payload.
    bool namesMessageFields = false;
    bool namesValues = false;
    bool filterNamesValues = false;
    /// The rule names a topic, a type or a value, which a DDS sample has only through discovery.
    bool needsDiscovery = false;
    bool forReceived = false;
    /// If it is not empty, the rule applies only to what arrives on this interface of the bridge.
    std::string fromInterface;
    u32 toSkip = 0;
    /// How many more messages the rule may choose. It is absent for `count: all`.
    std::optional<u32> remaining;
    u32 oneIn = 1;
    bool updatesCrc = true;
    /// The step itself has asked for the CRC, so it is a mistake if that cannot be done.
    bool requiresCrc = false;
    bool drops = false;
    bool reorders = false;
    bool resets = false;
    Nanoseconds delay = 0;
    u16 copies = 1;
    /// The message that waits until the next matching one has been sent.
    std::optional<FaultMessage> held;
};

/// The step's key and settings on one line, as in a scenario file.
std::string descriptionOf(const Settings& settings);

} // namespace reprowire::peers
