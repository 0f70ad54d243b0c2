#pragma once

#include <QTimer>
#include <QWidget>

class QTreeWidget;

namespace reprowire::ui {

/// The page that is shown while nothing is open: recent files, interfaces with their activity, and samples.
class StartPage final : public QWidget {
    Q_OBJECT
public:
    explicit StartPage(QWidget* parent = nullptr);

Q_SIGNALS:
    void browseRequested();
    void openRequested(const QString& path);
    void captureRequested(const QString& interface);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void listFiles();
    void listInterfaces();
    void listSamples();
    void openSample(const QString& name);

    QTreeWidget* m_files;
    QTreeWidget* m_interfaces;
    QTreeWidget* m_samples;
    QHash<QString, quint64> m_framesSeen;
    QTimer m_timer;
};

} // namespace reprowire::ui
