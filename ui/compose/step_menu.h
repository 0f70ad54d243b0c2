#pragma once

#include "core/compose/scenario.h"
#include "core/index/catalog.h"

#include <QMenu>

namespace reprowire::ui {

/// Offers all that a new step can start from: templates, peers and checks, examples, and the loaded definitions.
class StepMenu final : public QMenu {
    Q_OBJECT
public:
    explicit StepMenu(QWidget* window);

    void setCatalog(index::CatalogPtr catalog);
    void chooseDefined(someip::Catalog::Entry entry, someip::MessageType type);

Q_SIGNALS:
    void chosen(const QString& title, const compose::Scenario& steps);
    void exampleChosen(const compose::Scenario& example);
    void sampleChosen(std::shared_ptr<const rtps::SampleType> type);

private:
    void offerTemplates();
    void offerActions();
    void askSample();

    index::CatalogPtr m_catalog;
    QMenu* m_defined = nullptr;
};

} // namespace reprowire::ui
