#pragma once

#include <QTableView>

namespace reprowire::ui {

class Document;
class FindingsModel;

/// Lists the findings, the gravest first. Choosing a finding selects it and the first row of its evidence.
/// A click on a title, or the keys Right and Left, show and hide the consequences and repeats of a finding.
class FindingsView final : public QTableView {
    Q_OBJECT
public:
    explicit FindingsView(Document& document);

    /// The title of the panel: how many findings there are, and what has been established.
    QString title() const;
    /// Shows a button for the action beside each finding of a partial view.
    void offerOnPartialView(QAction* action);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void refresh();
    void showSystemSelection();
    void setUnfolded(int row, bool unfolded);
    void hideFoldedRows();
    void placeButtons();
    void fitVisibleRows();

    Document& m_document;
    FindingsModel* m_model;
    QAction* m_remedy = nullptr;
    bool m_updating = false;
};

} // namespace reprowire::ui
