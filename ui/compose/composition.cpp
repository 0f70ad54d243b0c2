#include "ui/compose/composition.h"

namespace reprowire::ui {

class Composition::Change final : public QUndoCommand {
public:
    Change(Composition& owner, State next, const QString& text)
        : QUndoCommand(text), m_owner(owner), m_before(owner.m_state), m_after(std::move(next))
    {
    }

    void redo() override { show(m_after); }
    void undo() override { show(m_before); }

private:
    void show(const State& state)
    {
        m_owner.m_state = state;
        Q_EMIT m_owner.changed();
    }

    Composition& m_owner;
    State m_before;
    State m_after;
};

const compose::Step* Composition::step() const
{
    return current() < scenario().steps.size() ? scenario().steps[current()].get() : nullptr;
}

const compose::Link* Composition::link() const
{
    return step() && !step()->action ? scenario().link(step()->via) : nullptr;
}

void Composition::select(std::size_t step)
{
    if (std::exchange(m_state.current, step) != step)
        Q_EMIT selected();
}

void Composition::change(const QString& text, const std::function<void(compose::Scenario&)>& edit,
                         std::optional<std::size_t> current)
{
    State next = m_state;
    edit(next.scenario);
    next.scenario.stepLines.clear();
    next.scenario.linkLines.clear();
    next.current = std::min(current.value_or(next.current), std::max<std::size_t>(next.scenario.steps.size(), 1) - 1);
    m_history.push(new Change(*this, std::move(next), text));
}

void Composition::changeStep(const QString& text, const std::function<void(compose::Step&)>& edit)
{
    if (!step())
        return;
    auto changed = std::make_shared<compose::Step>(*step());
    edit(*changed);
    change(text, [&](compose::Scenario& scenario) {
        scenario.steps[current()] = changed;
        scenario.declareKept(*changed);
    });
}

void Composition::changeLink(const QString& text, const std::function<void(compose::Link&)>& edit)
{
    if (const compose::Link* own = link())
        change(text, [&](compose::Scenario& next) {
            edit(next.links[static_cast<std::size_t>(own - scenario().links.data())]);
        });
}

void Composition::insert(const QString& text, const compose::Scenario& more)
{
    if (scenario().steps.size() + more.steps.size() > compose::Scenario::mostSteps) {
        Q_EMIT refused(tr("A scenario holds at most %L1 steps.").arg(compose::Scenario::mostSteps));
        return;
    }
    const std::size_t place = insertionPlace();
    change(
        text, [&](compose::Scenario& scenario) { scenario.insert(place, more); }, place);
}

void Composition::replace(compose::Scenario scenario, const QString& path)
{
    m_state = {std::move(scenario)};
    m_path = path;
    m_history.clear();
    if (path.isEmpty() && step())
        m_history.resetClean();
    Q_EMIT changed();
}

void Composition::noteSaved(const QString& path)
{
    m_path = path;
    m_history.setClean();
    Q_EMIT changed();
}

} // namespace reprowire::ui
