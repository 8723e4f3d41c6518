#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>

namespace plaza::maps {

struct Point {
  double x = 0;
  double y = 0;

  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator*(Point a, Point b) { return {a.x * b.x, a.y * b.y}; }
  friend constexpr Point operator/(Point a, Point b) { return {a.x / b.x, a.y / b.y}; }
  friend constexpr bool operator==(Point, Point) = default;
};

/// Whole tiles, or whole pixels.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] int right() const { return x + width; }
  [[nodiscard]] int bottom() const { return y + height; }
  [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
  [[nodiscard]] Point size() const { return {1.0 * width, 1.0 * height}; }
  [[nodiscard]] std::size_t count() const { return empty() ? 0 : index(x, bottom()); }

  /// Of a place inside, counting row by row.
  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row - y) * static_cast<std::size_t>(width) +
           static_cast<std::size_t>(column - x);
  }

  [[nodiscard]] Rect joined(const Rect& other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    const int left = std::min(x, other.x);
    const int top = std::min(y, other.y);
    return {left, top, std::max(right(), other.right()) - left,
            std::max(bottom(), other.bottom()) - top};
  }

  [[nodiscard]] Rect within(const Rect& other) const {
    const int left = std::max(x, other.x);
    const int top = std::max(y, other.y);
    const Rect shared{left, top, std::min(right(), other.right()) - left,
                      std::min(bottom(), other.bottom()) - top};
    return shared.empty() ? Rect{} : shared;
  }

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// An affine transform. `outer * inner` applies `inner` first.
struct Matrix {
  double a = 1, b = 0, c = 0, d = 1, e = 0, f = 0;

  static Matrix moving(Point by) { return {1, 0, 0, 1, by.x, by.y}; }
  static Matrix scaling(Point by) { return {by.x, 0, 0, by.y, 0, 0}; }
  /// Clockwise on the screen.
  static Matrix turning(double degrees) {
    const double radians = degrees * std::numbers::pi / 180;
    return {std::cos(radians), std::sin(radians), -std::sin(radians), std::cos(radians), 0, 0};
  }

  [[nodiscard]] Point operator()(Point p) const {
    return {a * p.x + c * p.y + e, b * p.x + d * p.y + f};
  }

  [[nodiscard]] Matrix operator*(const Matrix& inner) const {
    const Point origin = (*this)({inner.e, inner.f});
    return {a * inner.a + c * inner.b,
            b * inner.a + d * inner.b,
            a * inner.c + c * inner.d,
            b * inner.c + d * inner.d,
            origin.x,
            origin.y};
  }

  /// Not finite for a matrix that flattens everything onto a line.
  [[nodiscard]] Matrix inverse() const {
    const double det = a * d - b * c;
    return Matrix{d / det, -b / det, -c / det, a / det, 0, 0} * moving({-e, -f});
  }
};

}  // namespace plaza::maps
