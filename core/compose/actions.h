#pragma once

#include "core/compose/step_handlers.h"
#include "core/yaml/reader.h"

namespace reprowire::compose {

/// One key of a step, such as `within` in `await: {state: offered, within: 2s}`.
struct Setting {
    /// A `Tree` is YAML of any shape, which the step's handler reads.
    enum class Kind : u8 { Text, Number, Pause, Switch, Choice, Filter, Tree };

    std::string_view key;
    Kind kind;
    /// The value that applies if the setting is left out.
    std::string_view fallback;
    std::string_view help;
    /// The values of a `Choice`. For other kinds, the words that are also accepted, such as "any" for a number.
    std::vector<std::string_view> words{};
    bool required = false;
    /// A text is a path. A scenario file has it relative to its own folder.
    bool namesFile = false;

    /// The key in words, for a form. It is English; pass it to `translated` to show it.
    std::string_view label() const;
    /// A value that contains a variable passes here, and is checked when its step runs.
    Result<> check(const yaml::Item& value) const;
};

/// A kind of scenario step other than `send`. Its one entry in `actions()` gives its keys in a file, its form in the
/// window, and its handler.
struct Action {
    /// What a rebooted peer does with an earlier step of this kind.
    enum class AfterReboot : u8 {
        Forget,
        /// The peer runs the step again, in the order in which the steps last ran.
        Restore,
        /// The same, but the step keeps its first position, because later steps depend on it.
        RestoreInPlace,
        /// The peer runs the step again only if it has the setting `cycle`.
        RestoreIfCyclic
    };
    struct StepTraits {
        bool startsPeer = false;
        bool startsBridge = false;
        /// The step starts a test case, which has all steps up to the next such step.
        bool startsTest = false;
        /// The step passes or fails, so a run that is stopped before it has not passed.
        bool isCheck = false;
        /// The step passes only if it affects a message later. Its outcome comes from a `peers::FaultRecord`.
        bool isFault = false;
        /// The step can apply to a bridge in place of a peer.
        bool appliesToBridge = false;
        /// The step causes no traffic. An `expect` looks back to the start of the latest step that is not passive.
        bool isPassive = false;
        /// The step needs the run's traffic to be indexed.
        bool readsTraffic = false;
        /// The schedule jumps back at this step, by its settings `last` and `rounds`.
        bool loops = false;
        AfterReboot afterReboot = AfterReboot::Forget;
        /// The key in earlier releases, which files may still use.
        std::string_view formerKey{};
    };

    std::string_view key;
    StepHandler handler;
    std::string_view group;
    std::string_view title;
    /// The first setting may be given without its key, as in `wait: 1s`.
    std::vector<Setting> settings;
    StepTraits traits{};

    /// Null if the step has no such setting.
    const Setting* setting(std::string_view name) const;
};

const std::vector<Action>& actions();
/// The key must be that of an action.
const Action& actionNamed(std::string_view key);
/// Null if the map has no such key.
const yaml::Item* valueIn(const yaml::Item& settings, std::string_view key);
/// Writes a setting's value on one line, as a form shows it.
std::string lineOf(const yaml::Item& value);
/// Sets a value from such a line. An empty text removes the setting.
Result<yaml::Item> withSetting(yaml::Item settings, const Setting& setting, std::string_view text);

} // namespace reprowire::compose
