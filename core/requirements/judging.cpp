#include "core/requirements/judging.h"

#include <cmath>

namespace reprowire::requirements {

namespace {

double secondsOf(Nanoseconds time)
{
    return static_cast<double>(time) / second;
}

void addMeasured(Outcome& outcome, double value)
{
    if (std::isnan(value))
        return;
    outcome.lowest = std::min(outcome.lowest.value_or(value), value);
    outcome.highest = std::max(outcome.highest.value_or(value), value);
}

void addViolation(Outcome& outcome, Violation violation)
{
    outcome.evidence.add(violation.period, {});
    for (const index::RowId row : violation.rows)
        outcome.evidence.cite(row);
    if (outcome.violations.size() < analysis::Evidence::mostKept)
        outcome.violations.push_back(std::move(violation));
}

void addEvent(Outcome& outcome, const analysis::Moment& at, Nanoseconds delay = analysis::Event::unknown)
{
    outcome.track.add({analysis::Mark::Message, at, static_cast<i64>(outcome.checked), delay});
}

void judgeRange(const Checker::Hits& hits, Outcome& outcome)
{
    const Requirement& requirement = outcome.requirement;
    for (const auto& [at, value] : hits.subjects) {
        ++(value ? outcome.checked : outcome.unjudged);
        if (!value)
            continue;
        addEvent(outcome, at);
        addMeasured(outcome, *value);
        // A NaN fails both comparisons.
        const bool isInside =
            *value >= requirement.min.value_or(-HUGE_VAL) && *value <= requirement.max.value_or(HUGE_VAL);
        if (!isInside)
            addViolation(outcome, {{at.time, at.time}, {at.row}, value});
    }
}

/// The first of the hits at that row or after it.
std::optional<analysis::Moment> firstFrom(const std::vector<Checker::Hit>& hits, index::RowId row)
{
    const auto found = std::ranges::lower_bound(hits, row, {}, [](const Checker::Hit& hit) { return hit.at.row; });
    return found == hits.end() ? std::nullopt : std::optional(found->at);
}

} // namespace

Outcome Judge::outcomeOf(const Requirement& requirement, const Checker::Hits& hits)
{
    Outcome outcome{.requirement = requirement, .obstacle = hits.obstacle};
    if (!hits.obstacle.empty())
        return outcome;
    switch (requirement.kind) {
    case Requirement::Kind::Cycle: judgeCycle(hits, outcome); break;
    case Requirement::Kind::First: judgeFirst(hits, outcome); break;
    case Requirement::Kind::Range: judgeRange(hits, outcome); break;
    case Requirement::Kind::Answer:
        for (const Checker::Hit& hit : hits.subjects)
            judgeDeadline(hit.at.time, hit.at.row, answerTo(hit.at.row), outcome);
        break;
    case Requirement::Kind::Then:
        for (const Checker::Hit& hit : hits.subjects)
            judgeDeadline(hit.at.time, hit.at.row, firstFrom(hits.partners, hit.at.row + 1), outcome);
        break;
    case Requirement::Kind::Never:
        for (const Checker::Hit& hit : hits.subjects) {
            ++outcome.checked;
            addEvent(outcome, hit.at);
            addViolation(outcome, {{hit.at.time, hit.at.time}, {hit.at.row}});
        }
        outcome.checked = std::max(outcome.checked, m_messages);
        break;
    }
    return outcome;
}

void Judge::judgeCycle(const Checker::Hits& hits, Outcome& outcome) const
{
    const Requirement& requirement = outcome.requirement;
    std::optional<Moment> previous;
    for (const Checker::Hit& hit : hits.subjects) {
        if (previous) {
            const Nanoseconds interval = hit.at.time - previous->time;
            ++outcome.checked;
            addMeasured(outcome, secondsOf(interval));
            if (std::abs(interval - requirement.time) > requirement.tolerance)
                addViolation(outcome,
                             {{previous->time, hit.at.time}, {previous->row, hit.at.row}, secondsOf(interval)});
        }
        addEvent(outcome, hit.at);
        previous = hit.at;
    }
    if (!previous)
        return;
    const Nanoseconds silence = m_result.period.end - previous->time;
    // A capture often goes on for a moment after the system has been shut down.
    const bool isOverdue = silence > requirement.time + requirement.tolerance + second;
    if (isOverdue && (requirement.untilEnd || m_isListening)) {
        ++outcome.checked;
        addViolation(outcome, {{previous->time, m_result.period.end}, {previous->row}});
    } else if (isOverdue) {
        outcome.silence = silence;
    }
    outcome.unjudged = outcome.checked == 0 ? 1 : 0;
}

void Judge::judgeFirst(const Checker::Hits& hits, Outcome& outcome) const
{
    if (outcome.requirement.partner.empty())
        judgeDeadline(m_result.counts.frames > 0 ? m_result.origin : m_result.period.end, std::nullopt,
                      firstFrom(hits.subjects, 0), outcome);
    else if (const std::optional<Moment> since = firstFrom(hits.partners, 0))
        judgeDeadline(since->time, since->row, firstFrom(hits.subjects, since->row), outcome);
}

void Judge::judgeDeadline(Nanoseconds start, std::optional<index::RowId> cause, std::optional<Moment> effect,
                          Outcome& outcome) const
{
    const Nanoseconds deadline = start + outcome.requirement.time;
    if (!effect && deadline >= m_result.period.end) {
        ++outcome.unjudged;
        return;
    }
    ++outcome.checked;
    Violation violation{{start, effect ? effect->time : deadline}};
    if (cause)
        violation.rows.push_back(*cause);
    if (effect) {
        violation.rows.push_back(effect->row);
        violation.measured = secondsOf(effect->time - start);
        addMeasured(outcome, *violation.measured);
    }
    if (cause || effect)
        addEvent(outcome, cause ? Moment{start, *cause} : *effect,
                 effect ? effect->time - start : analysis::Event::unknown);
    if (!effect || effect->time > deadline)
        addViolation(outcome, std::move(violation));
}

std::optional<analysis::Moment> Judge::answerTo(index::RowId request)
{
    if (!m_answers) {
        m_answers.emplace();
        if (m_result.exchanges)
            m_result.exchanges->forEach(m_result.exchangeCount, [&](const analysis::Exchange& one) {
                m_answers->try_emplace(one.request, one.answer);
            });
        // The analysis stops waiting for an answer after some time, but the index does not.
        const index::Store& store = *m_snapshot.store;
        store.answers.forEach(store.answers.size(), [&](const index::AnsweredRequest& one) {
            if (one.response < m_result.rowCount)
                m_answers->try_emplace(one.request, one.response);
        });
    }
    const auto found = m_answers->find(request);
    return found == m_answers->end() ? std::nullopt
                                     : std::optional(Moment{m_snapshot.frameOf(found->second).time, found->second});
}

} // namespace reprowire::requirements
