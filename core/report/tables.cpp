#include "core/report/tables.h"

#include "core/chart/svg.h"

#include <fmt/format.h>

namespace reprowire::report {

using analysis::QosRow;
using chart::escaped;

std::string factsTable(const analysis::Properties& properties)
{
    std::string rows;
    for (const analysis::Property& property : properties) {
        if (!property.label.empty() && !property.text.empty())
            rows +=
                fmt::format("<tr><td class=\"label\">{}</td><td>{}</td></tr>\n", escaped(translated(property.label)),
                            escaped(property.key == "state" ? translated(property.text) : property.text));
    }
    return rows.empty() ? "" : "<table>\n" + rows + "</table>\n";
}

std::string qosTable(const analysis::SystemNode& item, bool narrow)
{
    if (!item.qos)
        return {};
    const std::vector<QosRow> rows = item.qos();
    std::vector<QosRow::Side QosRow::*> sides;
    std::string out = narrow ? R"(<table width="100%"><tr>)" : R"(<table><tr><th align="left">QoS</th>)";
    for (const auto& [side, title] :
         {std::pair(&QosRow::writer, "Writer offers"), std::pair(&QosRow::reader, "Reader asks")}) {
        if (std::any_of(rows.begin(), rows.end(),
                        [side = side](const QosRow& row) { return !(row.*side).text.empty(); })) {
            sides.push_back(side);
            out += fmt::format(R"(<th align="left">{}</th>)", translated(title));
        }
    }
    for (const QosRow& row : rows) {
        out += fmt::format("</tr>\n<tr><td class=\"{}\"{}>{}{}</td>{}", row.fails ? "fails" : "label",
                           narrow ? fmt::format(R"( colspan="{}")", sides.size()) : "", row.fails ? "✗&nbsp;" : "",
                           escaped(translated(row.policy)), narrow ? "</tr><tr>" : "");
        for (const auto side : sides) {
            out += fmt::format("<td{}>{}{}</td>", row.fails ? R"( class="fails")" : "", escaped((row.*side).text),
                               (row.*side).isDefault
                                   ? fmt::format(R"( <span class="default">{}</span>)", translated("(default)"))
                                   : "");
        }
    }
    return out + "</tr></table>\n";
}

} // namespace reprowire::report
