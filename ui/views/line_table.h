#pragma once

#include "ui/common/uniform_table.h"

namespace reprowire::ui {

/// A table of single lines, in the style of the table of messages.
class LineTable final : public UniformTable {
    Q_OBJECT
public:
    LineTable(const QString& name, QAbstractItemModel* model);

    /// Sets the text that the table shows while it has no lines.
    void setEmptyText(const QString& text);
    /// Widens each column to the texts of some of its lines. With `mayShrink`, a column also becomes narrower.
    void fitColumns(bool mayShrink, const std::function<int(int column)>& mostLetters);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_emptyText;
};

} // namespace reprowire::ui
