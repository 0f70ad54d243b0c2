#include "core/testing/test_cases.h"

#include "core/compose/step_settings.h"
#include "core/transmit/schedule.h"
#include "core/util/nearest.h"
#include "core/util/text.h"

#include <algorithm>
#include <set>

namespace reprowire::testing {

using compose::Scenario;
using compose::StepError;

namespace {

using Values = std::vector<std::pair<std::string, std::string>>;

constexpr std::size_t mostCases = 10'000;

StepError wrongValues()
{
    return {phrase("with: give lists of values, as in {{code: [2, 3]}}, or a list of rows, as in [{{a: 1, b: 2}}]")};
}

const std::string& scalarOf(const yaml::Item& value)
{
    if (!value.children.empty())
        throw wrongValues();
    return value.text;
}

/// A map of lists gives every combination. A list of maps gives its rows.
std::vector<Values> valuesOfCases(const yaml::Item* with)
{
    using Kind = yaml::Item::Kind;
    if (!with)
        return {{}};
    if (with->children.empty())
        throw wrongValues();
    std::vector<Values> cases(with->kind == Kind::Map ? 1 : 0);
    for (const yaml::Item& item : with->children) {
        if (item.children.empty() || item.kind == with->kind)
            throw wrongValues();
        if (with->kind == Kind::List) {
            cases.emplace_back();
            for (const yaml::Item& value : item.children)
                cases.back().emplace_back(value.key, scalarOf(value));
            continue;
        }
        if (cases.size() * item.children.size() > mostCases)
            throw StepError{phrase("a scenario has at most {}", counted(mostCases, "test"))};
        for (const Values& earlier : std::exchange(cases, {})) {
            for (const yaml::Item& value : item.children)
                cases.emplace_back(earlier).emplace_back(item.key, scalarOf(value));
        }
    }
    return cases;
}

/// The texts in which the scenario can name variables, and the variables of its messages in the same form.
std::string textsWithVariables(const Scenario& scenario)
{
    std::string texts;
    const auto addMessage = [&](const compose::Draft& message) {
        if (!message.varies())
            return;
        const wire::Node tree = message.tree();
        forAll(tree, [&](const wire::Node& node) {
            if (node.variation && node.variation->kind == wire::Variation::Kind::Variable)
                texts += "${" + node.variation->variable + '}';
        });
    };
    for (const std::shared_ptr<const compose::Step>& step : scenario.steps) {
        texts += yaml::writeLine(step->settings);
        addMessage(step->message);
        if (const compose::Link* link = step->action ? nullptr : scenario.link(step->via)) {
            texts += link->address + link->from + link->interface;
            addMessage(link->headers);
        }
    }
    return texts;
}

/// It is empty if the case has a value for each variable that it uses.
std::string missingSettingsText(const Scenario& scenario, const std::string& moreTexts)
{
    const std::string texts = textsWithVariables(scenario) + moreTexts;
    const std::set<std::string> kept = scenario.keptVariables();
    std::vector<std::string> missing;
    for (const auto& [name, value] : scenario.variables) {
        if (Scenario::isUnset(value) && !kept.contains(name) && texts.find("${" + name + '}') != std::string::npos)
            missing.push_back(printable(name));
    }
    return missing.empty() ? "" : phrase("it needs a value for: {}", joined(missing, ", "));
}

void replaceVariables(yaml::Item& item, const wire::Variables& variables)
{
    for (std::size_t start = 0; (start = item.text.find("${", start)) != std::string::npos;) {
        const std::size_t end = std::min(item.text.find('}', start), item.text.size());
        const auto found = variables.find(item.text.substr(start + 2, end - start - 2));
        if (found != variables.end())
            item.text.replace(start, end + 1 - start, found->second);
        start = found == variables.end() ? end : start + found->second.size();
    }
    for (yaml::Item& child : item.children)
        replaceVariables(child, variables);
}

std::string textSetting(const compose::Step& step, std::string_view key)
{
    const yaml::Item* value = compose::valueIn(step.settings, key);
    return std::string(value ? trimmed(value->text) : "");
}

TestCase caseOf(TestCase test, const compose::Step& step, const Values& values)
{
    const std::string name = textSetting(step, "name");
    std::vector<std::string> assignments;
    // A value may name a variable that is kept later, so the settings get its text, and messages get its value.
    wire::Variables texts;
    for (const auto& [variable, value] : values) {
        texts[variable] = value;
        assignments.push_back(variable + '=' + compose::orThrow(test.scenario.expand(value), "with"));
    }
    const Scenario before{.variables = test.scenario.variables};
    std::string valueTexts;
    for (const auto& [variable, value] : values) {
        valueTexts += value;
        test.scenario.variables[variable] = compose::orThrow(before.expand(value), "with");
    }
    for (std::shared_ptr<const compose::Step>& one : test.scenario.steps) {
        if (one->action && !values.empty())
            one = std::make_shared<compose::Step>(withVariables(*one, texts));
    }
    const auto shown = [&](std::string_view key) {
        return printable(compose::orThrow(test.scenario.expand(textSetting(step, key)), key));
    };
    test.name = shown("name");
    if (!values.empty() && name.find("${") == std::string::npos)
        test.name += printable(" [" + joined(assignments, ", ") + ']');
    test.purpose = shown("purpose");
    test.rule = shown("rule");
    test.skipReason = shown("skip_because");
    if (test.skipReason.empty())
        test.skipReason = missingSettingsText(test.scenario, valueTexts);
    return test;
}

/// `whole` has no steps. `indices` are those of the set-up and of the test's own steps.
Scenario scenarioOfSteps(Scenario whole, const Scenario& scenario, const std::vector<std::size_t>& indices)
{
    for (const std::size_t index : indices) {
        whole.steps.push_back(scenario.steps[index]);
        whole.stepNumbers.push_back(index + 1);
        if (index < scenario.stepLines.size())
            whole.stepLines.push_back(scenario.stepLines[index]);
    }
    return whole;
}

void addCases(TestCases& cases, std::set<std::string>& names, const TestCase& test, const compose::Step& step)
{
    if (textSetting(step, "name").empty())
        throw StepError{phrase("a test needs a name, as in test: Answers a call")};
    if (test.scenario.repeat.times == compose::Repeat::forever || step.repeat.times != 1)
        throw StepError{phrase("a test must end, and runs once; to repeat its steps, use repeat")};
    const auto isCheck = [](const auto& one) { return one->action && one->action->traits.isCheck; };
    if (std::ranges::none_of(std::span(test.scenario.steps).subspan(test.setUpStepCount), isCheck) &&
        textSetting(step, "skip_because").empty())
        throw StepError{phrase("the test has no check, so it could not fail; add a step such as expect")};
    for (const Values& values : valuesOfCases(compose::valueIn(step.settings, "with"))) {
        cases.push_back(caseOf(test, step, values));
        if (!names.insert(cases.back().name).second)
            throw StepError{phrase("an earlier test has the same name: {}", cases.back().name)};
        if (cases.size() > mostCases)
            throw StepError{phrase("a scenario has at most {}", counted(mostCases, "test"))};
    }
}

} // namespace

compose::Step withVariables(compose::Step step, const wire::Variables& variables)
{
    replaceVariables(step.settings, variables);
    return step;
}

Result<TestCases> testCasesOf(const Scenario& scenario)
{
    std::vector<std::size_t> starts;
    for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
        if (scenario.steps[i]->startsTest())
            starts.push_back(i);
    }
    starts.push_back(scenario.steps.size());
    Scenario withoutSteps = scenario;
    withoutSteps.steps = {};
    withoutSteps.stepLines = {};

    TestCases cases;
    std::set<std::string> names;
    for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
        std::vector<std::size_t> indices;
        for (const auto& [first, end] : {std::pair(std::size_t{0}, starts.front()), {starts[i] + 1, starts[i + 1]}}) {
            for (std::size_t index = first; index < end; ++index)
                indices.push_back(index);
        }
        const TestCase test{.scenario = scenarioOfSteps(withoutSteps, scenario, indices),
                            .setUpStepCount = starts.front(),
                            .testStep = starts[i]};
        const Result<> added =
            compose::catchStepErrors([&] { addCases(cases, names, test, *scenario.steps[starts[i]]); });
        if (!added)
            return failure("{}: {}", scenario.placeOf(starts[i]), added.error());
    }
    return cases;
}

Result<TestCases> casesNamed(TestCases cases, const Scenario& scenario, const std::vector<std::string>& names)
{
    const auto hasName = [&](const TestCase& test, const std::string& name) {
        return equalIgnoringCase(test.name, trimmed(name)) ||
               equalIgnoringCase(textSetting(*scenario.steps[test.testStep], "name"), trimmed(name));
    };
    if (cases.empty())
        return failure("the scenario has no tests");
    for (const std::string& name : names) {
        if (std::ranges::none_of(cases, [&](const TestCase& test) { return hasName(test, name); }))
            return failure("there is no test named \"{}\"; the nearest is \"{}\"", printable(name),
                           nearestTo(name, cases, &TestCase::name)->name);
    }
    std::erase_if(cases, [&](const TestCase& test) {
        return std::ranges::none_of(names, [&](const std::string& name) { return hasName(test, name); });
    });
    return cases;
}

} // namespace reprowire::testing
