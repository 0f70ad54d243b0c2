#pragma once

#include "core/wire/tree.h"

#include <map>
#include <random>

namespace reprowire::wire {

using Variables = std::map<std::string, std::string>;

/// How a field changes from one sending to the next.
struct Variation {
    enum class Kind : u8 { Count, List, Random, Now, Variable };

    Kind kind = Kind::Count;
    /// The bit field that varies, or null if the whole word does.
    const Field* part = nullptr;
    /// A count starts at the field's value.
    i64 step = 1;
    /// The range of a count or of random numbers; by default every value that fits in the field.
    std::optional<u64> from{};
    std::optional<u64> to{};
    u64 seed = 0;
    /// Added to the time of sending.
    Nanoseconds offset = 0;
    std::vector<OwnedValue> values{};
    std::string variable{};

    static bool suits(Kind kind, const Field& field);
    /// A description such as "counts by 2".
    std::string text() const;
};

/// Sets the value of a leaf, or only its bit field `part` if that is not null.
void assign(Node& leaf, const Field* part, OwnedValue value);

/// Gives the varying fields of a tree their next values for each sending.
class Series {
public:
    explicit Series(Node tree);
    Series(const Series&) = delete;

    /// Advances to the next values. The first call gives the first values.
    Result<> advance(Nanoseconds now, const Variables& variables);
    Node& tree() { return m_tree; }

private:
    struct Varying {
        Node* leaf;
        OwnedValue start;
        std::mt19937_64 random;
    };
    Result<OwnedValue> nextOf(Varying& varying, Nanoseconds now, const Variables& variables) const;

    Node m_tree;
    std::vector<Varying> m_varying;
    u64 m_round = 0;
};

} // namespace reprowire::wire
