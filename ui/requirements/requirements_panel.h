#pragma once

#include "core/analysis/records.h"
#include "core/chart/plot.h"
#include "ui/export/export.h"

#include <QFileSystemWatcher>
#include <QWidget>

class QLabel;
class QTreeWidget;

namespace reprowire::ui {

class Document;

/// The file of requirements, and the verdict of each on the open capture. It follows changes of the file.
class RequirementsPanel final : public QWidget {
    Q_OBJECT
public:
    explicit RequirementsPanel(Document& document);

    const QString& path() const { return m_path; }
    /// An empty path closes the file.
    void open(const QString& path);
    bool hasMistake() const { return !m_mistake.isEmpty(); }
    /// The actions for a menu, and the one for a line of the System view.
    QList<QAction*> menuActions() const { return {m_open, m_make}; }
    QAction* adding() const { return m_add; }

Q_SIGNALS:
    void opened();
    void viewRequested(reprowire::chart::View view);
    void exportRequested(const reprowire::ui::Export& file);
    void failed(const QString& message);

private:
    void load();
    void browse();
    void edit();
    /// With an empty record, a new file is made from the whole capture.
    void addSuggestions(const analysis::RecordRef& record);
    void refresh();
    void showOutcome();
    void exportOutcomes();

    Document& m_document;
    QString m_path;
    QString m_mistake;
    QFileSystemWatcher m_watcher;
    QLabel* m_summary;
    QTreeWidget* m_list;
    QAction* m_open;
    QAction* m_make;
    QAction* m_add;
    QList<QAction*> m_onFile;
};

} // namespace reprowire::ui
