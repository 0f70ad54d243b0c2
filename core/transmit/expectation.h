#pragma once

#include "core/compose/step_settings.h"
#include "core/filter/filter.h"

namespace reprowire::transmit {

/// The settings of an `expect` step.
struct Expectation {
    /// The values of the setting `from`.
    enum class Senders : u8 {
        /// The messages that a peer or a link of this run has received, from outside or from another of them.
        Received,
        Outside,
        Device,
        Any,
        Named
    };

    /// A wrong setting throws a `StepError`.
    Expectation(const compose::StepSettings& settings, const compose::Scenario& scenario,
                const filter::KnownMembers& members);

    filter::Matcher matcher;
    bool absent;
    u32 count;
    std::optional<u32> atMost;
    Nanoseconds notBefore;
    Nanoseconds timeout;
    Senders senders = Senders::Any;
    std::string senderName;
    /// The filters of `must`. A matching message must pass one of them.
    std::vector<filter::Filter> reactions{};
    bool allowsNothing = false;
    /// Null without the setting `increments`.
    wire::FieldNamePtr counter{};
    std::vector<std::pair<std::string, wire::FieldNamePtr>> kept{};

private:
    void readSenders(const compose::StepSettings& settings, const compose::Scenario& scenario);
    void readReactions(const yaml::Item& must, const filter::KnownMembers& members);
    void checkCombination(const compose::StepSettings& settings) const;
};

/// The entries of a step's setting `keep`: each key is a variable. A wrong form throws a `StepError`.
std::span<const yaml::Item> keptEntriesOf(const compose::StepSettings& settings);

} // namespace reprowire::transmit
