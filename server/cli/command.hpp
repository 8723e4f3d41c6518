#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace plaza::cli {

enum class Exit {
  done = 0,
  /// No path, wrong rows, or a check that failed.
  failed = 1,
  bad_input = 2,
};

/// Ends the program with its message and Exit::bad_input.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An argument of a subcommand. Only main.cpp sees the parser, which is slow to compile.
struct Option {
  /// "--flag", or "NAME" for a positional argument.
  std::string name;
  std::string help;
  /// A bool is a flag without a value; a vector may be repeated.
  std::variant<bool*, int*, double*, std::string*, std::optional<std::string>*,
               std::vector<std::string>*>
      value;
  /// What help shows in place of the value, such as "X,Y".
  std::string placeholder;
  bool required = false;
};

/// A subcommand. Its options point into itself, and are filled in before run().
class Command {
 public:
  virtual ~Command() = default;

  /// One word, or two as in "map check".
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::string summary() const = 0;
  [[nodiscard]] virtual std::vector<Option> options() = 0;
  virtual Exit run() = 0;
};

}  // namespace plaza::cli
