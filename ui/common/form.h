#pragma once

#include "core/util/result.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

#include <functional>

namespace reprowire::ui {

/// A dialog that checks its input. While the input is invalid, the dialog stays open and shows the reason.
class Form final : public QDialog {
public:
    Form(const QString& title, QWidget* parent) : QDialog(parent) { setWindowTitle(title); }

    void run(const std::function<Result<>()>& apply);
    /// Adds a line of help in a muted colour.
    void explain(const QString& text) const;
    /// Shows or hides a field with its label.
    void show(QWidget* field, bool visible) const;

    QFormLayout* const rows = new QFormLayout(this);
    QDialogButtonBox* const buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
};

} // namespace reprowire::ui
