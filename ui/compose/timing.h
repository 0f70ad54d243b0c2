#pragma once

#include "core/compose/scenario.h"

#include <QList>

#include <functional>

class QBoxLayout;
class QWidget;

/// The rows of settings that say when, how often and in what pieces messages are sent.
namespace reprowire::ui {

class BoundLine;
class Composition;

/// The timing of the current step.
QWidget* makeStepTiming(Composition& composition);
/// The timing of the whole scenario.
QWidget* makeListTiming(Composition& composition);
/// Adds three lines that edit the split that `get` returns: the size of a piece, the pieces to send and the pause
/// between them.
QList<BoundLine*> addSplitLines(Composition& composition, QBoxLayout& row, const QString& label, const QString& what,
                                const std::function<compose::Split()>& get,
                                const std::function<void(const compose::Split&)>& set);

} // namespace reprowire::ui
