#include "ui/document/preferences.h"

#include "ui/common/settings.h"
#include "ui/common/text.h"

#include <QSettings>

namespace reprowire::ui {

namespace {

constexpr int version = 1;

} // namespace

session::Options loadPreferences()
{
    const QSettings settings;
    session::Options options{.groupsRows = true};
    auto names = std::make_shared<index::DecodeSettings>();
    // An entry that cannot be read is skipped, and the other entries are still loaded.
    for (const QString& assignment : settings.value("analysis/names").toStringList())
        std::ignore = names->set(assignment.toStdString());
    for (const QString& assignment : settings.value("analysis/thresholds").toStringList())
        std::ignore = options.thresholds.set(assignment.toStdString());
    for (const QString& assignment : settings.value("analysis/bindings").toStringList())
        std::ignore = names->bind(assignment.toStdString());
    options.names = names;
    return options;
}

void storePreferences(const session::Options& options)
{
    QStringList names;
    for (const std::string& assignment : options.names->assignments())
        names.append(toQt(assignment));
    QStringList thresholds;
    for (const analysis::Threshold& threshold : analysis::allThresholds()) {
        if (threshold.textOf(options.thresholds) != threshold.textOf({}))
            thresholds.append(toQt(threshold.name) + u'=' + toQt(threshold.textOf(options.thresholds)));
    }
    QStringList bindings;
    for (const auto& [subject, type] : options.names->bindings)
        bindings.append(toQt(subject) + u'=' + toQt(type));
    storeSetting("analysis/version", version);
    storeSetting("analysis/bindings", bindings);
    storeSetting("analysis/names", names);
    storeSetting("analysis/thresholds", thresholds);
}

} // namespace reprowire::ui
