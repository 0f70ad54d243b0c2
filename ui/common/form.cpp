#include "ui/common/form.h"

#include "ui/common/banner.h"
#include "ui/common/text.h"

#include <QLabel>

namespace reprowire::ui {

void Form::run(const std::function<Result<>()>& apply)
{
    auto* problem = new Banner;
    rows->addRow(problem);
    rows->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [&] {
        if (const Result<> applied = apply(); applied)
            accept();
        else
            problem->say(Tone::Error, toQt(applied.error()));
    });
    exec();
}

void Form::explain(const QString& text) const
{
    QLabel* label = plainLabel(text);
    label->setWordWrap(true);
    setTone(label, Tone::Muted);
    rows->addRow(label);
}

void Form::show(QWidget* field, bool visible) const
{
    field->setVisible(visible);
    if (QWidget* label = rows->labelForField(field))
        label->setVisible(visible);
}

} // namespace reprowire::ui
