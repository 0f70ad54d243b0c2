#pragma once

#include "core/util/result.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

#include <functional>

namespace reprowire::ui {

/// A dialog that stays open, and says why, for as long as what it holds is refused.
class Form final : public QDialog {
public:
    Form(const QString& title, QWidget* parent) : QDialog(parent) { setWindowTitle(title); }

    void run(const std::function<Result<>()>& apply);
    /// A line of muted help.
    void explain(const QString& text) const;
    /// Shows or hides a field with its label.
    void show(QWidget* field, bool visible) const;

    QFormLayout* const rows = new QFormLayout(this);
    QDialogButtonBox* const buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
};

} // namespace reprowire::ui
