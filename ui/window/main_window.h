#pragma once

#include "ui/document/document.h"

#include <QMainWindow>

class QStackedWidget;

namespace reprowire::ui {

class Banner;
class CaptureBar;
class CompareActions;
class ComposePage;
class DefinitionActions;
class DiscoverAction;
class ExportActions;
class FileActions;
class FilterEdit;
class InspectPage;
class ScenarioActions;
class StartPage;
class StatusBar;

/// Holds the pages, the bars and the menus, and connects them. It owns no data.
class MainWindow final : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(Document& document);
    ~MainWindow() override;

    /// Opens captures, scenarios, definitions or a workspace. Several captures are merged.
    void open(const QStringList& paths);
    void capture(const QStringList& interfaces);
    void addDefinitions(const QStringList& paths);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildBars();
    void buildMenus();
    void connectParts();
    void showPage();
    void showTitle();
    void showProblems();
    void connectComposer();
    void connectDefinitions();
    void recoverDraft();
    void editDecodeRules();

    Document& m_document;
    QAction* m_inspecting;
    QAction* m_composing;
    FilterEdit* m_filter;
    CaptureBar* m_captureBar;
    Banner* m_banner;
    QStackedWidget* m_pages;
    StartPage* m_start;
    InspectPage* m_inspect;
    ComposePage* m_compose;
    FileActions* m_files;
    ExportActions* m_exports;
    StatusBar* m_status;
    ScenarioActions* m_scenarios;
    DefinitionActions* m_definitions;
    CompareActions* m_comparing;
    DiscoverAction* m_discover;
    QList<QToolBar*> m_inspectBars;
    QToolBar* m_composeBar = nullptr;
};

} // namespace reprowire::ui
