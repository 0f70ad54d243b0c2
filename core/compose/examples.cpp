#include "core/compose/examples.h"

#include "core/compose/scenario_file.h"

#include <QDir>

namespace reprowire::compose {

const std::vector<Scenario>& examples()
{
    static const std::vector<Scenario> all = [] {
        std::vector<Scenario> list;
        for (const QFileInfo& entry : QDir(":/examples").entryInfoList(QDir::Files, QDir::Name)) {
            QFile file(entry.filePath());
            std::ignore = file.open(QIODevice::ReadOnly);
            list.push_back(parseScenario(file.readAll().toStdString()).value());
            list.back().stepLines.clear();
        }
        return list;
    }();
    return all;
}

} // namespace reprowire::compose
