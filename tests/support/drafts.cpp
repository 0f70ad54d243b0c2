#include "tests/support/drafts.h"

#include "core/compose/scenario_file.h"
#include "core/transmit/packet_file.h"
#include "core/transmit/schedule.h"
#include "tests/support/support.h"
#include "tests/support/traffic.h"

namespace reprowire::test {

using compose::Draft;

std::vector<Draft> recordedDrafts()
{
    std::vector<Draft> drafts;
    for (const char* name : {"rtps/01", "rtps/05_qos_fast", "rtps/07e", "rtps/09b", "rtps/12b", "rtps/14a", "someip/01",
                             "someip/09_ipv6", "someip/11"}) {
        for (const Bytes& bytes : Loaded(recorded(name)).messages()) {
            if (bytes.size() < 2000)
                drafts.push_back(
                    Draft::decode(name[0] == 'r' ? compose::Format::Rtps : compose::Format::SomeIp, bytes).value());
        }
    }
    return drafts;
}

Draft mutated(const Draft& draft, std::mt19937& random)
{
    Bytes bytes = draft.bytes();
    mutate(bytes, random);
    return Draft::decode(draft.format(), bytes).value();
}

wire::Path anyPath(const Draft& draft, std::mt19937& random)
{
    const wire::Node tree = draft.tree();
    wire::Path path;
    while (!tree.at(path).children.empty() && (path.empty() || random() % 6 != 0))
        path.push_back(random() % tree.at(path).children.size());
    return path;
}

compose::Scenario scenarioOf(const std::string& body)
{
    const Result<compose::Scenario> scenario = compose::parseScenario("reprowire: 1\n" + body);
    if (!scenario)
        qFatal("%s", scenario.error().c_str());
    return *scenario;
}

QString written(const compose::Scenario& scenario)
{
    QString path = scratch("written.pcapng");
    const Result<u64> count = transmit::Schedule::plan(scenario).and_then(
        [&](const auto& schedule) { return writeCapture(*schedule, 1000 * second, path.toStdString()); });
    if (!count)
        qFatal("%s", count.error().c_str());
    return path;
}

} // namespace reprowire::test
