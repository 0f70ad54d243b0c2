#include "ui/start/start_page.h"

#include "core/platform/devices.h"
#include "core/platform/file.h"
#include "core/util/text.h"
#include "ui/common/application.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/document/spool.h"
#include "ui/help/help_window.h"
#include "ui/start/recent_files.h"

#include <QDir>
#include <QFile>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QStandardPaths>
#include <QTreeWidget>

namespace reprowire::ui {
namespace {

QLabel* heading(const QString& text, double scale)
{
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setBold(true);
    label->setFont(font);
    return label;
}

QTreeWidget* makeList(const QString& name, int columns)
{
    auto* list = new QTreeWidget;
    list->setAccessibleName(name);
    list->setColumnCount(columns);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setAllColumnsShowFocus(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    return list;
}

void fill(QTreeWidgetItem* item, const QStringList& texts, const QString& key)
{
    item->setData(0, Qt::UserRole, key);
    item->setSizeHint(0, {item->treeWidget()->fontMetrics().horizontalAdvance(texts[0]) + 24,
                          item->treeWidget()->fontMetrics().height() + 10});
    for (int column = 0; column < texts.size(); ++column) {
        item->setText(column, texts[column]);
        // This grey is readable on both the light and the dark palette.
        if (column > 0 || key.isEmpty())
            item->setForeground(column, QColor(0x7B8088));
    }
}

} // namespace

StartPage::StartPage(QWidget* parent)
    : QWidget(parent),
      m_files(makeList(tr("Recent files"), 2)),
      m_interfaces(makeList(tr("Interfaces"), 3)),
      m_samples(makeList(tr("Samples"), 2))
{
    auto* browse = new QPushButton(icon("open"), tr("Open a File…"));
    QLabel* purpose = plainLabel(
        tr("See what DDS and SOME/IP put on the wire, learn why something does not arrive, and send it again."));
    setTone(purpose, Tone::Muted);
    auto* content = new QWidget;
    content->setMaximumSize(1080, 620);
    auto* grid = new QGridLayout(content);
    grid->setHorizontalSpacing(24);
    grid->addWidget(heading("Reprowire", 2.2), 0, 0, 1, 3);
    grid->addWidget(purpose, 1, 0, 1, 3);
    grid->setRowMinimumHeight(2, 16);
    grid->addWidget(heading(tr("Open"), 1.25), 3, 0);
    grid->addWidget(browse, 3, 1, Qt::AlignRight);
    grid->addWidget(m_files, 4, 0, 1, 2);
    grid->addWidget(heading(tr("Capture"), 1.25), 3, 2);
    grid->addWidget(m_interfaces, 4, 2);
    grid->setRowMinimumHeight(5, 10);
    grid->addWidget(heading(tr("Try a sample"), 1.25), 6, 0, 1, 2);
    auto* tour = new QPushButton(tr("Take the Five-Minute Tour"));
    connect(tour, &QPushButton::clicked, this, [this] { showHelp(this, "tour"); });
    grid->addWidget(tour, 6, 2, Qt::AlignRight);
    grid->addWidget(m_samples, 7, 0, 1, 3);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(2, 2);
    (new QHBoxLayout(this))->addWidget(content);
    listSamples();

    const auto onChoice = [this](QTreeWidget* list, auto use) {
        connect(list, &QTreeWidget::itemActivated, this, [this, use](const QTreeWidgetItem* item) {
            if (const QString key = item->data(0, Qt::UserRole).toString(); !key.isEmpty())
                (this->*use)(key);
        });
    };
    onChoice(m_files, &StartPage::openRequested);
    onChoice(m_interfaces, &StartPage::captureRequested);
    onChoice(m_samples, &StartPage::openSample);
    connect(browse, &QPushButton::clicked, this, &StartPage::browseRequested);
    connect(&m_timer, &QTimer::timeout, this, &StartPage::listInterfaces);
}

void StartPage::showEvent(QShowEvent* /*event*/)
{
    m_framesSeen.clear();
    listFiles();
    listInterfaces();
    m_timer.start(1000);
}

void StartPage::hideEvent(QHideEvent* /*event*/)
{
    m_timer.stop();
}

void StartPage::listFiles()
{
    m_files->clear();
    for (const QFileInfo& file : Spool::abandoned())
        fill(new QTreeWidgetItem(m_files), {file.fileName(), tr("A live capture that was never closed")},
             file.filePath());
    for (const QString& path : recentFiles())
        fill(new QTreeWidgetItem(m_files), {QFileInfo(path).fileName(), QFileInfo(path).path()}, path);
    if (m_files->topLevelItemCount() == 0)
        fill(new QTreeWidgetItem(m_files), {tr("Recent files appear here. You can also drop one on the window.")}, {});
}

void StartPage::listInterfaces()
{
    const Result<std::vector<platform::Device>> devices = platform::listDevices();
    int row = 0;
    const auto next = [&] {
        QTreeWidgetItem* item = m_interfaces->topLevelItem(row++);
        return item ? item : new QTreeWidgetItem(m_interfaces);
    };
    if (!devices)
        fill(next(), {sentence(devices.error()), {}, {}}, {});
    for (const platform::Device& device : devices.value_or(std::vector<platform::Device>())) {
        const QString name = toQt(device.name);
        const quint64 seen = platform::framesSeenOn(device.name).value_or(0);
        const quint64 rate = seen - std::min(seen, m_framesSeen.value(name, seen));
        m_framesSeen[name] = seen;
        const QString activity = !device.up  ? tr("down")
                                 : rate == 0 ? tr("quiet")
                                             : toQt(counted(rate, "frame") + "/s");
        fill(next(),
             {name, activity + "   ",
              toQt(device.addresses.empty() ? device.description : joined(device.addresses, ", "))},
             name);
    }
    while (m_interfaces->topLevelItemCount() > row)
        delete m_interfaces->takeTopLevelItem(row);
}

void StartPage::listSamples()
{
    const auto add = [this](const QString& name, const QString& title, const QString& story) {
        fill(new QTreeWidgetItem(m_samples), {title, story}, name);
    };
    add("dds-loss-and-repair", tr("DDS: loss and repair"),
        tr("A reliable Cyclone DDS writer loses packets, and a Fast DDS reader asks for them again"));
    add("dds-qos-mismatch", tr("DDS: QoS mismatch"), tr("22 writers and readers, of which only some match"));
    add("someip-refused-subscription", tr("SOME/IP: refused subscription"),
        tr("A vsomeip server accepts one subscription and refuses two"));
    add("someip-reboot", tr("SOME/IP: reboot"), tr("A server is killed, and restarts before its offer expires"));
    m_samples->setFixedHeight(m_samples->topLevelItemCount() * m_samples->sizeHintForRow(0) + 6);
}

/// A capture is read through a file descriptor, so a sample is first copied from the program's resources to a file.
void StartPage::openSample(const QString& name)
{
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/samples");
    folder.mkpath(".");
    QFile packed(":/samples/" + name + ".pcapng");
    const QString copy = folder.filePath(name + ".pcapng");
    // An existing copy is kept, because it may have the user's comments.
    Result<> copied;
    if (!QFileInfo::exists(copy) && packed.open(QIODevice::ReadOnly))
        copied = platform::writeWhole(copy.toStdString(), packed.readAll().toStdString());
    if (copied)
        Q_EMIT openRequested(copy);
    else
        FailureReporter::report(sentence(copied.error()));
}

} // namespace reprowire::ui
