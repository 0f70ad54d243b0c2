#include "ui/compose/bridge_panel.h"

#include "core/compose/scenario_file.h"
#include "core/util/text.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/compose/fault_dialog.h"
#include "ui/compose/sender.h"

#include <QHeaderView>
#include <QLabel>
#include <QToolBar>
#include <QTreeWidget>

namespace reprowire::ui {

namespace {

enum FaultColumn : u8 { effectColumn, countColumn, messagesColumn, remarkColumn };

/// The step without its filter, which has a column of its own.
QString effectOf(compose::Step step)
{
    std::erase_if(step.settings.children, [](const yaml::Item& setting) {
        return setting.key == "match" || (setting.key == "count" && setting.text == "all");
    });
    return toQt(printable(fmt::format("{}: {}", step.action->key, yaml::writeLine(step.settings))));
}

} // namespace

BridgePanel::BridgePanel(Sender& sender) : m_sender(sender), m_counts(plainLabel()), m_faults(new QTreeWidget)
{
    m_counts->setObjectName("bridgeCounts");
    m_counts->setMargin(4);
    QToolBar* tools = smallToolBar();
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_adding = {addTool(*tools, m_faults, tr("Add a Fault…"), "add", {}, [this] { askFault(m_sender, {}, this); }),
                addTool(*tools, m_faults, tr("Cut the Link…"), "close", {}, [this] { askCut(m_sender, this); })};
    addTool(*tools, m_faults, tr("Save as Scenario…"), "save", {}, [this] {
        saveScenario();
    })->setToolTip(tr("Saves the bridge with the faults that are switched on."));
    tools->addSeparator();
    tools->addWidget(m_counts);

    m_faults->setAccessibleName(tr("Faults of the bridge"));
    m_faults->setHeaderLabels({tr("Fault"), tr("Fired"), tr("Filter"), tr("Remark")});
    m_faults->setRootIsDecorated(false);
    m_faults->setUniformRowHeights(true);
    m_faults->setFrameShape(QFrame::NoFrame);
    m_faults->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_faults->setColumnWidth(effectColumn, widthOfLetters(*this, 48));
    m_faults->setColumnWidth(countColumn, widthOfLetters(*this, 11));
    m_faults->setColumnWidth(messagesColumn, widthOfLetters(*this, 80));
    stack(this, {tools, m_faults});
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    connect(m_faults, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
        m_sender.switchBridgeFault(item->data(effectColumn, Qt::UserRole).toULongLong(),
                                   item->checkState(effectColumn) == Qt::Checked);
    });
    connect(&sender, &Sender::advanced, this, &BridgePanel::display);
    hide();
}

void BridgePanel::display()
{
    const std::optional<transmit::BridgeStatus>& bridge = m_sender.status().bridge;
    setVisible(bridge.has_value());
    if (!bridge)
        return m_faults->clear();
    m_counts->setText(tr("%1 → %2: %3    %2 → %1: %4    Lost by the bridge: %5")
                          .arg(toQt(bridge->interfaces[0]), toQt(bridge->interfaces[1]),
                               toQt(counted(bridge->forwarded[0], "frame")),
                               toQt(counted(bridge->forwarded[1], "frame")), toQt(grouped(bridge->lost))));
    m_counts->setToolTip(plainTip(sentence(bridge->outcome.text)));
    setTone(m_counts, bridge->lost > 0 ? Tone::Error : Tone::Plain);
    for (QAction* action : std::as_const(m_adding))
        action->setEnabled(m_sender.isBridging());
    displayFaults(*bridge);
}

void BridgePanel::displayFaults(const transmit::BridgeStatus& bridge)
{
    constexpr int mostVisible = 5;
    const QSignalBlocker notByTheUser(m_faults);
    for (int row = 0; const transmit::BridgeStatus::Fault& fault : bridge.faults) {
        QTreeWidgetItem* item = m_faults->topLevelItem(row);
        // The switch is set only once, because the status shows a click a moment later.
        if (!item || item->data(effectColumn, Qt::UserRole).toULongLong() != fault.id) {
            const yaml::Item* match = compose::valueIn(fault.step->settings, "match");
            item = new QTreeWidgetItem({effectOf(*fault.step), {}, match ? toQt(match->text) : tr("All frames")});
            item->setData(effectColumn, Qt::UserRole, qulonglong{fault.id});
            item->setCheckState(effectColumn, fault.isOn ? Qt::Checked : Qt::Unchecked);
            item->setTextAlignment(countColumn, Qt::AlignCenter);
            for (const int column : {effectColumn, messagesColumn})
                item->setToolTip(column, plainTip(item->text(column)));
            m_faults->insertTopLevelItem(row, item);
        }
        ++row;
        // The column is too narrow for the whole reason, so the banner shows it once.
        if (fault.hasProblem && !item->data(remarkColumn, Qt::UserRole).toBool()) {
            item->setData(remarkColumn, Qt::UserRole, true);
            Q_EMIT m_sender.failed(sentence(fault.text));
        }
        const bool explainsCount = fault.hasProblem || fault.fired == 0;
        item->setText(countColumn, toQt(grouped(fault.fired)));
        item->setText(remarkColumn, explainsCount ? sentence(fault.text) : fault.hasEnded ? tr("Ended") : QString());
        item->setToolTip(remarkColumn, plainTip(sentence(fault.text)));
        item->setForeground(remarkColumn, colorOf(fault.hasProblem ? Tone::Error : Tone::Muted));
    }
    const int rows = std::min(m_faults->topLevelItemCount(), mostVisible);
    m_faults->setVisible(rows > 0);
    if (rows > 0)
        m_faults->setFixedHeight(m_faults->header()->sizeHint().height() + rows * m_faults->sizeHintForRow(0) + 2);
}

void BridgePanel::saveScenario()
{
    const QString path = askSavePath(this, tr("Save the Faults as a Scenario"), "faults.yaml", tr("Scenario (*.yaml)"));
    if (path.isEmpty())
        return;
    if (const Result<> saved = compose::saveScenario(m_sender.bridgeWithFaults(), path.toStdString()); !saved)
        Q_EMIT m_sender.failed(sentence(saved.error()));
}

} // namespace reprowire::ui
