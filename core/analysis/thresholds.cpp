#include "core/analysis/thresholds.h"

#include "core/util/language.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/value_text.h"

namespace reprowire::analysis {

std::span<const Threshold> allThresholds()
{
    static constexpr auto table = std::to_array<Threshold>({
        {"reader_stall", translatable("A DDS reader is stalled if it makes no progress for"), &Thresholds::readerStall},
        {"clock_step", translatable("A clock has stepped if its timestamps jump by"), &Thresholds::clockStep},
        {"late_response", translatable("A SOME/IP answer is late after"), &Thresholds::lateResponse},
        {"answer_wait", translatable("A request is unanswered if the capture goes on for"), &Thresholds::answerWait},
        {"ack_wait", translatable("A Subscribe is unanswered if an Offer follows it after at least"),
         &Thresholds::ackWait},
        {"stall_cycles", translatable("A cyclic event has stalled if it skips this many cycles"),
         &Thresholds::stallCycles, false},
        {"shortest_stall", translatable("A pause of a cyclic event is not a stall if it is shorter than"),
         &Thresholds::shortestStall},
    });
    return table;
}

std::string Threshold::textOf(const Thresholds& thresholds) const
{
    const i64 amount = thresholds.*value;
    if (!isDuration)
        return std::to_string(amount);
    return amount % second == 0 ? fmt::format("{}s", amount / second)
                                : fmt::format("{}ms", static_cast<double>(amount) / millisecond);
}

Result<> Thresholds::set(std::string_view assignment)
{
    constexpr i64 largest = 86'400 * second;
    const std::size_t equals = assignment.find('=');
    std::vector<std::string_view> names;
    for (const Threshold& threshold : allThresholds()) {
        names.push_back(threshold.name);
        if (equals == std::string_view::npos ||
            !equalIgnoringCase(trimmed(assignment.substr(0, equals)), threshold.name))
            continue;
        const std::string_view text = trimmed(assignment.substr(equals + 1));
        const Result<i64> amount =
            threshold.isDuration ? parseDuration(text)
                                 : wire::parseUnsigned(text, 1'000'000).map([](u64 n) { return static_cast<i64>(n); });
        if (!amount)
            return failure("{}: {}", threshold.name, amount.error());
        if (*amount <= 0 || *amount > largest)
            return threshold.isDuration ? failure("{} must be above 0 and at most 24 h", threshold.name)
                                        : failure("{} must be above 0", threshold.name);
        this->*threshold.value = *amount;
        return {};
    }
    return failure("\"{}\" is not a threshold such as late_response=500ms; the names are {}", printable(assignment),
                   joined(names, ", "));
}

} // namespace reprowire::analysis
