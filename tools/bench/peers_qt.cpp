#include "peers_qt.h"

#include <QImage>
#include <QPainter>
#include <cmath>
#include <vector>

namespace {

/* They last as long as the process: a painter must not outlive its image. */
QImage *screen;
QPainter *painter;
std::vector<QImage> originals, tiles, baked, tinted;

QImage &slot(std::vector<QImage> &all, int index) {
    if (all.size() <= size_t(index)) all.resize(size_t(index) + 1);
    return all[size_t(index)];
}

QImage copy_of(const uint32_t *pixels, int width, int height) {
    auto bytes = reinterpret_cast<const uchar *>(pixels);
    return QImage(bytes, width, height, QImage::Format_ARGB32_Premultiplied).copy();
}

/* An opaque picture in the screen's own format is one that Qt can simply copy. */
QImage fastest_form(const QImage &image, bool solid) {
    return solid ? image.convertToFormat(screen->format()) : image;
}

const QImage &tinted_tile(int copy, int tile, uint32_t tint) {
    QImage &image = slot(tinted, copy);
    if (!image.isNull()) return image;

    image = originals[size_t(tile)].copy();
    auto pixel = reinterpret_cast<QRgb *>(image.bits());
    for (QRgb *end = pixel + image.width() * image.height(); pixel < end; pixel++)
        *pixel = qPremultiply(
            qRgba(qRed(*pixel) * qRed(tint) / 255, qGreen(*pixel) * qGreen(tint) / 255,
                  qBlue(*pixel) * qBlue(tint) / 255, qAlpha(*pixel) * qAlpha(tint) / 255));
    image = fastest_form(image, !tiles[size_t(tile)].hasAlphaChannel() && qAlpha(tint) == 255);
    return image;
}

} // namespace

void qt_open(void *pixels, int width, int height, int pitch, bool rgb565) {
    screen = new QImage(static_cast<uchar *>(pixels), width, height, pitch,
                        rgb565 ? QImage::Format_RGB16 : QImage::Format_RGB32);
    painter = new QPainter(screen);
}

void qt_set_tile(int tile, const uint32_t *pixels, int side, bool solid) {
    slot(originals, tile) = copy_of(pixels, side, side);
    slot(tiles, tile) = fastest_form(originals[size_t(tile)], solid);
}

void qt_set_baked(int layer, const uint32_t *pixels, int width, int height, bool solid) {
    slot(baked, layer) = fastest_form(copy_of(pixels, width, height), solid);
}

void qt_put_tile(int tile, int x, int y, uint32_t) {
    painter->drawImage(QPointF(x, y), tiles[size_t(tile)]);
}

void qt_put_baked(int layer, int scroll) {
    painter->drawImage(QPointF(-scroll, 0), baked[size_t(layer)]);
}

void qt_put_tinted(int copy, int tile, uint32_t tint, int x, int y) {
    painter->drawImage(QPointF(x, y), tinted_tile(copy, tile, tint));
}

void qt_put_turned(int copy, int tile, uint32_t tint, int x, int y, float radians, float scale) {
    const QImage &image = tinted_tile(copy, tile, tint);
    qreal cosine = std::cos(radians) * scale, sine = std::sin(radians) * scale;
    painter->setWorldTransform(QTransform(cosine, sine, -sine, cosine, x, y));
    painter->drawImage(QPointF(-image.width() / 2.0, -image.height() / 2.0), image);
}

void qt_stop_turning() { painter->resetTransform(); }
