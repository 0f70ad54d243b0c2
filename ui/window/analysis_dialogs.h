#pragma once

class QWidget;

namespace reprowire::ui {

class Document;

/// Asks for a name for the host or service in focus.
void nameSelection(Document& document, QWidget* parent);
/// All names at once, one a line.
void editNames(Document& document, QWidget* parent);
void editThresholds(Document& document, QWidget* parent);

} // namespace reprowire::ui
