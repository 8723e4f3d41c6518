#pragma once

#include <map>

#include "runtime/async.hpp"

namespace plaza::people {

/// The people who have lost their socket and may still resume. Lives on the control strand.
class Absences {
 public:
  using Overdue = std::function<void(const std::string& person)>;

  /// `overdue` is called for someone whose time is up, and for the longest absent of an address
  /// with more than `most_for_one_address`: else one socket could fill every room. 0 is no limit.
  Absences(const runtime::Strand& control, std::size_t most_for_one_address, Overdue overdue)
      : control_{control}, most_{most_for_one_address}, overdue_{std::move(overdue)} {}

  void add(const std::string& person, const std::string& address, Time until);
  /// Does nothing for someone who isn't absent, or was overdue.
  void remove(const std::string& person);
  [[nodiscard]] bool contains(const std::string& person) const { return absent_.contains(person); }
  void clear();

 private:
  using ByTime = std::multimap<Time, std::string>;
  struct Absence {
    std::string address;
    ByTime::iterator in_all;
    ByTime::iterator at_address;
  };

  void give_up_on(std::string person);
  void expire();

  runtime::Strand control_;
  const std::size_t most_;
  const Overdue overdue_;
  runtime::Timer timer_{control_};
  std::unordered_map<std::string, Absence> absent_;
  ByTime all_;
  std::unordered_map<std::string, ByTime> by_address_;
};

}  // namespace plaza::people
