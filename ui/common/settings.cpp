#include "ui/common/settings.h"

#include "core/platform/file.h"
#include "core/util/text.h"
#include "ui/common/application.h"
#include "ui/common/text.h"

#include <QDataStream>
#include <QDir>
#include <QFileInfo>
#include <QSettings>

namespace reprowire::ui {
namespace {

/// QSettings does not notice a short write, and then replaces its file with a cut one. It cannot write through an
/// `OutputFile`, so a file that is larger than the new settings is written first, and is never committed.
Result<> checkRoomForSetting(const QFileInfo& file, const QVariant& value)
{
    constexpr qint64 longestEscape = 4;
    constexpr qint64 lockFileAndRounding = 16 << 10;
    QByteArray encoded;
    QDataStream stream(&encoded, QIODevice::WriteOnly);
    stream << value;
    const Bytes filler(static_cast<std::size_t>(file.size() + longestEscape * encoded.size() + lockFileAndRounding));
    QDir().mkpath(file.path());
    return platform::OutputFile::create(file.filePath().toStdString()).and_then([&](platform::OutputFile&& probe) {
        return probe.write(filler);
    });
}

} // namespace

void storeSetting(const QString& key, const QVariant& value)
{
    QSettings settings;
    if (settings.contains(key) && settings.value(key) == value)
        return;
    const Result<> stored = checkRoomForSetting(QFileInfo(settings.fileName()), value).and_then([&]() -> Result<> {
        settings.setValue(key, value);
        settings.sync();
        if (settings.status() == QSettings::AccessError)
            return failure("cannot write {}", printable(settings.fileName().toStdString()));
        return {};
    });
    if (!stored)
        FailureReporter::report(QObject::tr("A setting was not saved: %1.").arg(toQt(stored.error())));
}

} // namespace reprowire::ui
