#pragma once

#include "core/compose/list_edits.h"

#include <QWidget>

class QCheckBox;
class QMenu;
class QTabBar;
class QToolBar;

namespace reprowire::ui {

class BytesPanel;
class Composition;
class Document;
class FieldView;

/// Shows and edits the fields of the current message, or of the Ethernet, IP and UDP headers of its link.
class MessageForm final : public QWidget {
    Q_OBJECT
public:
    /// With `Value`, the form has only the values of a step that a peer runs; see `peers::draftOfValue`.
    enum class Subject : u8 { Message, Value };

    MessageForm(Composition& composition, const Document& document, BytesPanel& bytes,
                Subject subject = Subject::Message);

    /// For `Subject::Value`: whether the current step has typed values.
    bool hasValue() const { return m_value.has_value(); }

private:
    void buildTools(QToolBar& tools);
    void fillAddMenu(QMenu& menu);
    bool showsHeaders() const;
    const compose::Draft& draft() const;
    wire::Path currentPath() const;
    /// The innermost list item that is, or contains, the current field.
    std::optional<wire::Path> currentItem() const;
    void display();
    void displayValue();
    void enableTools();
    void apply(const QString& text, const compose::Placed& edited);
    void setValue(const wire::Path& path, const std::string& text);
    void editCurrent();
    void editBytes();
    void toggleState(const wire::Path& path);

    Composition& m_composition;
    BytesPanel& m_bytes;
    Subject m_subject;
    std::optional<compose::Draft> m_value;
    QTabBar* m_parts;
    FieldView* m_fields;
    QCheckBox* m_bitsOnly;
    QAction* m_add = nullptr;
    QList<QAction*> m_onItem;
    QAction* m_vary = nullptr;
    QAction* m_fill = nullptr;
    QAction* m_reset = nullptr;
    /// The step that `m_original` was taken from. Bytes that differ from `m_original` are highlighted.
    std::optional<std::size_t> m_shown;
    Bytes m_original;
};

} // namespace reprowire::ui
