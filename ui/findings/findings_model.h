#pragma once

#include "core/analysis/analysis_result.h"

#include <QAbstractTableModel>

namespace reprowire::ui {

/// The findings of an analysis result, each with its title and its text.
class FindingsModel final : public QAbstractTableModel {
    Q_OBJECT
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setAnalysisResult(std::shared_ptr<const analysis::AnalysisResult> analysisResult);
    const std::vector<analysis::Finding>& findings() const { return m_analysisResult->findings; }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(findings().size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 2; }
    QVariant data(const QModelIndex& cell, int role) const override;

private:
    std::shared_ptr<const analysis::AnalysisResult> m_analysisResult = std::make_shared<analysis::AnalysisResult>();
};

} // namespace reprowire::ui
