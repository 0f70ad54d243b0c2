#pragma once

#include "core/peers/peer_role.h"

#include <QObject>

class QAction;

namespace reprowire::ui {

class Document;

/// Makes steps that subscribe to, call, publish on or stand in for what is selected in the System view.
class PeerRoleActions final : public QObject {
    Q_OBJECT
public:
    PeerRoleActions(const Document& document, QWidget* window);

    const QList<QAction*>& actions() const { return m_actions; }

Q_SIGNALS:
    void composed(const compose::Scenario& scenario, reprowire::peers::PeerRole role);
    void failed(const QString& message);

private:
    analysis::RecordRef selectedRecord() const;
    void play(peers::PeerRole part);

    const Document& m_document;
    QWidget* m_window;
    /// In the order of `peers::PeerRole`.
    QList<QAction*> m_actions;
};

} // namespace reprowire::ui
