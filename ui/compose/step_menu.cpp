#include "ui/compose/step_menu.h"

#include "core/compose/defined.h"
#include "core/compose/examples.h"
#include "core/compose/samples.h"
#include "core/compose/templates.h"
#include "core/testing/suites.h"
#include "core/types/listing.h"
#include "core/util/text.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/compose/fault_dialog.h"
#include "ui/definitions/type_dialog.h"

namespace reprowire::ui {

StepMenu::StepMenu(QWidget* window) : QMenu(tr("&New Step"), window)
{
    setIcon(ui::icon("add"));
    offerTemplates();
    offerActions();
}

void StepMenu::offerTemplates()
{
    QMenu* group = nullptr;
    for (const compose::Template& example : compose::templates()) {
        if (!group || group->title() != translatedText(example.group))
            group = addMenu(translatedText(example.group));
        group->addAction(translatedText(example.name), this, [this, &example] {
            Q_EMIT chosen(tr("New %1").arg(translatedText(example.name)),
                          compose::scenarioOf(example.step, example.link));
        });
    }
}

void StepMenu::offerActions()
{
    addSection(tr("Peers and checks"));
    QMenu* group = nullptr;
    std::string_view shown;
    for (const compose::Action& action : compose::actions()) {
        if (std::exchange(shown, action.group) != action.group)
            group = addMenu(translatedText(action.group));
        if (action.traits.startsBridge)
            group->addAction(tr("Bridge Two Interfaces…"), this, &StepMenu::chooseBridge);
        group->addAction(translatedText(action.title), this, [this, &action] {
            compose::Scenario one;
            if (action.traits.startsPeer || action.traits.startsBridge)
                addDefinitions(one);
            one.add(action.key, {});
            Q_EMIT chosen(translatedText(action.title), one);
        });
    }
    QMenu* examples = addMenu(tr("&Examples"));
    for (const compose::Scenario& example : compose::examples())
        examples->addAction(translatedText(example.comment), this, [this, &example] { Q_EMIT exampleChosen(example); });
    QMenu* suites = addMenu(tr("Test S&uites"));
    for (const std::string& name : testing::suiteNames()) {
        suites->addAction(toQt(name), this, [this, name] {
            compose::Scenario suite = testing::loadSuite(name, {}).value();
            suite.stepLines.clear();
            Q_EMIT exampleChosen(suite);
        });
    }
    addSeparator();
}

/// The steps of a peer or a bridge may use names from the definitions that the window has loaded.
void StepMenu::addDefinitions(compose::Scenario& scenario) const
{
    if (!m_loadedDefinitions)
        return;
    scenario.types = m_loadedDefinitions->definitions().paths;
    scenario.loadedDefinitions = m_loadedDefinitions;
}

void StepMenu::chooseBridge()
{
    if (std::optional<compose::Scenario> scenario = askBridge(parentWidget())) {
        addDefinitions(*scenario);
        Q_EMIT exampleChosen(*scenario);
    }
}

void StepMenu::setLoadedDefinitions(index::LoadedDefinitionsPtr loadedDefinitions)
{
    m_loadedDefinitions = std::move(loadedDefinitions);
    if (m_defined)
        std::exchange(m_defined, nullptr)->deleteLater();
    if (!m_loadedDefinitions)
        return;
    m_defined = addMenu(tr("From the &Definitions"));
    if (!index::LoadedDefinitions::ddsTypesOf(m_loadedDefinitions)->all().empty())
        m_defined->addAction(tr("DDS &Sample…"), this, &StepMenu::askSample);
    for (const types::Service& service : m_loadedDefinitions->definitions().services) {
        QMenu* menu = m_defined->addMenu(plainCaption(toQt(headingOf(service))));
        const auto fill = [this, menu, &service, kept = m_loadedDefinitions] {
            for (const types::Operation& operation : service.operations) {
                for (const someip::MessageType type : compose::messageTypesOf(operation)) {
                    const QString text = toQt(printable(operation.name)) + ", " +
                                         (type == someip::MessageType::Response ? tr("response")
                                          : type == someip::MessageType::Error  ? tr("error")
                                                                                : toQt(kindName(operation.kind)));
                    menu->addAction(plainCaption(text), this, [this, kept, &service, &operation, type] {
                        chooseDefined({&service, &operation}, type);
                    });
                }
            }
        };
        connect(menu, &QMenu::aboutToShow, menu, fill, Qt::SingleShotConnection);
    }
}

void StepMenu::askSample()
{
    const index::LoadedDefinitionsPtr loadedDefinitions = m_loadedDefinitions;
    const rtps::DdsTypeRegistry* ddsTypes = index::LoadedDefinitions::ddsTypesOf(loadedDefinitions);
    askType(tr("New DDS Sample"), tr("The sample starts with default values."), ddsTypes->all(),
            ddsTypes->all().back()->name, parentWidget(), [&](const std::string& name) {
                return requireTypes(ddsTypes, name).map([&](const rtps::SampleTypes& types) {
                    Q_EMIT sampleChosen(types.front());
                });
            });
}

void StepMenu::chooseDefined(someip::ServiceDefinitions::OperationMatch entry, someip::MessageType type)
{
    Q_EMIT chosen(tr("New %1").arg(toQt(printable(entry.operation->name))),
                  compose::scenarioFor(m_loadedDefinitions, entry, type));
}

} // namespace reprowire::ui
