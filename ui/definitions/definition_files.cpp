#include "ui/definitions/definition_files.h"

#include "core/types/loading.h"
#include "ui/common/settings.h"
#include "ui/common/text.h"

#include "core/util/string_lists.h"
#include <QFileInfo>
#include <QSettings>

namespace reprowire::ui {

namespace {

constexpr auto pathsKey = "definitions/paths";

} // namespace

Result<index::LoadedDefinitionsPtr> loadDefinitionFiles(const QStringList& paths, CancelToken& token)
{
    return types::load(toStd(paths), token.cancelled, &token.progress).map([&](types::Definitions loaded) {
        return paths.isEmpty() ? nullptr : std::make_shared<const index::LoadedDefinitions>(std::move(loaded));
    });
}

DefinitionFiles::DefinitionFiles(QObject* parent) : QObject(parent)
{
    // An editor saves in several steps, during which the file may be missing or half written.
    m_reloadDelay.setSingleShot(true);
    m_reloadDelay.setInterval(300);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_reloadDelay, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_reloadDelay, qOverload<>(&QTimer::start));
    connect(&m_reloadDelay, &QTimer::timeout, this, [this] { add({}); });
    connect(&m_polling, &QTimer::timeout, this, &DefinitionFiles::poll);
}

void DefinitionFiles::setPaths(const QStringList& paths)
{
    QStringList absolute;
    for (const QString& path : paths)
        absolute.append(QFileInfo(path).absoluteFilePath());
    absolute.removeDuplicates();
    m_paths = absolute;
    m_job.emplace([absolute](CancelToken& token) { return loadDefinitionFiles(absolute, token); });
    m_polling.start(20);
}

void DefinitionFiles::restore()
{
    QStringList paths = QSettings().value(pathsKey).toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    if (!paths.isEmpty())
        add(paths);
}

void DefinitionFiles::cancel()
{
    if (m_job)
        m_job->cancel();
}

void DefinitionFiles::poll()
{
    if (m_job && m_job->isDone()) {
        const Result<index::LoadedDefinitionsPtr> loaded = m_job->take();
        m_job.reset();
        m_polling.stop();
        if (loaded) {
            m_loadedDefinitions = *loaded;
            storeSetting(pathsKey, m_paths);
            Q_EMIT changed();
        } else {
            m_paths = m_loadedDefinitions ? toQtList(m_loadedDefinitions->definitions().paths) : QStringList();
            Q_EMIT failed(toQt(loaded.error()) + u'.');
        }
        watch();
    }
    Q_EMIT progressed();
}

void DefinitionFiles::watch()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    if (!m_loadedDefinitions)
        return;
    QStringList paths = toQtList(m_loadedDefinitions->definitions().paths);
    for (const types::Definitions::LoadedFile& file : m_loadedDefinitions->definitions().files)
        paths.append(toQt(file.path));
    paths.removeDuplicates();
    m_watcher.addPaths(paths);
}

} // namespace reprowire::ui
