#pragma once

#include "core/views/ros_samples.h"

#include <QImage>
#include <QWidget>

namespace reprowire::ui {

struct Picture {
    /// Any thread may call this. If the image cannot be shown, the caption says why.
    static Picture of(const Result<views::RosImage>& image);

    QImage image;
    QString caption;
};

/// Shows a picture as large as it fits, with its caption below.
class PictureView final : public QWidget {
    Q_OBJECT
public:
    PictureView();

    /// Without a picture, the view is hidden.
    void setPicture(const std::optional<Picture>& picture);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Picture m_picture;
};

} // namespace reprowire::ui
