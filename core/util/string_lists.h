#pragma once

#include <QStringList>

#include <string>
#include <vector>

namespace reprowire {

inline std::vector<std::string> toStd(const QStringList& texts)
{
    std::vector<std::string> all;
    std::transform(texts.begin(), texts.end(), std::back_inserter(all), std::mem_fn(&QString::toStdString));
    return all;
}

inline QStringList toQtList(const std::vector<std::string>& texts)
{
    QStringList all;
    std::transform(texts.begin(), texts.end(), std::back_inserter(all), QString::fromStdString);
    return all;
}

} // namespace reprowire
