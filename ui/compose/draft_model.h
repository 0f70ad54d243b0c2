#pragma once

#include "ui/details/field_model.h"

namespace reprowire::ui {

/// An editable field tree. It emits each edit as a request, and has a column that says which fields are computed,
/// pinned or varying.
class DraftModel final : public FieldModel {
    Q_OBJECT
public:
    static constexpr int stateColumn = 2;

    /// Whether Reset would change the node: it varies, or it or a field inside it is pinned or had only its bits
    /// changed.
    static bool canReset(const wire::Node& node);

    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 3; }
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

Q_SIGNALS:
    void valueRequested(const reprowire::wire::Path& path, const QString& text);

private:
    bool hasCheckBox(const QModelIndex& index) const;
};

} // namespace reprowire::ui
