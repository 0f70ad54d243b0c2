#pragma once

#include <QStyledItemDelegate>

namespace reprowire::ui {

class Document;

/// Edits a value as text, with a hint on its form. It offers the value's names, and what the open capture has.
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
