#include "ui/compose/timing.h"

#include "core/compose/format_record.h"
#include "core/util/time_text.h"
#include "core/wire/value_text.h"
#include "ui/compose/bound_line.h"
#include "ui/compose/composition.h"

#include <QHBoxLayout>

namespace reprowire::ui {

namespace {

using compose::Repeat;
using compose::Split;
using compose::Step;

std::string pauseText(Nanoseconds pause)
{
    return pause ? exactDurationText(pause) : "";
}

/// Makes the setter for a line that edits one member of a struct.
template <class Whole, class Part, class Parse>
BoundLine::Set setter(const std::function<Whole()>& get, const std::function<void(const Whole&)>& set,
                      Part Whole::*member, Parse parse)
{
    return [=](const std::string& text) {
        return parse(text).map([&](const auto& value) {
            Whole whole = get();
            whole.*member = static_cast<Part>(value);
            set(whole);
        });
    };
}

QList<BoundLine*> addRepeatLines(Composition& composition, QBoxLayout& row, const QString& label, const QString& what,
                                 const std::function<Repeat()>& get, const std::function<void(const Repeat&)>& set)
{
    return {new BoundLine(
                composition, row,
                {label, QObject::tr("How many times to send %1, or the word forever").arg(what), "1", 6},
                [get] { return get().times == Repeat::forever ? "forever" : std::to_string(get().times); },
                setter(get, set, &Repeat::times,
                       [](const std::string& text) { return compose::parseTimes(text.empty() ? "1" : text); })),
            new BoundLine(
                composition, row,
                {QObject::tr("times, every"), QObject::tr("Period of %1, as in 100ms").arg(what), "0s", 6},
                [get] { return pauseText(get().every); }, setter(get, set, &Repeat::every, compose::parsePause))};
}

} // namespace

QList<BoundLine*> addSplitLines(Composition& composition, QBoxLayout& row, const QString& label, const QString& what,
                                const std::function<Split()>& get, const std::function<void(const Split&)>& set)
{
    return {
        new BoundLine(
            composition, row, {label, QObject::tr("Bytes in each of the %1").arg(what), QObject::tr("whole"), 5},
            [get] { return get().size ? std::to_string(get().size) : ""; },
            setter(get, set, &Split::size,
                   [](const std::string& text) { return wire::parseUnsigned(text.empty() ? "0" : text, UINT16_MAX); })),
        new BoundLine(
            composition, row,
            {QObject::tr("bytes, send"), QObject::tr("The %1 to send, as in 1,3,3,2,5-last").arg(what),
             QObject::tr("all pieces"), 11},
            [get] { return get().pieces; },
            setter(get, set, &Split::pieces, [](const std::string& text) { return Result<std::string>(text); })),
        new BoundLine(
            composition, row, {QObject::tr("with gaps of"), QObject::tr("Pause between the %1").arg(what), "0s", 6},
            [get] { return pauseText(get().gap); }, setter(get, set, &Split::gap, compose::parsePause))};
}

QWidget* makeStepTiming(Composition& composition)
{
    auto* widget = new QWidget;
    auto* row = new QHBoxLayout(widget);
    row->setContentsMargins(8, 4, 8, 4);
    const std::function<Step()> step = [&composition] { return *composition.step(); };
    const std::function<void(const Step&)> setStep = [&composition](const Step& changed) {
        composition.changeStep(QObject::tr("Change the Step"), [&](Step& own) { own = changed; });
    };
    new BoundLine(
        composition, *row, {QObject::tr("After"), QObject::tr("Pause after the previous step, as in 100ms"), "0s", 9},
        [&composition] { return pauseText(composition.step()->after); },
        setter(step, setStep, &Step::after, compose::parsePause));
    const QList<BoundLine*> repeating = addRepeatLines(
        composition, *row, QObject::tr("send"), QObject::tr("the message"),
        [&composition] { return composition.step()->repeat; },
        [&composition](const Repeat& repeat) {
            composition.changeStep(QObject::tr("Change the Timing"), [&](Step& own) { own.repeat = repeat; });
        });
    row->addSpacing(16);
    const QList<BoundLine*> splitting = addSplitLines(
        composition, *row, QObject::tr("Split into"), QObject::tr("TP segments or DATA_FRAGs"),
        [&composition] { return composition.step()->split; },
        [&composition](const Split& split) {
            composition.changeStep(QObject::tr("Change the Split"), [&](Step& own) { own.split = split; });
        });
    row->addSpacing(16);
    new BoundLine(
        composition, *row, {QObject::tr("Note"), QObject::tr("Note on the step")},
        [&composition] { return composition.step()->comment; },
        setter(step, setStep, &Step::comment, [](const std::string& text) { return Result<std::string>(text); }));
    const auto showWhatApplies = [=, &composition] {
        const Step* current = composition.step();
        widget->setHidden(!current);
        if (!current)
            return;
        const bool sends = !current->action || current->action->key == "publish" || current->action->key == "call" ||
                           current->action->key == "notify";
        for (BoundLine* line : repeating)
            line->setShown(sends || current->repeat != Repeat());
        const bool splits = !current->action && compose::recordOf(current->message.format()).split;
        for (BoundLine* line : splitting)
            line->setShown(current->split != Split() || (splits && line == splitting.front()));
    };
    QObject::connect(&composition, &Composition::changed, widget, showWhatApplies);
    QObject::connect(&composition, &Composition::selected, widget, showWhatApplies);
    showWhatApplies();
    return widget;
}

QWidget* makeListTiming(Composition& composition)
{
    auto* widget = new QWidget;
    auto* row = new QHBoxLayout(widget);
    row->setContentsMargins(8, 4, 8, 4);
    row->setSpacing(4);
    addRepeatLines(
        composition, *row, QObject::tr("All"), QObject::tr("the whole list"),
        [&composition] { return composition.scenario().repeat; },
        [&composition](const Repeat& repeat) {
            composition.change(QObject::tr("Change the Timing"),
                               [&](compose::Scenario& scenario) { scenario.repeat = repeat; });
        });
    new BoundLine(
        composition, *row,
        {QObject::tr("speed"), QObject::tr("Speed factor: 2 makes every pause half as long"), "1", 3},
        [&composition] { return fmt::format("{}", composition.scenario().speed); },
        [&composition](const std::string& text) {
            return compose::parseSpeed(text.empty() ? "1" : text).map([&](double speed) {
                composition.change(QObject::tr("Change the Speed"),
                                   [&](compose::Scenario& scenario) { scenario.speed = speed; });
            });
        });
    row->addStretch();
    return widget;
}

} // namespace reprowire::ui
