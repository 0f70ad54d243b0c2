#pragma once

#include "core/index/catalog.h"
#include "core/session/job.h"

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
    const index::CatalogPtr& catalog() const { return m_catalog; }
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
    index::CatalogPtr m_catalog;
    std::optional<session::Job<Result<index::CatalogPtr>>> m_job;
    QFileSystemWatcher m_watcher;
    QTimer m_polling;
    QTimer m_settling;
};

/// Runs on a job's thread.
Result<index::CatalogPtr> loadCatalog(const QStringList& paths, session::Control& control);

} // namespace reprowire::ui
