#pragma once

#include "core/wire/listener.h"

#include <boost/container/small_vector.hpp>

namespace reprowire::wire {

/// One value for a line of text: its name, its physical value with the unit, or its number with up to seven digits.
std::string shortText(const Field& field, Value value);

/// Writes the values of a payload as one printable line, such as "speed 42.5 km/h, gear D, position {x 1, y 2}". It
/// takes the group `value` of a walk, and ignores all other fields.
class ValueSummary final : public Listener {
public:
    /// The room that the values get in a message's summary.
    static constexpr std::size_t usualLength = 120;

    /// Most ROS 2 messages start with a `header`, which would fill the line. With `skipsHeader` it is left out.
    explicit ValueSummary(std::size_t longest = usualLength, bool skipsHeader = false)
        : m_longest(longest), m_skipsHeader(skipsHeader)
    {
    }

    /// Whether the walk has had a group of values.
    bool hasValues() const { return m_hasValues; }
    /// If the payload is cut or does not fit its definition, the text says only that, because any value may be wrong.
    std::string take(bool fits = true);

    Interest interest() const override { return everything; }
    void open(const Field& group, std::size_t offset, ByteView reach) override;
    void close(std::size_t offset) override;
    void leaf(const Field& field, const Leaf& leaf) override;
    void problem(const Field& field, ProblemLevel severity, std::string_view text) override;

private:
    struct Level {
        Role role = Role::None;
        u32 members = 0;
    };

    /// Writes what precedes a member. Returns false if the member is left out.
    bool beginMember(const Field& field);

    std::size_t m_longest;
    bool m_skipsHeader;
    std::string m_text;
    boost::container::small_vector<Level, 8> m_open;
    /// The number of open groups whose members are left out.
    u32 m_skipped = 0;
    bool m_hasValues = false;
    bool m_isFull = false;
    bool m_fits = true;
};

} // namespace reprowire::wire
