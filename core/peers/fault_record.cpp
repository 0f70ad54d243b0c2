#include "core/peers/fault_record.h"

#include "core/util/text.h"

namespace reprowire::peers {

namespace {

std::string describeFaultCounts(const FaultRecord& record)
{
    const std::string times = counted(record.fired, "time");
    if (record.fired > 0 && record.missedActivations > 0)
        return phrase("the fault fired {}, but it never fired in {} of its {}", times, record.missedActivations,
                      counted(record.activations, "round"));
    if (record.unsent > 0)
        return phrase("the fault fired {}, and still holds back {}", times, counted(record.unsent, "message"));
    if (record.fired > 0)
        return phrase("the fault fired {}", times);
    if (record.ineffective > 0)
        return phrase("the fault fired 0 times: it chose {}, but that changed nothing on the wire",
                      counted(record.ineffective, "message"));
    if (record.refused > 0)
        return phrase("the fault fired {}", times);
    if (record.matched == 0 && !record.missingField.empty())
        return phrase("the fault fired 0 times: no matching message has the field {}. A value needs its type in types",
                      record.missingField);
    if (record.matched > 0)
        return phrase("the fault fired 0 times: {} matched, but skip, count or one_in let all of them pass",
                      counted(record.matched, "message"));
    if (record.examined > 0)
        return phrase("the fault fired 0 times: it examined {}, and none matched", counted(record.examined, "message"));
    return phrase("the fault fired 0 times: there was no message to apply it to");
}

} // namespace

void FaultRecord::refuse(const std::string& reason)
{
    if (refused++ == 0)
        refusal = reason;
}

std::string FaultRecord::describe() const
{
    std::string text = describeFaultCounts(*this);
    if (!error.empty())
        return phrase("the fault has ended after it fired {}: {}", counted(fired, "time"), error);
    if (refused > 0)
        text = phrase("{}. It let {} pass unchanged: {}", text, counted(refused, "matching message"), refusal);
    if (undecided > 0)
        text =
            phrase("{}. It could not examine {}, because a fault does not join DATA_FRAGs, TP segments or TCP segments",
                   text, counted(undecided, "piece"));
    if (undiscovered > 0)
        text =
            phrase("{}. The topic of {} was unknown, because the bridge has not seen their discovery; start the nodes "
                   "after the bridge",
                   text, counted(undiscovered, "sample"));
    return text;
}

std::optional<compose::Outcome> FaultRecord::outcome(bool runHasEnded) const
{
    if (!error.empty())
        return compose::Outcome{false, describe()};
    if (fired == 0 && missedActivations == 0 && !runHasEnded)
        return std::nullopt;
    const std::string text = describe();
    if (isOptional || (fired > 0 && missedActivations == 0))
        return compose::Outcome{true, text};
    return compose::Outcome{false, phrase("{}. If that is acceptable, add optional: true", text)};
}

} // namespace reprowire::peers
