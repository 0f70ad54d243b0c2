#pragma once

#include "core/session/sample_source.h"

class QString;
class QWidget;

namespace reprowire::ui {

/// Asks for one of the types. The dialog stays open until `use` accepts the choice, which may be an empty name.
void askType(const QString& title, const QString& question, const rtps::SampleTypes& types, const std::string& present,
             QWidget* parent, const std::function<Result<>(const std::string& name)>& use);

} // namespace reprowire::ui
