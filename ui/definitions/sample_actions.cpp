#include "ui/definitions/sample_actions.h"

#include "core/compose/samples.h"
#include "core/util/text.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/definitions/type_dialog.h"
#include "ui/document/document.h"
#include "ui/document/protocol_actions.h"

#include <QAction>

namespace reprowire::ui {

SampleActions::SampleActions(Document& document, QWidget* window)
    : QObject(window),
      m_document(document),
      m_window(window),
      m_bind(makeAction(window, tr("Bind a DDS T&ype…"), {}, [this] { bind(); })),
      m_compose(makeAction(window, tr("Compose a Sa&mple"), {}, [this] {
          if (const std::optional<session::SampleSource> chosen = source(); chosen && chosen->type)
              composeSample(*chosen->type, chosen->writer);
          else
              Q_EMIT failed(tr(
                  "The type of the samples is not known. Add the IDL or ROS 2 files that define it, or bind a type."));
      }))
{
    for (QAction* action : actions())
        restrictToProtocol(*action, index::Protocol::Rtps, document);
    const auto enable = [this] {
        const bool found = source().has_value();
        for (QAction* action : actions())
            action->setEnabled(found);
    };
    enable();
    connect(&document, &Document::selectionChanged, this, enable);
    connect(&document, &Document::systemSelectionChanged, this, enable);
}

std::optional<session::SampleSource> SampleActions::source() const
{

    if (!m_document.isOpen())
        return std::nullopt;
    return session::SampleSource::at(m_document.snapshot(),
                                     m_document.systemSelection().recordIn(*m_document.analysisResult()),
                                     m_document.selected());
}

void SampleActions::composeSample(const rtps::SampleType& type, const std::optional<rtps::Guid>& writer)
{
    const rtps::DiscoveryDatabase none;
    const auto discoveryDatabase = m_document.snapshot().discoveryDatabase;
    if (const Result<compose::Scenario> scenario = compose::SampleFormats(m_document.options().names->loadedDefinitions,
                                                                          discoveryDatabase ? *discoveryDatabase : none)
                                                       .newSample(type, writer))
        Q_EMIT composed(tr("New %1").arg(toQt(printable(type.name))), *scenario);
    else
        Q_EMIT failed(sentence(scenario.error()));
}

void SampleActions::bind()
{
    const std::optional<session::SampleSource> chosen = source();
    if (!chosen)
        return;
    const rtps::SampleTypes known = session::knownTypes(m_document.snapshot());
    askType(tr("Bind a DDS Type"),
            tr("The samples of %1 are decoded with this type. If you leave it empty, the announced type is used.")
                .arg(toQt(printable(chosen->bindable))),
            known, chosen->type ? chosen->type->name : "", m_window, [&](const std::string& name) {
                index::DecodeSettings names = *m_document.options().names;
                return names.bind(chosen->bindable + '=' + name)
                    .and_then(
                        [&] { return name.empty() ? Result<>() : session::checkType(m_document.snapshot(), name); })
                    .map([&] { m_document.setBindings(names.bindings); });
            });
}

} // namespace reprowire::ui
