// publish, echo, call and subscribe: each is a short scenario.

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

void declareCommon(QCommandLineParser& parser, const char* patience)
{
    parser.addOptions(
        {{{"i", "interface"}, "The interface to be on.", "interface"},
         {"types", "Definitions: a file or a folder.", "path"},
         {"timeout", "Give up, with status 1, after waiting this long.", "time", patience},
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
    parser.addOptions(
        {{"service", "The service's id or name.", "service"}, {"instance", "The instance id; by default any.", "id"}});
}

/// Makes steps of options, and keeps the first mistake.
class Script {
public:
    Script(const QCommandLineParser& parser, std::initializer_list<const char*> needed) : m_parser(parser)
    {
        for (const char* option : needed) {
            if (m_sound && !parser.isSet(option))
                m_sound = failure("give --{}", option);
        }
        if (m_sound && !parser.positionalArguments().isEmpty())
            m_sound = failure("\"{}\" is no option", printable(parser.positionalArguments().front().toStdString()));
        m_sound = m_sound.and_then([&] { return Input::loadedDefinitionsOf(parser); })
                      .map([&](index::LoadedDefinitionsPtr loadedDefinitions) {
                          m_scenario.loadedDefinitions = std::move(loadedDefinitions);
                      });
    }

    /// With the options that are named as its settings are.
    Script& add(std::string_view action, std::initializer_list<const char*> options = {})
    {
        m_step = &m_steps.emplace_back(compose::Step{.action = &compose::actionNamed(action)});
        for (const char* option : options) {
            if (m_parser.isSet(option))
                set(option, textOf(option));
        }
        return *this;
    }

    Script& set(std::string_view key, const std::string& text)
    {
        const compose::Setting* setting = m_step->action->setting(key);
        std::vector<std::string_view> keys;
        for (const compose::Setting& one : m_step->action->settings)
            keys.push_back(one.key);
        m_sound = m_sound.and_then([&]() -> Result<> {
            if (!setting)
                return failure("there is no setting \"{}\"; give one of {}", printable(key), joined(keys, ", "));
            return withSetting(m_step->settings, *setting, text)
                .map([&](yaml::Item settings) { m_step->settings = std::move(settings); })
                .map_error([&](const std::string& error) { return fmt::format("{}: {}", key, error); });
        });
        return *this;
    }

    Script& setAll(const char* option)
    {
        for (const QString& assignment : m_parser.values(option))
            set(assignment.section(u'=', 0, 0).trimmed().toStdString(),
                assignment.section(u'=', 1).trimmed().toStdString());
        return *this;
    }

    Script& setValue()
    {
        const auto value = nlohmann::ordered_json::parse(textOf("value"), nullptr, false);
        if (m_parser.isSet("value") && value.is_object())
            m_step->settings.add("value", peers::itemOf(value));
        else if (m_parser.isSet("value") && m_sound)
            m_sound = failure(R"(--value takes a JSON object, as in {{"speed": 30}})");
        return *this;
    }

    Script& repeat()
    {
        m_sound = m_sound.and_then([&] { return compose::parseTimes(textOf("count")); }).and_then([&](u64 times) {
            return compose::parsePause(textOf("period")).map([&](Nanoseconds every) {
                m_step->repeat = {times, every};
            });
        });
        return *this;
    }

    /// Real stacks use no multicast on loopback.
    Script& addParticipant()
    {
        add("participant", {"domain"}).set("name", "reprowire");
        if (transmit::addressOf(textOf("interface")).value_or(net::IpAddress()).isLoopback())
            set("discover", "127.0.0.1");
        return setAll("peer");
    }

    Script& await(const std::string& state)
    {
        return add("await").set("state", state).set("within", textOf("timeout"));
    }

    /// Prints what is received, up to `--count` of it or until Ctrl+C.
    Script& receive()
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
        return m_sound.and_then([&] { return runScenario(m_scenario, m_parser, 0, show); })
            .and_then([](const Ran& ran) -> Outcome {
                // The steps are ours, so their numbers would mean nothing.
                if (const std::string& error = ran.status.error; !error.empty())
                    return failure("{}", error.substr(error.starts_with("step ") ? error.find(": ") + 2 : 0));
                if (const transmit::Transmitter::Outcome* failed = ran.status.failure())
                    complain(failed->text);
                return ran.status.failure() ? checkFailed : done;
            });
    }

    std::string textOf(const char* option) const { return m_parser.value(option).toStdString(); }

private:
    const QCommandLineParser& m_parser;
    Result<> m_sound;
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
                       {"payload", "Or its bytes, from the encapsulation header on.", "hex"},
                       {"count", "How many samples, or forever.", "number", "1"},
                       {"period", "From one to the next.", "time", "100ms"}});
}

Outcome publish(const QCommandLineParser& parser)
{
    Script script(parser, {"interface", "topic", "type", parser.isSet("payload") ? "payload" : "value"});
    script.addParticipant().add("writer", {"topic", "type"}).setAll("qos").await("matched");
    return script.add("publish", {"payload"}).setValue().repeat().await("acknowledged").run();
}

void declareEcho(QCommandLineParser& parser)
{
    declareCommon(parser, "forever");
    declareTopic(parser);
    parser.addOption({"count", "End after so many samples.", "number"});
}

Outcome echo(const QCommandLineParser& parser)
{
    return Script(parser, {"interface", "topic"})
        .addParticipant()
        .add("reader", {"topic", "type"})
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
                       {"value", "Or its arguments, as a JSON object.", "json"},
                       {"fire-and-forget", "Await no answer."}});
}

Outcome call(const QCommandLineParser& parser)
{
    Script script(parser, {"interface", "service", "method"});
    script.add("someip_client", {"service", "instance"})
        .setAll("peer")
        .add("call", {"method", "payload"})
        .setValue()
        .set("within", script.textOf("timeout"));
    return script.set("fire_and_forget", parser.isSet("fire-and-forget") ? "true" : "").run();
}

void declareSubscribe(QCommandLineParser& parser)
{
    declareCommon(parser, "10s");
    declareService(parser);
    parser.addOptions({{"eventgroup", "The eventgroup's id or name.", "eventgroup"},
                       {"count", "End after so many events.", "number"}});
}

Outcome subscribe(const QCommandLineParser& parser)
{
    Script script(parser, {"interface", "service", "eventgroup"});
    return script.add("someip_client", {"service", "instance"})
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
