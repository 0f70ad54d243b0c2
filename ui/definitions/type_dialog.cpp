#include "ui/definitions/type_dialog.h"

#include "core/util/text.h"
#include "ui/common/form.h"
#include "ui/common/text.h"

#include <QComboBox>
#include <QCompleter>
#include <QLabel>
#include <QLineEdit>

namespace reprowire::ui {

void askType(const QString& title, const QString& question, const rtps::SampleTypes& types, const std::string& present,
             QWidget* parent, const std::function<Result<>(const std::string& name)>& use)
{
    Form form(title, parent);
    auto* choice = new QComboBox;
    choice->setEditable(true);
    choice->setInsertPolicy(QComboBox::NoInsert);
    choice->completer()->setFilterMode(Qt::MatchContains);
    choice->completer()->setCompletionMode(QCompleter::PopupCompletion);
    for (const auto& type : types)
        choice->addItem(toQt(printable(type->name)));
    choice->setEditText(toQt(printable(present)));
    choice->lineEdit()->selectAll();
    form.rows->addRow(plainLabel(question));
    form.rows->addRow(QObject::tr("&Type:"), choice);
    form.run([&] { return unescape(choice->currentText().trimmed().toStdString()).and_then(use); });
}

} // namespace reprowire::ui
