#include "ui/details/field_model.h"

#include "core/rtps/cdr/headers.h"
#include "core/util/text.h"
#include "ui/common/style.h"
#include "ui/common/text.h"

namespace reprowire::ui {
namespace {

Tone toneOf(wire::ProblemLevel severity)
{
    return severity == wire::ProblemLevel::Error ? Tone::Error : Tone::Info;
}

QString tipOf(const wire::Node& node)
{
    const std::string place =
        node.generated ? "not on the wire" : fmt::format("{} at offset {}", counted(node.size, "byte"), node.offset);
    return toQt(fmt::format("{}: {}\n{}, {}", node.label(), node.text(), node.field->name, place));
}

} // namespace

void FieldModel::setTree(wire::Node root)
{
    auto tree = std::make_unique<wire::Node>(std::move(root));
    std::vector<TreeLine> items{{tree.get()}};
    addChildren(items, 0);
    const bool sameShape = std::equal(items.begin(), items.end(), m_items.begin(), m_items.end(),
                                      [](const TreeLine& left, const TreeLine& right) {
                                          return left.node->field == right.node->field && left.parent == right.parent &&
                                                 !left.problem == !right.problem;
                                      });
    if (!sameShape)
        beginResetModel();
    m_items = std::move(items);
    m_root = std::move(tree);
    if (!sameShape) {
        endResetModel();
        return;
    }
    for (const TreeLine& item : m_items) {
        if (!item.children.empty())
            Q_EMIT dataChanged(indexOf(item.children.front()), indexOf(item.children.back(), columnCount() - 1));
    }
}

void FieldModel::addChildren(std::vector<TreeLine>& items, std::size_t parent)
{
    const auto add = [&](const wire::Node& node, const wire::Problem* problem) {
        const std::size_t item = items.size();
        items.push_back({&node, problem, parent, static_cast<int>(items[parent].children.size())});
        items[parent].children.push_back(item);
        if (problem)
            items[item].severity = problem->severity;
        else
            addChildren(items, item);
        items[parent].severity = std::max(items[parent].severity, items[item].severity);
    };
    const wire::Node& node = *items[parent].node;
    for (const wire::Problem& problem : parent ? std::span(node.problems) : std::span<const wire::Problem>())
        add(node, &problem);
    // A fold has the index of its first element in the upper half of its value, and their count in the lower half.
    const bool isFold = node.field && node.field == &rtps::cdr::foldedElements;
    const bool isArray = isFold || (node.field && node.field->traits.role == wire::Role::Array);
    u64 element = isFold ? node.bits >> 32 : 0;
    for (const wire::Node& child : node.children) {
        if (!child.worthShowing())
            continue;
        const std::size_t item = items.size();
        add(child, nullptr);
        if (child.field == &rtps::cdr::foldedElements)
            element += child.bits & UINT32_MAX;
        else if (isArray && child.field->traits.role != wire::Role::None)
            items[item].element = element++;
    }
}

wire::Path FieldModel::pathAt(const QModelIndex& index) const
{
    wire::Path path;
    for (const TreeLine* item = &itemAt(index); item != m_items.data(); item = &m_items[item->parent]) {
        if (!item->problem)
            path.insert(path.begin(),
                        static_cast<std::size_t>(item->node - m_items[item->parent].node->children.data()));
    }
    return path;
}

QModelIndex FieldModel::indexOfPath(const wire::Path& path) const
{
    const wire::Node* node = m_root.get();
    for (const std::size_t index : path) {
        if (index >= node->children.size())
            return {};
        node = &node->children[index];
    }
    const auto found =
        std::find_if(m_items.begin(), m_items.end(), [&](const TreeLine& item) { return item.node == node; });
    return found == m_items.end() ? QModelIndex() : indexOf(static_cast<std::size_t>(found - m_items.begin()));
}

QModelIndex FieldModel::indexOfByte(u8 source, std::size_t offset) const
{
    std::size_t found = 0;
    for (std::size_t i = 1; i < m_items.size(); ++i) {
        const wire::Node& node = *m_items[i].node;
        if (!m_items[i].problem && node.field->mask == 0 && node.source == source && offset - node.offset < node.size)
            found = i;
    }
    return indexOf(found);
}

QModelIndexList FieldModel::allIndexes() const
{
    QModelIndexList indexes;
    for (std::size_t i = 1; i < m_items.size(); ++i)
        indexes.append(indexOf(i));
    return indexes;
}

QModelIndex FieldModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? indexOf(itemAt(parent).children[static_cast<std::size_t>(row)], column)
                                         : QModelIndex();
}

QModelIndex FieldModel::parent(const QModelIndex& child) const
{
    return indexOf(itemAt(child).parent);
}

int FieldModel::rowCount(const QModelIndex& parent) const
{
    return parent.column() > 0 ? 0 : static_cast<int>(itemAt(parent).children.size());
}

bool FieldModel::hasChildren(const QModelIndex& parent) const
{
    return rowCount(parent) > 0 || canFetchMore(parent);
}

bool FieldModel::canFetchMore(const QModelIndex& parent) const
{
    return parent.column() == 0 && nodeAt(parent).unfold && !isProblem(parent);
}

void FieldModel::fetchMore(const QModelIndex& parent)
{
    if (!canFetchMore(parent))
        return;
    wire::Node& fold = m_root->at(pathAt(parent));
    fold.children = (*std::exchange(fold.unfold, nullptr))();
    beginInsertRows(parent, 0, static_cast<int>(fold.children.size()) - 1);
    addChildren(m_items, parent.internalId());
    endInsertRows();
}

QVariant FieldModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || index.column() > valueColumn)
        return {};
    const TreeLine& item = itemAt(index);
    const wire::Node& node = *item.node;
    const bool isLabel = index.column() == labelColumn;
    switch (role) {
    case Qt::DisplayRole:
        if (item.problem)
            return isLabel ? toQt(item.problem->text) : QString();
        if (isLabel && item.element)
            return QString("[%1]").arg(*item.element);
        return toQt(isLabel ? node.label() : node.text()).left(1000);
    case Qt::ToolTipRole: return plainTip(item.problem ? toQt(item.problem->text) : tipOf(node));
    case Qt::DecorationRole:
        return isLabel && item.severity && (item.problem || item.severity == wire::ProblemLevel::Error)
                   ? iconOf(toneOf(*item.severity))
                   : QVariant();
    case Qt::ForegroundRole:
        if (item.problem)
            return colorOf(toneOf(item.problem->severity));
        return node.generated || (node.isGroup() && !isLabel) ? colorOf(Tone::Muted) : QVariant();
    case Qt::FontRole: {
        QFont font;
        font.setBold(isLabel && item.parent == 0);
        font.setItalic(node.generated && isLabel);
        return font;
    }
    default: return {};
    }
}

QVariant FieldModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const
{
    if (role != Qt::DisplayRole || section > valueColumn)
        return {};
    return section == labelColumn ? tr("Field") : tr("Value");
}

} // namespace reprowire::ui
