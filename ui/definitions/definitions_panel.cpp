#include "ui/definitions/definitions_panel.h"

#include "core/compose/defined.h"
#include "core/report/comparison.h"
#include "core/types/listing.h"
#include "core/util/text.h"
#include "ui/common/form.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/common/waiting.h"
#include "ui/definitions/definition_files.h"

#include "core/rtps/wire_types.h"
#include "ui/document/document.h"
#include <QFileDialog>
#include <QHeaderView>
#include <QMenu>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QToolBar>
#include <QTreeWidget>

namespace reprowire::ui {

namespace {

constexpr int pathRole = Qt::UserRole;

class Tree final : public QTreeWidget {
protected:
    void paintEvent(QPaintEvent* event) override
    {
        QTreeWidget::paintEvent(event);
        if (topLevelItemCount() == 0)
            paintPlaceholder(viewport(),
                             DefinitionsPanel::tr("Drop IDL, ROS 2, ARXML, FIBEX, Franca or vsomeip files, or their "
                                                  "folder, on the window to read payloads as values."));
    }
};

QTreeWidgetItem* addLine(QTreeWidgetItem* parent, const QString& text, const QString& place)
{
    auto* item = new QTreeWidgetItem(parent, {text, place});
    item->setToolTip(0, plainTip(text));
    return item;
}

QString placeOf(const types::Origin& origin)
{
    return toQt(origin.text()).section(u'/', -1);
}

QString nameOf(someip::MessageType type)
{
    switch (type) {
    case someip::MessageType::Notification: return DefinitionsPanel::tr("Compose a Notification");
    case someip::MessageType::Response: return DefinitionsPanel::tr("Compose a Response");
    case someip::MessageType::Error: return DefinitionsPanel::tr("Compose an Error");
    default: return DefinitionsPanel::tr("Compose a Request");
    }
}

} // namespace

DefinitionsPanel::DefinitionsPanel(DefinitionFiles& files, const Document& document) : m_files(files), m_tree(new Tree)
{
    m_tree->setAccessibleName(tr("Definitions"));
    m_tree->setHeaderLabels({tr("Definition"), tr("Where")});
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_tree->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    m_tree->setUniformRowHeights(true);
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);

    QToolBar* bar = smallToolBar();
    addTool(*bar, m_tree, tr("Add Files…"), {}, {}, [this] { browse(); });
    addTool(*bar, m_tree, tr("Add a Folder…"), {}, {}, [this] { browseFolder(); });
    QAction* remove = addTool(*bar, m_tree, tr("Remove"), {}, QKeySequence::Delete, [this] {
        QStringList paths = m_files.paths();
        paths.removeAll(m_tree->currentIndex().siblingAtColumn(0).data(pathRole).toString());
        m_files.setPaths(paths);
    });
    QAction* compare =
        addTool(*bar, m_tree, tr("Compare…"), {}, {}, [this] { compareWith(askFiles(tr("The Older Definitions"))); });
    compare->setToolTip(tr("Compare with older files, and list the changes that need a new interface version"));
    QAction* stop = bar->addAction(icon("stop"), tr("Stop Loading"), &files, &DefinitionFiles::cancel);
    auto* progress = new QProgressBar;
    stack(this, {bar, progress, m_tree});

    const auto showState = [this, remove, compare, stop, progress] {
        remove->setEnabled(m_tree->currentIndex().siblingAtColumn(0).data(pathRole).isValid());
        compare->setEnabled(m_files.loadedDefinitions() != nullptr);
        stop->setVisible(m_files.progress().has_value());
        progress->setVisible(stop->isVisible());
        progress->setValue(static_cast<int>(100 * m_files.progress().value_or(0)));
    };
    showState();
    connect(&files, &DefinitionFiles::progressed, this, showState);
    connect(&files, &DefinitionFiles::changed, this, &DefinitionsPanel::list);
    connect(&document, &Document::analysed, this, [this, &document] {
        listDescribed(document.isOpen() ? document.snapshot().discoveryDatabase->types().all() : rtps::SampleTypes());
    });
    connect(m_tree, &QTreeWidget::currentItemChanged, this, showState);
    connect(m_tree, &QWidget::customContextMenuRequested, this, &DefinitionsPanel::showMenu);
    connect(m_tree, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* item) {
        if (const auto unfilled = m_unfilled.extract(item))
            unfilled.mapped()(item);
    });
    connect(m_tree, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        if (const auto found = m_operations.find(item); found != m_operations.end())
            Q_EMIT composeRequested(found->second, compose::messageTypesOf(*found->second.operation).front());
        if (const auto found = m_samples.find(item); found != m_samples.end())
            Q_EMIT sampleRequested(found->second);
    });
}

void DefinitionsPanel::browseFolder()
{
    if (const QString path = QFileDialog::getExistingDirectory(this, tr("Add a Folder")); !path.isEmpty())
        m_files.add({path});
}

void DefinitionsPanel::browse()
{
    if (const QStringList paths = askFiles(tr("Add Definitions")); !paths.isEmpty())
        m_files.add(paths);
}

QStringList DefinitionsPanel::askFiles(const QString& title)
{
    return QFileDialog::getOpenFileNames(
        this, title, QFileInfo(m_files.paths().value(0)).path(),
        tr("Definitions (*.idl *.msg *.srv *.action *.arxml *.xml *.fidl *.fdepl *.json *.yaml *.yml);;All files (*)"));
}

void DefinitionsPanel::compareWith(const QStringList& older)
{
    if (older.isEmpty() || !m_listed)
        return;
    std::string verdict;
    const Result<> compared = waitFor(tr("Comparing…"), this, [&, current = m_listed](CancelToken& token) {
        return loadDefinitionFiles(older, token).map([&](const index::LoadedDefinitionsPtr& before) {
            for (const types::Definitions::Remark& remark : before->definitions().skipped)
                verdict += skippedLine(remark) + '\n';
            verdict += report::compare(before->definitions(), current->definitions()).text();
        });
    });
    if (!compared) {
        Q_EMIT failed(toQt(compared.error()) + u'.');
        return;
    }
    Form form(tr("Changes"), this);
    auto* text = new QPlainTextEdit(toQt(verdict));
    text->setReadOnly(true);
    form.rows->addRow(text);
    form.buttons->setStandardButtons(QDialogButtonBox::Close);
    form.resize(760, 420);
    form.run([] { return Result<>(); });
}

void DefinitionsPanel::listDescribed(rtps::SampleTypes described)
{
    if (described == m_described)
        return;
    m_described = std::move(described);
    list();
}

void DefinitionsPanel::list()
{
    m_unfilled.clear();
    m_operations.clear();
    m_samples.clear();
    m_tree->clear();
    m_listed = m_files.loadedDefinitions();
    if (m_listed)
        listFiles();
    if (m_described.empty())
        return;
    addFolder(m_tree->invisibleRootItem(), tr("DDS types from the capture (%1)").arg(m_described.size()), {},
              [this](QTreeWidgetItem* folder) {
                  for (const auto& one : m_described)
                      addType(folder, toQt(printable(one->name)), {}, *one->type, one);
              })
        ->setExpanded(!m_listed);
}

void DefinitionsPanel::listFiles()
{
    constexpr std::size_t mostOpened = 1000;
    const types::Definitions& all = m_listed->definitions();
    const auto addAll = [&](const QString& title, const auto& entries, bool opened, auto addOne) {
        if (entries.empty())
            return;
        addFolder(m_tree->invisibleRootItem(), QString("%1 (%2)").arg(title).arg(entries.size()), {},
                  [&entries, addOne](QTreeWidgetItem* folder) {
                      for (const auto& entry : entries)
                          addOne(folder, entry);
                  })
            ->setExpanded(opened && entries.size() <= mostOpened);
    };
    const auto remarkIn = [](Tone tone) {
        return [tone](QTreeWidgetItem* folder, const types::Definitions::Remark& remark) {
            addLine(folder, toQt(remark.text), placeOf(remark.origin))->setIcon(0, iconOf(tone));
        };
    };
    addAll(tr("Added"), all.paths, true, [](QTreeWidgetItem* folder, const std::string& path) {
        QTreeWidgetItem* item = addLine(folder, QFileInfo(toQt(path)).fileName(), {});
        item->setData(0, pathRole, toQt(path));
        item->setToolTip(0, plainTip(toQt(path)));
    });
    addAll(tr("Skipped"), all.skipped, true, remarkIn(Tone::Error));
    addAll(tr("Conflicts"), m_listed->conflicts(), true, remarkIn(Tone::Warning));
    addAll(tr("Notes"), all.notes, false, remarkIn(Tone::Info));
    addAll(tr("Services"), all.services, true,
           [this](QTreeWidgetItem* folder, const types::Service& service) { addService(folder, service); });
    addAll(tr("Types"), all.types, all.services.empty(),
           [this](QTreeWidgetItem* folder, const types::Definitions::Named& type) {
               const rtps::SampleTypes versions = type.ofSamples
                                                      ? index::LoadedDefinitions::ddsTypesOf(m_listed)->find(type.name)
                                                      : rtps::SampleTypes();
               addType(folder, toQt(printable(type.name)), placeOf(type.origin), *type.type,
                       versions.empty() ? nullptr : versions.front());
           });
    addAll(tr("Files read"), all.files, false, [](QTreeWidgetItem* folder, const types::Definitions::LoadedFile& file) {
        addLine(folder, toQt(file.path), toQt(file.format));
    });
}

QTreeWidgetItem* DefinitionsPanel::addFolder(QTreeWidgetItem* parent, const QString& text, const QString& place,
                                             Fill fill)
{
    QTreeWidgetItem* item = addLine(parent, text, place);
    item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    m_unfilled[item] = std::move(fill);
    return item;
}

void DefinitionsPanel::addService(QTreeWidgetItem* parent, const types::Service& service)
{
    addFolder(parent, toQt(headingOf(service)), placeOf(service.origin), [this, &service](QTreeWidgetItem* folder) {
        for (const types::Operation& operation : service.operations) {
            m_operations[addLine(folder, toQt(lineOf(operation)), placeOf(operation.origin))] = {&service, &operation};
        }
        for (const auto& [id, name] : service.eventgroups)
            addLine(folder, toQt(types::eventgroupLine(id, name)), {});
    });
}

void DefinitionsPanel::addType(QTreeWidgetItem* parent, const QString& text, const QString& place,
                               const types::Type& type, std::shared_ptr<const rtps::SampleType> sample)
{
    const types::Type* holder = &type.resolved();
    while (holder->kind == types::Type::Kind::Array)
        holder = &holder->members.front().type->resolved();
    const bool named = !place.isEmpty() || sample || !holder->enumerators.empty() || !holder->bits.empty();
    const QString line = named ? text + " = " + toQt(outlineOf(type)) : text;
    QTreeWidgetItem* item = holder->members.empty()
                                ? addLine(parent, line, place)
                                : addFolder(parent, line, place, [this, holder](QTreeWidgetItem* folder) {
                                      for (const types::Member& member : holder->members)
                                          addType(folder, toQt(lineOf(*holder, member)), {}, *member.type);
                                  });
    if (sample)
        m_samples[item] = std::move(sample);
}

void DefinitionsPanel::showMenu(QPoint position)
{
    QMenu menu;
    if (const auto found = m_operations.find(m_tree->itemAt(position)); found != m_operations.end()) {
        // The definitions may be loaded again while the menu is open.
        for (const someip::MessageType type : compose::messageTypesOf(*found->second.operation))
            menu.addAction(nameOf(type), this, [this, listed = m_listed, entry = found->second, type] {
                if (listed == m_listed)
                    Q_EMIT composeRequested(entry, type);
            });
    }
    if (const auto found = m_samples.find(m_tree->itemAt(position)); found != m_samples.end())
        menu.addAction(tr("Compose a Sample"), this, [this, type = found->second] { Q_EMIT sampleRequested(type); });
    menu.addActions(m_tree->actions());
    menu.exec(m_tree->viewport()->mapToGlobal(position));
}

} // namespace reprowire::ui
