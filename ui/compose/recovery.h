#pragma once

#include "core/session/job.h"
#include "core/wire/result.h"

#include <QLockFile>
#include <QTimer>

namespace reprowire::ui {

class Composition;

/// Keeps a copy of unsaved work on disk, and brings back a copy that a crash has left.
class Recovery final : public QObject {
    Q_OBJECT
public:
    explicit Recovery(Composition& composition);

    /// Takes over the newest copy that no running window owns. False if there is none.
    Result<bool> recover();
    /// The user has agreed to lose the work.
    void discard();
    static QString folder();

Q_SIGNALS:
    void failed(const QString& message);

private:
    bool own(const QString& path);
    void save();

    Composition& m_composition;
    QString m_path;
    std::unique_ptr<QLockFile> m_lock;
    QTimer m_timer;
    bool m_outdated = false;
    std::optional<session::Job<Result<>>> m_saving;
};

} // namespace reprowire::ui
