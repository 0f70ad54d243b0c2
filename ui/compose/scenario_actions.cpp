#include "ui/compose/scenario_actions.h"

#include "core/compose/defined.h"
#include "core/compose/extraction.h"
#include "core/compose/format_record.h"
#include "core/compose/samples.h"
#include "core/compose/scenario_file.h"
#include "core/compose/templates.h"
#include "core/peers/default_sender.h"
#include "core/peers/simulated_server.h"
#include "core/transmit/clock.h"
#include "core/transmit/packet_file.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/compose/composition.h"
#include "ui/compose/scenario_dialogs.h"
#include "ui/compose/step_menu.h"
#include "ui/definitions/type_dialog.h"

#include <QFileDialog>
#include <QToolBar>
#include <QToolButton>

namespace reprowire::ui {

ScenarioActions::ScenarioActions(Composition& composition, QWidget* window)
    : QObject(window),
      m_composition(composition),
      m_window(window),
      m_recovery(composition),
      m_stepMenu(new StepMenu(window)),
      m_paste(makeAction(window, tr("&Paste Hex…"), QKeySequence("Ctrl+Shift+V"), [this] { paste(); })),
      m_open(makeAction(window, tr("&Open Scenario…"), {},
                        [this] {
                            const QString path = QFileDialog::getOpenFileName(
                                m_window, tr("Open a Scenario"), QFileInfo(m_composition.path()).path(),
                                tr("Scenarios (*.yaml *.yml);;All files (*)"));
                            if (!path.isEmpty())
                                open(path);
                        })),
      m_save(makeAction(window, tr("&Save Scenario"), {}, [this] { save(false); }))
{

    m_paste->setIcon(icon("paste"));
    m_open->setIcon(icon("open"));
    m_save->setIcon(icon("save"));
    connect(m_stepMenu, &StepMenu::chosen, this, &ScenarioActions::add);
    connect(m_stepMenu, &StepMenu::exampleChosen, this, &ScenarioActions::start);
    const auto ask = [this](const QString& text, const std::function<std::optional<compose::Scenario>()>& dialog) {
        return makeAction(m_window, text, {}, [this, text, dialog] {
            if (std::optional<compose::Scenario> changed = dialog())
                m_composition.change(QString(text).remove(u'&').remove(u'…'),
                                     [&](compose::Scenario& scenario) { scenario = std::move(*changed); });
        });
    };
    m_others = {
        makeAction(window, tr("Save Scenario &As…"), {}, [this] { save(true); }),
        makeAction(window, tr("&Close Scenario"), {},
                   [this] {
                       if (mayDiscard())
                           m_composition.replace({});
                   }),
        makeAction(window, tr("Edit the Payload by Its &Definition"), {}, [this] { useDefinition(); }),
        makeAction(window, tr("Send to a Simulated Ser&ver"), {}, [this] { addServer(); }),
        makeAction(window, tr("&Write to a Capture…"), {}, [this] { writeCapture(); }),
        ask(tr("&Rewrite Addresses…"), [this] { return askRewrite(m_composition.scenario(), false, m_window); }),
        ask(tr("Note and &Variables…"), [this] { return askProperties(m_composition.scenario(), m_window); })};
    const auto enable = [this] {
        for (QAction* action : m_others + QList{m_save})
            action->setEnabled(m_composition.step() || m_composition.history().count() > 0 ||
                               !m_composition.path().isEmpty());
    };
    connect(&composition, &Composition::changed, this, enable);
    connect(&m_recovery, &Recovery::failed, this, &ScenarioActions::failed);
    enable();
}

bool ScenarioActions::start(const compose::Scenario& scenario)
{
    if (!mayDiscard())
        return false;
    Q_EMIT pageRequested();
    m_composition.replace(scenario);
    // The user has not changed this scenario yet, so closing it must not ask to save.
    m_composition.history().setClean();
    for (std::size_t step = 0; step < scenario.steps.size(); ++step) {
        if (const compose::Action* action = scenario.steps[step]->action;
            action && (action->key == "publish" || action->key == "call" || !scenario.steps[step]->comment.empty())) {
            m_composition.select(step);
            break;
        }
    }
    return true;
}

void ScenarioActions::setLoadedDefinitions(index::LoadedDefinitionsPtr loadedDefinitions)
{
    m_stepMenu->setLoadedDefinitions(loadedDefinitions);
    m_loadedDefinitions = std::move(loadedDefinitions);
}

void ScenarioActions::add(const QString& title, const compose::Scenario& scenario)
{
    Q_EMIT pageRequested();
    m_composition.insert(title,
                         peers::sentThroughPeers(scenario, m_composition.scenario(), m_composition.insertionPlace()));
}

void ScenarioActions::addServer()
{
    if (!finishTyping() || !m_composition.step())
        return;
    compose::Scenario changed = m_composition.scenario();
    const Result<std::size_t> place = peers::sendToSimulatedServer(changed, m_composition.current());
    if (place)
        m_composition.change(
            tr("Send to a Simulated Server"), [&](compose::Scenario& scenario) { scenario = changed; }, *place);
    else
        Q_EMIT failed(sentence(place.error()));
}

void ScenarioActions::useDefinition()
{
    if (!finishTyping())
        return;
    const compose::Draft message = m_composition.step() ? m_composition.step()->message : compose::Draft();
    const index::LoadedDefinitionsPtr loadedDefinitions = m_loadedDefinitions;
    if (message.format() != compose::Format::Rtps || !loadedDefinitions)
        return useMessageFormat(compose::messageFormatFor(message.format(), message.bytes(), loadedDefinitions));
    const rtps::DdsTypeRegistry* ddsTypes = index::LoadedDefinitions::ddsTypesOf(loadedDefinitions);
    askType(tr("Edit the Payload by Its Definition"), tr("A DATA submessage does not name its type, so choose one."),
            ddsTypes->all(), {}, m_window, [&](const std::string& name) {
                return requireTypes(ddsTypes, name).map([&](const rtps::SampleTypes& types) {
                    const rtps::DiscoveryDatabase none;
                    useMessageFormat(compose::SampleFormats(loadedDefinitions, none)
                                         .messageFormatOf(message.bytes(), [&](const rtps::Submessage& data) {
                                             const bool isKey = data.content == rtps::Submessage::Content::Key;
                                             return rtps::entity::isUser(data.writer.entity)
                                                        ? rtps::SampleDecoder::choose(types, data.payload, data.vendor,
                                                                                      isKey)
                                                        : rtps::SampleDecoder();
                                         }));
                });
            });
}

void ScenarioActions::useMessageFormat(const compose::MessageFormat& messageFormat)
{
    const Result<compose::Draft> typed =
        messageFormat.loadedDefinitions ? compose::Draft::decode(messageFormat, m_composition.step()->message.bytes())
                                        : failure("the loaded definitions do not describe this message");
    if (!typed) {
        Q_EMIT failed(sentence(typed.error()));
        return;
    }
    m_composition.change(tr("Use the Definition"), [&](compose::Scenario& scenario) {
        compose::Step step = *m_composition.step();
        step.message = *typed;
        scenario.steps[m_composition.current()] = std::make_shared<compose::Step>(std::move(step));
        scenario.insert(0, {.types = filesOf(messageFormat)});
    });
}

void ScenarioActions::addTo(QMenu& menu)
{
    menu.addMenu(m_stepMenu);
    menu.addAction(m_paste);
    menu.addSeparator();
    menu.addActions({m_open, m_save});
    menu.addActions(m_others);
}

void ScenarioActions::addTo(QToolBar& bar)
{
    bar.addActions({m_stepMenu->menuAction(), m_paste, m_open, m_save});
    static_cast<QToolButton*>(bar.widgetForAction(m_stepMenu->menuAction()))->setPopupMode(QToolButton::InstantPopup);
}

void ScenarioActions::takeShortcuts(bool own)
{
    m_open->setShortcut(own ? QKeySequence(QKeySequence::Open) : QKeySequence());
    m_save->setShortcut(own ? QKeySequence(QKeySequence::Save) : QKeySequence());
}

void ScenarioActions::open(const QString& path)
{
    compose::Scenario scenario;
    const auto load = [&](CancelToken& token) {
        return compose::loadScenario(path.toStdString()).and_then([&](compose::Scenario loaded) {
            scenario = std::move(loaded);
            return token.cancelled ? failure("opening was cancelled") : Result<>();
        });
    };
    if (!mayDiscard() || !await(tr("Opening…"), load))
        return;
    Q_EMIT pageRequested();
    m_composition.replace(std::move(scenario), QFileInfo(path).absoluteFilePath());
}

void ScenarioActions::take(const index::Snapshot& snapshot, std::vector<index::RowId> rows)
{
    if (const std::optional<compose::Scenario> scenario = extracted(snapshot, std::move(rows)))
        add(tr("Take Captured Messages"), compose::onLoopback(*scenario));
}

void ScenarioActions::replay(const index::Snapshot& snapshot, std::vector<index::RowId> rows)
{
    std::optional<compose::Scenario> scenario = extracted(snapshot, std::move(rows));
    if (scenario)
        scenario = askRewrite(*scenario, true, m_window);
    if (!scenario || !mayDiscard())
        return;
    Q_EMIT pageRequested();
    m_composition.replace(std::move(*scenario));
}

bool ScenarioActions::mayDiscard()
{
    return !m_composition.isModified() || askToSave(m_window, tr("The scenario on the Compose page is not saved yet."),
                                                    [this] { return save(false); });
}

std::optional<compose::Scenario> ScenarioActions::extracted(index::Snapshot snapshot, std::vector<index::RowId> rows)
{
    std::optional<compose::Scenario> scenario;
    std::sort(rows.begin(), rows.end());
    await(tr("Reading the messages…"), [&](CancelToken& token) {
        return compose::extract(snapshot, rows, token.cancelled).map([&](compose::Scenario made) {
            scenario = std::move(made);
        });
    });
    return scenario;
}

bool ScenarioActions::await(const QString& text, const Work& work)
{
    const Result<> outcome = waitFor(text, m_window, work);
    if (!outcome)
        Q_EMIT failed(outcome.error().starts_with('/') ? toQt(outcome.error()) : sentence(outcome.error()));
    return outcome.has_value();
}

void ScenarioActions::paste()
{
    const std::optional<compose::Pasted> pasted = askPasted(m_window);
    if (!pasted)
        return;
    const compose::Link usual = compose::templateNamed(compose::recordOf(pasted->message.format()).linkTemplate).link;
    const compose::MessageFormat messageFormat =
        compose::messageFormatFor(pasted->message.format(), pasted->message.bytes(), m_loadedDefinitions);
    const compose::Scenario scenario = compose::scenarioOf(
        {.message = compose::Draft::decode(messageFormat, pasted->message.bytes()).value_or(pasted->message)},
        pasted->flow ? compose::linkAlong(*pasted->flow) : usual);
    add(tr("Paste Hex"), pasted->flow ? compose::onLoopback(scenario) : scenario);
}

bool ScenarioActions::save(bool askName)
{
    if (!finishTyping())
        return false;
    QString path = m_composition.path();
    if (askName || path.isEmpty())
        path = askSavePath(m_window, tr("Save the Scenario"), path.isEmpty() ? "bug.scenario.yaml" : path,
                           tr("Scenarios (*.yaml *.yml)"));
    if (!path.isEmpty() && compose::hasComments(path.toStdString()) &&
        !askToGoOn(
            m_window, tr("Drop the Comments?"),
            tr("%1 has comments that start with #, and saving drops them. To keep that file as it is, cancel and "
               "use Save Scenario As.")
                .arg(path)))
        return false;
    const auto write = [scenario = m_composition.scenario(), to = path.toStdString()](CancelToken& token) {
        return compose::saveScenario(scenario, to, token.cancelled);
    };
    if (path.isEmpty() || !await(tr("Saving…"), write))
        return false;
    m_composition.noteSaved(path);
    Q_EMIT remarked(tr("Saved %1").arg(path));
    return true;
}

void ScenarioActions::writeCapture()
{
    const QString path = askSavePath(m_window, tr("Write the Packets"), "packets.pcapng", tr("pcapng (*.pcapng)"));
    const auto write = [scenario = m_composition.scenario(), to = path.toStdString()](CancelToken& token) {
        return transmit::Schedule::plan(scenario).and_then([&](const std::unique_ptr<transmit::Schedule>& schedule) {
            return transmit::writeCapture(*schedule, transmit::wallNow(), to, token.cancelled).map([](u64) {});
        });
    };
    if (!path.isEmpty() && await(tr("Writing…"), write))
        Q_EMIT remarked(tr("Wrote %1").arg(path));
}

} // namespace reprowire::ui
