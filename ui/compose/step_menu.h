#pragma once

#include "core/compose/scenario.h"
#include "core/index/loaded_definitions.h"

#include <QMenu>

namespace reprowire::ui {

/// Offers all that a new step can start from: templates, peers and checks, examples, and the loaded definitions.
class StepMenu final : public QMenu {
    Q_OBJECT
public:
    explicit StepMenu(QWidget* window);

    void setLoadedDefinitions(index::LoadedDefinitionsPtr loadedDefinitions);
    void chooseDefined(someip::ServiceDefinitions::OperationMatch entry, someip::MessageType type);

Q_SIGNALS:
    void chosen(const QString& title, const compose::Scenario& steps);
    void exampleChosen(const compose::Scenario& example);
    void sampleChosen(std::shared_ptr<const rtps::SampleType> type);

private:
    void offerTemplates();
    void offerActions();
    void addDefinitions(compose::Scenario& scenario) const;
    void chooseBridge();
    void askSample();

    index::LoadedDefinitionsPtr m_loadedDefinitions;
    QMenu* m_defined = nullptr;
};

} // namespace reprowire::ui
