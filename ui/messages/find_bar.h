#pragma once

#include "core/session/search.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace reprowire::ui {

class Document;
class MessageTable;

/// Finds the next row that contains a text or some bytes, or that passes a filter.
class FindBar final : public QWidget {
    Q_OBJECT
public:
    FindBar(Document& document, MessageTable& table);

    void activate();
    void findNext(bool backwards);
    /// Finds the next row that passes `wanted`. The text in the bar does not change.
    void find(const filter::Filter& wanted, bool backwards);

Q_SIGNALS:
    void activated();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void poll();
    void report(const QString& problem);

    Document& m_document;
    MessageTable& m_table;
    QComboBox* m_mode;
    QLineEdit* m_text;
    QLabel* m_result;
    QTimer m_timer;
    std::optional<Job<Result<std::optional<index::RowId>>>> m_job;
};

} // namespace reprowire::ui
