#pragma once

#include <QMainWindow>
#include <QSet>

namespace reprowire::chart {
struct PlottedField;
}

namespace reprowire::ui {

class Document;
class FilterEdit;
class FindingsView;
class SystemSelectionBar;
class MessageActions;
class MessageModel;
class MessageTable;
class RequirementsPanel;
class TimelinePanel;
class ViewTabs;

/// The Inspect page: the table of messages, with the other views of the capture docked around it.
class InspectPage final : public QMainWindow {
    Q_OBJECT
public:
    InspectPage(Document& document, FilterEdit& filter);

    MessageModel& messages() const;
    MessageTable& table() const { return *m_table; }
    MessageActions& messageActions() const { return *m_actions; }
    ViewTabs& views() const { return *m_views; }
    TimelinePanel& timeline() const { return *m_timeline; }
    RequirementsPanel& requirements() const { return *m_requirements; }
    SystemSelectionBar& focusBar() const { return *m_selectionBar; }
    /// "Why Does It Not Arrive?"
    QAction* explaining() const { return m_explain; }
    void addToViewMenu(QMenu& menu);
    void rememberLayout() const;
    /// Clears the system selection, the filter and the sort order.
    void showEverything();

    void offerOnSystem(const QList<QAction*>& actions);
    void offerOnPartialView(QAction* action);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QDockWidget* addPanel(const char* name, const QString& title, QWidget* content, Qt::DockWidgetArea area);
    void addDetails();
    void addAnalysis();
    void addFindings();
    void addDeliveries();
    void addRequirements();
    void showRequirements();
    /// Hides the panels that say nothing about the present view, and brings back those that an earlier view has hidden.
    void makeRoom();
    void plot(const chart::PlottedField& field);
    void resetLayout();

    Document& m_document;
    FilterEdit& m_filter;
    MessageTable* m_table;
    MessageActions* m_actions;
    SystemSelectionBar* m_selectionBar;
    ViewTabs* m_views = nullptr;
    QWidget* m_system = nullptr;
    FindingsView* m_findings = nullptr;
    TimelinePanel* m_timeline = nullptr;
    RequirementsPanel* m_requirements = nullptr;
    QAction* m_explain = nullptr;
    QList<QDockWidget*> m_panels;
    /// The panels that `makeRoom` has hidden, and will show again.
    QSet<QDockWidget*> m_hiddenForView;
    QByteArray m_standardLayout;
    bool m_laidOut = false;
};

} // namespace reprowire::ui
