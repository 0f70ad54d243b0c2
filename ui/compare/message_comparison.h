#pragma once

#include "core/index/snapshot.h"
#include "core/wire/field_difference.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QTreeWidget;

namespace reprowire::ui {

/// Two messages, field by field. It stays open while the user picks them.
class MessageComparison final : public QDialog {
    Q_OBJECT
public:
    struct Message {
        static Message of(const index::Snapshot& snapshot, index::RowId row);

        QString title{};
        wire::Node tree{};
        bool isDraft = false;
    };

    explicit MessageComparison(QWidget* parent);

    /// The first message goes to the left side, and each later one to the right. Closing the dialog starts again.
    void add(Message message);
    void compare(Message left, Message right);

private:
    void display();

    std::vector<Message> m_messages;
    QLabel* m_summary;
    QCheckBox* m_onlyDifferences;
    QTreeWidget* m_fields;
};

} // namespace reprowire::ui
