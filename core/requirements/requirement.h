#pragma once

#include "core/util/bytes.h"
#include "core/util/result.h"
#include "core/yaml/item.h"

#include <optional>

/// What a team demands of the traffic of its system, and whether a capture meets it.
namespace reprowire::requirements {

struct Requirement {
    enum class Kind : u8 { Cycle, Answer, Then, First, Never, Range };

    std::string name{};
    Kind kind = Kind::Never;
    /// The display filter of `each`, `first` or `never`.
    std::string subject{};
    /// The display filter of `then` or `since`. It may be empty.
    std::string partner{};
    /// The time of `cycle`, `within` or `answered_within`.
    Nanoseconds time = 0;
    Nanoseconds tolerance = 0;
    /// The cycle must go on to the end of the capture.
    bool untilEnd = false;
    /// A field name. `physical.speed` is the scaled value of `value.speed`.
    std::string field{};
    std::optional<double> min{};
    std::optional<double> max{};
    int line = 0;
};
using Requirements = std::vector<Requirement>;

/// An error starts with the line number. The members of payloads are checked later, when their types are known.
Result<Requirements> parse(std::string_view text);
/// Reads the list that a file has under the key `requirements`.
Result<Requirements> parseList(const yaml::Item& list);
Result<std::string> readText(const std::string& path);
/// An error starts with the path.
Result<Requirements> load(const std::string& path);
/// Whether the file holds requirements, judged by its content.
bool areAt(const std::string& path);

/// Adds requirements to the text of a file, and leaves the rest of it as it is. `text` may be empty. A name that the
/// file already has gets a number.
Result<std::string> appended(std::string text, const Requirements& more);

/// The name of the field that a requirement's `field` is read from.
std::string rawFieldOf(const Requirement& requirement);

} // namespace reprowire::requirements
