#include "ui/export/sharing_dialogs.h"

#include "ui/common/form.h"
#include "ui/common/style.h"

#include <QCheckBox>
#include <QPlainTextEdit>

namespace reprowire::ui {

std::optional<AnonymizeChoice> askHowToAnonymize(QWidget* parent, bool onlyShown)
{
    Form form(QObject::tr("Save Anonymized"), parent);
    const auto addBox = [&](const QString& text, const char* name) {
        auto* box = new QCheckBox(text);
        box->setObjectName(name);
        form.rows->addRow(box);
        return box;
    };
    form.explain(QObject::tr("Addresses, GUIDs and names get pseudonyms. Payloads are blanked, and frames of unknown "
                             "protocols are left out. Times, sizes, ports and SOME/IP ids stay."));
    QCheckBox* shown = addBox(QObject::tr("Only the &shown messages, with their discovery and evidence"), "onlyShown");
    shown->setChecked(onlyShown);
    const QCheckBox* names = addBox(QObject::tr("Keep the &names of topics, types, partitions and nodes"), "keepNames");
    const QCheckBox* payloads = addBox(QObject::tr("Keep the &payloads"), "keepPayloads");
    const QCheckBox* unknown = addBox(QObject::tr("Keep the frames of &unknown protocols"), "keepUnknownFrames");
    form.explain(QObject::tr("A kept payload is not changed, so it may still hold names and addresses."));

    std::optional<AnonymizeChoice> choice;
    form.run([&]() -> Result<> {
        choice = {shown->isChecked(), {payloads->isChecked(), names->isChecked(), unknown->isChecked()}};
        return {};
    });
    return choice;
}

void showSummary(QWidget* parent, const QString& title, const QString& sentences, const QString& table)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    auto* layout = new QVBoxLayout(&dialog);
    const auto addText = [&](const QString& text, const char* name) {
        auto* view = new QPlainTextEdit(text.trimmed());
        view->setObjectName(name);
        view->setReadOnly(true);
        view->setTabChangesFocus(true);
        layout->addWidget(view);
        return view;
    };
    addText(sentences, "summarySentences");
    QPlainTextEdit* tableView = addText(table, "summaryTable");
    tableView->setFont(fixedFont());
    tableView->setLineWrapMode(QPlainTextEdit::NoWrap);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    layout->addWidget(buttons);
    const QFontMetrics metrics = dialog.fontMetrics();
    dialog.resize(120 * metrics.averageCharWidth(), 32 * metrics.lineSpacing());
    dialog.exec();
}

} // namespace reprowire::ui
