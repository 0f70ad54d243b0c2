#pragma once

#include "core/util/result.h"

#include <QLineEdit>

#include <functional>

class QBoxLayout;

namespace reprowire::ui {

class Composition;

/// A labelled line that shows one setting of the composition, and changes it when the user has finished typing.
class BoundLine final : public QLineEdit {
    Q_OBJECT
public:
    struct Look {
        QString label;
        QString name;
        /// What empty means.
        QString placeholder{};
        /// In digits; 0 to take the room that is left.
        int width = 0;
    };
    using Get = std::function<std::string()>;
    using Set = std::function<Result<>(const std::string&)>;

    /// `get` and `set` are called only while there is a step.
    BoundLine(Composition& composition, QBoxLayout& row, const Look& look, Get get, const Set& set);
    /// Shows or hides it with its label.
    void offer(bool visible);

private:
    void refresh();

    Composition& m_composition;
    Get m_get;
    QWidget* m_label;
};

} // namespace reprowire::ui
