#pragma once

#include "core/peers/fault_decoder.h"

#include <list>
#include <random>

namespace reprowire::peers {

/// The `fault` steps that are in force for a peer or a bridge. It decides what happens to each message, and leaves the
/// sending and the waiting to its owner.
class FaultRules {
public:
    FaultRules(FaultSite site, std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions);

    /// The record must outlive this object.
    void add(const Settings& settings, FaultRecord& record);
    /// Ends all rules. Returns the messages that were waiting to be reordered.
    std::vector<FaultMessage> clear();
    /// Returns the messages that were waiting to be reordered by rules that are now switched off.
    std::vector<FaultMessage> releaseSwitchedOff();
    void learn(ByteView datagram, const net::Endpoint& destination) { m_decoder.learn(datagram, destination); }

    /// Whether any rule examines what arrives on that interface of the bridge.
    bool examines(std::string_view interface) const;
    bool examines(const FaultMessage& message, FaultUnit unit) const;
    /// Applies the rules of that unit. It appends the message, unless that is dropped or held back, and then the
    /// messages that it has overtaken. Returns the descriptions of the rules that have affected it.
    std::string apply(FaultMessage message, FaultUnit unit, std::vector<FaultMessage>& toSend);
    /// Applies the rules with `of: received`. Returns false if one of them drops the message.
    bool admits(FaultMessage& message);

private:
    /// On a bridge, a mistake in one rule must not end the forwarding. So it ends only that rule, and gives false.
    bool guarded(FaultRule& rule, const std::function<bool()>& work) const;
    bool matches(FaultRule& rule, const FaultMessage& message);
    bool chooses(FaultRule& rule);
    /// Applies everything but dropping and holding back. Returns whether the message is affected.
    bool change(FaultRule& rule, FaultMessage& message);
    /// Returns false if a rule has dropped the message, or has taken it to hold it back.
    bool affect(const std::vector<FaultRule*>& rules, FaultMessage& message, std::string& descriptions);
    void removeUsedRules();

    const FaultSite m_site;
    FaultDecoder m_decoder;
    std::list<FaultRule> m_rules;
    /// The seed is fixed, so that every run chooses the same messages.
    std::minstd_rand m_random{1}; // NOLINT(cert-msc32-c,cert-msc51-cpp)
};

/// Fails with the reason if a bridge cannot apply a fault over that transport. A fault disturbs the order if it drops,
/// repeats or reorders.
Result<> checkTransport(bool isOverTcp, bool disturbsOrder, bool resets);
/// Adds descriptions of faults to a list of such.
void addFaultDescriptions(std::string& list, std::string_view more);

} // namespace reprowire::peers
