#include "ui/document/protocol_actions.h"

#include "ui/document/document.h"

#include <QAction>

namespace reprowire::ui {

namespace {

constexpr auto protocolProperty = "protocol";

} // namespace

void restrictToProtocol(QAction& action, index::Protocol protocol, const Document& document)
{
    action.setProperty(protocolProperty, static_cast<int>(protocol));
    QObject::connect(&document, &Document::advanced, &action, [&action, protocol, &document] {
        const index::RowCounts& rows = document.status().rows;
        action.setVisible(rows.messages() == 0 || rows.of(protocol) > 0);
    });
}

QList<QAction*> actionsFor(index::Protocol protocol, QList<QAction*> actions)
{
    actions.removeIf([&](const QAction* action) {
        const QVariant own = action->property(protocolProperty);
        return own.isValid() && own.toInt() != static_cast<int>(protocol);
    });
    return actions;
}

} // namespace reprowire::ui
