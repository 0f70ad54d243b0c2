#pragma once

#include "core/session/ring.h"

#include <QToolBar>

class QComboBox;
class QLineEdit;

namespace reprowire::ui {

class Document;

/// The interface, the capture filter, and start or stop.
class CaptureBar final : public QToolBar {
    Q_OBJECT
public:
    explicit CaptureBar(Document& document);

    void choose(const QStringList& interfaces);
    QStringList chosen() const;
    capture::LiveOptions options() const;
    session::Ring::Limit limit() const;
    QList<QAction*> menuActions() const { return {m_startOrStop, m_options}; }

Q_SIGNALS:
    void startRequested();

private:
    void showState();
    void editOptions();

    Document& m_document;
    QComboBox* m_interface;
    QLineEdit* m_filter;
    QAction* m_startOrStop;
    QAction* m_options;
};

} // namespace reprowire::ui
