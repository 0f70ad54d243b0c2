#pragma once

#include "core/compose/draft.h"
#include "core/index/snapshot.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QListWidget;
class QUndoStack;

namespace reprowire::ui {

class Banner;
class BytesPanel;
class FieldView;
class SendBar;

/// Edits one message in its tree, shows its bytes, and sends them.
class ComposePage final : public QWidget {
    Q_OBJECT
public:
    explicit ComposePage(QWidget* parent = nullptr);

    /// Undo brings back the message from before, with its edits.
    void load(const index::Snapshot& snapshot, index::RowId row);
    QUndoStack& history() const { return *m_history; }

private:
    struct State {
        std::optional<compose::Draft> draft{};
        Bytes original{};
        QString origin{};
    };
    class Change;

    void buildLayout();
    void edit(const wire::Path& path, const Result<compose::Draft>& edited);
    void display(const State& state);
    void send();

    State m_state;
    QUndoStack* m_history;
    SendBar* m_sendBar;
    Banner* m_banner;
    QLabel* m_origin;
    QCheckBox* m_bitsOnly;
    BytesPanel* m_bytes;
    FieldView* m_fields;
    QListWidget* m_problems;
};

} // namespace reprowire::ui
