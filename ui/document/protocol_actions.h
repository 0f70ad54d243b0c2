#pragma once

#include "core/index/store.h"

#include <QList>

class QAction;

namespace reprowire::ui {

class Document;

/// Says that the action is only about one protocol. It is hidden while the capture has only messages of others.
void restrictToProtocol(QAction& action, index::Protocol protocol, const Document& document);
/// Leaves out the actions that are restricted to another protocol.
QList<QAction*> actionsFor(index::Protocol protocol, QList<QAction*> actions);

} // namespace reprowire::ui
