#pragma once

#include "core/analysis/overview.h"

#include <QAbstractTableModel>

namespace reprowire::ui {

/// The findings of an overview: a title and a sentence each.
class FindingsModel final : public QAbstractTableModel {
    Q_OBJECT
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setOverview(std::shared_ptr<const analysis::Overview> overview);
    const std::vector<analysis::Finding>& findings() const { return m_overview->findings; }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(findings().size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 2; }
    QVariant data(const QModelIndex& cell, int role) const override;

private:
    std::shared_ptr<const analysis::Overview> m_overview = std::make_shared<analysis::Overview>();
};

} // namespace reprowire::ui
