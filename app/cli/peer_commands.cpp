// The commands publish, echo, call and subscribe. Each of them builds a short scenario and runs it.

#include "app/cli/input.h"
#include "app/cli/running.h"
#include "app/cli/terminal.h"
#include "core/peers/peer_role.h"
#include "core/platform/process.h"
#include "core/transmit/route.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

#include <nlohmann/json.hpp>

namespace reprowire::cli {

namespace {

void declareCommon(QCommandLineParser& parser, const char* defaultTimeout)
{
    parser.addOptions(
        {{{"i", "interface"}, "The network interface that the peer uses.", "interface"},
         {"types", "Definitions: a file or a folder.", "path"},
         {"timeout", "Give up, with status 1, after waiting this long.", "time", defaultTimeout},
         {"peer", "A setting of the peer, as in sd=224.224.224.0:30490 or address=192.0.2.5.", "name=value"},
         {"record", "Write the traffic to this pcapng file.", "file"}});
}

void declareTopic(QCommandLineParser& parser)
{
    parser.addOptions(
        {{"domain", "The domain id.", "number"},
         {"topic", "The topic's name.", "name"},
         {"type", "The type's name.", "name"},
         {"qos", "A policy, as in reliability=best_effort or durability=transient_local.", "name=value"}});
}

void declareService(QCommandLineParser& parser)
{
    parser.addOptions({{"service", "The service's id or name.", "service"},
                       {"instance", "The instance id. Without it, any instance is used.", "id"}});
}

/// Builds the steps of a scenario from the options, and remembers the first mistake in them.
class StepBuilder {
public:
    StepBuilder(const QCommandLineParser& parser, std::initializer_list<const char*> needed) : m_parser(parser)
    {
        for (const char* option : needed) {
            if (m_checked && !parser.isSet(option))
                m_checked = failure("give --{}", option);
        }
        if (m_checked && !parser.positionalArguments().isEmpty())
            m_checked =
                failure("\"{}\" is not an option", printable(parser.positionalArguments().front().toStdString()));
        m_checked = m_checked.and_then([&] { return CaptureArgument::loadedDefinitionsOf(parser); })
                        .map([&](index::LoadedDefinitionsPtr loadedDefinitions) {
                            m_scenario.loadedDefinitions = std::move(loadedDefinitions);
                        });
    }

    /// Adds a step. Each of the options gives the setting of the same name.
    StepBuilder& add(std::string_view action, std::initializer_list<const char*> options = {})
    {
        m_step = &m_steps.emplace_back(compose::Step{.action = &compose::actionNamed(action)});
        for (const char* option : options) {
            if (m_parser.isSet(option))
                set(option, textOf(option));
        }
        return *this;
    }

    StepBuilder& set(std::string_view key, const std::string& text)
    {
        const compose::Setting* setting = m_step->action->setting(key);
        std::vector<std::string_view> keys;
        for (const compose::Setting& one : m_step->action->settings)
            keys.push_back(one.key);
        m_checked = m_checked.and_then([&]() -> Result<> {
            if (!setting)
                return failure("there is no setting \"{}\"; give one of {}", printable(key), joined(keys, ", "));
            return withSetting(m_step->settings, *setting, text)
                .map([&](yaml::Item settings) { m_step->settings = std::move(settings); })
                .map_error([&](const std::string& error) { return fmt::format("{}: {}", key, error); });
        });
        return *this;
    }

    StepBuilder& setAll(const char* option)
    {
        for (const QString& assignment : m_parser.values(option))
            set(assignment.section(u'=', 0, 0).trimmed().toStdString(),
                assignment.section(u'=', 1).trimmed().toStdString());
        return *this;
    }

    StepBuilder& setValue()
    {
        const auto value = nlohmann::ordered_json::parse(textOf("value"), nullptr, false);
        if (m_parser.isSet("value") && value.is_object())
            m_step->settings.add("value", peers::itemOf(value));
        else if (m_parser.isSet("value") && m_checked)
            m_checked = failure(R"(--value takes a JSON object, as in {{"speed": 30}})");
        return *this;
    }

    StepBuilder& repeat()
    {
        m_checked = m_checked.and_then([&] { return compose::parseTimes(textOf("count")); }).and_then([&](u64 times) {
            return compose::parsePause(textOf("period")).map([&](Nanoseconds every) {
                m_step->repeat = {times, every};
            });
        });
        return *this;
    }

    /// Real stacks use no multicast on loopback, so there the participant announces itself by unicast.
    StepBuilder& addParticipant()
    {
        add("participant", {"domain"}).set("name", "reprowire");
        if (transmit::addressOf(textOf("interface")).value_or(net::IpAddress()).isLoopback())
            set("discover", "127.0.0.1");
        return setAll("peer");
    }

    StepBuilder& await(const std::string& state)
    {
        return add("await").set("state", state).set("within", textOf("timeout"));
    }

    /// Waits for as many messages as `--count` gives, or else until Ctrl+C.
    StepBuilder& receive()
    {
        if (!m_parser.isSet("count"))
            return add("wait").set("for", "forever");
        m_left = wire::parseUnsigned(textOf("count")).value_or(0);
        return add("await", {"count"})
            .set("state", "received")
            .set("within", m_parser.isSet("timeout") ? textOf("timeout") : "forever");
    }

    Outcome run()
    {
        for (const compose::Step& step : m_steps)
            m_scenario.steps.push_back(std::make_shared<compose::Step>(step));
        const auto show = [this](const std::string& line) {
            if (m_left > 0 && !print(line + '\n'))
                platform::interrupt();
            m_left -= m_left > 0 && !nlohmann::json::parse(line).contains("status") ? 1U : 0U;
        };
        return m_checked.and_then([&] { return runScenario(m_scenario, m_parser, 0, show); })
            .and_then([](const RunResult& ran) -> Outcome {
                // The user did not write these steps, so a step number would not help.
                if (const std::string& error = ran.status.error; !error.empty())
                    return failure("{}", error.substr(error.starts_with("step ") ? error.find(": ") + 2 : 0));
                if (const compose::Outcome* failed = ran.status.failure())
                    complain(failed->text);
                return ran.status.failure() ? checkFailed : done;
            });
    }

    std::string textOf(const char* option) const { return m_parser.value(option).toStdString(); }

private:
    const QCommandLineParser& m_parser;
    Result<> m_checked;
    compose::Scenario m_scenario;
    std::deque<compose::Step> m_steps;
    compose::Step* m_step = nullptr;
    u64 m_left = UINT64_MAX;
};

void declarePublish(QCommandLineParser& parser)
{
    declareCommon(parser, "10s");
    declareTopic(parser);
    parser.addOptions({{"value", "The sample, as a JSON object.", "json"},
                       {"payload", "The sample as bytes, with its encapsulation header. Use this or --value.", "hex"},
                       {"count", "The number of samples, or forever.", "number", "1"},
                       {"period", "The time from one sample to the next.", "time", "100ms"}});
}

Outcome publish(const QCommandLineParser& parser)
{
    StepBuilder steps(parser, {"interface", "topic", "type", parser.isSet("payload") ? "payload" : "value"});
    steps.addParticipant().add("writer", {"topic", "type"}).setAll("qos").await("matched");
    return steps.add("publish", {"payload"}).setValue().repeat().await("acknowledged").run();
}

void declareEcho(QCommandLineParser& parser)
{
    declareCommon(parser, "forever");
    declareTopic(parser);
    parser.addOption({"count", "End after this number of samples.", "number"});
}

Outcome echo(const QCommandLineParser& parser)
{
    return StepBuilder(parser, {"interface", "topic"})
        .addParticipant()
        .add("reader", {"topic", "type"})
        .set("follow_writers", "true")
        .setAll("qos")
        .await("matched")
        .receive()
        .run();
}

void declareCall(QCommandLineParser& parser)
{
    declareCommon(parser, "5s");
    declareService(parser);
    parser.addOptions({{"method", "The method's id or name.", "method"},
                       {"payload", "The request's bytes.", "hex"},
                       {"value", "The request's arguments, as a JSON object. Use this or --payload.", "json"},
                       {"fire-and-forget", "Do not wait for an answer."}});
}

Outcome call(const QCommandLineParser& parser)
{
    StepBuilder steps(parser, {"interface", "service", "method"});
    steps.add("someip_client", {"service", "instance"})
        .setAll("peer")
        .add("call", {"method", "payload"})
        .setValue()
        .set("within", steps.textOf("timeout"));
    return steps.set("fire_and_forget", parser.isSet("fire-and-forget") ? "true" : "").run();
}

void declareSubscribe(QCommandLineParser& parser)
{
    declareCommon(parser, "10s");
    declareService(parser);
    parser.addOptions({{"eventgroup", "The eventgroup's id or name.", "eventgroup"},
                       {"count", "End after this number of events.", "number"}});
}

Outcome subscribe(const QCommandLineParser& parser)
{
    StepBuilder steps(parser, {"interface", "service", "eventgroup"});
    return steps.add("someip_client", {"service", "instance"})
        .setAll("peer")
        .add("subscribe", {"eventgroup"})
        .await("subscribed")
        .receive()
        .run();
}

} // namespace

const Command publishCommand{"publish", "Publish DDS samples to the readers of a topic.", declarePublish, publish};
const Command echoCommand{"echo", "Print the DDS samples of a topic.", declareEcho, echo};
const Command callCommand{"call", "Call a SOME/IP method, and print its answer.", declareCall, call};
const Command subscribeCommand{"subscribe", "Print the events of a SOME/IP eventgroup.", declareSubscribe, subscribe};

} // namespace reprowire::cli
