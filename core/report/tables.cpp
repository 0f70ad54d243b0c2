#include "core/report/tables.h"

#include "core/analysis/dds/policies.h"
#include "core/analysis/property.h"
#include "core/chart/svg.h"

#include <fmt/format.h>

namespace reprowire::report {

using analysis::QosRow;
using chart::escaped;

namespace {

std::string propertyRows(const analysis::Properties& properties)
{
    std::string rows;
    for (const analysis::Property& property : properties) {
        if (!property.label.empty() && !property.text.empty())
            rows += fmt::format("<tr><td class=\"label\">{}</td><td>{}</td></tr>\n", escaped(property.label),
                                escaped(property.text));
    }
    return rows;
}

std::string qosCell(const QosRow::Side& side, bool fails)
{
    return fmt::format("<td{}>{}{}</td>", fails ? R"( class="fails")" : "", escaped(side.text),
                       side.isDefault ? fmt::format(R"( <span class="default">{}</span>)", translated("(default)"))
                                      : "");
}

} // namespace

std::string propertiesTable(const analysis::RecordRef& record, const analysis::DisplayNames& names)
{
    const analysis::StreamRecord* stream = analysis::streamOf(record);
    const std::string rows =
        (stream ? propertyRows(figuresOf(*stream)) : "") + propertyRows(propertiesOf(record, names));
    return rows.empty() ? "" : "<table>\n" + rows + "</table>\n";
}

std::string qosTable(const analysis::RecordRef& record, bool narrow)
{
    const std::vector<QosRow> rows = analysis::qosTableOf(record);
    if (rows.empty())
        return {};
    std::vector<QosRow::Side QosRow::*> sides;
    std::string out = narrow ? R"(<table width="100%"><tr>)" : R"(<table><tr><th align="left">QoS</th>)";
    for (const auto& [side, title] : {std::pair(&QosRow::writer, translated("Writer offers")),
                                      std::pair(&QosRow::reader, translated("Reader asks"))}) {
        if (std::any_of(rows.begin(), rows.end(),
                        [side = side](const QosRow& row) { return !(row.*side).text.empty(); })) {
            sides.push_back(side);
            out += fmt::format(R"(<th align="left">{}</th>)", title);
        }
    }
    for (const QosRow& row : rows) {
        out += fmt::format("</tr>\n<tr><td class=\"{}\"{}>{}{}</td>{}", row.fails ? "fails" : "label",
                           narrow ? fmt::format(R"( colspan="{}")", sides.size()) : "", row.fails ? "✗&nbsp;" : "",
                           escaped(translated(row.policy)), narrow ? "</tr><tr>" : "");
        for (const auto side : sides)
            out += qosCell(row.*side, row.fails);
    }
    return out + "</tr></table>\n";
}

} // namespace reprowire::report
