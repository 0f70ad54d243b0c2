#pragma once

#include <QFileInfo>
#include <QLockFile>

#include <memory>

namespace reprowire::ui {

/// The file of a live capture. It goes with its owner, so only a crash leaves one behind.
class Spool {
public:
    static std::unique_ptr<Spool> create();
    /// Null unless that file is one of the `abandoned`.
    static std::unique_ptr<Spool> claim(const QString& path);
    /// Those that no running window owns, the latest first.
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
