#pragma once

class QWidget;

namespace reprowire::ui {

class Document;

/// Asks for a name for the selected host or service.
void nameSelection(Document& document, QWidget* parent);
/// Edits all names at once, one on each line.
void editNames(Document& document, QWidget* parent);
void editThresholds(Document& document, QWidget* parent);

} // namespace reprowire::ui
