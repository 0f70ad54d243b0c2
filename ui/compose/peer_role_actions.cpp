#include "ui/compose/peer_role_actions.h"

#include "core/transmit/route.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/common/waiting.h"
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
        m_actions.append(makeAction(window, text, {}, [this, part] { play(part); }));
    }
    const auto offer = [this] {
        for (qsizetype i = 0; i < m_actions.size(); ++i)
            m_actions[i]->setVisible(peers::suits(static_cast<peers::PeerRole>(i), selectedRecord()));
    };
    offer();
    connect(&document, &Document::systemSelectionChanged, this, offer);
}

analysis::RecordRef PeerRoleActions::selectedRecord() const
{
    return m_document.systemSelection().recordIn(*m_document.analysisResult());
}

void PeerRoleActions::play(peers::PeerRole part)
{
    const analysis::RecordRef chosen = selectedRecord();
    // The traffic in a file may come from another network, so only a live capture decides the interface.
    const std::string captured = m_document.title().toStdString();
    const std::string interface = m_document.path().isEmpty() && transmit::addressOf(captured) ? captured : "lo";
    compose::Scenario scenario;
    // The job keeps the analysis result alive, because the record points into it.
    const Result<> made = waitFor(tr("Reading the capture…"), m_window,
                                  [&scenario, part, chosen, interface, analysisResult = m_document.analysisResult(),
                                   snapshot = m_document.snapshot()](CancelToken& token) {
                                      return peers::scenarioFor(part, chosen, snapshot, interface, token.cancelled)
                                          .map([&](compose::Scenario found) { scenario = std::move(found); });
                                  });
    if (made)
        Q_EMIT composed(scenario, part);
    else
        Q_EMIT failed(sentence(made.error()));
}

} // namespace reprowire::ui
