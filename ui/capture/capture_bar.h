#pragma once

#include "core/session/ring.h"

#include <QToolBar>

class QComboBox;
class QLineEdit;

namespace reprowire::ui {

class Document;

/// The toolbar with the interface, the capture filter and the Start/Stop button.
class CaptureBar final : public QToolBar {
    Q_OBJECT
public:
    explicit CaptureBar(Document& document);

    void choose(const QStringList& interfaces);
    QStringList chosen() const;
    capture::LiveOptions options() const;
    session::Ring::Limit limit() const;
    Nanoseconds duration() const { return m_duration; }
    QList<QAction*> menuActions() const { return {m_startOrStop, m_options}; }

Q_SIGNALS:
    void startRequested();

private:
    void showState();
    void editOptions();
    Result<> setEnd(const QString& text);

    Document& m_document;
    QComboBox* m_interface;
    QLineEdit* m_filter;
    QAction* m_startOrStop;
    QAction* m_options;
    QString m_stopAfter;
    u64 m_frameLimit = 0;
    Nanoseconds m_duration = 0;
};

} // namespace reprowire::ui
