#include "tests/support/bridge_run.h"

#include "tests/support/drafts.h"
#include "tests/support/runs.h"

#include <future>

namespace reprowire::test {

TwoHosts::TwoHosts()
{
    const auto isUp = [](const QString& name) {
        return run("ip", {"link", "show", name}).out.find("state UP") != std::string::npos;
    };
    if (!QTest::qWaitFor([&] { return isUp("left") && isUp("right"); }))
        qFatal("The links do not come up.");
}

BridgeRun::BridgeRun(const std::string& steps, const std::string& head)
{
    const compose::Scenario scenario =
        scenarioOf(head + "\nsteps:\n- bridge: {between: [left, right]}\n" + steps + "\n- wait: forever\n");
    m_lastStep = scenario.steps.size() - 1;
    m_transmitter.start(scenario);
    // The faults that follow the bridge are in force before it forwards its first frame.
    for (auto status = m_transmitter.status(); status.running && !status.bridge;)
        status = m_transmitter.status(std::chrono::milliseconds(2));
}

std::string BridgeRun::stop()
{
    auto status = m_transmitter.status();
    while (status.running && status.step < m_lastStep)
        status = m_transmitter.status(std::chrono::milliseconds(2));
    m_transmitter.stop();
    return verdictOf(m_transmitter.status(std::chrono::seconds(10)));
}

std::string BridgeRun::result(std::size_t step) const
{
    return m_transmitter.status().outcomes[step - 1].text;
}

QString BridgeRun::capture()
{
    return writeFile("bridge.pcapng", m_trafficLog->take());
}

bool transfersWhole(const TwoHosts& hosts, const std::string& address, std::size_t size)
{
    Bytes sent(size);
    std::minstd_rand random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp)
    // A prime number of bytes is repeated, so that no shift by whole segments goes unnoticed.
    const std::size_t period = std::min<std::size_t>(size, 100'003);
    std::generate_n(sent.begin(), period, [&] { return static_cast<u8>(random()); });
    for (std::size_t offset = period; offset < size; offset += period)
        std::copy_n(sent.data(), std::min(period, size - offset), sent.data() + offset);

    const KernelSocket listener = hosts.right.tcp(5000);
    std::optional<KernelSocket> client(hosts.left.tcp());
    if (!client->connectTo(address, 5000))
        return false;
    const auto writing = std::async(std::launch::async, [&] {
        client->write(sent);
        client.reset();
    });
    const KernelSocket server = listener.accept();
    std::size_t offset = 0;
    for (Bytes more; !(more = server.read()).empty(); offset += more.size()) {
        if (asText(more) != asText(clip(sent, offset, more.size())))
            return false;
    }
    return offset == size;
}

} // namespace reprowire::test
