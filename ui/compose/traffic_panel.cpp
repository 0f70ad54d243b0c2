#include "ui/compose/traffic_panel.h"

#include "core/platform/file.h"
#include "core/session/saving.h"
#include "core/util/text.h"
#include "ui/bytes/bytes_panel.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/common/waiting.h"
#include "ui/compose/bridge_panel.h"
#include "ui/compose/fault_actions.h"
#include "ui/compose/sender.h"
#include "ui/details/details_view.h"
#include "ui/export/export_actions.h"
#include "ui/filter/filter_edit.h"
#include "ui/messages/message_model.h"
#include "ui/messages/message_table.h"
#include "ui/timeline/timeline_panel.h"
#include "ui/views/streams_view.h"
#include "ui/views/values_view.h"
#include "ui/views/view_tabs.h"

#include <QAction>
#include <QFileInfo>
#include <QLabel>
#include <QSplitter>
#include <QTabWidget>
#include <QToolBar>

namespace reprowire::ui {

TrafficPanel::TrafficPanel(Sender& sender)
    : m_sender(sender), m_results(makeAction(this, tr("Save the Last Run's Resu&lts…"), {}, [this] { saveResults(); }))
{
    Document& traffic = sender.traffic();
    auto* table = new MessageTable(traffic, "table/trafficFields");
    table->setAccessibleName(tr("Traffic"));
    table->setEmptyText(tr("What you send and what comes back appear here."));
    table->setContextMenuPolicy(Qt::ActionsContextMenu);

    auto* bytes = new BytesPanel;
    auto* details = new DetailsView(traffic, *bytes);
    details->setAccessibleName(tr("Details of the traffic"));
    connect(details, &DetailsView::columnRequested, table, &MessageTable::addColumn);
    auto* filter = new FilterEdit(traffic);
    filter->setPlaceholderText(tr("Display filter"));
    connect(details, &DetailsView::filterRequested, filter, &FilterEdit::extend);
    connect(filter, &FilterEdit::problemChanged, filter,
            [filter](const QString& text) { filter->setToolTip(text.isEmpty() ? text : plainTip(text)); });
    connect(filter, &FilterEdit::filterChanged, table, [table](const filter::Filter& applied) {
        table->messages().setQuery({applied, true});
    });
    table->messages().setQuery({.otherFrames = true});
    auto* timeline = new TimelinePanel(traffic);
    auto* exports = new ExportActions(traffic, *timeline, table->messages(), this);
    connect(exports, &ExportActions::failed, this, &TrafficPanel::failed);
    auto* views = new QTabWidget;
    views->setDocumentMode(true);
    views->addTab(details, tr("Details"));
    views->addTab(bytes, tr("Bytes"));
    views->addTab(timeline, tr("Timeline"));
    const auto plot = [views, timeline](const chart::PlottedField& field) {
        views->setCurrentWidget(timeline);
        timeline->plotField(field);
    };
    connect(details, &DetailsView::plotRequested, timeline, plot);
    m_views = new ViewTabs(traffic, table->messages(), table, nullptr);
    connect(m_views, &ViewTabs::exportRequested, exports, &ExportActions::offer);
    connect(&m_views->values(), &ValuesView::plotRequested, timeline, plot);
    connect(&m_views->values(), &ValuesView::valuesExportRequested, exports, &ExportActions::askValues);
    new FaultActions(sender, *table, *m_views->findChild<StreamsView*>(), *details);

    QToolBar* tools = smallToolBar();
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QLabel* counts = plainLabel();
    counts->setObjectName("counts");
    counts->setMargin(4);
    tools->addWidget(counts);
    tools->addWidget(filter);
    QLabel* incomplete = plainLabel();
    setTone(incomplete, Tone::Error);
    tools->addWidget(incomplete);
    connect(&table->messages(), &MessageModel::progressed, incomplete, [table, incomplete] {
        const QString cause = table->messages().whyIncomplete();
        incomplete->setText(cause.isEmpty() ? QString() : tr("The list is incomplete"));
        incomplete->setToolTip(plainTip(cause));
    });
    addTool(*tools, table, tr("Edit and Send"), "edit", QKeySequence("Ctrl+D"), [this] { Q_EMIT composeRequested(); });
    QAction* close = addTool(*tools, table, tr("Close Links"), "", {}, [&sender] { sender.closeLinks(); });
    close->setToolTip(tr("Links stay open after sending, to hear what comes back."));
    QAction* clear = addTool(*tools, table, tr("Clear"), "", {}, [&sender] { sender.clearTraffic(); });
    QAction* saving = addTool(*tools, table, tr("Save Traffic…"), "save", {}, [this] { save(); });
    const auto showCounts = [=, this, &sender] {
        const transmit::TrafficLog::PacketCounts now = sender.counts();
        counts->setText(tr("Traffic: %1 sent, %2 received").arg(toQt(grouped(now.sent)), toQt(grouped(now.received))));
        close->setEnabled(sender.status().openLinks > 0);
        clear->setEnabled(now.sent + now.received > 0);
        saving->setEnabled(clear->isEnabled());
        m_results->setEnabled(sender.status().began && !sender.status().running);
    };
    connect(&sender, &Sender::advanced, this, showCounts);
    showCounts();

    auto* left = new QWidget;
    stack(left, {tools, m_views});
    auto* sides = new QSplitter;
    sides->addWidget(left);
    sides->addWidget(views);
    sides->setSizes({7000, 3000});
    stack(this, {new BridgePanel(sender), sides});
}

void TrafficPanel::save()
{
    const index::Snapshot snapshot = m_sender.traffic().snapshot();
    const QString path = snapshot.store
                             ? askSavePath(this, tr("Save the Traffic"), "traffic.pcapng", tr("pcapng (*.pcapng)"))
                             : QString();
    if (path.isEmpty())
        return;
    const Result<> saved = waitFor(tr("Saving…"), this, [&](CancelToken& token) {
        return session::save(snapshot, {}, path.toStdString(), token);
    });
    if (!saved)
        Q_EMIT failed(sentence(saved.error()));
}

void TrafficPanel::saveResults()
{
    const QString path = askSavePath(this, tr("Save the Results"), "results.xml", tr("JUnit XML (*.xml)"));
    if (path.isEmpty())
        return;
    if (const Result<> saved =
            platform::writeWhole(path.toStdString(), m_sender.junit(QFileInfo(path).completeBaseName()));
        !saved)
        Q_EMIT failed(sentence(saved.error()));
}

} // namespace reprowire::ui
