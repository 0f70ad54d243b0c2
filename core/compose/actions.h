#pragma once

#include "core/util/bytes.h"
#include "core/yaml/reader.h"

namespace reprowire::compose {

/// The steps of a scenario other than `send`. This one table gives their keys in a file and their forms in the window.

struct Setting {
    /// A `Tree` is YAML of any shape, which its step reads.
    enum class Kind : u8 { Text, Number, Pause, Switch, Choice, Filter, Tree };

    std::string_view key;
    Kind kind;
    /// What counts if it is left out.
    std::string_view fallback;
    std::string_view help;
    /// For a choice; otherwise words that are taken beside what its kind takes.
    std::vector<std::string_view> words{};
    bool required = false;

    /// A text with a variable in it is checked when its step runs.
    Result<> check(const yaml::Item& value) const;
};

struct Action {
    /// The kinds of peer, as bits.
    enum Peers : u8 { none = 0, client = 1, server = 2, participant = 4, any = 7 };

    std::string_view key;
    std::string_view group;
    std::string_view title;
    /// The kind that it starts, or those that it can be for.
    Peers peers;
    bool startsPeer;
    /// The first may stand for all, as in `wait: 1s`.
    std::vector<Setting> settings;

    const Setting* setting(std::string_view name) const;
};

const std::vector<Action>& actions();
/// The key must be that of an action.
const Action& actionNamed(std::string_view key);
/// Null if the map has no such key.
const yaml::Item* valueIn(const yaml::Item& settings, std::string_view key);
/// On one line, as a form shows it.
std::string lineOf(const yaml::Item& value);
/// The reverse. An empty text takes the setting out.
Result<yaml::Item> withSetting(yaml::Item settings, const Setting& setting, std::string_view text);

} // namespace reprowire::compose
