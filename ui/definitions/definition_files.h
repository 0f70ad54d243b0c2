#pragma once

#include "core/index/loaded_definitions.h"
#include "core/util/job.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace reprowire::ui {

/// The definitions in force. They load in the background, and again when a file changes. What is in force stays until
/// its successor proves readable.
class DefinitionFiles final : public QObject {
    Q_OBJECT
public:
    explicit DefinitionFiles(QObject* parent);

    /// Null if none are loaded.
    const index::LoadedDefinitionsPtr& loadedDefinitions() const { return m_loadedDefinitions; }
    /// Files and folders, also those that are still loading.
    const QStringList& paths() const { return m_paths; }
    std::optional<double> progress() const { return m_job ? std::optional(m_job->progress()) : std::nullopt; }

    void setPaths(const QStringList& paths);
    void add(const QStringList& paths) { setPaths(m_paths + paths); }
    /// Those of the last run that still exist.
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
    QTimer m_settling;
};

/// Runs on a job's thread.
Result<index::LoadedDefinitionsPtr> loadDefinitionFiles(const QStringList& paths, CancelToken& token);

} // namespace reprowire::ui
