#pragma once

#include "ui/details/field_model.h"

namespace reprowire::ui {

/// A field tree that asks for edits, with a column that says which fields are computed, pinned or varying.
class DraftModel final : public FieldModel {
    Q_OBJECT
public:
    static constexpr int stateColumn = 2;

    /// Whether it varies, or it or anything in it is pinned or laid out against its bits.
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
