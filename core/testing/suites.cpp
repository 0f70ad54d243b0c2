#include "core/testing/suites.h"

#include "core/compose/scenario_file.h"
#include "core/util/text.h"

#include <QDir>

namespace reprowire::testing {

std::vector<std::string> suiteNames()
{
    std::vector<std::string> names;
    for (const QFileInfo& entry : QDir(":/suites").entryInfoList(QDir::Files, QDir::Name))
        names.push_back(entry.baseName().toStdString());
    return names;
}

Result<std::string> suiteText(std::string_view name)
{
    for (const std::string& known : suiteNames()) {
        if (QFile file(QString::fromStdString(":/suites/" + known + ".yaml"));
            equalIgnoringCase(known, name) && file.open(QIODevice::ReadOnly))
            return file.readAll().toStdString();
    }
    return failure("there is no suite named {}; the suites are {}", printable(name), joined(suiteNames(), ", "));
}

Result<compose::Scenario> loadSuite(std::string_view name, const wire::Variables& settings)
{
    return suiteText(name).and_then([&](const std::string& text) {
        return compose::parseScenario(text, settings).map_error([&](const std::string& error) {
            return fmt::format("{}: {}", printable(name), error);
        });
    });
}

} // namespace reprowire::testing
