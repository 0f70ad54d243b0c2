#pragma once

#include <QWidget>

namespace reprowire::ui {

class Sender;
class ViewTabs;

/// What was sent and what came back, in the table, tree and timeline of the Inspect page.
class TrafficPanel final : public QWidget {
    Q_OBJECT
public:
    explicit TrafficPanel(Sender& sender);

    ViewTabs& views() const { return *m_views; }
    QAction* savingResults() const { return m_results; }

Q_SIGNALS:
    void failed(const QString& message);
    void composeRequested();

private:
    void save();
    void saveResults();

    Sender& m_sender;
    QAction* m_results;
    ViewTabs* m_views = nullptr;
};

} // namespace reprowire::ui
