#include "core/compose/templates.h"

#include "core/compose/samples.h"
#include "core/compose/scenario_file.h"

#include <QFile>

namespace reprowire::compose {

namespace {

std::vector<Template> load()
{
    QFile file(":/templates.yaml");
    std::ignore = file.open(QIODevice::ReadOnly);
    const Scenario scenario = parseScenario(file.readAll().toStdString()).value();
    std::vector<Template> all;
    for (const std::shared_ptr<const Step>& step : scenario.steps) {
        const std::size_t bar = step->comment.find(" | ");
        all.push_back({step->comment.substr(0, bar), step->comment.substr(bar + 3), *step, *scenario.link(step->via)});
        all.back().step.comment.clear();
    }
    return all;
}

} // namespace

const std::vector<Template>& templates()
{
    static const std::vector<Template> all = load();
    return all;
}

const Template& templateNamed(std::string_view name)
{
    const std::vector<Template>& all = templates();
    return all.at(static_cast<std::size_t>(
        std::find_if(all.begin(), all.end(), [&](const Template& one) { return one.name == name; }) - all.begin()));
}

Scenario scenarioOf(Step step, Link link)
{
    step.via = link.name;
    std::vector<std::string> files = filesOf(step.message.messageFormat());
    return {.links = {std::move(link)}, .steps = {std::make_shared<Step>(std::move(step))}, .types = std::move(files)};
}

} // namespace reprowire::compose
