#include "core/compose/actions.h"

#include "core/compose/scenario.h"
#include "core/filter/filter.h"
#include "core/rtps/cdr/encoding.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"

namespace reprowire::compose {

using enum Setting::Kind;
using enum Action::AfterReboot;

namespace {

using SettingList = std::vector<Setting>;

Setting required(std::string_view key, Setting::Kind kind, std::string_view help,
                 std::vector<std::string_view> words = {})
{
    return {key, kind, "", help, std::move(words), true};
}

SettingList operator+(SettingList left, const SettingList& right)
{
    left.insert(left.end(), right.begin(), right.end());
    return left;
}

const SettingList peerSetting{
    {"peer", Text, "", translatable("The name of the peer. The default is the latest peer that supports this step")}};

SettingList hostSettings(std::string_view name)
{
    return {{"name", Text, name, translatable("The name by which later steps refer to this peer")},
            {"interface", Text, "lo", translatable("The network interface that the peer uses")},
            {"address", Text, "",
             translatable("The default is the interface's address; on loopback, each peer gets its own. With a prefix "
                          "length, as in 192.0.2.50/24, the peer is a host of its own")},
            {"mac", Text, "",
             translatable("The MAC address of a host of its own. The default is made from its IP address")},
            {"vlan", Number, "none", translatable("The VLAN id of a host of its own"), {"none"}},
            {"priority", Number, "", translatable("The priority in the VLAN tag, from 0 to 7")},
            {"gateway", Text, "", translatable("The router through which a host of its own reaches other subnets")}};
}

const SettingList discoverySettings{
    {"sd", Text, "224.244.224.245:30490", translatable("The multicast group and port of service discovery"), {"none"}},
    {"ttl", Number, "3", translatable("How many seconds the peer's SD entries stay valid")},
    {"initial_delay", Pause, "10ms", translatable("The delay before the first SD message")},
    {"repetitions", Number, "3",
     translatable("How often the first SD message is repeated. The delay doubles each time")},
    {"repetition_delay", Pause, "30ms", translatable("The delay before the first repetition")}};

const SettingList payloadSettings{
    {"value", Tree, "",
     translatable("The payload as values of its definition, as in {speed: 30} or {speed: {count: 1}}")},
    {"payload", Tree, "", translatable("The payload as bytes, in hex or as in {fill: count, size: 3000}")},
    {"e2e", Tree, "", translatable("Fields of the E2E header, as in {counter: {count: 1}}")}};

const SettingList endpointSettings{
    required("topic", Text, translatable("The name of the topic")),
    {"type", Text, "", translatable("The name of the type. A reader without one uses the type of the first writer")},
    {"keyed", Switch, "", translatable("Whether the topic has a key. The default comes from the type")},
    {"reliability",
     Choice,
     "",
     translatable("The default is reliable. A reader without a type follows the writer"),
     {"best_effort", "reliable"}},
    {"durability",
     Choice,
     "volatile",
     translatable("Whether readers that join late get earlier samples"),
     {"volatile", "transient_local", "transient", "persistent"}},
    {"history", Number, "all", translatable("How many samples of each instance a writer keeps"), {"all"}},
    {"partitions", Text, "", translatable("The names of the partitions, separated by commas")},
    {"deadline", Pause, "", translatable("The longest time allowed between two samples")},
    {"latency_budget", Pause, "", translatable("The acceptable delay from writer to reader")},
    {"liveliness",
     Choice,
     "automatic",
     translatable("How the writer's liveliness is asserted"),
     {"automatic", "manual_by_participant", "manual_by_topic"}},
    {"liveliness_lease", Pause, "", translatable("The longest time allowed between two assertions of liveliness")},
    {"ownership",
     Choice,
     "",
     translatable("The default is shared. A reader without a type follows the writer"),
     {"shared", "exclusive"}},
    {"strength", Number, "", translatable("The ownership strength of an exclusive writer")},
    {"destination_order",
     Choice,
     "by_reception_timestamp",
     translatable("Which timestamp decides the order of samples"),
     {"by_reception_timestamp", "by_source_timestamp"}},
    {"representation",
     Choice,
     "",
     translatable("By default a writer takes what its readers accept. A reader accepts both"),
     {"xcdr1", "xcdr2"}},
    {"entity", Number, "", translatable("The entity id of the endpoint")},
    {"parameters", Tree, "",
     translatable("More parameters for the endpoint's announcement, as in [PID_USER_DATA: 0102]")}};

SettingList writerSettings()
{
    std::vector<std::string_view> dialects;
    for (const rtps::cdr::Dialect& dialect : rtps::cdr::dialects())
        dialects.push_back(dialect.name);
    return {
        {"dialect", Choice, "",
         translatable("The CDR dialect of the samples. By default each reader gets the dialect of its stack"),
         dialects},
        {"type_information", Switch, "",
         translatable(
             "Whether the writer describes its type. By default it does, unless a reader has another description")}};
}

std::vector<Action> serviceActions()
{
    constexpr std::string_view group = translatable("SOME/IP peers");
    const Setting service = required("service", Text, translatable("The service's id, or its name in the definitions"));
    const Setting eventgroup = required("eventgroup", Text, translatable("The eventgroup's id or name"));
    return {
        {"someip_server",
         &RunSteps::startServer,
         group,
         translatable("Start a server"),
         SettingList{
             service,
             {"instance", Number, "1", translatable("The instance id")},
             {"major", Number, "", translatable("The interface version. The default is the definition's, or 1")},
             {"minor", Number, "0", translatable("The minor version")},
             {"udp", Number, "30509", translatable("The server's UDP port"), {"none"}},
             {"tcp", Number, "none", translatable("The server's TCP port"), {"none"}},
             {"multicast", Text, "", translatable("The multicast group and port to which events are sent")},
             {"offer_cycle", Pause, "1s", translatable("The time between two cyclic Offers")}} +
             hostSettings("server") + discoverySettings,
         {.startsPeer = true}},
        {"answer",
         &ServerSteps::answer,
         group,
         translatable("Answer a method"),
         SettingList{required("method", Text, translatable("The method's id or name"), {"any"})} + payloadSettings +
             SettingList{{"echo", Switch, "false", translatable("Answer with the request's payload")},
                         {"error", Text, "", translatable("Answer with an ERROR that has this return code")},
                         {"delay", Pause, "0s", translatable("The delay before the answer")},
                         {"fire_and_forget", Switch, "false", translatable("The method has no answer")}} +
             peerSetting,
         {.afterReboot = Restore}},
        {"notify",
         &ServerSteps::notify,
         group,
         translatable("Send an event or a field"),
         SettingList{required("event", Text, translatable("The event's id or name")),
                     {"eventgroups", Text, "",
                      translatable("The ids or names of the event's eventgroups, separated by commas. The default is "
                                   "what the definitions say, or else 1")}} +
             payloadSettings +
             SettingList{
                 {"cycle", Pause, "", translatable("Keep sending the event with this period")},
                 {"field", Switch, "",
                  translatable(
                      "Whether a new subscriber gets the current value. The default comes from the definition")},
                 {"getter", Number, "", translatable("The method id of the field's getter")},
                 {"setter", Number, "", translatable("The method id of the field's setter")}} +
             peerSetting,
         {.afterReboot = Restore}},
        {"accept",
         &ServerSteps::accept,
         group,
         translatable("Accept or refuse subscriptions"),
         SettingList{required(
             "eventgroups", Text,
             translatable("The eventgroups that clients may subscribe to from now on. A new server accepts all"),
             {"all", "none"})} +
             peerSetting,
         {.afterReboot = Restore}},
        {"someip_client",
         &RunSteps::startClient,
         group,
         translatable("Start a client"),
         SettingList{
             service,
             {"instance", Number, "any", translatable("The instance that the client looks for"), {"any"}},
             {"major", Number, "any", translatable("The interface version that the client looks for"), {"any"}},
             {"over",
              Choice,
              "",
              translatable("The transport. By default the client tries UDP, then both, then TCP"),
              {"udp", "tcp", "both"}},
             {"client_id", Number, "0x1001", translatable("The client id in requests")},
             {"port", Number, "0", translatable("The client's UDP port. With 0, the system chooses one")},
             {"server", Text, "", translatable("The address and port of a server to call without service discovery")}} +
             hostSettings("client") + discoverySettings,
         {.startsPeer = true}},
        {"subscribe",
         &ClientSteps::subscribe,
         group,
         translatable("Subscribe"),
         SettingList{eventgroup} + peerSetting,
         {.afterReboot = Restore}},
        {"unsubscribe",
         &ClientSteps::unsubscribe,
         group,
         translatable("Unsubscribe"),
         SettingList{eventgroup} + peerSetting,
         {.afterReboot = Restore}},
        {"call",
         &ClientSteps::call,
         group,
         translatable("Call a method"),
         SettingList{
             required("method", Text,
                      translatable("The method's id or name. For a field named fan, write: get fan, or: set fan"))} +
             payloadSettings +
             SettingList{{"returns",
                          Text,
                          "E_OK",
                          translatable("The return code with which the step passes"),
                          {"any", "nothing"}},
                         {"within", Pause, "3s",
                          translatable("How long to wait for the Offer, and then how long for the answer")},
                         {"fire_and_forget", Switch, "",
                          translatable("Whether the method has no answer. The default comes from the definition")}} +
             peerSetting,
         {.isCheck = true}}};
}

std::vector<Action> ddsActions()
{
    constexpr std::string_view group = translatable("DDS peers");
    return {{"participant",
             &RunSteps::startParticipant,
             group,
             translatable("Start a participant"),
             hostSettings("participant") +
                 SettingList{
                     {"domain", Number, "0", translatable("The domain id")},
                     {"lease", Pause, "10s",
                      translatable("The lease duration, after which others treat a silent participant as gone")},
                     {"prefix", Text, "", translatable("The GUID prefix in hex. The default is a random one")},
                     {"group", Text, "239.255.0.1", translatable("The multicast group of discovery"), {"none"}},
                     {"discover", Text, "",
                      translatable("Hosts that get the participant's announcement by unicast, separated by commas")},
                     {"only", Text, "",
                      translatable("An IP address or a GUID prefix. The participant ignores all other participants")},
                     {"fetch_types", Switch, "false",
                      translatable("Ask for the type of every endpoint that others announce, by TypeLookup")},
                     {"fragment_size", Number, "1344",
                      translatable("Samples with more bytes than this are sent as DATA_FRAGs")}},
             {.startsPeer = true}},
            {"writer",
             &ParticipantSteps::addWriter,
             group,
             translatable("Add a writer"),
             endpointSettings + writerSettings() + peerSetting,
             {.afterReboot = RestoreInPlace}},
            {"reader",
             &ParticipantSteps::addReader,
             group,
             translatable("Add a reader"),
             endpointSettings +
                 SettingList{{"follow_writers", Switch, "false",
                              translatable("Choose the policies that are not set so that all writers match, and get "
                                           "their latched samples")}} +
                 peerSetting,
             {.afterReboot = RestoreInPlace}},
            {"publish",
             &ParticipantSteps::publish,
             group,
             translatable("Publish a sample"),
             SettingList{
                 {"value", Tree, "",
                  translatable("The sample as values of its type, as in {speed: 30} or {speed: {count: 1}}")},
                 {"payload", Tree, "", translatable("The sample as bytes, starting with the encapsulation header")},
                 {"topic", Text, "", translatable("The topic to publish on. The default is that of the latest writer")},
                 {"cycle", Pause, "", translatable("Keep publishing with this period")},
                 {"encapsulation", Text, "",
                  translatable("The encapsulation, such as CDR_BE. The default follows the writer's representation")},
                 {"status",
                  Choice,
                  "alive",
                  translatable("The state of the instance after this sample"),
                  {"alive", "disposed", "unregistered"}}} +
                 peerSetting,
             {.afterReboot = RestoreIfCyclic}}};
}

const Setting bridgeSide{
    "from", Text, "",
    translatable("On a bridge: only what arrives on this interface is affected. The default is both directions")};
const Setting optionalFault{"optional", Switch, "false",
                            translatable("Let the step pass even if it never affects a message")};

std::vector<Action> bridgeActions()
{
    constexpr std::string_view group = translatable("Bridge");
    return {
        {"bridge",
         &RunSteps::startBridge,
         group,
         translatable("Start a bridge"),
         {required("between", Tree, translatable("The two interfaces, as in [eth0, eth1]")),
          {"name", Text, "bridge", translatable("The name by which the setting peer of a fault refers to the bridge")},
          {"allow_loss", Switch, "false",
           translatable("Let the step pass even if the bridge loses frames that no fault has named")}},
         {.startsBridge = true}},
        {"cut",
         &RunSteps::cut,
         group,
         translatable("Cut the link"),
         {required("for", Pause, translatable("How long the bridge forwards nothing. The next step starts at once"),
                   {"forever"}),
          bridgeSide, optionalFault},
         {.isFault = true}}};
}

std::vector<Action> faultActions()
{
    constexpr std::string_view group = translatable("Faults");
    const SettingList peerAndOptional = peerSetting + SettingList{optionalFault};
    return {
        {"fault",
         &HostSteps::injectFault,
         group,
         translatable("Inject a fault"),
         SettingList{
             {"match", Filter, "",
              translatable("A display filter that selects the messages. By default all messages match")},
             {"skip", Number, "0", translatable("How many matching messages pass unchanged before the fault starts")},
             {"count", Number, "1", translatable("How many messages the fault is applied to"), {"all"}},
             {"one_in", Number, "1",
              translatable("With 10, the fault is applied to one matching message in ten, at random")},
             {"set", Tree, "", translatable("New values for fields, as in {someip.length: +10}")},
             {"drop", Switch, "false", translatable("Drop the messages")},
             {"delay", Pause, "0s", translatable("Send the messages this much later")},
             {"copies", Number, "1", translatable("Send each message this many times")},
             {"reorder", Switch, "false",
              translatable("Hold each message back until the next matching one has been sent")},
             {"of",
              Choice,
              "sent",
              translatable("Whether the fault applies to sent or to received messages. Received datagrams can be "
                           "dropped or changed"),
              {"sent", "received"}},
             bridgeSide,
             {"reset", Switch, "false", translatable("On a bridge: reset the TCP connection in place of the message")},
             {"whole_datagram", Switch, "false",
              translatable("On a bridge: also affect the other messages that share the datagram")},
             {"update_crc", Switch, "",
              translatable(
                  "Whether the E2E CRC follows a change. By default it does for a peer, but not on a bridge")}} +
             peerAndOptional,
         {.isFault = true, .appliesToBridge = true}},
        {"withhold",
         &ParticipantSteps::withhold,
         group,
         translatable("Withhold acknowledgements or repairs"),
         SettingList{required("what", Choice, translatable("What the participant stops sending for user data"),
                              {"nothing", "acknowledgements", "repairs", "everything"})} +
             peerAndOptional,
         {.isFault = true}},
        {"silence",
         &HostSteps::silence,
         group,
         translatable("Stop sending and receiving"),
         peerAndOptional,
         {.isFault = true}},
        {"clear_faults",
         &HostSteps::clearFaults,
         group,
         translatable("Clear all faults"),
         peerSetting,
         {.appliesToBridge = true, .formerKey = "mend"}},
        {"reboot", &HostSteps::reboot, group, translatable("Reboot"), peerSetting},
        {"leave", &HostSteps::leave, group, translatable("Leave the network"), peerSetting}};
}

std::vector<Action> checkActions()
{
    constexpr std::string_view group = translatable("Checks and flow");
    const Setting orSkip{"or_skip", Text, "",
                         translatable("A reason. If the step does not pass, its test is then skipped and not failed")};
    return {
        {"test",
         &RunSteps::startTest,
         group,
         translatable("Start a test"),
         {required("name", Text, translatable("The name of the test, which has all steps up to the next test")),
          {"purpose", Text, "", translatable("What the test shows, for the report")},
          {"rule", Text, "", translatable("The rule of a specification that the test checks")},
          {"with", Tree, "", translatable("Values of variables, with one run for each, as in {code: [2, 3]}")},
          {"skip_because", Text, "", translatable("A reason to skip the test")}},
         {.startsTest = true, .isPassive = true}},
        {"wait",
         &RunSteps::wait,
         group,
         translatable("Wait"),
         {required("for", Pause, translatable("How long to wait, as in 2s"), {"forever"})},
         {.isPassive = true}},
        {"await",
         &RunSteps::await,
         group,
         translatable("Await a peer's state"),
         SettingList{
             required(
                 "state", Choice,
                 translatable("For a client: offered, subscribed or refused. For a server: subscribed or called. For a "
                              "participant: discovered, matched or acknowledged. For any peer: received"),
                 {"offered", "subscribed", "refused", "called", "discovered", "matched", "acknowledged", "received"}),
             {"count", Number, "1",
              translatable("How many subscriptions, calls, matched endpoints or messages are needed")},
             {"within",
              Pause,
              "5s",
              translatable("The step fails if the state is not reached within this time"),
              {"forever"}},
             {"keep", Tree, "", translatable("Variables to set from what the peer knows, as in {version: major}")},
             orSkip} +
             peerSetting,
         {.isCheck = true, .isPassive = true}},
        {"expect",
         &RunSteps::expect,
         group,
         translatable("Expect a message"),
         {required("filter", Filter, translatable("A display filter that the message must match")),
          {"within", Pause, "1s", translatable("How long to wait for the message")},
          {"count", Number, "1", translatable("How many messages must match")},
          {"at_most", Number, "", translatable("How many messages may match. The step then waits for the whole time")},
          {"not_before", Pause, "0s",
           translatable(
               "The step fails if a message comes earlier after its cause. With absent, earlier messages are allowed")},
          {"must", Tree, "",
           translatable("A filter that each matching message must also pass. A list accepts any one of its filters, or "
                        "nothing")},
          {"increments", Text, "",
           translatable("A field that must count up by 1 from each matching message to the next")},
          {"absent", Switch, "false", translatable("Reverse the check: the step fails if a message matches")},
          {"from",
           Text,
           "any",
           translatable(
               "Which messages count: any (also our own), received, outside (not sent by this run), device, or those "
               "of the named peer or link"),
           {"any", "received", "outside", "device"}},
          {"keep", Tree, "", translatable("Variables to set from the message's fields, as in {id: someip.sessionid}")},
          orSkip},
         {.isCheck = true, .isPassive = true, .readsTraffic = true}},
        {"check",
         &RunSteps::checkRequirements,
         group,
         translatable("Check requirements"),
         {{"requirements",
           Tree,
           "",
           translatable("A file of requirements, or a list as in such a file"),
           {},
           true,
           true},
          {"for", Pause, "0s", translatable("How long to wait before all traffic of the run or the test is checked")}},
         {.isCheck = true, .isPassive = true, .readsTraffic = true}},
        {"repeat",
         &RunSteps::repeat,
         group,
         translatable("Repeat steps"),
         {required("last", Number, translatable("How many of the steps before this one are repeated")),
          {"rounds",
           Number,
           "2",
           translatable("How often those steps run in total, including the first time"),
           {"forever"}}},
         {.isPassive = true, .loops = true}}};
}

} // namespace

Result<> Setting::check(const yaml::Item& value) const
{
    const auto fine = [](const auto&) {};
    if (kind == Tree)
        return {};
    if (value.kind != yaml::Item::Kind::Text)
        return failure("this setting takes a single value, not a list or a map");
    const std::string& text = value.text;
    if (text.find("${") != std::string::npos || yaml::parseChoice(text, words))
        return {};
    switch (kind) {
    case Number: return wire::parseUnsigned(text, UINT32_MAX).map(fine);
    case Pause: return parsePause(text).map(fine);
    case Switch: return yaml::parseSwitch(text).map(fine);
    case Choice: return yaml::parseChoice(text, words).map(fine);
    case Filter: {
        // A `value.` field may belong to a type that a reader fetches during the run.
        const filter::Checked<filter::Filter> compiled =
            filter::Filter::compile(text, filter::KnownMembers::unrestricted());
        return compiled ? Result<>() : failure("{}", compiled.error().text);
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
        for (const std::vector<Action>& part :
             {serviceActions(), ddsActions(), bridgeActions(), faultActions(), checkActions()})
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
