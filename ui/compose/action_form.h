#pragma once

#include "core/compose/actions.h"

#include <QSplitter>

class QLineEdit;
class QScrollArea;

namespace reprowire::ui {

class Composition;
class Document;
class MessageForm;

/// The settings of the current step, for every kind of step except `send`. Values that a definition describes are shown
/// as a tree of fields.
class ActionForm final : public QSplitter {
    Q_OBJECT
public:
    ActionForm(Composition& composition, const Document& document);

private:
    struct SettingRow {
        QLineEdit* line = nullptr;
        /// The label, the editor and the help.
        std::array<QWidget*, 3> widgets{};
    };

    void display();
    void layOut(const compose::Action& action);
    void take(const compose::Setting& setting, QLineEdit& line);

    Composition& m_composition;
    MessageForm* m_values;
    QScrollArea* m_settings;
    const compose::Action* m_shown = nullptr;
    /// In the order of the step's settings.
    std::vector<SettingRow> m_rows;
};

} // namespace reprowire::ui
