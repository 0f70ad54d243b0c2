#pragma once

#include "core/util/job.h"
#include "core/util/result.h"

#include <QLockFile>
#include <QTimer>

namespace reprowire::ui {

class Composition;

/// Autosaves the scenario as a draft on disk, and restores the scenario of the last window, even after a crash.
class Recovery final : public QObject {
    Q_OBJECT
public:
    explicit Recovery(Composition& composition);

    enum class RecoveryResult { Nothing, Kept, AfterCrash };

    /// Restores the newest draft that no running window owns. Without a draft, it opens the file that was open last.
    Result<RecoveryResult> recover();
    /// Stores the scenario for the next start. Returns false if that fails.
    bool keep();
    static QString folder();

Q_SIGNALS:
    void failed(const QString& message);

private:
    bool lock(const QString& path);
    void save();
    void startSaving();
    void discard();

    Composition& m_composition;
    QString m_path;
    std::unique_ptr<QLockFile> m_lock;
    QTimer m_timer;
    bool m_outdated = false;
    std::optional<Job<Result<>>> m_saving;
};

} // namespace reprowire::ui
