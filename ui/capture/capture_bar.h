#pragma once

#include "core/capture/input.h"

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

    void choose(const QString& interface);
    capture::LiveOptions options() const;
    QAction* startOrStop() const { return m_startOrStop; }

Q_SIGNALS:
    void startRequested();

private:
    void showState();

    Document& m_document;
    QComboBox* m_interface;
    QLineEdit* m_filter;
    QAction* m_startOrStop;
};

} // namespace reprowire::ui
