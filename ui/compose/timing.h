#pragma once

#include "core/compose/scenario.h"

#include <QList>

#include <functional>

class QBoxLayout;
class QWidget;

/// The rows that say when, how often and in what pieces messages are sent.
namespace reprowire::ui {

class BoundLine;
class Composition;

/// For the current step.
QWidget* makeStepTiming(Composition& composition);
/// For the whole list.
QWidget* makeListTiming(Composition& composition);
/// The size, the pieces and the gap of the split that `get` gives.
QList<BoundLine*> addSplitLines(Composition& composition, QBoxLayout& row, const QString& label, const QString& what,
                                const std::function<compose::Split()>& get,
                                const std::function<void(const compose::Split&)>& set);

} // namespace reprowire::ui
