#include "tests/support/suite_verdicts.h"

#include "core/compose/scenario_file.h"
#include "core/testing/suites.h"
#include "core/testing/test_report.h"

#include <future>

namespace reprowire::test {

namespace {

using yaml::Item;

constexpr std::size_t benchPlaces = 12;

Item stepOf(const std::string& key, Item settings)
{
    return Item().add(key, std::move(settings));
}

std::vector<Item> stepsOfFault(const Item& fault)
{
    std::vector<Item> steps = fault.kind == Item::Kind::List ? fault.children : std::vector{stepOf("fault", fault)};
    if (const Item* filter = compose::valueIn(fault, "hangs_after"))
        return {stepOf("expect", Item().add("filter", filter->text).add("from", "outside").add("within", "30s")),
                Item::of("silence")};
    for (Item& step : steps) {
        if (compose::valueIn(step, "fault") && !compose::valueIn(step.children.front(), "count"))
            step.children.front().add("count", "all");
    }
    return steps;
}

/// `fault` is null for the healthy device.
Result<compose::Scenario> deviceOf(const Item& file, const Item* fault, const wire::Variables& place)
{
    Item root;
    Item variables;
    for (const auto& [name, value] : place)
        variables.add(name, value);
    root.add("reprowire", "1").add("variables", variables);
    for (const char* key : {"idl", "links"}) {
        if (const Item* value = compose::valueIn(file, key))
            root.add(key, *value);
    }
    Item steps = *compose::valueIn(file, "healthy");
    for (const Item& step : fault ? stepsOfFault(*fault) : std::vector<Item>())
        steps.push(step);
    const Item* afterwards = compose::valueIn(file, "afterwards");
    for (const Item& step : afterwards ? afterwards->children : std::vector<Item>())
        steps.push(step);
    steps.push(stepOf("wait", Item::of("60s")));
    return compose::parseScenario(yaml::write(root.add("steps", steps)));
}

/// It is empty if the verdict is right.
std::string wrongVerdictOf(const Item& file, const testing::TestCase& test, const Item* fault,
                           const wire::Variables& place)
{
    const std::string title = (fault ? "with its fault: " : "healthy: ") + test.name + ": ";
    const Result<compose::Scenario> scenario = deviceOf(file, fault, place);
    Result<testing::TestRun> run =
        scenario.and_then([&](const compose::Scenario&) { return testing::TestRun::plan({test}, "near"); });
    if (!run)
        return title + run.error() + '\n';
    transmit::Transmitter device(std::make_shared<transmit::TrafficLog>(false));
    transmit::Transmitter tester(std::make_shared<transmit::TrafficLog>(false));
    device.start(*scenario, "near");
    while (device.status(std::chrono::milliseconds(5)).running && device.status().outcomes.empty()) {
    }
    while (run->advance(tester, std::chrono::seconds(1))) {
    }
    if (const transmit::Transmitter::RunStatus status = device.status(); !status.running)
        return title + "the device has ended: " + (status.failure() ? status.failure()->text : status.error) + '\n';
    const testing::TestResult& result = run->results().front();
    const bool failsItself = result.verdict == testing::Verdict::Failed &&
                             !result.reason.starts_with("the set-up failed") && !result.reason.starts_with("line ");
    return (fault ? failsItself : result.verdict == testing::Verdict::Passed)
               ? ""
               : title + testing::verdictText(result.verdict) + ' ' + result.reason + '\n';
}

std::string wrongVerdictsAt(std::size_t number, const std::string& suite, const Item& file,
                            std::atomic<std::size_t>& nextRun)
{
    const compose::Scenario place{.variables = {{"tester", fmt::format("10.9.1.{}", number)},
                                                {"device", fmt::format("10.9.2.{}", number)},
                                                {"sd_port", std::to_string(31000 + number)},
                                                {"domain", std::to_string(number)}}};
    wire::Variables settings;
    for (const Item& setting : compose::valueIn(file, "settings")->children)
        settings[setting.key] = place.expand(setting.text).value();
    const Result<testing::TestCases> cases = testing::loadSuite(suite, settings).and_then(testing::testCasesOf);
    if (!cases)
        return cases.error() + '\n';
    const Item& faults = *compose::valueIn(file, "faults");
    std::string wrong;
    for (std::size_t run = nextRun++; run < 2 * cases->size(); run = nextRun++) {
        // The slow tests are at the end, and start first.
        const testing::TestCase& test = (*cases)[cases->size() - 1 - run / 2];
        const Item* fault = compose::valueIn(faults, test.name);
        if (run % 2 == 1 && !fault)
            wrong += "no fault is given: " + test.name + '\n';
        else
            wrong += wrongVerdictOf(file, test, run % 2 == 1 ? fault : nullptr, place.variables);
    }
    return wrong;
}

} // namespace

std::string wrongVerdictsOf(const std::string& suite)
{
    const Result<Item> file =
        yaml::parse(asText(readFile(sourcePath(QString::fromStdString("tests/data/suites/" + suite + ".yaml")))));
    std::string commands;
    for (std::size_t number = 1; number <= benchPlaces; ++number)
        commands += fmt::format("addr replace 10.9.1.{0}/16 dev near\naddr replace 10.9.2.{0}/16 dev near\n", number);
    if (!file || run("ip", {"-batch", "-"}, asBytes(commands)).status != 0)
        return file ? "the addresses cannot be added" : file.error();
    std::atomic<std::size_t> nextRun = 0;
    std::vector<std::future<std::string>> places;
    for (std::size_t number = 1; number <= benchPlaces; ++number)
        places.push_back(std::async(std::launch::async, wrongVerdictsAt, number, suite, *file, std::ref(nextRun)));
    std::string wrong;
    for (std::future<std::string>& place : places)
        wrong += place.get();
    return wrong;
}

} // namespace reprowire::test
