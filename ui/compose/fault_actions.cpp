#include "ui/compose/fault_actions.h"

#include "ui/common/views.h"
#include "ui/compose/sender.h"
#include "ui/details/details_view.h"
#include "ui/views/streams_view.h"

#include <QAction>

namespace reprowire::ui {

FaultActions::FaultActions(Sender& sender, QWidget& table, StreamsView& streams, DetailsView& details)
    : QObject(&table), m_sender(sender)
{
    addMenuEntries(table, [this] { return suggestForRow(); });

    streams.setContextMenuPolicy(Qt::ActionsContextMenu);
    addMenuEntries(streams, [this, &streams] {
        FaultSuggestion suggestion;
        const views::StreamTable::Line* line = streams.currentLine();
        const std::optional<transmit::BridgeStatus>& bridge = m_sender.status().bridge;
        index::RowReader reader(m_sender.traffic().snapshot());
        if (!line || !bridge || (line->lastPayload && *line->lastPayload >= reader.snapshot().rowCount))
            return suggestion;
        suggestion.targets = faultTargetsOf(reader, line->stream, line->lastPayload, *bridge);
        if (line->lastPayload)
            suggestion.fields = transmit::changeableFieldsOf(reader, *line->lastPayload);
        return suggestion;
    });

    addEntry(details, tr("Change This Field from Now On…"), FaultEffect::Change, [this, &details] {
        FaultSuggestion suggestion = suggestForRow();
        const wire::Node* node =
            details.currentIndex().isValid() ? &details.fields().nodeAt(details.currentIndex()) : nullptr;
        std::ranges::stable_partition(suggestion.fields, [&](const transmit::ChangeableField& field) {
            return node && field.name == node->field->name;
        });
        return suggestion;
    });
}

void FaultActions::addMenuEntries(QWidget& view, const Suggest& suggest)
{
    addEntry(view, tr("Drop from Now On…"), FaultEffect::Drop, suggest);
    addEntry(view, tr("Delay from Now On…"), FaultEffect::Delay, suggest);
    addEntry(view, tr("Change from Now On…"), FaultEffect::Change, suggest);
    makeAction(&view, {}, {}, [] {})->setSeparator(true);
}

void FaultActions::addEntry(QWidget& view, const QString& text, FaultEffect effect, const Suggest& suggest)
{
    QAction* action = makeAction(&view, text, {}, [this, &view, effect, suggest] {
        FaultSuggestion suggestion = suggest();
        suggestion.effect = effect;
        // An empty filter would select every frame, which the user has not asked for.
        if (suggestion.targets.empty())
            Q_EMIT m_sender.failed(tr("Select a message or a stream that has passed the bridge."));
        else
            askFault(m_sender, suggestion, &view);
    });
    action->setVisible(false);
    connect(&m_sender, &Sender::advanced, action, [this, action] { action->setVisible(m_sender.isBridging()); });
}

FaultSuggestion FaultActions::suggestForRow() const
{
    const std::optional<index::RowId> row = m_sender.traffic().selected();
    const std::optional<transmit::BridgeStatus>& bridge = m_sender.status().bridge;
    if (!row || !bridge)
        return {};
    index::RowReader reader(m_sender.traffic().snapshot());
    return {.targets = faultTargetsOf(reader, *row, *bridge), .fields = transmit::changeableFieldsOf(reader, *row)};
}

} // namespace reprowire::ui
