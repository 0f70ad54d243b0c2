#pragma once

#include "core/compose/actions.h"
#include "core/compose/draft.h"
#include "core/net/address.h"
#include "core/wire/variation.h"

#include <set>

namespace reprowire::compose {

struct CapturedHeaders;

/// How a large payload or packet is split into TP segments, DATA_FRAG submessages or IP fragments.
struct Split {
    /// The payload bytes in each piece. 0 means that the message is not split.
    u32 size = 0;
    /// The pieces to send, counted from 1, as in "1,3,3,2,5-last". If it is empty, all pieces are sent in order.
    std::string pieces{};
    Nanoseconds gap = 0;

    /// The indices, from 0, of the pieces to send when the message has `count` pieces.
    Result<std::vector<std::size_t>> chosen(std::size_t count) const;
    bool operator==(const Split&) const = default;
};

struct Repeat {
    static constexpr u64 forever = 0;

    u64 times = 1;
    /// The time from the start of one repetition to the start of the next. 0 means as fast as possible.
    Nanoseconds every = 0;
    bool operator==(const Repeat&) const = default;
};

/// A socket or a raw interface, through which a scenario sends messages and receives the answers.
struct Link {
    enum class Kind : u8 { Udp, TcpClient, TcpServer, Raw };
    static constexpr std::string_view defaultName = "main";

    std::string name{defaultName};
    Kind kind = Kind::Udp;
    /// The destination, or the listening address of a TCP server. `address` and `from` may hold `${variables}`.
    std::string address = "127.0.0.1:30509";
    /// The source: a port, or an address and a port. If it is empty, the system chooses.
    std::string from{};
    /// If it is empty, the routing table chooses the interface.
    std::string interface {
    };
    /// 0 means the system's default.
    u8 ttl = 0;
    /// Over TCP, a magic cookie goes before each SOME/IP message.
    bool cookies = false;
    /// The headers and the IP fragmentation apply only to raw Ethernet.
    Draft headers = Draft::initial(Format::Headers);
    Split fragments{};
    /// The flow that the messages had in a capture. The window suggests it, but never sends there unless the user asks.
    std::optional<net::Flow> captured{};

    bool operator==(const Link& other) const;
};

struct Step {
    /// The keys of a scenario file, or the translated labels of the window's forms.
    enum class Wording : u8 { Keys, Labels };

    std::string comment{};
    /// The name of a link, or else of a peer.
    std::string via{Link::defaultName};
    /// The pause after the previous step.
    Nanoseconds after = 0;
    Repeat repeat{};
    Split split{};
    Draft message{};
    /// Null for a `send` step. Every other step has `settings` instead of a link and a message.
    const Action* action = nullptr;
    yaml::Item settings{};
    /// If the message comes from a capture, a raw link starts from these headers. They are not saved.
    std::shared_ptr<const CapturedHeaders> capturedHeaders{};

    bool startsTest() const { return action && action->traits.startsTest; }
    /// One line of printable text.
    std::string summary(Wording wording = Wording::Keys) const;
};

/// The result of one step.
struct Outcome {
    bool passed = true;
    /// Already escaped with `printable`.
    std::string text{};
    /// The step has not passed, but it only states what its test needs. So the test is skipped.
    bool skips = false;
    /// The wall time at which the step ended; 0 for a fault.
    Nanoseconds time = 0;
    /// The run goes on, but the text says what the step could not do.
    bool warns = false;
};

/// A list of steps: messages to send, with their times and links, and actions of simulated peers. Copies of a scenario
/// share their steps, so that undo is cheap.
struct Scenario {
    static constexpr std::size_t mostSteps = 100'000;

    std::string comment{};
    wire::Variables variables{};
    std::vector<Link> links{};
    std::vector<std::shared_ptr<const Step>> steps{};
    /// How often the whole list of steps runs.
    Repeat repeat{};
    /// All pauses are divided by this factor.
    double speed = 1;
    /// The definition files that the typed payloads need.
    std::vector<std::string> types{};
    /// The contents of those files, for peers and expectations. May be null.
    std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions{};
    /// The line of each step and each link, if the scenario has just been read from a file.
    std::vector<int> stepLines{};
    std::vector<int> linkLines{};
    /// If the steps are a part of a larger scenario: their numbers there, counted from 1.
    std::vector<std::size_t> stepNumbers{};

    /// Whether that is the value of a variable which the user must still give.
    static bool isUnset(std::string_view value);

    const Link* link(std::string_view name) const;
    /// The names of the peers that the steps start.
    std::vector<std::string> peerNames() const;
    /// Whether any step is not a `send` step.
    bool hasActions() const;
    bool hasTests() const;
    /// Whether a step would do the same in both scenarios, because they have the same variables and links.
    bool hasSameSettings(const Scenario& other) const { return variables == other.variables && links == other.links; }
    /// The variables that a step's `keep` setting fills.
    std::set<std::string> keptVariables() const;
    /// Names a step in a message: "line 12" if the scenario has just been read from a file, and otherwise "step 3".
    std::string placeOf(std::size_t step) const;
    /// Appends a step that is not a `send` step.
    void add(std::string_view action, yaml::Item settings);
    /// Declares the variables that a step's `keep` setting fills. They start as "00", which is both a number and a
    /// byte. The variables of a test's `with` setting start as unset.
    void declareKept(const Step& step);
    /// Adds the link and returns its name. A number is appended to the name if another link has it already.
    std::string add(Link link);
    /// Inserts the steps of another scenario. Its links are added too, except those whose name is already in use.
    void insert(std::size_t place, const Scenario& more);
    /// Removes the chosen steps, and the links that no remaining step uses.
    void remove(const std::vector<bool>& chosen);
    /// Checks that each field that uses a variable can parse the variable's value.
    Result<> checkVariables() const;
    /// Replaces each `${name}` with the variable's value.
    Result<std::string> expand(std::string_view text) const;
    /// Sets a variable from "NAME=VALUE".
    Result<> set(std::string_view assignment);
};

/// These functions parse what a user types in a scenario file or in a form.
Result<Nanoseconds> parsePause(std::string_view text);
/// Accepts a number from 1, or "forever".
Result<u64> parseTimes(std::string_view text);
Result<double> parseSpeed(std::string_view text);

} // namespace reprowire::compose
