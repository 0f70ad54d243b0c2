#pragma once

#include <QMainWindow>

namespace reprowire::ui {

class Document;
class FilterEdit;
class SystemSelectionBar;
class MessageActions;
class MessageModel;
class MessageTable;
class TimelinePanel;

/// The Inspect page: the table of messages, with the other views of the capture docked around it.
class InspectPage final : public QMainWindow {
    Q_OBJECT
public:
    InspectPage(Document& document, FilterEdit& filter);

    MessageModel& messages() const;
    MessageTable& table() const { return *m_table; }
    MessageActions& messageActions() const { return *m_actions; }
    TimelinePanel& timeline() const { return *m_timeline; }
    SystemSelectionBar& focusBar() const { return *m_selectionBar; }
    /// "Why Does It Not Arrive?"
    QAction* explaining() const { return m_explain; }
    void addToViewMenu(QMenu& menu);
    void rememberLayout() const;
    /// Clears the system selection, the filter and the sort order.
    void showEverything();

    void offerOnSystem(const QList<QAction*>& actions);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QDockWidget* addPanel(const char* name, const QString& title, QWidget* content, Qt::DockWidgetArea area);
    void addDetails();
    void addAnalysis();
    void addDeliveries();
    void resetLayout();

    Document& m_document;
    FilterEdit& m_filter;
    MessageTable* m_table;
    MessageActions* m_actions;
    SystemSelectionBar* m_selectionBar;
    QWidget* m_system = nullptr;
    TimelinePanel* m_timeline = nullptr;
    QAction* m_explain = nullptr;
    QList<QDockWidget*> m_panels;
    QByteArray m_standardLayout;
    bool m_laidOut = false;
};

} // namespace reprowire::ui
