#include "core/util/aligned_table.h"

#include <QString>

namespace reprowire {

std::string alignedTable(const std::vector<std::vector<std::string>>& rows,
                         const std::function<bool(std::size_t column)>& isRightAligned)
{
    constexpr qsizetype widest = 60;
    std::vector<qsizetype> widths(rows.empty() ? 0 : rows.front().size());
    for (const std::vector<std::string>& row : rows) {
        for (std::size_t i = 0; i < widths.size(); ++i)
            widths[i] = std::clamp(QString::fromStdString(row[i]).size(), widths[i], widest);
    }
    std::string out;
    for (const std::vector<std::string>& row : rows) {
        for (std::size_t i = 0; i < widths.size(); ++i) {
            const QString cell = QString::fromStdString(row[i]);
            out += (isRightAligned(i) ? cell.rightJustified(widths[i]) : cell.leftJustified(widths[i])).toStdString() +
                   "  ";
        }
        out.resize(out.find_last_not_of(' ') + 1);
        out += '\n';
    }
    return out;
}

} // namespace reprowire
