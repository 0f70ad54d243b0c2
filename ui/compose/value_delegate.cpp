#include "ui/compose/value_delegate.h"

#include "core/compose/suggestions.h"
#include "core/transmit/clock.h"
#include "core/util/time_text.h"
#include "core/wire/value_text.h"
#include "ui/common/text.h"
#include "ui/details/field_model.h"
#include "ui/document/document.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLineEdit>

namespace reprowire::ui {

namespace {

QString hintFor(const wire::Field& field)
{
    using enum wire::FieldType;
    if (field.name.starts_with("someip") && !field.traits.choice.empty())
        return ValueDelegate::tr("all, none, or options counted from 0, as in 0,2-3");
    switch (field.type) {
    case Tree:
        return field.name == "rtps.locator" ? "192.0.2.1:7411"
                                            : ValueDelegate::tr("5,7-9, or base 4: 5,7-9, or base 7");
    case Ipv4: return "192.0.2.1";
    case Ipv6: return "fd00::1";
    case NtpTime: return "2025-05-01 12:00:00.5 UTC";
    case NtpDuration: return "1.5 s, 100 ms";
    case Mac:
    case Blob:
        return field.width ? ValueDelegate::tr("%1 bytes in hex").arg(field.width) : ValueDelegate::tr("Bytes in hex");
    case Text:
    case CString: return ValueDelegate::tr("Text; \\x00 is any byte");
    default: return ValueDelegate::tr("A number of %1 bits, in decimal or after 0x").arg(field.bitCount());
    }
}

QLineEdit* lineOf(QWidget* editor)
{
    auto* choice = qobject_cast<QComboBox*>(editor);
    return choice ? choice->lineEdit() : static_cast<QLineEdit*>(editor);
}

} // namespace

QWidget* ValueDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                     const QModelIndex& index) const
{
    const wire::Field& field = *static_cast<const FieldModel*>(index.model())->nodeAt(index).field;
    std::vector<compose::Suggestion> suggestions =
        compose::suggestionsFor(field, m_document.snapshot(), *m_document.analysisResult());
    if (field.type == wire::FieldType::NtpTime)
        suggestions.push_back({dateText(transmit::wallNow()), "now"});
    if (field.name.starts_with("someip") && !field.traits.choice.empty())
        suggestions = {{"all"}, {"none"}};
    if (field.type == wire::FieldType::Flag)
        suggestions = {{"false"}, {"true"}};
    wire::ValueNames names = field.traits.names;
    std::sort(names.begin(), names.end(), [](const auto& left, const auto& right) { return left.value < right.value; });
    for (const wire::ValueName& named : names)
        suggestions.push_back({wire::editText(field, {named.value})});

    QWidget* editor = nullptr;
    if (suggestions.empty()) {
        editor = new QLineEdit(parent);
    } else {
        auto* choice = new QComboBox(parent);
        choice->setEditable(true);
        choice->setInsertPolicy(QComboBox::NoInsert);
        // Inline completion would turn a typed REQUEST into REQUEST_NO_RETURN.
        choice->setCompleter(nullptr);
        for (const compose::Suggestion& offer : suggestions)
            choice->addItem(toQt(offer.remark.empty() ? offer.text : offer.text + "   " + offer.remark),
                            toQt(offer.text));
        choice->view()->setMinimumWidth(choice->view()->sizeHintForColumn(0) + 24);
        connect(choice, &QComboBox::activated, choice,
                [choice](int row) { choice->setEditText(choice->itemData(row).toString()); });
        editor = choice;
    }
    lineOf(editor)->setMaxLength(INT_MAX);
    lineOf(editor)->setPlaceholderText(hintFor(field));
    editor->setToolTip(plainTip(hintFor(field)));
    return editor;
}

void ValueDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const
{
    lineOf(editor)->setText(index.data(Qt::EditRole).toString());
    lineOf(editor)->selectAll();
}

void ValueDelegate::setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const
{
    const auto* choice = qobject_cast<QComboBox*>(editor);
    const int row = choice ? choice->findText(choice->currentText()) : -1;
    model->setData(index, row >= 0 ? choice->itemData(row) : lineOf(editor)->text());
}

} // namespace reprowire::ui
