#pragma once

#include "core/transmit/bridge/live_faults.h"

class QWidget;

namespace reprowire::ui {

class Sender;

/// What a fault that is added in the window does. The values are in the order of the dialog's list.
enum class FaultEffect : u8 { Drop, Delay, Change, Repeat, Reorder, Reset };

/// What the dialog suggests.
struct FaultSuggestion {
    FaultEffect effect = FaultEffect::Drop;
    std::vector<transmit::FaultTarget> targets{};
    /// The first field is chosen.
    std::vector<transmit::ChangeableField> fields{};
};

/// These functions ask for a fault or a cut, and add it to the sender's running bridge.
void askFault(Sender& sender, const FaultSuggestion& suggestion, QWidget* parent);
void askCut(Sender& sender, QWidget* parent);

/// Asks for two interfaces. The result is absent if the user cancels.
std::optional<compose::Scenario> askBridge(QWidget* parent);

} // namespace reprowire::ui
