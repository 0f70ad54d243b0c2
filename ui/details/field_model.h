#pragma once

#include "core/wire/tree.h"

#include <QAbstractItemModel>

namespace reprowire::ui {

/// A field tree as label and value, with each problem as a line under its field.
class FieldModel : public QAbstractItemModel {
    Q_OBJECT
public:
    enum Section : int { labelColumn, valueColumn };

    using QAbstractItemModel::QAbstractItemModel;

    /// Indexes stay valid if the new tree has the same fields as the previous one.
    void setTree(wire::Node root);
    const wire::Node& tree() const { return *m_root; }
    /// For the line of a problem, this is the node that has the problem.
    const wire::Node& nodeAt(const QModelIndex& index) const { return *itemAt(index).node; }
    wire::Path pathAt(const QModelIndex& index) const;
    bool isProblem(const QModelIndex& index) const { return itemAt(index).problem != nullptr; }
    QModelIndex indexOfPath(const wire::Path& path) const;
    /// The innermost field that holds the byte.
    QModelIndex indexOfByte(u8 source, std::size_t offset) const;
    /// Parents come before their children.
    QModelIndexList allIndexes() const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    bool hasChildren(const QModelIndex& parent = {}) const override;
    /// A fold of a long array fetches its elements when it is expanded.
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 2; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct TreeLine {
        const wire::Node* node = nullptr;
        const wire::Problem* problem = nullptr;
        std::size_t parent = 0;
        int row = 0;
        /// The level of the worst problem in this line or its descendants.
        std::optional<wire::ProblemLevel> severity{};
        std::vector<std::size_t> children{};
        /// The index of an element in its array.
        std::optional<u64> element{};
    };
    static void addChildren(std::vector<TreeLine>& items, std::size_t parent);
    const TreeLine& itemAt(const QModelIndex& index) const { return m_items[index.isValid() ? index.internalId() : 0]; }
    QModelIndex indexOf(std::size_t item, int column = 0) const
    {
        return item ? createIndex(m_items[item].row, column, item) : QModelIndex();
    }

    std::unique_ptr<wire::Node> m_root = std::make_unique<wire::Node>();
    std::vector<TreeLine> m_items{{m_root.get()}};
};

} // namespace reprowire::ui
