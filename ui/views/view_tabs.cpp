#include "ui/views/view_tabs.h"

#include "ui/common/views.h"
#include "ui/document/document.h"
#include "ui/views/graph_view.h"
#include "ui/views/sequence_view.h"
#include "ui/views/streams_view.h"
#include "ui/views/trace_view.h"
#include "ui/views/values_view.h"

#include <QBoxLayout>
#include <QStackedWidget>
#include <QTabBar>

namespace reprowire::ui {

ViewTabs::ViewTabs(Document& document, const MessageModel& messages, QWidget* table, QWidget* beside)
    : m_tabs(new QTabBar),
      m_pages(new QStackedWidget),
      m_graph(new GraphView(document, messages)),
      m_values(new ValuesView(document, messages))
{
    m_tabs->setAccessibleName(tr("Views"));
    m_tabs->setDocumentMode(true);
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    auto* streams = new StreamsView(document, messages);
    m_pages->addWidget(table);
    for (CaptureView* view :
         std::initializer_list<CaptureView*>{m_graph, streams, new SequenceView(document, messages), m_values}) {
        m_pages->addWidget(view);
        connect(view, &CaptureView::exportRequested, this, &ViewTabs::exportRequested);
        connect(view, &CaptureView::remarked, this, &ViewTabs::remarked);
    }
    auto* trace = new TraceView(document);
    m_pages->addWidget(trace);
    connect(trace, &TraceView::exportRequested, this, &ViewTabs::exportRequested);
    for (int i = 0; i < m_pages->count(); ++i)
        m_tabs->addTab(titleOf(static_cast<View>(i)));
    const auto offerTrace = [this, &document] {
        // While the same capture is read again, the trace is absent for a moment.
        if (!document.trace() && document.wasReread() && document.isBusy())
            return;
        if (!document.trace() && current() == View::Trace)
            setCurrent(View::Messages);
        if (m_tabs->isTabVisible(static_cast<int>(View::Trace)) != (document.trace() != nullptr))
            m_tabs->setTabVisible(static_cast<int>(View::Trace), document.trace() != nullptr);
    };
    offerTrace();
    connect(&document, &Document::analysed, this, offerTrace);
    auto* top = new QWidget;
    m_top = new QHBoxLayout(top);
    m_top->setContentsMargins({});
    m_top->setSpacing(0);
    m_top->addWidget(m_tabs, 0, Qt::AlignLeft | Qt::AlignBottom);
    if (beside)
        m_top->addWidget(beside, 1);
    stack(this, {top})->addWidget(m_pages, 1);
    setFocusProxy(table);

    connect(streams, &StreamsView::valuesRequested, this, [this] { setCurrent(View::Values); });
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int position) {
        m_pages->setCurrentIndex(position);
        setFocusProxy(m_pages->currentWidget());
        if (isVisible())
            setFocus();
        Q_EMIT currentChanged();
    });
}

void ViewTabs::resizeEvent(QResizeEvent* /*event*/)
{
    const bool hasRoom = width() - m_tabs->sizeHint().width() > widthOfLetters(*this, 60);
    m_top->setDirection(hasRoom ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

ViewTabs::View ViewTabs::current() const
{
    return static_cast<View>(m_tabs->currentIndex());
}

void ViewTabs::setCurrent(View view)
{
    m_tabs->setCurrentIndex(static_cast<int>(view));
}

QString ViewTabs::titleOf(View view)
{
    return std::array{tr("Messages"), tr("Graph"), tr("Streams"), tr("Sequence Diagram"), tr("Values"), tr("Trace")}.at(
        static_cast<std::size_t>(view));
}

bool ViewTabs::isUpdating() const
{
    const auto* view = qobject_cast<CaptureView*>(m_pages->currentWidget());
    return view && view->isUpdating();
}

} // namespace reprowire::ui
