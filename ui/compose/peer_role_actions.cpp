#include "ui/compose/peer_role_actions.h"

#include "core/transmit/route.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/common/waiting.h"
#include "ui/compose/scenario_dialogs.h"
#include "ui/compose/suite_dialog.h"
#include "ui/document/document.h"

#include <QAction>
#include <QWidget>

namespace reprowire::ui {

PeerRoleActions::PeerRoleActions(const Document& document, QWidget* window)
    : QObject(window), m_document(document), m_window(window)
{
    for (const QString& text :
         {tr("&Subscribe"), tr("&Call"), tr("&Publish on This Topic"), tr("Stand &In for This")}) {
        const auto part = static_cast<peers::PeerRole>(m_actions.size());
        m_actions.append(
            makeAction(window, text, {}, [this, part] { part == peers::PeerRole::StandIn ? standIn() : play(part); }));
    }
    m_actions.append(makeAction(window, tr("&Test This…"), {}, [this] { test(); }));
    const auto offer = [this] {
        for (const peers::PeerRole role :
             {peers::PeerRole::Subscriber, peers::PeerRole::Caller, peers::PeerRole::Publisher})
            m_actions[static_cast<qsizetype>(role)]->setVisible(peers::suits(role, selectedRecord()));
        m_actions[static_cast<qsizetype>(peers::PeerRole::StandIn)]->setVisible(peers::StandIn::suits(selectedNodes()));
        m_actions.back()->setVisible(testing::hasSuite(selectedRecord()));
    };
    offer();
    connect(&document, &Document::systemSelectionChanged, this, offer);
    connect(&document, &Document::analysed, this, offer);
    connect(&document, &Document::replaced, this, [this] {
        if (!m_document.wasReread())
            followDiscover({}, {});
    });
}

void PeerRoleActions::followDiscover(const std::string& interface, const yaml::Item& peerSettings)
{
    m_discoverInterface = interface;
    m_discoverSettings = peerSettings;
    std::erase_if(m_discoverSettings.children,
                  [](const yaml::Item& one) { return one.key == "sd" && one.text == "none"; });
}

std::vector<const analysis::SystemNode*> PeerRoleActions::selectedNodes() const
{
    return m_document.systemSelection().nodesIn(*m_document.analysisResult());
}

std::string PeerRoleActions::interfaceOfSystem(bool needsAddress) const
{
    if (!m_discoverInterface.empty())
        return m_discoverInterface;
    // The traffic in a file may come from another network, so only a live capture decides the interface.
    const std::string captured = m_document.title().toStdString();
    return m_document.path().isEmpty() && (!needsAddress || transmit::addressOf(captured)) ? captured : "lo";
}

void PeerRoleActions::standIn()
{
    std::optional<peers::StandIn> made;
    // The job keeps the analysis result alive, because the nodes point into it.
    const Result<> outcome =
        waitFor(tr("Reading the capture…"), m_window,
                [&made, nodes = selectedNodes(), result = m_document.analysisResult(),
                 snapshot = m_document.snapshot()](CancelToken& token) {
                    return peers::StandIn::of(nodes, *result, snapshot, token.cancelled).map([&](peers::StandIn found) {
                        made = std::move(found);
                    });
                });
    if (!outcome)
        Q_EMIT failed(sentence(outcome.error()));
    else if (const std::optional<compose::Scenario> scenario = askStandIn(*made, interfaceOfSystem(false), m_window))
        Q_EMIT composed(*scenario, peers::PeerRole::StandIn);
}

void PeerRoleActions::test()
{
    testing::SuiteChoice choice;
    // The job keeps the analysis result alive, because the record points into it.
    const Result<> made =
        waitFor(tr("Reading the capture…"), m_window,
                [&choice, chosen = selectedRecord(), result = m_document.analysisResult(),
                 snapshot = m_document.snapshot()](CancelToken& token) {
                    return testing::suiteFor(chosen, snapshot, token.cancelled).map([&](testing::SuiteChoice found) {
                        choice = std::move(found);
                    });
                });
    if (!made)
        Q_EMIT failed(sentence(made.error()));
    else if (const std::optional<compose::Scenario> suite =
                 askSuite(choice, interfaceOfSystem(false), m_discoverSettings, m_window))
        Q_EMIT suiteChosen(*suite);
}

analysis::RecordRef PeerRoleActions::selectedRecord() const
{
    return m_document.systemSelection().recordIn(*m_document.analysisResult());
}

void PeerRoleActions::play(peers::PeerRole part)
{
    const analysis::RecordRef chosen = selectedRecord();
    const std::string interface = interfaceOfSystem(true);
    compose::Scenario scenario;
    // The job keeps the analysis result alive, because the record points into it.
    const Result<> made =
        waitFor(tr("Reading the capture…"), m_window,
                [&scenario, part, chosen, interface, settings = m_discoverSettings,
                 analysisResult = m_document.analysisResult(), snapshot = m_document.snapshot()](CancelToken& token) {
                    return peers::scenarioFor(part, chosen, snapshot, interface, settings, token.cancelled)
                        .map([&](compose::Scenario found) { scenario = std::move(found); });
                });
    if (made)
        Q_EMIT composed(scenario, part);
    else
        Q_EMIT failed(sentence(made.error()));
}

} // namespace reprowire::ui
