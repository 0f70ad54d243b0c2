#include "ui/document/spool.h"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

namespace reprowire::ui {

Spool::Spool(const QString& path) : m_path(path), m_lock(path + ".lock")
{
    m_lock.setStaleLockTime(0);
    m_lock.tryLock();
}

Spool::~Spool()
{
    if (!m_kept)
        QFile::remove(m_path);
}

std::unique_ptr<Spool> Spool::create()
{
    QDir().mkpath(folder());
    const QString name = QDateTime::currentDateTime().toString("yyyy-MM-dd_HH-mm-ss-zzz") + ".pcapng";
    return std::unique_ptr<Spool>(new Spool(QDir(folder()).filePath(name)));
}

std::unique_ptr<Spool> Spool::claim(const QString& path)
{
    const QFileInfo file(path);
    return std::unique_ptr<Spool>(file.dir() == QDir(folder()) && abandoned().contains(file) ? new Spool(path)
                                                                                             : nullptr);
}

QFileInfoList Spool::abandoned()
{
    QFileInfoList files = QDir(folder()).entryInfoList({"*.pcapng"}, QDir::Files, QDir::Time);
    files.removeIf([](const QFileInfo& file) {
        Spool probe(file.filePath());
        probe.leave();
        return file.size() == 0 || probe.m_lock.error() == QLockFile::LockFailedError;
    });
    return files;
}

QString Spool::folder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/live";
}

} // namespace reprowire::ui
