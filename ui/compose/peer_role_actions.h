#pragma once

#include "core/analysis/system_tree.h"
#include "core/peers/peer_role.h"

#include <QObject>

class QAction;

namespace reprowire::ui {

class Document;

/// Makes steps that subscribe to, call, publish on, stand in for or test what is selected in the System view.
class PeerRoleActions final : public QObject {
    Q_OBJECT
public:
    PeerRoleActions(const Document& document, QWidget* window);

    const QList<QAction*>& actions() const { return m_actions; }
    /// Until another capture is opened, the peers reach the network in the same way as Discover has.
    void followDiscover(const std::string& interface, const yaml::Item& peerSettings);

Q_SIGNALS:
    void composed(const compose::Scenario& scenario, reprowire::peers::PeerRole role);
    /// The user has agreed to run this suite.
    void suiteChosen(const compose::Scenario& suite);
    void failed(const QString& message);

private:
    analysis::RecordRef selectedRecord() const;
    std::vector<const analysis::SystemNode*> selectedNodes() const;
    /// The interface on which the captured system is known to be, or else loopback.
    std::string interfaceOfSystem(bool needsAddress) const;
    void play(peers::PeerRole part);
    void standIn();
    void test();

    const Document& m_document;
    QWidget* m_window;
    /// In the order of `peers::PeerRole`, followed by Test This.
    QList<QAction*> m_actions;
    std::string m_discoverInterface;
    yaml::Item m_discoverSettings;
};

} // namespace reprowire::ui
