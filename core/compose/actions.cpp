#include "core/compose/actions.h"

#include "core/compose/scenario.h"
#include "core/filter/filter.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

namespace reprowire::compose {

using enum Setting::Kind;
using Settings = std::vector<Setting>;

namespace {

Setting needed(std::string_view key, Setting::Kind kind, std::string_view help,
               std::vector<std::string_view> words = {})
{
    return {key, kind, "", help, std::move(words), true};
}

Settings operator+(Settings left, const Settings& right)
{
    left.insert(left.end(), right.begin(), right.end());
    return left;
}

const Settings peer{{"peer", Text, "", "The peer's name; by default the latest that can do this"}};

Settings place(std::string_view name)
{
    return {{"name", Text, name, "What later steps call it"},
            {"interface", Text, "lo", "The network interface that it is on"},
            {"address", Text, "", "Its IPv4 address; by default the interface's, and on loopback one of its own"}};
}

const Settings discovery{
    {"sd", Text, "224.244.224.245:30490", "The multicast group and port of service discovery", {"none"}},
    {"ttl", Number, "3", "Seconds for which its entries hold"},
    {"initial_delay", Pause, "10ms", "Before its first message"},
    {"repetitions", Number, "3", "Of the first message, with a delay that doubles"},
    {"repetition_delay", Pause, "30ms", "The first such delay"}};
const Settings content{{"value", Tree, "", "By its definition, as in {speed: 30} or {speed: {count: 1}}"},
                       {"payload", Tree, "", "Or as bytes: hex, or as in {fill: count, size: 3000}"}};
const Settings protection{{"e2e", Tree, "", "Fields of its E2E header, as in {counter: {count: 1}}"}};

const Settings endpoint{
    {"type", Text, "", "The type's name. A reader with none takes that of the first writer"},
    {"keyed", Switch, "", "Whether the topic has a key; by default as its type says"},
    {"reliability",
     Choice,
     "",
     "By default reliable; for a reader with no type, as the writer",
     {"best_effort", "reliable"}},
    {"durability",
     Choice,
     "volatile",
     "Whether late readers get earlier samples",
     {"volatile", "transient_local", "transient", "persistent"}},
    {"history", Number, "all", "How many samples of each instance a writer keeps", {"all"}},
    {"partitions", Text, "", "Names, with commas between them"},
    {"deadline", Pause, "", "The longest pause between samples"},
    {"latency_budget", Pause, "", "The delay that is acceptable"},
    {"liveliness",
     Choice,
     "automatic",
     "Who shows that the writer lives",
     {"automatic", "manual_by_participant", "manual_by_topic"}},
    {"liveliness_lease", Pause, "", "How often that must be"},
    {"ownership", Choice, "", "By default shared; for a reader with no type, as the writer", {"shared", "exclusive"}},
    {"strength", Number, "", "Of an exclusive writer"},
    {"destination_order",
     Choice,
     "by_reception_timestamp",
     "Which time orders samples",
     {"by_reception_timestamp", "by_source_timestamp"}},
    {"representation", Choice, "", "By default as usual for the type; a reader takes both", {"xcdr1", "xcdr2"}},
    {"entity", Number, "", "Its entity id"},
    {"parameters", Tree, "", "More for its announcement, as in [PID_USER_DATA: 0102]"}};

std::vector<Action> serviceActions()
{
    constexpr std::string_view group = "SOME/IP peers";
    const Setting service = needed("service", Text, "Its id, or its name in the definitions");
    return {{"someip_server", group, "Start a server", Action::server, true,
             Settings{service,
                      {"instance", Number, "1", "The instance id"},
                      {"major", Number, "", "The interface version; by default the definition's, or 1"},
                      {"minor", Number, "0", "The minor version"},
                      {"udp", Number, "30509", "Its UDP port", {"none"}},
                      {"tcp", Number, "none", "Its TCP port", {"none"}},
                      {"multicast", Text, "", "A group and port for its events"},
                      {"offer_cycle", Pause, "1s", "Between its Offers"}} +
                 place("server") + discovery},
            {"answer", group, "Answer a method", Action::server, false,
             Settings{needed("method", Text, "Its id or name", {"any"})} + content + protection +
                 Settings{{"echo", Switch, "false", "Answer with the request's payload"},
                          {"error", Text, "", "Answer with an ERROR of this return code"},
                          {"delay", Pause, "0s", "Before the answer"},
                          {"fire_and_forget", Switch, "false", "The method has no answer"}} +
                 peer},
            {"notify", group, "Send an event or a field", Action::server, false,
             Settings{needed("event", Text, "Its id or name"),
                      {"eventgroups", Text, "1", "Ids or names, with commas between them"}} +
                 content + protection +
                 Settings{{"cycle", Pause, "", "Go on sending it at this period"},
                          {"field", Switch, "",
                           "A new subscriber gets the present value; by default as the definition says"},
                          {"getter", Number, "", "The field's method id"},
                          {"setter", Number, "", "The field's method id"}} +
                 peer},
            {"accept", group, "Accept or refuse subscriptions", Action::server, false,
             Settings{needed("eventgroups", Text, "Those that it accepts from now on. At first it accepts all",
                             {"all", "none"})} +
                 peer},
            {"someip_client", group, "Start a client", Action::client, true,
             Settings{
                 service,
                 {"instance", Number, "any", "The instance that it looks for", {"any"}},
                 {"major", Number, "any", "The interface version that it looks for", {"any"}},
                 {"over", Choice, "", "By default UDP; if that is refused, both, and then TCP", {"udp", "tcp", "both"}},
                 {"client_id", Number, "0x1001", "In its requests"},
                 {"port", Number, "0", "Its UDP port; 0 for any"},
                 {"server", Text, "", "An address and port to call with no discovery"}} +
                 place("client") + discovery},
            {"subscribe", group, "Subscribe", Action::client, false,
             Settings{needed("eventgroup", Text, "Its id or name")} + peer},
            {"unsubscribe", group, "Unsubscribe", Action::client, false,
             Settings{needed("eventgroup", Text, "Its id or name")} + peer},
            {"call", group, "Call a method", Action::client, false,
             Settings{needed("method", Text, "Its id or name; of a field, as in: get fan, set fan")} + content +
                 protection +
                 Settings{{"returns", Text, "E_OK", "The return code with which the step passes", {"any", "nothing"}},
                          {"within", Pause, "3s", "For the Offer, and again for the answer"},
                          {"fire_and_forget", Switch, "", "By default as the definition says"}} +
                 peer}};
}

std::vector<Action> ddsActions()
{
    constexpr std::string_view group = "DDS peers";
    const Settings topic{needed("topic", Text, "The topic's name")};
    return {
        {"participant", group, "Start a participant", Action::participant, true,
         place("participant") +
             Settings{{"domain", Number, "0", "The domain id"},
                      {"lease", Pause, "10s", "How long others wait for a sign of it"},
                      {"prefix", Text, "", "Its GUID prefix in hex; by default a new one"},
                      {"group", Text, "239.255.0.1", "The multicast group of discovery", {"none"}},
                      {"discover", Text, "", "Hosts to announce itself to by unicast, with commas between them"},
                      {"fragment_size", Number, "1344", "Larger samples go in DATA_FRAGs"}}},
        {"writer", group, "Add a writer", Action::participant, false, topic + endpoint + peer},
        {"reader", group, "Add a reader", Action::participant, false, topic + endpoint + peer},
        {"publish", group, "Publish a sample", Action::participant, false,
         Settings{{"value", Tree, "", "By its type, as in {speed: 30} or {speed: {count: 1}}"},
                  {"payload", Tree, "", "Or as bytes, from the encapsulation header on"},
                  {"topic", Text, "", "By default that of the latest writer"},
                  {"cycle", Pause, "", "Go on publishing at this period"},
                  {"encapsulation", Text, "", "As in CDR_BE; by default as the writer's representation"},
                  {"status", Choice, "alive", "What becomes of its instance", {"alive", "disposed", "unregistered"}}} +
             peer}};
}

std::vector<Action> faultActions()
{
    constexpr std::string_view group = "Faults";
    return {{"fault", group, "Spoil messages", Action::any, false,
             Settings{{"match", Filter, "", "A display filter for the messages; by default all"},
                      {"skip", Number, "0", "So many of them pass first"},
                      {"count", Number, "1", "So many are spoilt", {"all"}},
                      {"one_in", Number, "1", "Spoil only one in so many, at random"},
                      {"set", Tree, "", "Other values by field name, as in {someip.length: +10}"},
                      {"drop", Switch, "false", "Do not send them"},
                      {"delay", Pause, "0s", "Send them later"},
                      {"copies", Number, "1", "Send each so many times"},
                      {"reorder", Switch, "false", "Send each after the next one that matches"},
                      {"of", Choice, "sent", "Received datagrams can only be dropped", {"sent", "received"}}} +
                 peer},
            {"withhold", group, "Withhold", Action::participant, false,
             Settings{needed("what", Choice, "Of user data, from now on", {"nothing", "acknowledgements", "repairs"})} +
                 peer},
            {"silence", group, "Fall silent", Action::any, false, peer},
            {"mend", group, "End all faults and silence", Action::any, false, peer},
            {"reboot", group, "Reboot", Action::any, false, peer},
            {"leave", group, "Say goodbye", Action::any, false, peer}};
}

std::vector<Action> checkActions()
{
    constexpr std::string_view group = "Checks and flow";
    return {{"wait", group, "Wait", Action::none, false, {needed("for", Pause, "How long", {"forever"})}},
            {"await", group, "Await a peer's state", Action::any, false,
             Settings{needed("state", Choice,
                             "A client is offered, subscribed or refused; a server is subscribed or called; a "
                             "participant has discovered, matched or acknowledged",
                             {"offered", "subscribed", "refused", "called", "discovered", "matched", "acknowledged",
                              "received"}),
                      {"count", Number, "1", "Of subscriptions, calls, partners or messages"},
                      {"within", Pause, "5s", "Or the step fails", {"forever"}}} +
                 peer},
            {"expect",
             group,
             "Expect a message",
             Action::none,
             false,
             {needed("filter", Filter, "A display filter"),
              {"within", Pause, "1s", "Or the step fails"},
              {"count", Number, "1", "Of messages"},
              {"absent", Switch, "false", "The step fails if one comes"},
              {"keep", Tree, "", "Variables to set from its fields, as in {id: someip.sessionid}"}}},
            {"repeat",
             group,
             "Repeat steps",
             Action::none,
             false,
             {needed("last", Number, "So many steps before this one"),
              {"rounds", Number, "2", "With the one that is over", {"forever"}}}}};
}

} // namespace

Result<> Setting::check(const yaml::Item& value) const
{
    const auto fine = [](const auto&) {};
    if (kind == Tree)
        return {};
    if (value.kind != yaml::Item::Kind::Text)
        return failure("give one value here");
    const std::string& text = value.text;
    if (text.find("${") != std::string::npos || yaml::parseChoice(text, words))
        return {};
    switch (kind) {
    case Number: return wire::parseUnsigned(text, UINT32_MAX).map(fine);
    case Pause: return parsePause(text).map(fine);
    case Switch: return yaml::parseSwitch(text).map(fine);
    case Choice: return yaml::parseChoice(text, words).map(fine);
    case Filter: {
        // A reader may fetch the type that has the member.
        const filter::Checked<filter::Filter> compiled = filter::Filter::compile(text);
        const bool mayCome = !compiled && text.compare(std::min(compiled.error().begin, text.size()), 6, "value.") == 0;
        return compiled || mayCome ? Result<>() : failure("{}", compiled.error().text);
    }
    default: return {};
    }
}

const Setting* Action::setting(std::string_view name) const
{
    const auto found = std::find_if(settings.begin(), settings.end(),
                                    [&](const Setting& one) { return equalIgnoringCase(one.key, name); });
    return found == settings.end() ? nullptr : &*found;
}

const std::vector<Action>& actions()
{
    static const std::vector<Action> all = [] {
        std::vector<Action> list;
        for (const std::vector<Action>& part : {serviceActions(), ddsActions(), faultActions(), checkActions()})
            list.insert(list.end(), part.begin(), part.end());
        return list;
    }();
    return all;
}

const Action& actionNamed(std::string_view key)
{
    const auto found =
        std::find_if(actions().begin(), actions().end(), [&](const Action& one) { return one.key == key; });
    return actions().at(static_cast<std::size_t>(found - actions().begin()));
}

const yaml::Item* valueIn(const yaml::Item& settings, std::string_view key)
{
    const auto found = std::find_if(settings.children.begin(), settings.children.end(),
                                    [&](const yaml::Item& one) { return one.key == key; });
    return found == settings.children.end() ? nullptr : &*found;
}

std::string lineOf(const yaml::Item& value)
{
    return value.kind == yaml::Item::Kind::Text ? value.text : yaml::writeLine(value);
}

Result<yaml::Item> withSetting(yaml::Item settings, const Setting& setting, std::string_view text)
{
    const bool isTree = setting.kind == Tree && (text.starts_with('{') || text.starts_with('['));
    return (isTree ? yaml::parse(text) : yaml::Item::of(std::string(text))).and_then([&](yaml::Item value) {
        return (text.empty() ? Result<>() : setting.check(value)).map([&] {
            std::erase_if(settings.children, [&](const yaml::Item& one) { return one.key == setting.key; });
            if (!text.empty())
                settings.add(std::string(setting.key), std::move(value));
            return std::move(settings);
        });
    });
}

} // namespace reprowire::compose
