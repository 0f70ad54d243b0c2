#pragma once

#include "core/compose/scenario.h"

#include <QUndoStack>

#include <functional>

namespace reprowire::ui {

/// The scenario that is being edited, and its current step. All widgets of the Compose page share one composition.
class Composition final : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    const compose::Scenario& scenario() const { return m_state.scenario; }
    std::size_t current() const { return m_state.current; }
    /// The current step, or null if the scenario has no steps.
    const compose::Step* step() const;
    /// The link of the current step, or null if there is none.
    const compose::Link* link() const;
    /// The index that the next inserted step gets.
    std::size_t insertionPlace() const { return step() ? current() + 1 : 0; }
    /// The scenario's file. It is empty until the scenario has been opened or saved.
    const QString& path() const { return m_path; }
    bool isModified() const { return !m_history.isClean(); }
    QUndoStack& history() { return m_history; }

    void select(std::size_t step);
    /// Each of these edits is one entry in the undo history, with `text` as its name.
    void change(const QString& text, const std::function<void(compose::Scenario&)>& edit,
                std::optional<std::size_t> current = {});
    void changeStep(const QString& text, const std::function<void(compose::Step&)>& edit);
    void changeLink(const QString& text, const std::function<void(compose::Link&)>& edit);
    /// Adds the steps after the current one.
    void insert(const QString& text, const compose::Scenario& more);
    /// Replaces the scenario and clears the undo history. A scenario with steps but no path counts as unsaved.
    void replace(compose::Scenario scenario, const QString& path = {});
    void noteSaved(const QString& path);

Q_SIGNALS:
    void changed();
    void selected();
    /// Tells the editors to apply the text that the user is typing.
    void typingEnds();
    /// Something that the user typed is invalid, and was not applied.
    void refused(const QString& message);

private:
    struct State {
        compose::Scenario scenario{};
        std::size_t current = 0;
    };
    class Change;

    State m_state;
    QString m_path;
    QUndoStack m_history;
};

} // namespace reprowire::ui
