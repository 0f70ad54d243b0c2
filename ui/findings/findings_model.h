#pragma once

#include "core/analysis/analysis_result.h"

#include <QAbstractTableModel>

namespace reprowire::ui {

/// The findings of an analysis result, each with its title and its text.
class FindingsModel final : public QAbstractTableModel {
    Q_OBJECT
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// This column has no data. The view puts a button there.
    static constexpr int buttonColumn = 2;

    void setAnalysisResult(std::shared_ptr<const analysis::AnalysisResult> analysisResult);
    const std::vector<analysis::Finding>& findings() const { return m_analysisResult->findings; }

    /// The findings that are folded under a row are hidden until that row is unfolded.
    bool isHidden(int row) const;
    void setUnfolded(int row, bool unfolded);
    bool isUnfolded(int row) const { return m_unfolded.contains(topOf(row).key); }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(findings().size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : buttonColumn + 1; }
    QVariant data(const QModelIndex& cell, int role) const override;

private:
    /// The finding under which the row's finding is folded, or else that finding itself.
    const analysis::Finding& topOf(int row) const { return findings()[m_tops[static_cast<std::size_t>(row)]]; }

    std::vector<std::size_t> m_tops;
    /// The keys of the findings that the user has unfolded.
    std::set<std::string> m_unfolded;
    std::shared_ptr<const analysis::AnalysisResult> m_analysisResult = std::make_shared<analysis::AnalysisResult>();
};

} // namespace reprowire::ui
