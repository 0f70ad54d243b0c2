#pragma once

#include <QTableView>

namespace reprowire::ui {

class Document;
class FindingsModel;

/// Lists the findings, the gravest first. Choosing a finding selects it and the first row of its evidence.
class FindingsView final : public QTableView {
    Q_OBJECT
public:
    explicit FindingsView(Document& document);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void refresh();
    void showSystemSelection();
    void fitVisibleRows();

    Document& m_document;
    FindingsModel* m_model;
    bool m_updating = false;
};

} // namespace reprowire::ui
