#pragma once

#include "core/analysis/analysis_result.h"

#include <QAbstractItemModel>

namespace reprowire::ui {

/// The tree of an analysis result.
class SystemModel final : public QAbstractItemModel {
    Q_OBJECT
public:
    enum Role : int { KeyRole = Qt::UserRole, RemarkRole, SearchRole };

    using QAbstractItemModel::QAbstractItemModel;

    /// The model is reset only if the shape of the tree has changed.
    void setAnalysisResult(std::shared_ptr<const analysis::AnalysisResult> analysisResult);
    const analysis::SystemNode& nodeAt(const QModelIndex& index) const
    {
        return m_analysisResult->nodes[index.internalId()];
    }
    QModelIndex indexOf(const std::string& key) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override
    {
        return static_cast<int>(nodeAt(parent).children.size());
    }
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    QModelIndex indexOf(analysis::SystemNodeId id) const;
    std::size_t itemCountBelow(const analysis::SystemNode& node) const;

    std::shared_ptr<const analysis::AnalysisResult> m_analysisResult = std::make_shared<analysis::AnalysisResult>();
};

} // namespace reprowire::ui
