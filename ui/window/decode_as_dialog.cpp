#include "ui/window/decode_as_dialog.h"

#include "core/index/protocol.h"
#include "ui/common/text.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QTableWidget>
#include <QVBoxLayout>

namespace reprowire::ui {

DecodeAsDialog::DecodeAsDialog(const index::DecodeRules& rules, const net::Flow& flow, QWidget* parent)
    : QDialog(parent), m_table(new QTableWidget(0, 3))
{
    setWindowTitle(tr("Decode As"));
    m_table->setHorizontalHeaderLabels({tr("Transport"), tr("Port"), tr("Decode as")});
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(new QLabel(
        tr("Both protocols are recognized on any port. A rule overrides that for traffic from or to one port.")));
    layout->addWidget(m_table);
    layout->addWidget(buttons);

    // SOME/IP has no magic number, so it is the protocol that most often needs a rule.
    const index::DecodeRule suggested{flow.transport, flow.destination.port, index::Protocol::SomeIp};
    for (const index::DecodeRule& rule : rules.empty() ? index::DecodeRules{suggested} : rules)
        addRow(rule);
    connect(buttons->addButton(tr("&Add"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
            [this, suggested] { addRow(suggested); });
    connect(buttons->addButton(tr("&Remove"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this, [this] {
        m_table->removeRow(m_table->currentRow() >= 0 ? m_table->currentRow() : m_table->rowCount() - 1);
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

index::DecodeRules DecodeAsDialog::rules() const
{
    index::DecodeRules found;
    for (int row = 0; row < m_table->rowCount(); ++row) {
        const auto choice = [&](int column) {
            return static_cast<QComboBox*>(m_table->cellWidget(row, column))->currentIndex();
        };
        const int port = static_cast<QSpinBox*>(m_table->cellWidget(row, 1))->value();
        found.push_back({choice(0) == 0 ? net::Transport::Udp : net::Transport::Tcp, static_cast<u16>(port),
                         index::Protocol{static_cast<u8>(choice(2))}});
    }
    return found;
}

void DecodeAsDialog::addRow(const index::DecodeRule& rule)
{
    auto* transport = new QComboBox;
    transport->addItems({"UDP", "TCP"});
    transport->setCurrentIndex(rule.transport == net::Transport::Tcp ? 1 : 0);
    auto* port = new QSpinBox;
    port->setRange(0, UINT16_MAX);
    port->setValue(rule.port);
    auto* protocol = new QComboBox;
    protocol->addItem(tr("Neither"));
    for (const index::ProtocolRecord& record : index::protocolRecords())
        protocol->addItem(toQt(record.name));
    protocol->setCurrentIndex(static_cast<int>(rule.protocol));

    const int row = m_table->rowCount();
    m_table->insertRow(row);
    m_table->setCellWidget(row, 0, transport);
    m_table->setCellWidget(row, 1, port);
    m_table->setCellWidget(row, 2, protocol);
}

} // namespace reprowire::ui
