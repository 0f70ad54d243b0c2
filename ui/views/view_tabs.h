#pragma once

#include "ui/views/capture_view.h"

class QBoxLayout;
class QStackedWidget;
class QTabBar;

namespace reprowire::ui {

class GraphView;
class ValuesView;

/// The centre of a page: the table of messages and the other views of the same messages, one at a time.
class ViewTabs final : public QWidget {
    Q_OBJECT
public:
    /// `Trace` is offered only for a capture that has one.
    enum class View : u8 { Messages, Graph, Streams, Sequence, Values, Trace };

    /// `beside` stands to the right of the tabs, or under them if there is little room. It may be null.
    ViewTabs(Document& document, const MessageModel& messages, QWidget* table, QWidget* beside);

    View current() const;
    void setCurrent(View view);
    static QString titleOf(View view);
    bool isUpdating() const;
    GraphView& graph() const { return *m_graph; }
    ValuesView& values() const { return *m_values; }

Q_SIGNALS:
    void currentChanged();
    void exportRequested(const reprowire::ui::Export& file);
    void remarked(const QString& text);

protected:
    void resizeEvent(QResizeEvent* /*event*/) override;

private:
    QBoxLayout* m_top = nullptr;
    QTabBar* m_tabs;
    QStackedWidget* m_pages;
    GraphView* m_graph;
    ValuesView* m_values;
};

} // namespace reprowire::ui
