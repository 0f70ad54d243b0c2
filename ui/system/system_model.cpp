#include "ui/system/system_model.h"

#include "ui/common/severity.h"
#include "ui/common/text.h"

namespace reprowire::ui {

using analysis::SystemNode;

void SystemModel::setAnalysisResult(std::shared_ptr<const analysis::AnalysisResult> analysisResult)
{
    const bool sameShape =
        std::equal(analysisResult->nodes.begin(), analysisResult->nodes.end(), m_analysisResult->nodes.begin(),
                   m_analysisResult->nodes.end(), [](const SystemNode& left, const SystemNode& right) {
                       return left.parent == right.parent && left.key == right.key;
                   });
    if (!sameShape)
        beginResetModel();
    m_analysisResult = std::move(analysisResult);
    if (!sameShape)
        endResetModel();
    else if (rowCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, 0));
}

QModelIndex SystemModel::indexOf(const std::string& key) const
{
    const auto found = m_analysisResult->nodesByKey.find(key);
    return found == m_analysisResult->nodesByKey.end() ? QModelIndex() : indexOf(found->second);
}

QModelIndex SystemModel::indexOf(analysis::SystemNodeId id) const
{
    if (id == analysis::AnalysisResult::root)
        return {};
    const std::vector<analysis::SystemNodeId>& siblings =
        m_analysisResult->nodes[m_analysisResult->nodes[id].parent].children;
    return createIndex(static_cast<int>(std::lower_bound(siblings.begin(), siblings.end(), id) - siblings.begin()), 0,
                       id);
}

QModelIndex SystemModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent)
               ? createIndex(row, column, nodeAt(parent).children[static_cast<std::size_t>(row)])
               : QModelIndex();
}

QModelIndex SystemModel::parent(const QModelIndex& child) const
{
    return indexOf(nodeAt(child).parent);
}

std::size_t SystemModel::itemCountBelow(const SystemNode& node) const
{
    std::size_t count = 0;
    for (const analysis::SystemNodeId id : node.children) {
        const SystemNode& child = m_analysisResult->nodes[id];
        count += child.kind == SystemNode::Kind::Namespace ? itemCountBelow(child) : 1;
    }
    return count;
}

QVariant SystemModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const SystemNode& node = nodeAt(index);
    switch (role) {
    case Qt::DisplayRole: {
        // The line of a namespace already shows the start of the names below it.
        const SystemNode& above = m_analysisResult->nodes[node.parent];
        return toQt(node.title).mid(above.kind == SystemNode::Kind::Namespace ? toQt(above.title).size() : 0);
    }
    case Qt::DecorationRole: return node.worst ? iconOf(toneOf(*node.worst)) : QVariant();
    case Qt::ToolTipRole: return plainTip(toQt(node.remark.empty() ? node.title : node.title + "\n" + node.remark));
    case KeyRole: return QByteArray::fromStdString(node.key);
    case RemarkRole: {
        const bool counts = node.remark.empty() && (node.kind == SystemNode::Kind::Namespace ||
                                                    (node.kind == SystemNode::Kind::Group && node.parent != 0));
        return counts ? QString::number(itemCountBelow(node)) : toQt(node.remark);
    }
    case SearchRole: return toQt(node.title + " " + node.remark);
    default: return {};
    }
}

} // namespace reprowire::ui
