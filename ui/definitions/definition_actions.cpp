#include "ui/definitions/definition_actions.h"

#include "core/session/workspace.h"
#include "core/someip/message.h"
#include "core/types/loading.h"
#include "core/util/text.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/definitions/definition_files.h"
#include "ui/definitions/definitions_panel.h"
#include "ui/definitions/describe_dialog.h"
#include "ui/document/document.h"
#include "ui/messages/message_table.h"

#include "core/util/string_lists.h"
#include "ui/document/protocol_actions.h"
#include "ui/requirements/requirements_panel.h"
#include <QDockWidget>
#include <QFileDialog>
#include <QMainWindow>
#include <QMenu>

namespace reprowire::ui {

DefinitionActions::DefinitionActions(Document& document, MessageTable& table, RequirementsPanel& requirements,
                                     QMainWindow& window)
    : QObject(&window),
      m_document(document),
      m_table(table),
      m_requirements(requirements),
      m_window(window),
      m_files(new DefinitionFiles(this)),
      m_panel(new DefinitionsPanel(*m_files, document)),
      m_dock(new QDockWidget(tr("Definitions"))),
      m_describe(makeAction(&window, tr("Describe the &Payload…"), QKeySequence("Ctrl+Shift+P"),
                            [this] { describeSelected(); }))
{
    m_dock->setObjectName("definitions");
    m_dock->setWidget(m_panel);
    window.addDockWidget(Qt::BottomDockWidgetArea, m_dock);
    window.resizeDocks({m_dock}, {180}, Qt::Vertical);
    m_dock->hide();
    showing()->setShortcut(QKeySequence("Ctrl+3"));
    restrictToProtocol(*m_describe, index::Protocol::SomeIp, document);
    const auto enable = [this] {
        const std::optional<index::RowId> row = m_document.selected();
        m_describe->setEnabled(row && m_document.snapshot().row(*row).protocol == index::Protocol::SomeIp);
    };
    enable();
    connect(&document, &Document::selectionChanged, this, enable);
    connect(m_files, &DefinitionFiles::changed, this, &DefinitionActions::announce);
    connect(m_files, &DefinitionFiles::failed, this, &DefinitionActions::failed);
    connect(m_files, &DefinitionFiles::progressed, this, [this] {
        if (const std::optional<double> share = m_files->progress())
            Q_EMIT remarked(tr("Loading definitions… %1%").arg(static_cast<int>(100 * *share)));
    });
    connect(m_panel, &DefinitionsPanel::failed, this, &DefinitionActions::failed);
    m_files->restore();
    m_restored = m_files->paths();
}

QAction* DefinitionActions::showing() const
{
    return m_dock->toggleViewAction();
}

void DefinitionActions::showPanel()
{
    m_dock->show();
}

void DefinitionActions::addToFileMenu(QMenu& menu)
{
    const QString kinds = tr("Workspaces (*.workspace);;All files (*)");
    menu.addAction(tr("Add De&finitions…"), m_panel, &DefinitionsPanel::browse);
    menu.addAction(tr("Add a Fol&der of Definitions…"), m_panel, &DefinitionsPanel::browseFolder);
    menu.addAction(tr("Open &Workspace…"), this, [this, kinds] {
        if (const QString path = QFileDialog::getOpenFileName(&m_window, tr("Open a Workspace"), {}, kinds);
            !path.isEmpty())
            openWorkspace(path);
    });
    menu.addAction(tr("Save Wor&kspace…"), this, [this, kinds] {
        if (const QString path = askSavePath(&m_window, tr("Save the Workspace"), "bench.workspace", kinds);
            !path.isEmpty())
            saveWorkspace(path);
    });
}

bool DefinitionActions::open(const QString& path)
{
    if (requirements::areAt(path.toStdString())) {
        m_requirements.open(path);
        if (!m_requirements.hasMistake())
            Q_EMIT remarked(tr("Each capture is now checked against %1").arg(path));
        return true;
    }
    if (types::holdsDefinitions(path.toStdString())) {
        m_files->add({path});
        if (!m_document.isOpen() && !m_document.isBusy())
            m_dock->show();
        return true;
    }
    const bool isWorkspace = path.endsWith(".workspace") || session::Workspace::isAt(path.toStdString());
    if (isWorkspace)
        openWorkspace(path);
    return isWorkspace;
}

void DefinitionActions::openWorkspace(const QString& path)
{
    const Result<session::Workspace> workspace = session::Workspace::load(path.toStdString());
    if (!workspace) {
        Q_EMIT failed(toQt(workspace.error()) + u'.');
        return;
    }
    // Names apply to every capture, so names that are not in the workspace are kept.
    index::DecodeSettings names = *m_document.options().names;
    for (const std::string& assignment : workspace->names.assignments())
        std::ignore = names.set(assignment);
    m_document.setNames(names);
    m_document.setBindings(workspace->names.bindings);
    m_table.setFieldColumns(toQtList(workspace->columns));
    m_files->setPaths(toQtList(workspace->types));
    m_requirements.open(toQt(workspace->requirements));
}

void DefinitionActions::saveWorkspace(const QString& path)
{
    const session::Workspace workspace{toStd(m_files->paths()), *m_document.options().names,
                                       toStd(m_table.fieldColumns()), m_requirements.path().toStdString()};
    if (const Result<> saved = workspace.save(path.toStdString()))
        Q_EMIT remarked(tr("Saved %1").arg(path));
    else
        Q_EMIT failed(sentence(saved.error()));
}

void DefinitionActions::announce()
{
    const index::LoadedDefinitionsPtr& loadedDefinitions = m_files->loadedDefinitions();
    m_document.setLoadedDefinitions(loadedDefinitions);

    if (!loadedDefinitions)
        return;
    const types::Definitions& all = loadedDefinitions->definitions();
    Q_EMIT remarked(tr("Definitions: %1 and %2, %3 skipped")
                        .arg(toQt(counted(all.services.size(), "service")), toQt(counted(all.types.size(), "type")))
                        .arg(all.skipped.size()));
    if (std::exchange(m_restored, {}) != m_files->paths() && !all.skipped.empty())
        m_dock->show();
}

void DefinitionActions::describeSelected()
{
    const std::optional<index::RowId> row = m_document.selected();
    const index::Snapshot snapshot = m_document.snapshot();
    index::RowReader reader(snapshot);
    const ByteView message = row ? reader.message(*row) : ByteView();
    if (message.size() < someip::headerSize || someip::readHeader(message).isSegment()) {
        Q_EMIT failed(tr("Select a whole SOME/IP message to describe."));
        return;
    }
    QString path;
    if (const index::LoadedDefinitionsPtr& loadedDefinitions = m_files->loadedDefinitions()) {
        const types::Operation* known = loadedDefinitions->choose(someip::readHeader(message), message).operation;
        for (const types::Definitions::LoadedFile& file : loadedDefinitions->definitions().files) {
            if (known && file.path == known->origin.file && file.format == types::ownFormat)
                path = toQt(file.path);
        }
    }
    if (const QString saved = describePayload(message, path, &m_window); !saved.isEmpty())
        m_files->add({saved});
}

} // namespace reprowire::ui
