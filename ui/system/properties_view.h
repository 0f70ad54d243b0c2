#pragma once

#include <QTextBrowser>

namespace reprowire::ui {

class Document;

/// Shows the properties, figures and QoS of the selected nodes, and the advice for a selected finding.
class PropertiesView final : public QTextBrowser {
    Q_OBJECT
public:
    explicit PropertiesView(const Document& document);

Q_SIGNALS:
    void namingRequested();
    void explanationRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void refresh();
    void follow(const QUrl& link);

    const Document& m_document;
    QString m_shown;
};

} // namespace reprowire::ui
