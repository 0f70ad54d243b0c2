#pragma once

#include "ui/compose/fault_dialog.h"

#include <QObject>

namespace reprowire::ui {

class DetailsView;
class StreamsView;

/// The entries of the context menus that add a fault to the running bridge. They are hidden while there is none.
class FaultActions final : public QObject {
    Q_OBJECT
public:
    FaultActions(Sender& sender, QWidget& table, StreamsView& streams, DetailsView& details);

private:
    using Suggest = std::function<FaultSuggestion()>;

    void addMenuEntries(QWidget& view, const Suggest& suggest);
    void addEntry(QWidget& view, const QString& text, FaultEffect effect, const Suggest& suggest);
    FaultSuggestion suggestForRow() const;

    Sender& m_sender;
};

} // namespace reprowire::ui
