#pragma once

#include "core/compose/scenario.h"
#include "core/session/sample_source.h"

#include <QObject>

class QAction;

namespace reprowire::ui {

class Document;

/// The actions on the type of the selected DDS topic, writer or message.
class SampleActions final : public QObject {
    Q_OBJECT
public:
    SampleActions(Document& document, QWidget* window);

    QList<QAction*> actions() const { return {m_bind, m_compose}; }
    void composeSample(const rtps::SampleType& type, const std::optional<rtps::Guid>& writer = {});

Q_SIGNALS:
    void composed(const QString& title, const compose::Scenario& scenario);
    void failed(const QString& message);

private:
    std::optional<session::SampleSource> source() const;
    void bind();

    Document& m_document;
    QWidget* m_window;
    QAction* m_bind;
    QAction* m_compose;
};

} // namespace reprowire::ui
