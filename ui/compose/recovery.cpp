#include "ui/compose/recovery.h"

#include "core/compose/scenario_file.h"
#include "core/platform/file.h"
#include "ui/common/settings.h"
#include "ui/common/text.h"
#include "ui/compose/composition.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

namespace reprowire::ui {

namespace {

constexpr auto lastScenarioKey = "compose/last";

} // namespace

Recovery::Recovery(Composition& composition) : m_composition(composition)
{
    m_timer.setInterval(250);
    connect(&m_timer, &QTimer::timeout, this, &Recovery::save);
    connect(&composition, &Composition::changed, this, [this] {
        m_outdated = true;
        if (!m_timer.isActive())
            m_timer.start();
    });
}

QString Recovery::folder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/drafts";
}

Result<Recovery::RecoveryResult> Recovery::recover()
{
    for (const QFileInfo& file : QDir(folder()).entryInfoList({"*.yaml"}, QDir::Files, QDir::Time)) {
        if (!lock(file.filePath()))
            continue;
        Result<compose::Scenario> scenario = compose::loadScenario(m_path.toStdString());
        if (!scenario) {
            // The draft is renamed, because it would otherwise fail again at every start.
            const QString aside = m_path + ".unreadable";
            QFile::rename(m_path, aside);
            QFile::remove(m_path + ".kept");
            discard();
            return failure("{}. The draft is kept as {}", scenario.error(), aside.toStdString());
        }
        QFile origin(m_path + ".origin");
        m_composition.replace(std::move(*scenario),
                              origin.open(QIODevice::ReadOnly) ? QString::fromUtf8(origin.readAll()) : QString());
        m_composition.history().resetClean();
        return QFile::remove(m_path + ".kept") ? RecoveryResult::Kept : RecoveryResult::AfterCrash;
    }
    const QString last = QSettings().value(lastScenarioKey).toString();
    Result<compose::Scenario> scenario = last.isEmpty() ? failure("") : compose::loadScenario(last.toStdString());
    if (!scenario)
        return RecoveryResult::Nothing;
    m_composition.replace(std::move(*scenario), last);
    return RecoveryResult::Kept;
}

bool Recovery::keep()
{
    m_timer.stop();
    m_saving.reset();
    storeSetting(lastScenarioKey, m_composition.path());
    if (!m_composition.isModified()) {
        discard();
        return true;
    }
    startSaving();
    const bool saved = m_saving->take() && platform::writeWhole(m_path.toStdString() + ".kept", {});
    m_saving.reset();
    return saved;
}

void Recovery::discard()
{
    m_timer.stop();
    m_saving.reset();
    if (!m_path.isEmpty()) {
        QFile::remove(m_path);
        QFile::remove(m_path + ".origin");
    }
    m_path.clear();
    m_lock.reset();
}

bool Recovery::lock(const QString& path)
{
    m_lock = std::make_unique<QLockFile>(path + ".lock");
    m_lock->setStaleLockTime(0);
    if (m_lock->tryLock())
        m_path = path;
    else
        m_lock.reset();
    return m_lock != nullptr;
}

void Recovery::save()
{
    if (m_saving && !m_saving->isDone())
        return;
    if (const Result<> saved = m_saving ? m_saving->take() : Result<>(); !saved)
        Q_EMIT failed(tr("Unsaved work is not safe from a crash: %1.").arg(toQt(saved.error())));
    m_saving.reset();
    if (!std::exchange(m_outdated, false)) {
        m_timer.stop();
    } else if (!m_composition.isModified()) {
        discard();
    } else {
        startSaving();
    }
}

void Recovery::startSaving()
{
    if (m_path.isEmpty())
        m_path = QDir(folder()).filePath(QUuid::createUuid().toString(QUuid::Id128) + ".yaml");
    // If the folder or the lock cannot be made, writing the draft fails too and names the cause.
    if (!m_lock && QDir().mkpath(folder()))
        lock(m_path);
    m_saving.emplace([scenario = m_composition.scenario(), path = m_path.toStdString(),
                      origin = m_composition.path().toStdString()](CancelToken& token) {
        return platform::writeWhole(path + ".origin", origin).and_then([&] {
            return compose::saveScenario(scenario, path, token.cancelled);
        });
    });
}

} // namespace reprowire::ui
