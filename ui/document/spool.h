#pragma once

#include <QFileInfo>
#include <QLockFile>

#include <memory>

namespace reprowire::ui {

/// The file of a live capture. It is removed with its owner, so only a crash leaves one behind.
class Spool {
public:
    static std::unique_ptr<Spool> create();
    /// Returns null unless `abandoned` lists that file.
    static std::unique_ptr<Spool> claim(const QString& path);
    /// The files that no running window owns, the latest first.
    static QFileInfoList abandoned();
    static QString folder();

    ~Spool();

    const QString& path() const { return m_path; }
    /// Keeps the file for a later start.
    void leave() { m_kept = true; }

private:
    explicit Spool(const QString& path);

    QString m_path;
    QLockFile m_lock;
    bool m_kept = false;
};

} // namespace reprowire::ui
