#pragma once

#include "core/util/job.h"
#include "core/util/result.h"

#include <QLockFile>
#include <QTimer>

namespace reprowire::ui {

class Composition;

/// Keeps a copy of unsaved work on disk, and brings back what the last window had, however that ended.
class Recovery final : public QObject {
    Q_OBJECT
public:
    explicit Recovery(Composition& composition);

    enum class Found { Nothing, Kept, AfterCrash };

    /// Takes over the newest copy that no running window owns or, with none, the file that was open last.
    Result<Found> recover();
    /// Leaves the scenario for the next start. False if that fails.
    bool keep();
    static QString folder();

Q_SIGNALS:
    void failed(const QString& message);

private:
    bool own(const QString& path);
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
