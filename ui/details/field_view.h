#pragma once

#include "ui/details/field_model.h"

#include <QTreeView>

namespace reprowire::ui {

class BytesPanel;

/// Shows a field tree, linked both ways to its bytes. What is expanded and selected carries over to the next tree.
class FieldView : public QTreeView {
    Q_OBJECT
public:
    FieldView(FieldModel* model, BytesPanel& bytes, QString placeholder);

    FieldModel& fields() const { return *m_model; }
    void setTree(wire::Node root);
    /// Selects the first field with that filter name. Returns false if there is none.
    bool selectField(std::string_view name);
    void selectPath(const wire::Path& path);
    /// The groups of the RTPS or SOME/IP message are expanded by default down to this depth.
    void setOpenDepth(int depth) { m_openDepth = depth; }
    /// Sets the largest width of the label column, in letters. It applies until the user resizes the column.
    void setLabelLetters(int letters) { m_labelLetters = letters; }

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void reveal(const QModelIndex& index);
    void highlight();
    bool opensByDefault(const QModelIndex& index) const;
    static QString keyOf(const QModelIndex& index);

    FieldModel* m_model;
    BytesPanel& m_bytes;
    QString m_placeholder;
    QHash<QString, bool> m_expanded;
    QString m_currentKey;
    int m_openDepth = 1;
    int m_labelLetters = 32;
    bool m_restoring = false;
    bool m_fitting = false;
    bool m_sizedByUser = false;
};

} // namespace reprowire::ui
