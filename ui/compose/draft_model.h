#pragma once

#include "ui/details/field_model.h"

#include <QStyledItemDelegate>

namespace reprowire::ui {

/// A field tree that asks for edits, with a column that says which derived fields are computed.
class DraftModel final : public FieldModel {
    Q_OBJECT
public:
    static constexpr int automaticColumn = 2;

    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 3; }
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

Q_SIGNALS:
    void valueRequested(const reprowire::wire::Path& path, const QString& text);
    void pinRequested(const reprowire::wire::Path& path, bool pinned);

private:
    bool hasCheckBox(const QModelIndex& index) const;
};

/// Edits a value as text, offering its names if it has any.
class ValueDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace reprowire::ui
