#pragma once

#include "core/util/result.h"

#include <QLineEdit>

#include <functional>

class QBoxLayout;

namespace reprowire::ui {

class Composition;

/// A line edit with a label. It shows one setting of the scenario, and changes it when the user has finished typing.
class BoundLine final : public QLineEdit {
    Q_OBJECT
public:
    struct Appearance {
        QString label;
        QString name;
        /// Says what an empty line means.
        QString placeholder{};
        /// The width in digits. With 0, the line takes the remaining room.
        int width = 0;
    };
    using Get = std::function<std::string()>;
    using Set = std::function<Result<>(const std::string&)>;

    /// `get` and `set` are called only while there is a step.
    BoundLine(Composition& composition, QBoxLayout& row, const Appearance& appearance, Get get, const Set& set);
    /// Shows or hides the line together with its label.
    void setShown(bool visible);

private:
    void refresh();

    Composition& m_composition;
    Get m_get;
    QWidget* m_label;
};

} // namespace reprowire::ui
