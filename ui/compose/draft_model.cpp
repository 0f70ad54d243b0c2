#include "ui/compose/draft_model.h"

#include "core/compose/draft.h"
#include "core/wire/value_text.h"
#include "ui/common/style.h"
#include "ui/common/text.h"

#include <QComboBox>
#include <QLineEdit>

namespace reprowire::ui {

Qt::ItemFlags DraftModel::flags(const QModelIndex& index) const
{
    const Qt::ItemFlags plain = FieldModel::flags(index);
    if (hasCheckBox(index))
        return plain | Qt::ItemIsUserCheckable;
    return index.column() == valueColumn && compose::Draft::isEditable(nodeAt(index)) ? plain | Qt::ItemIsEditable
                                                                                      : plain;
}

QVariant DraftModel::data(const QModelIndex& index, int role) const
{
    const wire::Node& node = nodeAt(index);
    const bool aboutPin = index.column() == automaticColumn && hasCheckBox(index);
    if (role == Qt::CheckStateRole && hasCheckBox(index))
        return (aboutPin ? !node.pinned : node.bits != 0) ? Qt::Checked : Qt::Unchecked;
    if (role == Qt::EditRole && flags(index).testFlag(Qt::ItemIsEditable))
        return toQt(wire::editText(*node.field, node.value()));
    if (aboutPin && role == Qt::DisplayRole)
        return node.pinned ? tr("pinned") : tr("computed");
    if (aboutPin && role == Qt::ForegroundRole)
        return colorOf(node.pinned ? Tone::Warning : Tone::Muted);
    if (aboutPin && role == Qt::ToolTipRole)
        return tr("A computed field follows what it describes. Typing a value pins it, right or wrong.");
    return FieldModel::data(index, role);
}

QVariant DraftModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return section == automaticColumn && role == Qt::DisplayRole ? tr("Derived")
                                                                 : FieldModel::headerData(section, orientation, role);
}

bool DraftModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    const bool checked = value.toInt() == Qt::Checked;
    if (role == Qt::CheckStateRole && index.column() == automaticColumn)
        Q_EMIT pinRequested(pathAt(index), !checked);
    else if (role == Qt::CheckStateRole)
        Q_EMIT valueRequested(pathAt(index), checked ? "1" : "0");
    // Text is not always exact, as for a time, so an editor that is left as it was must change nothing.
    else if (role == Qt::EditRole && value.toString() != data(index, role).toString())
        Q_EMIT valueRequested(pathAt(index), value.toString());
    else
        return false;
    return true;
}

bool DraftModel::hasCheckBox(const QModelIndex& index) const
{
    const wire::Node& node = nodeAt(index);
    if (!compose::Draft::isEditable(node))
        return false;
    if (index.column() == automaticColumn)
        return node.field->traits.derived != wire::Derived::No;
    return index.column() == valueColumn && node.field->type == wire::Type::Flag && node.field->mask != 0;
}

QWidget* ValueDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                     const QModelIndex& index) const
{
    const wire::Field& field = *static_cast<const FieldModel*>(index.model())->nodeAt(index).field;
    if (field.traits.names.empty()) {
        auto* line = new QLineEdit(parent);
        line->setMaxLength(INT_MAX);
        return line;
    }
    wire::ValueNames names = field.traits.names;
    std::sort(names.begin(), names.end(), [](const auto& left, const auto& right) { return left.value < right.value; });
    auto* choice = new QComboBox(parent);
    choice->setEditable(true);
    choice->setInsertPolicy(QComboBox::NoInsert);
    // Completing in place would turn a typed REQUEST into REQUEST_NO_RETURN.
    choice->setCompleter(nullptr);
    for (const wire::ValueName& named : names)
        choice->addItem(toQt(wire::editText(field, {named.value})));
    return choice;
}

} // namespace reprowire::ui
