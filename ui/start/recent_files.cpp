#include "ui/start/recent_files.h"

#include "ui/common/settings.h"

#include <QFileInfo>
#include <QSettings>

namespace reprowire::ui {
namespace {

constexpr auto key = "files/recent";

} // namespace

QStringList recentFiles()
{
    QStringList paths = QSettings().value(key).toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

void noteRecentFile(const QString& path)
{
    constexpr qsizetype kept = 12;
    QStringList paths = QSettings().value(key).toStringList();
    paths.removeAll(path);
    paths.prepend(path);
    storeSetting(key, paths.mid(0, kept));
}

} // namespace reprowire::ui
