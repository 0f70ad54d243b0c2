#pragma once

#include "core/analysis/evidence.h"
#include "core/analysis/property.h"
#include "core/util/language.h"

namespace reprowire::analysis {

enum class Severity : u8 { Info, Warning, Error };

/// "note", "warning" or "error"
std::string_view severityName(Severity severity);

struct Rule {
    std::string_view id;
    Severity severity;
    std::string_view title;
    /// What to check.
    std::string_view advice;
};

struct Finding {
    const Rule* rule = nullptr;
    /// What is wrong, and between whom.
    std::string text{};
    Evidence evidence{};
    /// The key of the item that it is about; empty for the capture as a whole.
    std::string about{};
    Properties subject{};
    /// For lost events.
    std::optional<Ranges> sessions{};
    Severity severity = rule->severity;
    /// Those of the item that it is about.
    std::vector<u32> lanes{};

    /// The same in every overview of a capture.
    std::string key() const
    {
        return std::string(rule->id) + about + (evidence.rows.empty() ? "" : std::to_string(evidence.rows.front()));
    }
    /// Adds why it may be nothing, and makes it a note.
    void excuse(std::string_view reason)
    {
        severity = Severity::Info;
        text.append(" ").append(translated(reason));
    }
};

/// Joins the first few, and counts the rest.
std::string listed(const std::vector<std::string>& parts, std::string_view separator = ", ");
/// "once", "twice", "5 times"
std::string times(u64 count);

} // namespace reprowire::analysis
