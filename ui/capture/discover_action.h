#pragma once

#include "core/transmit/discover.h"
#include "ui/common/style.h"

#include <QObject>

class QAction;

namespace reprowire::ui {

class CaptureBar;
class Document;

/// Runs Discover, and adds its answers to the open capture. With no capture open, the answers become one.
class DiscoverAction final : public QObject {
    Q_OBJECT
public:
    DiscoverAction(Document& document, const CaptureBar& captureBar, QWidget* window);

    QAction* action() const { return m_action; }

Q_SIGNALS:
    void reported(reprowire::ui::Tone tone, const QString& text);
    /// Something has answered on that interface, to a peer with these settings.
    void answered(const std::string& interface, const reprowire::yaml::Item& peerSettings);

private:
    /// Answers that are not in the capture yet.
    struct PendingAnswers {
        transmit::DiscoverPlan plan{};
        transmit::DiscoverResult result{};
        /// The first row that the capture got after Discover began.
        index::RowId firstRow = 0;
    };

    void run();
    /// Waits for a later call while the capture is being read.
    void addPending();
    Result<> addToCapture(const capture::AddedFrames& frames);
    void report(const transmit::DiscoverResult& result);

    Document& m_document;
    const CaptureBar& m_captureBar;
    QWidget* m_window;
    QAction* m_action;
    transmit::DiscoverRequest m_request;
    std::optional<PendingAnswers> m_pending;
    /// The answers are being opened as a capture of their own.
    bool m_isOpening = false;
};

} // namespace reprowire::ui
