#pragma once

#include "core/index/loaded_definitions.h"
#include "core/util/job.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace reprowire::ui {

/// The definitions that are in use. They load in the background, and again when a file changes. The old definitions
/// stay in use until the new ones have loaded.
class DefinitionFiles final : public QObject {
    Q_OBJECT
public:
    explicit DefinitionFiles(QObject* parent);

    /// Null if no definitions are loaded.
    const index::LoadedDefinitionsPtr& loadedDefinitions() const { return m_loadedDefinitions; }
    /// The files and folders that the user has added, including those that are still loading.
    const QStringList& paths() const { return m_paths; }
    std::optional<double> progress() const { return m_job ? std::optional(m_job->progress()) : std::nullopt; }

    void setPaths(const QStringList& paths);
    void add(const QStringList& paths) { setPaths(m_paths + paths); }
    /// Loads the files that were in use when the program last ended, if they still exist.
    void restore();
    void cancel();

Q_SIGNALS:
    void progressed();
    void changed();
    void failed(const QString& message);

private:
    void poll();
    void watch();

    QStringList m_paths;
    index::LoadedDefinitionsPtr m_loadedDefinitions;
    std::optional<Job<Result<index::LoadedDefinitionsPtr>>> m_job;
    QFileSystemWatcher m_watcher;
    QTimer m_polling;
    QTimer m_reloadDelay;
};

/// This function runs on a job's thread.
Result<index::LoadedDefinitionsPtr> loadDefinitionFiles(const QStringList& paths, CancelToken& token);

} // namespace reprowire::ui
