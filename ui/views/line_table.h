#pragma once

#include <QTableView>

namespace reprowire::ui {

/// A table of single lines, in the style of the table of messages.
class LineTable final : public QTableView {
    Q_OBJECT
public:
    LineTable(const QString& name, QAbstractItemModel* model);

    /// Sets the text that the table shows while it has no lines.
    void setEmptyText(const QString& text);
    /// Widens each column to the texts of some of its lines. With `mayShrink`, a column also becomes narrower.
    void fitColumns(bool mayShrink, const std::function<int(int column)>& mostLetters);

protected:
    void paintEvent(QPaintEvent* event) override;
    /// This search is turned off, because Qt would ask for every line to find the typed letters.
    void keyboardSearch(const QString& /*typed*/) override {}

private:
    QString m_emptyText;
};

} // namespace reprowire::ui
