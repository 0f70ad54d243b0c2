#include "core/testing/shrinker.h"

#include "core/testing/delta_debugging.h"
#include "core/testing/simplifications.h"
#include "core/transmit/schedule.h"
#include "core/util/text.h"

namespace reprowire::testing {

using compose::Scenario;
using compose::Step;

namespace {

/// A step of the scenario that is being shrunk.
struct Part {
    enum class Role : u8 {
        /// Without the causes, the check passes.
        Cause,
        /// The check needs the step in order to pass, like a peer or the request whose answer it expects.
        Context,
        Check
    };

    std::shared_ptr<const Step> step;
    /// Its index in the first scenario.
    std::size_t origin;
    Role role = Role::Cause;
    /// What could not be removed from the step, or be reset.
    std::set<std::string> needed{};
};
using Parts = std::vector<Part>;
using enum Part::Role;

/// Thrown to end the work early. The text is empty if the user has stopped it.
struct Interruption {
    std::string error;
};

bool setsUp(const Step& step)
{
    using AfterReboot = compose::Action::AfterReboot;
    if (!step.action)
        return false;
    const compose::Action::StepTraits& traits = step.action->traits;
    return traits.startsPeer || traits.startsBridge || traits.afterReboot == AfterReboot::Restore ||
           traits.afterReboot == AfterReboot::RestoreInPlace || compose::valueIn(step.settings, "keep") ||
           compose::valueIn(step.settings, "state");
}

Parts without(Parts parts, Part::Role role)
{
    std::erase_if(parts, [&](const Part& part) { return part.role == role; });
    return parts;
}

/// Of the parts with that role, only those remain whose position among them is in `kept`.
Parts keeping(Parts parts, Part::Role role, const Indices& kept)
{
    std::size_t position = 0;
    Parts rest;
    for (Part& part : parts) {
        if (part.role != role || std::ranges::binary_search(kept, position++))
            rest.push_back(std::move(part));
    }
    return rest;
}

class Shrinker {
public:
    Shrinker(const Scenario& scenario, const Trial& trial, const ShrinkOptions& options)
        : m_first(scenario), m_trial(trial), m_options(options)
    {
    }

    Shrunk run()
    {
        Shrunk result;
        bool isComplete = false;
        try {
            result.text = findCheck();
            if (result.text.empty())
                result.text = findContext();
            if (result.text.empty())
                reduce();
            isComplete = true;
        } catch (const Interruption& interruption) {
            result.error = interruption.error;
            if (!m_isReproduced)
                result.text = phrase("Shrinking ended before a failure was reproduced.");
        }
        result.tries = m_tries;
        if (!m_isReproduced)
            return result;
        result.text = noteOf(isComplete);
        result.scenario = scenarioOf(m_best);
        result.scenario->comment = m_first.comment + (m_first.comment.empty() ? "" : "\n") + result.text;
        return result;
    }

private:
    Scenario scenarioOf(const Parts& parts) const
    {
        Scenario scenario = m_first;
        scenario.steps.clear();
        scenario.stepLines.clear();
        scenario.stepNumbers.clear();
        for (const Part& part : parts)
            scenario.steps.push_back(part.step);
        // This also removes the links that no step uses any more.
        scenario.remove(std::vector<bool>(parts.size()));
        scenario.linkLines.clear();
        return scenario;
    }

    transmit::Transmitter::RunStatus tryOnce(const Scenario& scenario)
    {
        if (m_options.onProgress)
            m_options.onProgress({m_tries, m_best.size(), m_activity});
        const Result<transmit::Transmitter::RunStatus> status = m_trial(scenario);
        if (!status || status->stopped)
            throw Interruption{status ? "" : status.error()};
        m_tries += status->began ? 1U : 0U;
        return *status;
    }

    bool failsAtCheck(const Parts& parts)
    {
        const auto check = static_cast<std::size_t>(std::ranges::find(parts, Check, &Part::role) - parts.begin());
        for (u32 i = 0; i < m_options.repeats; ++i) {
            const transmit::Transmitter::RunStatus status = tryOnce(scenarioOf(parts));
            if (status.error.empty() && status.step == check && status.failedStep() == check)
                return true;
            if (!status.began)
                break;
        }
        return false;
    }

    /// Whether the check passes in every try.
    bool passes(const Parts& parts)
    {
        for (u32 i = 0; i < m_options.repeats; ++i) {
            if (const transmit::Transmitter::RunStatus status = tryOnce(scenarioOf(parts)); !status.completed)
                return false;
        }
        return true;
    }

    /// Returns why there is nothing to shrink, or else an empty text.
    std::string findCheck()
    {
        m_activity = phrase("running the whole scenario");
        for (std::size_t i = 0; i < m_first.steps.size(); ++i)
            m_best.push_back({m_first.steps[i], i});
        for (u32 i = 0; i < m_options.repeats; ++i) {
            const transmit::Transmitter::RunStatus status = tryOnce(m_first);
            if (!status.error.empty())
                throw Interruption{status.error};
            const std::optional<std::size_t> failed = status.failedStep();
            if (!failed)
                continue;
            const compose::Action* action = m_first.steps[*failed]->action;
            if (!action || !action->traits.isCheck || status.failure()->skips)
                return phrase("No check fails. The run fails at {}: {}", m_first.placeOf(*failed),
                              status.failure()->text);
            m_best[*failed].role = Check;
            // A `repeat` after the check may bring the round in which it fails.
            const auto loops = [](const Part& part) { return part.step->action && part.step->action->traits.loops; };
            if (std::none_of(m_best.begin() + static_cast<std::ptrdiff_t>(*failed), m_best.end(), loops))
                m_best.resize(*failed + 1);
            m_check = m_first.placeOf(*failed) + ", " + m_first.steps[*failed]->summary();
            return {};
        }
        return phrase(
            "The scenario does not fail, so there is nothing to shrink. For a flaky device, allow more repeats.");
    }

    /// Looks for steps with which the check passes: the set-up, and more and more of the steps just before the check.
    std::string findContext()
    {
        m_activity = phrase("finding what the check needs");
        Indices others;
        for (std::size_t i = 0; m_best[i].role != Check; ++i) {
            if (setsUp(*m_best[i].step))
                m_best[i].role = Context;
            else
                others.insert(others.begin(), i);
        }
        for (std::size_t count = 0; count < others.size(); count = std::max<std::size_t>(1, 2 * count)) {
            for (std::size_t i = 0; i < count; ++i)
                m_best[others[i]].role = Context;
            if ((m_isReproduced = passes(without(m_best, Cause))))
                return {};
        }
        return findCausesInSetUp();
    }

    /// A step of the set-up, such as an `answer` with a wrong payload, can be the cause too.
    std::string findCausesInSetUp()
    {
        constexpr std::size_t mostTried = 8;
        std::size_t tried = 0;
        for (auto part = m_best.rbegin(); part != m_best.rend() && tried < mostTried; ++part) {
            if (part->role == Check || !setsUp(*part->step) || part->step->action->traits.startsPeer)
                continue;
            ++tried;
            part->role = Cause;
            if ((m_isReproduced = passes(without(m_best, Cause))))
                return {};
            part->role = Context;
        }
        return phrase("This is no reproduction: the check at {} also fails with nothing sent before it. If the device "
                      "stays broken after a failure, give a reset command.",
                      m_check);
    }

    void reduce()
    {
        m_activity = phrase("removing steps");
        removeSteps(Cause, [](const Parts& parts) { return std::ranges::count(parts, Cause, &Part::role) > 0; });
        removeSteps(Context, [this](const Parts& parts) { return passes(without(parts, Cause)); });
        m_activity = phrase("removing parts of messages");
        simplifyCauses(removalsIn);
        m_activity = phrase("resetting fields");
        simplifyCauses(resetsIn);
        m_activity = phrase("shortening payloads");
        while (simplifyCauses(payloadCutsIn)) {
        }
        simplifyCauses(payloadBlanksIn);
    }

    void removeSteps(Part::Role role, const std::function<bool(const Parts&)>& isSound)
    {
        const Parts all = m_best;
        minimalSubset(static_cast<std::size_t>(std::ranges::count(all, role, &Part::role)), [&](const Indices& kept) {
            Parts parts = keeping(all, role, kept);
            if (!isSound(parts) || !failsAtCheck(parts))
                return false;
            m_best = std::move(parts);
            return true;
        });
    }

    /// Returns true if a step has changed.
    bool simplifyCauses(Simplifications (*simplificationsIn)(const Step&))
    {
        bool hasChanged = false;
        for (std::size_t i = 0; i < m_best.size(); ++i) {
            const std::shared_ptr<const Step> step = m_best[i].step;
            const Simplifications all = m_best[i].role == Cause ? simplificationsIn(*step) : Simplifications();
            const Indices needed = minimalSubset(all.size(), [&](const Indices& kept) {
                Step changed = *step;
                for (std::size_t k = 0; k < all.size(); ++k) {
                    if (!std::ranges::binary_search(kept, k))
                        all[k].apply(changed);
                }
                Parts parts = m_best;
                parts[i].step = std::make_shared<Step>(std::move(changed));
                if (!failsAtCheck(parts))
                    return false;
                m_best = std::move(parts);
                return hasChanged = true;
            });
            for (const std::size_t k : needed)
                m_best[i].needed.insert(all[k].subject);
        }
        return hasChanged;
    }

    std::string noteOf(bool isComplete) const
    {
        std::vector<std::string> lines{phrase("Shrunk from {} to {} in {}. It fails at the check that was at {}.",
                                              counted(m_first.steps.size(), "step"), m_best.size(),
                                              counted(m_tries, "run"), m_check)};
        if (!isComplete)
            return lines.front() + ' ' + phrase("Shrinking ended early, so a smaller scenario may exist.");
        std::vector<std::string> context;
        for (std::size_t i = 0; i < m_best.size(); ++i) {
            const Part& part = m_best[i];
            if (part.role == Context)
                context.push_back(std::to_string(i + 1));
            if (part.role != Cause)
                continue;
            lines.push_back(phrase("Step {} had to stay. It was at {}.", i + 1, m_first.placeOf(part.origin)));
            if (!part.needed.empty())
                lines.back() += ' ' + phrase("It needs: {}.", joined(part.needed, ", "));
        }
        if (!context.empty())
            lines.push_back(phrase("The check needs these steps in order to pass: {}.", joined(context, ", ")));
        return joined(lines, "\n");
    }

    const Scenario& m_first;
    const Trial& m_trial;
    const ShrinkOptions& m_options;
    /// The smallest steps so far that fail at the check.
    Parts m_best;
    bool m_isReproduced = false;
    std::string m_check;
    std::string m_activity;
    u64 m_tries = 0;
};

} // namespace

Shrunk shrink(const Scenario& scenario, const Trial& trial, const ShrinkOptions& options)
{
    // An endless round of all steps ends at the failure, but a candidate that passes would never end.
    if (const auto schedule = transmit::Schedule::plan(scenario); schedule && (*schedule)->isEndless())
        return {.error = phrase("a scenario that runs for ever cannot be shrunk; give a number in place of forever")};
    return Shrinker(scenario, trial, options).run();
}

} // namespace reprowire::testing
