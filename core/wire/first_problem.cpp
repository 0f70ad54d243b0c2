#include "core/wire/first_problem.h"

#include "core/util/text.h"

namespace reprowire::wire {

void FirstProblem::problem(const Field& field, ProblemLevel severity, std::string_view cause)
{
    if (!text.empty() || severity != ProblemLevel::Error)
        return;
    std::vector<std::string_view> path;
    for (std::size_t i = 1; i < m_open.size(); ++i)
        path.push_back(m_open[i]->label);
    place = printable(joined(path, " > "));
    if (field.traits.role == Role::Value && (m_open.empty() || m_open.back()->traits.role != Role::Holder))
        path.push_back(field.label);
    text = printable(path.empty() ? std::string(cause) : fmt::format("In {}: {}", joined(path, "."), cause));
}

} // namespace reprowire::wire
