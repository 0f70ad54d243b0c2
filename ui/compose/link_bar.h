#pragma once

#include "core/compose/scenario.h"

#include <QWidget>

class QCheckBox;
class QComboBox;

namespace reprowire::ui {

class BoundLine;
class Composition;

/// Edits the link of the current step.
class LinkBar final : public QWidget {
    Q_OBJECT
public:
    explicit LinkBar(Composition& composition);

private:
    void connectChoices();
    compose::Link shownLink() const;
    void display();
    void listInterfaces(const compose::Link& link);
    void chooseLink(int row);
    void setKind(compose::Link::Kind kind);
    void takeAddress();

    Composition& m_composition;
    QComboBox* m_links;
    QComboBox* m_kind;
    QComboBox* m_address;
    QComboBox* m_interface;
    QCheckBox* m_cookies;
    QList<BoundLine*> m_ofSockets;
    QList<BoundLine*> m_ofRaw;
};

} // namespace reprowire::ui
