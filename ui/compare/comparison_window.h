#pragma once

#include "core/compare/changes.h"
#include "ui/document/document.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace reprowire::ui {

class Banner;
class ExportActions;
class MessageComparison;
class RunPanel;

/// The changes between two runs, above the two captures.
class ComparisonWindow final : public QWidget {
    Q_OBJECT
public:
    /// Both captures are read with the names, definitions and rules of `like`. A run may have several files.
    ComparisonWindow(QStringList before, QStringList after, const Document& like, QWidget* parent);
    ~ComparisonWindow() override;

private:
    void openBoth();
    void startIfRead();
    void showChanges();
    void showEvidence(int row);
    void compareMessages();
    void exportChanges();

    QStringList m_beforePaths;
    QStringList m_afterPaths;
    Document m_before;
    Document m_after;
    Banner* m_banner;
    QLabel* m_summary;
    QListWidget* m_list;
    RunPanel* m_beforePanel;
    RunPanel* m_afterPanel;
    ExportActions* m_exports;
    MessageComparison* m_messages;
    std::unique_ptr<Job<compare::Changes>> m_job;
    std::shared_ptr<const compare::Changes> m_changes;
    QTimer m_timer;
};

} // namespace reprowire::ui
