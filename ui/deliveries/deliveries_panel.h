#pragma once

#include "core/analysis/analysis_result.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QTableWidget;

namespace reprowire::ui {

class Document;

/// Answers "Why does it not arrive?" for the selection in the System view. It lists the deliveries, and shows the steps
/// of one as a checklist. Choosing a step shows its evidence in the table of messages.
class DeliveriesPanel final : public QWidget {
    Q_OBJECT
public:
    explicit DeliveriesPanel(Document& document);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void showSteps();
    void showEvidence();
    const analysis::Delivery* chosen() const;

    Document& m_document;
    QLabel* m_summary;
    QListWidget* m_list;
    QTableWidget* m_steps;
    /// The listed deliveries belong to this result.
    std::shared_ptr<const analysis::AnalysisResult> m_analysisResult;
    std::vector<const analysis::Delivery*> m_deliveries;
    std::vector<std::string> m_nodeKeys;
    bool m_updating = false;
};

} // namespace reprowire::ui
