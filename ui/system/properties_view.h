#pragma once

#include <QTextBrowser>

namespace reprowire::ui {

class Document;

/// The facts, figures and QoS of what is in focus, and what to check about a finding.
class PropertiesView final : public QTextBrowser {
    Q_OBJECT
public:
    explicit PropertiesView(const Document& document);

Q_SIGNALS:
    void namingRequested();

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
