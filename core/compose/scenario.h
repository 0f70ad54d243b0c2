#pragma once

#include "core/compose/actions.h"
#include "core/compose/draft.h"
#include "core/net/address.h"
#include "core/wire/variation.h"

namespace reprowire::compose {

/// How a large payload or packet is taken apart.
struct Split {
    /// Payload bytes in a piece; 0 leaves it whole.
    u32 size = 0;
    /// The pieces to send, counted from 1, as in "1,3,3,2,5-last". Empty for all, in order.
    std::string pieces{};
    Nanoseconds gap = 0;

    /// The indices of the pieces to send, of that many.
    Result<std::vector<std::size_t>> chosen(std::size_t count) const;
    bool operator==(const Split&) const = default;
};

struct Repeat {
    static constexpr u64 forever = 0;

    u64 times = 1;
    /// From start to start; 0 for as fast as possible.
    Nanoseconds every = 0;
    bool operator==(const Repeat&) const = default;
};

/// A way out of this machine, and back.
struct Link {
    enum class Kind : u8 { Udp, TcpClient, TcpServer, Raw };
    static constexpr std::string_view defaultName = "main";

    std::string name{defaultName};
    Kind kind = Kind::Udp;
    /// The destination or, for a server, where it listens. Both addresses may hold `${variables}`.
    std::string address = "127.0.0.1:30509";
    /// A port, or an address and a port; empty lets the system choose.
    std::string from{};
    /// Empty leaves it to the routing table.
    std::string interface {
    };
    /// 0 for the system's default.
    u8 ttl = 0;
    /// Over TCP, a magic cookie goes before each SOME/IP message.
    bool cookies = false;
    /// For raw Ethernet.
    Draft headers = Draft::initial(Format::Headers);
    Split fragments{};
    /// Where its messages went in a capture, to offer but never to choose.
    std::optional<net::Flow> captured{};
};

struct Step {
    std::string comment{};
    /// The name of a link, or else of a peer.
    std::string via{Link::defaultName};
    /// The pause since the step before.
    Nanoseconds after = 0;
    Repeat repeat{};
    Split split{};
    Draft message{};
    /// Null for a `send`. Any other step has settings in place of a link and a message.
    const Action* action = nullptr;
    yaml::Item settings{};

    /// One line of printable text.
    std::string summary() const;
};

/// How a step went.
struct Outcome {
    bool passed = true;
    /// Printable.
    std::string text{};
};

/// Messages with when and where to send them, and what peers do meanwhile. Steps are shared between copies, so that
/// undo is cheap.
struct Scenario {
    static constexpr std::size_t mostSteps = 100'000;

    std::string comment{};
    wire::Variables variables{};
    std::vector<Link> links{};
    std::vector<std::shared_ptr<const Step>> steps{};
    /// Of the whole list.
    Repeat repeat{};
    /// All pauses are divided by this.
    double speed = 1;
    /// The definition files that its typed payloads need.
    std::vector<std::string> types{};
    /// What those define, for its peers and expectations; may be null.
    std::shared_ptr<const index::LoadedDefinitions> loadedDefinitions{};
    /// Where steps and links stand in the file that it was just read from.
    std::vector<int> stepLines{};
    std::vector<int> linkLines{};

    const Link* link(std::string_view name) const;
    /// Of those that its steps start.
    std::vector<std::string> peerNames() const;
    /// It has a step that is no `send`.
    bool needsStage() const;
    /// "line 12" if it has just been read, or else "step 3".
    std::string placeOf(std::size_t step) const;
    /// Appends a step that is no `send`.
    void add(std::string_view action, yaml::Item settings);
    /// Declares the variables that a step keeps, with a value that any field takes.
    void declareKept(const Step& step);
    /// Gives it a name that no other link has, and returns that.
    std::string add(Link link);
    /// Adds the steps of another scenario. Its links are added too, unless one of the same name is here.
    void insert(std::size_t place, const Scenario& more);
    /// Removes the chosen steps, and links that are left without any.
    void remove(const std::vector<bool>& chosen);
    /// Every field that takes a variable can read its value.
    Result<> checkVariables() const;
    /// Replaces each `${name}`.
    Result<std::string> expand(std::string_view text) const;
    /// Takes "NAME=VALUE".
    Result<> set(std::string_view assignment);
};

/// These read what a user types, in a file or a form.
Result<Nanoseconds> parsePause(std::string_view text);
/// A number, or "forever".
Result<u64> parseTimes(std::string_view text);
Result<double> parseSpeed(std::string_view text);

} // namespace reprowire::compose
