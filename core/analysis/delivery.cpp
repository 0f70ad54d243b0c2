#include "core/analysis/delivery.h"

#include "core/someip/discovery.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include <fmt/args.h>

namespace reprowire::analysis {

namespace {

struct StepText {
    std::string_view name;
    std::string_view title;
};

/// In the order of `Step`.
constexpr auto stepTexts = std::to_array<StepText>({
    {"announce", translatable("Both participants announce themselves")},
    {"participant_discovery", translatable("Each participant hears the other")},
    {"endpoint_discovery", translatable("Each learns the other's endpoint")},
    {"match", translatable("The writer and the reader match")},
    {"send", translatable("The writer sends to the reader's address")},
    {"acknowledge", translatable("The reader acknowledges the samples")},
    {"reply", translatable("The server replies to each request")},
    {"offer", translatable("The service is offered")},
    {"offer_heard", translatable("The client hears the Offer")},
    {"subscribe", translatable("The client subscribes")},
    {"subscribe_ack", translatable("The client gets a SubscribeAck")},
    {"events", translatable("Events go to the client's endpoint")},
    {"continuity", translatable("The events go on without loss")},
    {"renewal", translatable("The client renews its subscription")},
    {"request", translatable("The request goes to the offered endpoint")},
    {"response", translatable("One answer comes back in time")},
    {"network", translatable("The network accepts the messages")},
    {"accept", translatable("Nothing makes the receiver discard them")},
});
static_assert(stepTexts.size() == static_cast<std::size_t>(Step::Accept) + 1);

struct DoubtText {
    const char* reason;
    const char* wording;
};

/// In the order of `Doubt`.
constexpr auto doubtTexts = std::to_array<DoubtText>({
    {translatable("the capture lacks some of the messages"),
     translatable("The capture lacks these messages. It may have started later, or at a point that they do not pass.")},
    {translatable("the capture may miss one direction"),
     translatable("The capture has no unicast in this direction, so it may miss these messages.")},
    {translatable("both ends are on one host"),
     translatable("Both ends are on one host, so they may use shared memory or another interface.")},
    {translatable("messages are encrypted or cut off"),
     translatable("Messages are encrypted, vendor-specific or cut off, so the capture cannot show this.")},
    {translatable("no reaction was due yet"),
     translatable("No reaction was due before the capture ended or one of the two left.")},
    {translatable("no writer is known"),
     translatable("The capture has no writer of this topic while the reader exists.")},
    {translatable("nothing was sent"),
     translatable("{provider} has sent nothing for {consumer}. That is normal if it has nothing new to send.")},
    {translatable("best-effort readers do not acknowledge"),
     translatable("The reader sends no acknowledgements, so only its application knows what has arrived.")},
    {translatable("fire-and-forget calls have no answer"),
     translatable("A fire-and-forget call has no answer, so only the server knows whether it has arrived.")},
    {translatable("the client does not use the service"),
     translatable("{consumer} neither subscribes nor calls, so nothing shows whether it has heard an Offer.")},
    {translatable("the capture is an extract"),
     translatable("The capture is an extract, and these messages may have been left out.")},
    {translatable("they span several runs"),
     translatable("The merged files are several runs, and this step spans the change from one to the next.")},
    {translatable("a finding casts doubt on it"), ""},
    {translatable("an earlier step fails"), translatable("This is not judged, because an earlier step fails.")},
});
static_assert(doubtTexts.size() == static_cast<std::size_t>(Doubt::NotReached) + 1);

std::string nameOf(const Party& party, const DisplayNames& names)
{
    if (const auto* endpoint = std::get_if<const EndpointRecord*>(&party))
        return names.owner(**endpoint);
    if (const auto* host = std::get_if<net::IpAddress>(&party))
        return names.host(*host);
    return participantOf(party) ? names.participant(*participantOf(party)) : "";
}

std::string keyOfParty(const Party& party)
{
    if (const auto* host = std::get_if<net::IpAddress>(&party))
        return host->text();
    return participantOf(party) ? participantOf(party)->prefix.text() : "";
}

} // namespace

std::string_view verdictName(Verdict verdict)
{
    constexpr std::array names{translatable("ok"), translatable("failed"), translatable("unknown")};
    return names.at(static_cast<std::size_t>(verdict));
}

std::string_view stepName(Step step)
{
    return stepTexts.at(static_cast<std::size_t>(step)).name;
}

std::string_view stepTitle(Step step)
{
    return translated(stepTexts.at(static_cast<std::size_t>(step)).title);
}

std::string_view reasonFor(Doubt doubt)
{
    return translated(doubtTexts.at(static_cast<std::size_t>(doubt)).reason);
}

DeliveryStep DeliveryStep::ok(const char* wording, std::vector<RowId> rows, u64 count)
{
    return {.state = Verdict::Ok, .wording = wording, .count = count, .rows = std::move(rows)};
}

DeliveryStep DeliveryStep::proof(const char* wording, std::vector<RowId> rows, u64 count)
{
    return {.state = Verdict::Ok, .isProof = true, .wording = wording, .count = count, .rows = std::move(rows)};
}

DeliveryStep DeliveryStep::failed(Role blamed, const char* wording, const Evidence& evidence)
{
    return {.state = Verdict::Failed,
            .blamed = blamed,
            .wording = wording,
            .count = evidence.count,
            .period = evidence.periods.empty() ? Period() : evidence.span(),
            .rows = evidence.rows};
}

DeliveryStep DeliveryStep::unknown(Doubt doubt, std::vector<RowId> rows)
{
    return {.doubt = doubt, .wording = doubtTexts.at(static_cast<std::size_t>(doubt)).wording, .rows = std::move(rows)};
}

DeliveryStep DeliveryStep::at(const TransportEndpoint& endpoint) &&
{
    place = endpoint;
    return std::move(*this);
}

DeliveryStep DeliveryStep::citing(RowId row) &&
{
    rows.push_back(row);
    return std::move(*this);
}

DeliveryStep DeliveryStep::withRule() &&
{
    hasRule = true;
    return std::move(*this);
}

const ParticipantRecord* participantOf(const Party& party)
{
    if (const auto* endpoint = std::get_if<const EndpointRecord*>(&party))
        return (*endpoint)->participant;
    const auto* participant = std::get_if<const ParticipantRecord*>(&party);
    return participant ? *participant : nullptr;
}

std::vector<net::IpAddress> addressesOf(const Party& party)
{
    if (const auto* host = std::get_if<net::IpAddress>(&party))
        return {*host};
    return participantOf(party) ? participantOf(party)->addresses : std::vector<net::IpAddress>();
}

void Delivery::add(Step step, DeliveryStep result)
{
    if (verdict() == Verdict::Failed && !result.isProof && !result.hasRule)
        result = DeliveryStep::unknown(Doubt::NotReached);
    for (DeliveryStep& earlier : steps) {
        if (result.isProof && earlier.state == Verdict::Unknown) {
            earlier.state = Verdict::Ok;
            earlier.wording = translatable("The capture does not show this step, but a later step proves it.");
        }
    }
    result.step = step;
    std::ranges::sort(result.rows);
    result.rows.erase(std::unique(result.rows.begin(), result.rows.end()), result.rows.end());
    steps.push_back(std::move(result));
}

Verdict Delivery::verdict() const
{
    const DeliveryStep* decisive = decisiveStep();
    return decisive ? decisive->state : Verdict::Ok;
}

const DeliveryStep* Delivery::decisiveStep() const
{
    for (const Verdict state : {Verdict::Failed, Verdict::Unknown}) {
        if (const auto found = std::ranges::find(steps, state, &DeliveryStep::state); found != steps.end())
            return &*found;
    }
    return nullptr;
}

bool Delivery::isAbout(const FindingSubject& wanted) const
{
    const auto has = [&](auto FindingSubject::*id) { return !(wanted.*id) || wanted.*id == subject.*id; };
    const auto isParty = [&](const Party& party) {
        const ParticipantRecord* participant = participantOf(party);
        if (wanted.participant)
            return participant && participant->prefix == wanted.participant;
        return !wanted.host || std::ranges::count(addressesOf(party), *wanted.host) > 0;
    };
    // The wire does not say which eventgroup has which event, and a Find may be for any instance or server.
    const bool isOfEvent = kind == Kind::Events && wanted.method >= 0x8000;
    const bool isForAnyInstance =
        subject.instance == reprowire::someip::anyInstance || wanted.instance == reprowire::someip::anyInstance;
    return has(&FindingSubject::writer) && has(&FindingSubject::reader) && has(&FindingSubject::topic) &&
           has(&FindingSubject::service) && (has(&FindingSubject::instance) || isForAnyInstance) &&
           (has(&FindingSubject::method) || isOfEvent) && has(&FindingSubject::eventgroup) &&
           has(&FindingSubject::client) && (isParty(provider) || isParty(consumer));
}

std::string Delivery::key() const
{
    return fmt::format("{} from {} to {}", keyOf(record), keyOfParty(provider), keyOfParty(consumer));
}

bool Delivery::hasKey(std::string_view wanted) const
{
    return wanted.ends_with(keyOfParty(consumer)) && key() == wanted;
}

std::string Delivery::title(const DisplayNames& names) const
{
    const std::string from = nameOf(provider, names);
    const std::string to = nameOf(consumer, names);
    switch (kind) {
    case Kind::Samples:
        return recordAs<PairRecord>(record) ? phrase("{} from {} to {}", names.of(record), from, to)
                                            : phrase("{} to {}", names.of(record), to);
    case Kind::Endpoints: return phrase("Discovery between {} and {}", from, to);
    case Kind::Events: return phrase("{} from {} to {}", names.of(record), from, to);
    case Kind::Call: return phrase("{} of {}, called by {}", names.of(record), from, to);
    case Kind::Find: return phrase("{} looks for {}", to, names.of(record));
    case Kind::Connection: break;
    }
    return phrase("{} tries to reach {} on {}", to, names.of(record), from);
}

std::string Delivery::describe(const DeliveryStep& step, const DisplayNames& names) const
{
    const std::string_view wording = step.wording;
    fmt::dynamic_format_arg_store<fmt::format_context> arguments;
    // A large system has many steps, and most of them need only one or two of the values.
    const auto offer = [&](const char* name, const auto& text) {
        if (wording.find(name) != std::string_view::npos)
            arguments.push_back(fmt::arg(name, text()));
    };
    offer("provider", [&] { return nameOf(provider, names); });
    offer("consumer", [&] { return nameOf(consumer, names); });
    offer("count", [&] { return grouped(step.count); });
    offer("times", [&] { return times(step.count); });
    offer("duration", [&] { return durationText(step.period.length()); });
    offer("place", [&] { return step.place.text(); });
    offer("address", [&] { return step.place.endpoint.address.text(); });
    return phraseOf(step.wording, arguments);
}

} // namespace reprowire::analysis
