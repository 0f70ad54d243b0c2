#include "ui/compose/link_bar.h"

#include "core/transmit/route.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"
#include "ui/common/text.h"
#include "ui/compose/bound_line.h"
#include "ui/compose/composition.h"
#include "ui/compose/timing.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QScopeGuard>

namespace reprowire::ui {

using compose::Link;

LinkBar::LinkBar(Composition& composition)
    : m_composition(composition),
      m_links(new QComboBox),
      m_kind(new QComboBox),
      m_address(new QComboBox),
      m_interface(new QComboBox),
      m_cookies(new QCheckBox(tr("Magic coo&kies")))
{
    m_links->setAccessibleName(tr("Link"));
    m_links->setToolTip(tr("Steps that share a link share its addresses and its connection."));
    m_links->setMinimumContentsLength(12);
    m_links->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_kind->setAccessibleName(tr("Transport"));
    m_kind->addItems({tr("UDP to"), tr("TCP client to"), tr("TCP server at"), tr("Raw Ethernet")});
    m_address->setObjectName("destination");
    m_address->setAccessibleName(tr("Destination"));
    m_address->setEditable(true);
    m_address->setCompleter(nullptr);
    m_address->setInsertPolicy(QComboBox::NoInsert);
    m_address->setMinimumContentsLength(22);
    m_interface->setAccessibleName(tr("Interface to send through"));
    m_interface->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_cookies->setToolTip(tr("Send a magic cookie before each SOME/IP message."));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 6, 8, 0);
    for (QWidget* part : std::initializer_list<QWidget*>{plainLabel(tr("Link")), m_links, m_kind, m_address,
                                                         plainLabel(tr("through")), m_interface})
        row->addWidget(part);
    m_ofSockets.append(new BoundLine(
        composition, *row, {tr("from"), tr("Source port, or address and port"), tr("any port"), 18},
        [this] { return shownLink().from; },
        [this](const std::string& text) {
            m_composition.changeLink(tr("Change the Source"), [&](Link& link) { link.from = text; });
            return Result<>();
        }));
    m_ofSockets.append(new BoundLine(
        composition, *row, {tr("TTL"), tr("Time to live"), tr("usual"), 5},
        [this] { return shownLink().ttl ? std::to_string(shownLink().ttl) : ""; },
        [this](const std::string& text) {
            return wire::parseUnsigned(text.empty() ? "0" : text, UINT8_MAX).map([this](u64 ttl) {
                m_composition.changeLink(tr("Change the TTL"), [&](Link& link) { link.ttl = static_cast<u8>(ttl); });
            });
        }));
    m_ofRaw = addSplitLines(
        composition, *row, tr("IP fragments of"), tr("IP fragments"), [this] { return shownLink().fragments; },
        [this](const compose::Split& split) {
            m_composition.changeLink(tr("Change the Fragments"), [&](Link& link) { link.fragments = split; });
        });
    row->addWidget(m_cookies);
    row->addStretch();
    connectChoices();
    display();
}

void LinkBar::connectChoices()
{
    connect(m_links, &QComboBox::activated, this, &LinkBar::chooseLink);
    connect(m_kind, &QComboBox::activated, this, [this](int kind) { setKind(static_cast<Link::Kind>(kind)); });
    connect(m_address->lineEdit(), &QLineEdit::editingFinished, this, &LinkBar::takeAddress);
    connect(&m_composition, &Composition::typingEnds, this, &LinkBar::takeAddress);
    connect(m_address, &QComboBox::activated, this, &LinkBar::takeAddress);
    connect(m_interface, &QComboBox::activated, this, [this] {
        m_composition.changeLink(tr("Change the Interface"), [this](Link& link) {
            link.interface = m_interface->currentData().toString().toStdString();
        });
    });
    connect(m_cookies, &QCheckBox::clicked, this, [this](bool on) {
        m_composition.changeLink(tr("Change Cookies"), [on](Link& link) { link.cookies = on; });
    });
    connect(&m_composition, &Composition::changed, this, &LinkBar::display);
    connect(&m_composition, &Composition::selected, this, &LinkBar::display);
}

Link LinkBar::shownLink() const
{
    return m_composition.link() ? *m_composition.link() : Link();
}

void LinkBar::display()
{
    const Link link = shownLink();
    const compose::Step* step = m_composition.step();
    setHidden(!step || step->action);
    // For a moment the parts of all kinds of link are visible. A layout for that would widen the window.
    layout()->setEnabled(false);
    const auto layOut = qScopeGuard([this] {
        layout()->setEnabled(true);
        layout()->invalidate();
    });
    // A message that a peer sends has no link of its own.
    const QList<QWidget*> parts = findChildren<QWidget*>(QString(), Qt::FindDirectChildrenOnly);
    for (QWidget* part : parts)
        part->setVisible(part == parts.front() || part == m_links || m_composition.link());
    m_links->clear();
    for (const Link& one : m_composition.scenario().links)
        m_links->addItem(toQt(printable(one.name)));
    m_links->addItem(tr("New link"));
    m_links->setCurrentText(toQt(printable(link.name)));
    for (const std::string& peer : m_composition.scenario().peerNames()) {
        m_links->addItem(tr("As %1").arg(toQt(printable(peer))), toQt(peer));
        if (step && !m_composition.link() && equalIgnoringCase(peer, step->via))
            m_links->setCurrentIndex(m_links->count() - 1);
    }
    m_kind->setCurrentIndex(static_cast<int>(link.kind));
    m_address->clear();
    m_address->addItem(toQt(link.address));
    // The addresses in a capture belong to real devices, so the list offers them but never selects them.
    if (link.captured && link.captured->destination.text() != link.address)
        m_address->addItem(toQt(link.captured->destination.text()));
    if (link.address.ends_with(":30490") || link.address.ends_with(":7410"))
        m_address->addItem(link.address.ends_with(":7410") ? "239.255.0.1:7400" : "224.244.224.245:30490");
    listInterfaces(link);
    if (!m_composition.link())
        return;
    const bool raw = link.kind == Link::Kind::Raw;
    m_address->setVisible(!raw);
    m_cookies->setVisible(!raw && link.kind != Link::Kind::Udp);
    m_cookies->setChecked(link.cookies);
    for (BoundLine* line : m_ofSockets + m_ofRaw)
        line->setShown(m_ofRaw.contains(line) == raw);
    m_ofSockets.front()->setShown(!raw && link.kind != Link::Kind::TcpServer);
    m_ofSockets.front()->setToolTip(
        link.captured
            ? tr("The captured message came from %1. Some stacks accept messages only from the port that they expect.")
                  .arg(toQt(link.captured->source.text()))
            : m_ofSockets.front()->accessibleName());
}

void LinkBar::listInterfaces(const Link& link)
{
    m_interface->clear();
    m_interface->addItem(link.kind == Link::Kind::Raw ? tr("choose an interface") : tr("the routed interface"));
    for (const std::string& name : transmit::usableInterfaces())
        m_interface->addItem(toQt(name), toQt(name));
    if (!link.interface.empty() && m_interface->findData(toQt(link.interface)) < 0)
        m_interface->addItem(toQt(printable(link.interface)), toQt(link.interface));
    m_interface->setCurrentIndex(std::max(m_interface->findData(toQt(link.interface)), 0));
}

void LinkBar::chooseLink(int row)
{
    const std::size_t current = m_composition.current();
    m_composition.change(tr("Change the Link"), [&](compose::Scenario& scenario) {
        auto step = std::make_shared<compose::Step>(*scenario.steps[current]);
        step->via = row < std::ssize(scenario.links)   ? scenario.links[static_cast<std::size_t>(row)].name
                    : row > std::ssize(scenario.links) ? m_links->itemData(row).toString().toStdString()
                                                       : scenario.add(shownLink());
        scenario.steps[current] = step;
    });
}

void LinkBar::setKind(Link::Kind kind)
{
    if (kind == Link::Kind::Raw && m_composition.link() && m_composition.link()->kind != kind)
        m_composition.change(tr("Change the Transport"), [this](compose::Scenario& scenario) {
            transmit::switchToRaw(scenario, m_composition.current());
        });
    else
        m_composition.changeLink(tr("Change the Transport"), [&](Link& link) { link.kind = kind; });
}

void LinkBar::takeAddress()
{
    const std::string typed = m_address->currentText().trimmed().toStdString();
    if (m_composition.link() && typed != m_composition.link()->address)
        m_composition.changeLink(tr("Change the Destination"), [&](Link& link) { link.address = typed; });
}

} // namespace reprowire::ui
