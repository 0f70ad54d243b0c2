#pragma once

#include "core/wire/listener.h"

namespace reprowire::wire {

/// Records the first error in a walk of a payload's values, with the path of the member that has it.
class FirstProblem final : public Listener {
public:
    Interest interest() const override { return everything; }
    void open(const Field& group, std::size_t /*offset*/, ByteView /*reach*/) override { m_open.push_back(&group); }
    void close(std::size_t /*offset*/) override { m_open.pop_back(); }
    void leaf(const Field& /*field*/, const Leaf& /*leaf*/) override {}
    void problem(const Field& field, ProblemLevel severity, std::string_view cause) override;

    /// Printable text. Empty if the walk had no error.
    std::string text;
    /// The labels of the groups around the wrong field, without the outermost one: "Options > Option".
    std::string place;

private:
    std::vector<const Field*> m_open;
};

} // namespace reprowire::wire
