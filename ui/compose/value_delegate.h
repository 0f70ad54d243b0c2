#pragma once

#include <QStyledItemDelegate>

namespace reprowire::ui {

class Document;

/// Edits a value as text, with a hint on its format. It suggests the field's named values, and values from the open
/// capture.
class ValueDelegate final : public QStyledItemDelegate {
    Q_OBJECT
public:
    ValueDelegate(const Document& document, QObject* parent) : QStyledItemDelegate(parent), m_document(document) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;

private:
    const Document& m_document;
};

} // namespace reprowire::ui
