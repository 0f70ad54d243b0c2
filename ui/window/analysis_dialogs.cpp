#include "ui/window/analysis_dialogs.h"

#include "core/util/text.h"
#include "ui/common/form.h"
#include "ui/common/text.h"
#include "ui/document/document.h"

#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace reprowire::ui {

void nameSelection(Document& document, QWidget* parent)
{
    const std::vector<const analysis::SystemNode*> items =
        document.systemSelection().nodesIn(*document.analysisResult());
    if (items.empty() || items.front()->nameable.empty()) {
        editNames(document, parent);
        return;
    }
    const std::string prefix = items.front()->nameable + "=";
    Form form(QObject::tr("Name"), parent);
    auto* name = new QLineEdit;
    for (const std::string& assignment : document.options().names->assignments()) {
        if (assignment.starts_with(prefix))
            name->setText(toQt(assignment.substr(prefix.size())));
    }
    name->selectAll();
    form.rows->addRow(QObject::tr("&Name for %1:").arg(toQt(items.front()->nameable)), name);
    form.run([&] {
        index::DecodeSettings names = *document.options().names;
        return names.set(prefix + name->text().toStdString()).map([&] { document.setNames(names); });
    });
}

void editNames(Document& document, QWidget* parent)
{
    Form form(QObject::tr("Names"), parent);
    auto* lines = new QPlainTextEdit(toQt(joined(document.options().names->assignments(), "\n")));
    lines->setPlaceholderText("192.0.2.1=Gateway\n0x1234=Climate");
    lines->setTabChangesFocus(true);
    form.rows->addRow(plainLabel(QObject::tr("An address or a SOME/IP service id, and its name, on each line:")));
    form.rows->addRow(lines);
    form.run([&]() -> Result<> {
        index::DecodeSettings names;
        const QStringList typed = lines->toPlainText().split(u'\n');
        for (qsizetype i = 0; i < typed.size(); ++i) {
            if (const Result<> set = typed[i].trimmed().isEmpty() ? Result<>() : names.set(typed[i].toStdString());
                !set)
                return failure("Line {}: {}", i + 1, set.error());
        }
        document.setNames(names);
        return {};
    });
}

void editThresholds(Document& document, QWidget* parent)
{
    Form form(QObject::tr("Thresholds"), parent);
    std::vector<std::pair<const analysis::Threshold*, QLineEdit*>> fields;
    for (const analysis::Threshold& threshold : analysis::allThresholds()) {
        auto* field = new QLineEdit(toQt(threshold.textOf(document.options().thresholds)));
        field->setObjectName(toQt(threshold.name));
        field->setToolTip(field->objectName());
        form.rows->addRow(translatedText(threshold.meaning), field);
        fields.emplace_back(&threshold, field);
    }
    QObject::connect(form.buttons->addButton(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, &form, [&] {
        for (const auto& [threshold, field] : fields)
            field->setText(toQt(threshold->textOf({})));
    });
    form.run([&]() -> Result<> {
        analysis::Thresholds thresholds;
        for (const auto& [threshold, field] : fields) {
            if (Result<> set = thresholds.set(fmt::format("{}={}", threshold->name, field->text().toStdString()));
                !set) {
                field->setFocus();
                return set;
            }
        }
        document.setThresholds(thresholds);
        return {};
    });
}

} // namespace reprowire::ui
