#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include <unistd.h>

namespace plaza::cli {

/// One line of standard error, if that is a terminal. It is wiped in the end.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { show(""); }

  [[nodiscard]] bool visible() const { return visible_; }

  void show(std::string_view text) const {
    if (visible_) std::fputs(std::string{"\r\x1b[K"}.append(text).c_str(), stderr);
  }

 private:
  bool visible_ = isatty(STDERR_FILENO) != 0;
};

}  // namespace plaza::cli
