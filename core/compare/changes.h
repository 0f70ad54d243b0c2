#pragma once

#include "core/compare/profile.h"

namespace reprowire::compare {

struct Change {
    enum class Kind : u8 { Added, Removed, Changed };
    /// What one run has.
    struct Side {
        /// For the JSON report: a text, a number in seconds, bytes or hertz, a share, or nothing.
        std::variant<std::monostate, bool, double, std::string> value{};
        std::string text{};
        /// These two are empty if the run lacks the subject.
        std::string nodeKey{};
        Rows rows{};
    };

    Kind kind = Kind::Changed;
    analysis::Severity severity = analysis::Severity::Info;
    analysis::FindingSubject subject{};
    /// It is empty unless the kind is `Changed`.
    std::string property{};
    /// Whole sentences in the user's language.
    std::string text{};
    Side before{};
    Side after{};
};

/// "added", "removed" or "changed"
std::string_view kindName(Change::Kind kind);

struct Changes {
    static Changes between(const Profile& before, const Profile& after);

    /// "3 changes. The runs have 41 items in common."
    std::string summary() const;

    /// The gravest come first.
    std::vector<Change> list{};
    /// The items that both runs have.
    u64 compared = 0;
    /// What could not be compared, and why.
    analysis::Sentences remarks{};
};

} // namespace reprowire::compare
