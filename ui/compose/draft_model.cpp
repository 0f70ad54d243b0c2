#include "ui/compose/draft_model.h"

#include "core/compose/value_edits.h"
#include "core/wire/value_text.h"
#include "ui/common/style.h"
#include "ui/common/text.h"

namespace reprowire::ui {

namespace {

QVariant stateOf(const wire::Node& node, int role)
{
    const bool resets = DraftModel::canReset(node);
    if (!resets && node.field->traits.derived == wire::Derived::No)
        return {};
    switch (role) {
    case Qt::DisplayRole:
        if (node.variation)
            return toQt(node.variation->text());
        if (node.laidOutAs)
            return DraftModel::tr("laid out as %1").arg(toQt(wire::plainText(*node.field, {*node.laidOutAs})));
        return node.isGroup() ? DraftModel::tr("inside")
               : node.pinned  ? DraftModel::tr("pinned")
                              : DraftModel::tr("computed");
    case Qt::DecorationRole:
        return !resets ? QVariant() : node.variation ? icon("vary", Tone::Accent) : icon("pin", Tone::Warning);
    case Qt::ForegroundRole:
        return colorOf(!resets || node.isGroup() ? Tone::Muted : node.variation ? Tone::Accent : Tone::Warning);
    case Qt::ToolTipRole:
        if (node.isGroup())
            return DraftModel::tr("A field inside this one is pinned.");
        return resets ? DraftModel::tr("Click to reset.")
                      : DraftModel::tr("This value is computed from the message. Click to pin it, or type any value, "
                                       "even a wrong one.");
    default: return {};
    }
}

} // namespace

bool DraftModel::canReset(const wire::Node& node)
{
    bool pinned = false;
    forAll(node, [&](const wire::Node& one) { pinned = pinned || one.laidOutAs || (one.pinned && !one.variation); });
    return pinned || node.variation;
}

Qt::ItemFlags DraftModel::flags(const QModelIndex& index) const
{
    const Qt::ItemFlags plain = FieldModel::flags(index);
    if (hasCheckBox(index))
        return plain | Qt::ItemIsUserCheckable;
    return index.column() == valueColumn && compose::isEditable(nodeAt(index)) ? plain | Qt::ItemIsEditable : plain;
}

QVariant DraftModel::data(const QModelIndex& index, int role) const
{
    const wire::Node& node = nodeAt(index);
    if (index.column() == stateColumn)
        return stateOf(node, role);
    if (role == Qt::CheckStateRole && hasCheckBox(index))
        return node.bits != 0 ? Qt::Checked : Qt::Unchecked;
    if (role == Qt::EditRole && flags(index).testFlag(Qt::ItemIsEditable))
        return toQt(compose::editTextOf(node));
    if (role == Qt::ForegroundRole && compose::isEditable(node))
        return {};
    return FieldModel::data(index, role);
}

QVariant DraftModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return section == stateColumn && role == Qt::DisplayRole ? tr("State")
                                                             : FieldModel::headerData(section, orientation, role);
}

bool DraftModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role == Qt::CheckStateRole)
        Q_EMIT valueRequested(pathAt(index), value.toInt() == Qt::Checked ? "1" : "0");
    // Closing an editor without a change must not pin the field.
    else if (role == Qt::EditRole && value.toString() != data(index, role).toString())
        Q_EMIT valueRequested(pathAt(index), value.toString());
    else
        return false;
    return true;
}

bool DraftModel::hasCheckBox(const QModelIndex& index) const
{
    const wire::Node& node = nodeAt(index);
    return index.column() == valueColumn && node.field->type == wire::FieldType::Flag && node.field->mask != 0;
}

} // namespace reprowire::ui
