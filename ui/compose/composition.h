#pragma once

#include "core/compose/scenario.h"

#include <QUndoStack>

#include <functional>

namespace reprowire::ui {

/// The scenario that is being edited and its current step, which all parts of the Compose page share.
class Composition final : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    const compose::Scenario& scenario() const { return m_state.scenario; }
    std::size_t current() const { return m_state.current; }
    /// Null if there are no steps.
    const compose::Step* step() const;
    /// Null too if the step has none.
    const compose::Link* link() const;
    /// Empty until it has a file.
    const QString& path() const { return m_path; }
    bool isModified() const { return !m_history.isClean(); }
    QUndoStack& history() { return m_history; }

    void select(std::size_t step);
    /// Each is one step of undo, named by `text`.
    void change(const QString& text, const std::function<void(compose::Scenario&)>& edit,
                std::optional<std::size_t> current = {});
    void changeStep(const QString& text, const std::function<void(compose::Step&)>& edit);
    void changeLink(const QString& text, const std::function<void(compose::Link&)>& edit);
    /// Adds the steps after the current one.
    void insert(const QString& text, const compose::Scenario& more);
    /// Starts a new history. A scenario with steps but no path is not saved yet.
    void replace(compose::Scenario scenario, const QString& path = {});
    void noteSaved(const QString& path);

Q_SIGNALS:
    void changed();
    void selected();
    /// What is being typed is to be taken now.
    void typingEnds();
    /// Something that the user typed was not taken.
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
