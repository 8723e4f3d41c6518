#pragma once

#include <map>
#include <random>

#include "tests/support/scratch_folder.hpp"

namespace plaza::tests {

/// A private PostgreSQL on loopback, which lasts as long as the test program.
class Postgres {
 public:
  static Postgres& shared() {
    static Postgres postgres;
    return postgres;
  }

  ~Postgres() { run("stop"); }

  /// Of the database that belongs to this folder, which is empty at first.
  std::string url_for(const std::filesystem::path& folder) {
    const auto [known, is_new] = names_.emplace(folder, "test" + std::to_string(names_.size()));
    if (is_new) run("sql " + port_ + " postgres 'CREATE DATABASE " + known->second + "'");
    return "postgresql://plaza:pass%20word@127.0.0.1:" + port_ + '/' + known->second;
  }

 private:
  Postgres() {
    if (!run("make")) throw std::runtime_error{"can't make a PostgreSQL: is it installed?"};
    // A port that is taken fails the start.
    for (int attempt = 0; attempt < 5; ++attempt) {
      port_ = std::to_string(20000 + std::random_device{}() % 10000);
      if (run("start " + port_)) return;
    }
    throw std::runtime_error{"can't start PostgreSQL"};
  }

  bool run(const std::string& action) const {
    const auto command = "tests/support/postgres.sh '" + folder_.path().string() + "' " + action;
    return std::system(command.c_str()) == 0;
  }

  ScratchFolder folder_;
  std::string port_;
  std::map<std::filesystem::path, std::string> names_;
};

}  // namespace plaza::tests
